package shell

// anyProgram is the row of a program that has none.
var anyProgram = program{
	options: "--output> --output-file> --outfile> --out> --env-file< --exclude= --include= --ignore= --ignore-pattern= " +
		"--glob= --pattern= --filter= --name= --message= --title=",
	operands: "~", risky: "-o -w -i", traits: unlisted,
}

const dockerOptions = "-H= --host= --context= --config= -f= --file= --env-file< -e= --env= -v= --volume= --name= " +
	"--network= --workdir= --user= --project-name= --profile= --format= --filter= --platform= --build-arg= --entrypoint="

// tools holds interpreters, network clients and the tools of a build.
var tools = [...]program{
	{names: "python pypy", options: "-c= -m$ -W= -X=", operands: "<~", instead: "-c", risky: "-c", traits: ordered},
	{
		names:    "node nodejs tsx ts-node",
		options:  "-e= --eval= -p= --print= -r= --require= --import= --loader= --env-file<",
		operands: "<~", instead: "-e --eval -p --print", risky: "-e --eval -p --print -r --require --import --loader", traits: ordered,
	},
	{names: "perl", options: "-e= -E= -i? -I= -M? -m? -F? -C? -x?", operands: "<", edits: "-i", risky: "-e -E -M -m", traits: ordered},
	{names: "ruby", options: "-e= -i? -I= -r= -F? -C/", operands: "<", edits: "-i", risky: "-e -r", traits: ordered},
	{names: "php", options: "-r= -d= -f<", operands: "~", risky: "-r", traits: ordered},

	{
		names: "curl",
		options: "-o> --output> -D> --dump-header> -c> --cookie-jar> --trace> --trace-ascii> --stderr> -T< --upload-file< -K< --config< " +
			"-d@ --data@ --data-binary@ --data-urlencode@ --json@ -F@ --form@ -H@ --header@ --data-raw= -X= --request= " +
			"-u= --user= -A= --user-agent= -e= -b= --cookie= -m= --max-time= --connect-timeout= --retry= -w= --write-out= " +
			"-x= --proxy= --proto= -E= --cert= --key= --cacert= -r= -C= --url=",
		risky: "-O --remote-name --remote-name-all -K --config",
	},
	{
		names: "wget",
		options: "-O> --output-document> -o> --output-file> -a> -P> --directory-prefix> -i< --input-file< --post-file< --body-file< " +
			"--post-data= --header= -U= -T= -t= -e=",
	},
	{
		names:   "ssh",
		options: "-i= -p= -l= -o= -F= -J= -L= -R= -D= -b= -c= -E> -S= -W=", risky: "-o -F", traits: ordered,
	},
	{names: "ssh-add ssh-copy-id"},
	{names: "ssh-keygen", options: "-f> -t= -b= -C= -N= -P= -R= -F="},
	{names: "openssl", options: "-in< -key< -inkey< -out> -keyout> -CAfile= -subj= -days= -connect=", traits: oneDash},

	{names: "make gmake", options: "-C/ --directory/ -f< --file< -I= -o= -W= -E= --eval=", risky: "-f --file -E --eval"},
	{
		names: "go",
		options: "-C/ -o> -run= -bench= -count= -tags= -timeout= -ldflags= -gcflags= -p= -exec! -toolexec! -vettool! " +
			"-coverprofile> -cpuprofile> -memprofile> -trace>",
		risky: "-w", traits: oneDash,
	},
	{names: "gofmt goimports gofumpt", options: "-r= -local=", operands: "<", edits: "-w", traits: oneDash},
	{names: "prettier", options: "--config< --ignore-path< --parser= --plugin=", operands: "~", edits: "-w --write", risky: "--plugin"},
	{names: "cargo", options: "-C/ -p= --package= --manifest-path< --features= -F= --target= --config= -Z= -j=", risky: "--config"},
	{names: "gcc g++ cc c++ clang clang++ java javac swift xcodebuild ffmpeg", options: "-o>", operands: "~", traits: oneDash},
	{names: "terraform tofu", options: "-chdir/ -var= -var-file< -target= -out>", traits: oneDash},
	{names: "docker podman docker-compose", options: dockerOptions, risky: "-o", traits: nested},
	{names: "docker:cp podman:cp", kind: copies},
	{
		names: "kubectl oc helm",
		options: "-n= --namespace= --context= --kube-context= --kubeconfig= --cluster= -l= --selector= -o= --output= " +
			"-f~ --filename~ --values< --from-env-file< --from-file~ -c= --container= --set=",
		risky: "--kubeconfig",
	},
	{
		names: "gh glab",
		options: "-R= --repo= -t= --title= -b= --body= --body-file< --env-file< --input< -F@ -B= --base= -H= --head= " +
			"-X= --method= -q= --jq= --json= --search= --label= --notes=",
	},
	{names: "aws gcloud az", options: "--profile= --region= --project= --output= --query= --endpoint-url= --exclude= --include=", operands: "~"},
}
