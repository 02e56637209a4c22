package command

// What is presumed of a program whose options no row lists.
const (
	anyOptions = "--output> --output-file> --outfile> --out> --env-file= --exclude= --include= " +
		"--ignore= --ignore-pattern= --glob= --pattern= --filter= --name= --message= --title= " +
		"--kubeconfig= --userconfig= --netrc-file="
	anyRisky  = "-o -w -i"
	anyTraits = unlisted | mayWrap
)

// anyProgram is the row of a program that has none.
var anyProgram = program{options: anyOptions, operands: "~", risky: anyRisky, traits: anyTraits}

// tools holds interpreters, network clients and the tools of a build.
var tools = [...]program{
	{
		names: "python pypy", options: "-c= -m$ -W= -X=", operands: "<~", instead: "-c", risky: "-c",
		traits: ordered, relays: "python* -m",
	},
	{
		names: "node nodejs tsx ts-node ts-node-esm vite-node",
		options: "-e|--eval= -p|--print= -r|--require= --import= --loader= -C|--conditions= " +
			"--env-file= --env-file-if-exists= --run= --tsconfig= -P|--project= " +
			"-O|--compiler-options=",
		operands: "<~", instead: "-e --eval -p --print",
		risky: "-e --eval -p --print -r --require --import --loader", traits: ordered,
	},
	{
		names: "deno", options: anyOptions + " -c|--config= --import-map=", operands: "~",
		risky: anyRisky, traits: anyTraits,
	},
	{
		names: "perl", options: "-e= -E= -i? -I= -M? -m? -F? -C? -x?",
		operands: "<", edits: "-i", risky: "-e -E -M -m", traits: ordered,
	},
	{
		names: "ruby", options: "-e= -i? -I= -r= -F? -C/", operands: "<", edits: "-i", risky: "-e -r",
		traits: ordered,
	},
	{names: "php", options: "-r= -d= -c= -f<", operands: "~", risky: "-r", traits: ordered},
	{names: "hookmux", options: "--host=", operands: "~", traits: unlisted},

	{
		names: "curl",
		options: "-o|--output> -D|--dump-header> -c|--cookie-jar> --trace> --trace-ascii> --stderr> " +
			"-T|--upload-file< -K|--config< -d|--data@ --data-binary@ --data-urlencode@ --json@ " +
			"-F|--form@ -H|--header@ --data-raw= -X|--request= -u|--user= -A|--user-agent= " +
			"-e|--referer= -b|--cookie= -m|--max-time= --connect-timeout= --retry= -w|--write-out= " +
			"-x|--proxy= --proto= -E|--cert= --key= --cacert= -r|--range= -C|--continue-at= --url=",
		risky: "-O --remote-name --remote-name-all -K --config",
	},
	{
		names: "wget",
		options: "-O|--output-document> -o|--output-file> -a|--append-output> " +
			"-P|--directory-prefix> -i|--input-file< --post-file< --body-file< --post-data= --header= " +
			"-U|--user-agent= -T|--timeout= -t|--tries= -e|--execute=",
	},
	{names: "ssh-add ssh-copy-id"},
	{names: "ssh-keygen", options: "-f> -t= -b= -C= -N= -P= -R= -F=", inert: "-l -y -F"},
	{
		names: "openssl", options: "-in< -key< -inkey< -out> -keyout> -CAfile= -subj= -days= -connect=",
		traits: oneDash,
	},

	{
		names: "make gmake", options: "-C|--directory/ -f|--file< -I= -o= -W= -E|--eval=",
		risky: "-f --file -E --eval",
	},
	{
		names: "go",
		options: "-C/ -o> -run= -bench= -count= -tags= -timeout= -ldflags= -gcflags= -p= -exec! " +
			"-toolexec! -vettool! -coverprofile> -cpuprofile> -memprofile> -trace>",
		risky: "-w", traits: oneDash,
	},
	{
		names: "gofmt goimports gofumpt", options: "-r= -local=", operands: "<", edits: "-w",
		traits: oneDash,
	},
	{
		names: "prettier", options: "--config< --ignore-path< --parser= --plugin=",
		operands: "~", edits: "-w --write", risky: "--plugin",
	},
	{
		names: "cargo",
		options: "-C/ -p|--package= --manifest-path< -F|--features= --target= --config= -Z= " +
			"-j|--jobs= --color= --registry= --token=",
		risky: "--config",
	},
	{
		names: "gcc g++ cc c++ clang clang++ java javac swift xcodebuild ffmpeg", options: "-o>",
		operands: "~", traits: oneDash,
	},
	{
		names: "gh glab",
		options: "-R|--repo= -t|--title= -b|--body= --body-file< --env-file= --input< -F@ " +
			"-B|--base= -H|--head= -X|--method= -q|--jq= --json= --search= --label= --notes= --subject= " +
			"--hostname=",
		traits: negatable,
	},
	{
		names: "goreleaser",
		options: "-f|--config= --skip= -p|--parallelism= --timeout= --release-notes< --id= --clean " +
			"--verbose --debug",
		traits: negatable,
	},
	{
		names: "mvn mvnw", options: "-D= -P= -pl|--projects= -rf|--resume-from= -f|--file<",
		operands: "~", traits: oneDash,
	},
	{
		names:   "gradle gradlew",
		options: "-D= -P= -x|--exclude-task= -p|--project-dir/ --task= --tests=", operands: "~",
	},
	{
		names:   "dotnet dotnet-ef",
		options: "-p|--project= -s|--startup-project= -c|--context= -o|--output>", operands: "~",
	},
	{names: "svn hg dvc mc", options: "-m|--message=", operands: "~"}, // their rm is their own
	{names: "claude codex copilot gemini opencode", operands: "~"},    // their words are a prompt
}
