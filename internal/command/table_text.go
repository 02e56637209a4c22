package command

const (
	contextOptions = "-A|--after-context= -B|--before-context= -C|--context= -m|--max-count= " +
		"-e|--regexp= -f|--file< "
	yqOptions = "-o|--output-format= -p|--input-format= -I|--indent= --from-file< --expression="
)

// textPrograms holds the programs that print, search or edit the text of files.
var textPrograms = [...]program{
	{names: "cat", operands: "<", recasts: "-n -b", prints: itsInput},
	{names: "tac", options: "-s|--separator=", operands: "<", traits: abbreviated, prints: itsInput},
	{
		names:    "head tail",
		options:  "-n|--lines= -c|--bytes= -s|--sleep-interval= --pid= --max-unchanged-stats=",
		operands: "<", traits: abbreviated, prints: someInput,
	},
	{
		names: "grep egrep fgrep zgrep ggrep",
		options: contextOptions + "-d|--directories= -D|--devices= --include* --exclude= " +
			"--exclude-dir= --exclude-from< --label= --binary --binary-files= --group-separator= " +
			"-r|--recursive -l|--files-with-matches --files-without-match",
		operands: "=<", instead: "-e --regexp -f --file", recasts: "-o -c -n -r -R",
		traits: abbreviated, prints: matches,
	},
	{
		names: "rg ag ack",
		options: contextOptions + "-g|--glob* --iglob* -t|--type= -T|--type-not= --type-add= " +
			"--type-clear= -r|--replace= -j|--threads= -M|--max-columns= -d|--max-depth|--maxdepth= " +
			"--max-filesize= -E|--encoding= --color= --colors= --sort= --sortr= --engine= " +
			"--context-separator= --path-separator= --field-match-separator= --field-context-separator= " +
			"--dfa-size-limit= --regex-size-limit= --hyperlink-format= --ignore-file< --pre! " +
			"--pre-glob= --hostname-bin!",
		operands: "=<", instead: "-e --regexp -f --file", inert: "--files",
		recasts: "-o -c -n -r --files", prints: matches,
	},
	{
		names:    "sed gsed",
		options:  "-e|--expression= -f|--file< -i|-I|--in-place? -l|--line-length= --follow-symlinks",
		operands: "=<", instead: "-e --expression -f --file", edits: "-i -I --in-place",
		risky: "-f --file", traits: abbreviated, kind: sed,
	},
	{
		names: "awk gawk mawk nawk",
		options: "-F|--field-separator= -v|--assign= -f|--file< -E|--exec< -e|--source= " +
			"-i|--include= -l|--load= -W=",
		operands: "=<", instead: "-f --file -E --exec -e --source", edits: "-i --include",
		risky: "-f --file -E -l --load -o -p -d -W", traits: abbreviated, kind: awk,
	},
	{
		names:    "jq gojq jaq",
		options:  "--arg== --argjson== --slurpfile=< --rawfile=< -f|--from-file< --indent= -L=",
		operands: "=<", instead: "-f --from-file", inert: "--args --jsonargs",
	},
	{
		names: "yq", options: yqOptions, operands: "=<", edits: "-i --inplace --in-place",
		traits: nested,
	},
	{
		names: "yq:eval yq:e yq:eval-all yq:ea", options: yqOptions, operands: "=<",
		edits: "-i --inplace",
	},
	{
		names: "sd", options: "-f|--flags= -n|--max-replacements=", operands: "==>",
		inert: "-p --preview",
	},
	{
		names: "sort",
		options: "-o|--output> -k|--key= -t|--field-separator= -S|--buffer-size= " +
			"-T|--temporary-directory= --compress-program! --random-source< --files0-from< --sort= " +
			"--batch-size= --parallel=",
		operands: "<", traits: abbreviated, prints: itsInput,
	},
	{
		names: "uniq", options: "-f|--skip-fields= -s|--skip-chars= -w|--check-chars=",
		operands: "<>", recasts: "-c", traits: abbreviated, prints: itsInput,
	},
	{
		names:    "cut",
		options:  "-d|--delimiter= -f|--fields= -c|--characters= -b|--bytes= --output-delimiter=",
		operands: "<", traits: abbreviated,
	},
	{names: "paste", options: "-d|--delimiters=", operands: "<", traits: abbreviated},
	{
		names: "diff colordiff sdiff",
		options: "-x|--exclude= -X|--exclude-from< -I|--ignore-matching-lines= -U= -C= -L|--label= " +
			"-W|--width= -F|--show-function-line= -S|--starting-file= -D|--ifdef= --from-file< " +
			"--to-file< --tabsize= --line-format= --horizon-lines= --palette=",
		operands: "<", traits: abbreviated,
	},
	{
		names:    "xxd",
		options:  "-l|-len= -s|-seek|-skip= -c|-cols= -g|-groupsize= -o|-offset= -n|-name= -R=",
		operands: "<>", traits: oneDash,
	},
	{
		names: "base64 base32", options: "-w|--wrap= -b= -o|--output>", operands: "<",
		traits: abbreviated,
	},
	{
		names: "shuf", options: "-n|--head-count= -i|--input-range= -o|--output> --random-source<",
		operands: "<", traits: abbreviated,
	},
	{
		names: "iconv", options: "-f|--from-code= -t|--to-code= -o|--output>", operands: "<",
		traits: abbreviated,
	},
	{
		names: "od",
		options: "-A|--address-radix= -j|--skip-bytes= -N|--read-bytes= -S= -t|--format= -w? " +
			"--endian=",
		operands: "<", traits: abbreviated,
	},
	{
		names: "hexdump hd", options: "-e|--format= -f|--format-file< -n|--length= -s|--skip=",
		operands: "<",
	},
	{names: "strings", options: "-n|--bytes= -t|--radix= -e|--encoding= -T|--target=", operands: "<"},
	{names: "fold", options: "-w|--width=", operands: "<", traits: abbreviated},
	{names: "fmt", options: "-w|--width= -p|--prefix= -g|--goal=", operands: "<", traits: abbreviated},
	{names: "nl", options: "-b= -d= -f= -h= -i= -l= -n= -s= -v= -w=", operands: "<"},
	{names: "column", options: "-c= -o= -s= -N=", operands: "<"},
	{names: "wc", options: "--files0-from<", operands: "<", traits: abbreviated},
	{
		names: "less more bat batcat view rev cmp comm join expand zcat " +
			"md5 md5sum sha1sum sha256sum sha512sum shasum cksum b2sum",
		operands: "<",
	},
	{names: "apply_patch applypatch", kind: patches},
	{names: "tee sponge", operands: ">", prints: itsInput},
	{
		names: "vi vim nvim nano emacs ed ex dos2unix unix2dos", options: "-c= --cmd= -u<",
		operands: ">",
	},
	{
		names: "patch",
		options: "-i|--input< -o|--output> -r|--reject-file> -d|--directory/ -p|--strip= -F|--fuzz= " +
			"-D|--ifdef= -V|--version-control= --version -B|--prefix= -Y|--basename-prefix= " +
			"-z|--suffix= -g|--get= --quoting-style= --reject-format= --read-only= --dry-run",
		operands: "><", inert: "--dry-run", traits: abbreviated,
	},
}
