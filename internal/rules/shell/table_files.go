package shell

const copyOptions = "-t^ --target-directory^ -S= --suffix= --recursive --force"

// filePrograms holds the programs whose work is to read, write or name files.
var filePrograms = [...]program{
	{names: "ls", options: "-I= --ignore= --hide= -w=", prints: aListing},
	{names: "cat tac", operands: "<", recasts: "-n -b", prints: itsInput},
	{names: "head tail", options: "-n= --lines= -c= --bytes= -s= --pid=", operands: "<", prints: itsInput},
	{
		names: "grep egrep fgrep zgrep ggrep",
		options: "-e= --regexp= -f< --file< -m= --max-count= -A= --after-context= -B= --before-context= -C= --context= " +
			"-d= -D= --include* --exclude= --exclude-dir= --exclude-from< --label=",
		operands: "=<", instead: "-e --regexp -f --file", recasts: "-o -c -n -r -R", prints: matches,
	},
	{
		names: "rg ag ack",
		options: "-e= --regexp= -f< --file< -g* --glob* --iglob* -t= --type= -T= --type-not= --type-add= -m= --max-count= " +
			"-A= --after-context= -B= --before-context= -C= --context= -r= --replace= -j= --threads= -M= --max-columns= " +
			"-d= --max-depth= -E= --encoding= --color= --sort= --ignore= --ignore-file< --pre! --hostname-bin!",
		operands: "=<", instead: "-e --regexp -f --file", inert: "--files", recasts: "-o -c -n -r --files", prints: matches,
	},
	{
		names:    "sed gsed",
		options:  "-e= --expression= -f< --file< -i? -I? --in-place? -l= --line-length=",
		operands: "=<", instead: "-e --expression -f --file", edits: "-i -I --in-place", risky: "-f --file",
		traits: abbreviated, kind: sed,
	},
	{
		names:    "awk gawk mawk nawk",
		options:  "-F= --field-separator= -v= --assign= -f< --file< -e= --source= -i= --include=",
		operands: "=<", instead: "-f --file -e --source", edits: "-i --include", risky: "-f --file -E -l -o -p -d", kind: awk,
	},
	{
		names:    "jq gojq jaq",
		options:  "--arg== --argjson== --slurpfile=< --rawfile=< -f< --from-file< --indent= -L=",
		operands: "=<", instead: "-f --from-file", inert: "--args --jsonargs",
	},
	{names: "yq", options: "-o= -p= -I= --output-format=", operands: "=<", edits: "-i --inplace --in-place", traits: nested},
	{names: "yq:eval yq:e", options: "-o= -p= -I= --output-format=", operands: "=<", edits: "-i --inplace"},
	{names: "sd", options: "-f= -n=", operands: "==>", inert: "-p --preview"},
	{
		names:    "sort",
		options:  "-o> --output> -k= --key= -t= --field-separator= -S= -T= --compress-program!",
		operands: "<", traits: abbreviated, prints: itsInput,
	},
	{names: "uniq", options: "-f= -s= -w=", operands: "<>", recasts: "-c", prints: itsInput},
	{names: "cut paste", options: "-d= -f= -c= -b= --delimiter= --fields=", operands: "<"},
	{names: "diff colordiff sdiff", options: "-x= --exclude= -X< -I= -U= -C= -L= --label=", operands: "<"},
	{names: "xxd", options: "-l= -s= -c= -g= -o=", operands: "<>"},
	{names: "base64 base32 shuf iconv", options: "-w= -n= -f= -t= -o> --output>", operands: "<"},
	{names: "od hexdump strings nl fold fmt column", options: "-n= -N= -j= -w=", operands: "<"},
	{
		names:    "wc less more bat batcat view rev cmp comm join expand zcat md5 md5sum sha1sum sha256sum sha512sum shasum cksum b2sum",
		operands: "<",
	},
	{names: "tee sponge", operands: ">", prints: itsInput},
	{names: "vi vim nvim nano emacs ed ex dos2unix unix2dos", options: "-c= --cmd= -u<", operands: ">"},
	{names: "patch", options: "-i< --input< -o> --output> -d/ --directory/ -p=", operands: "><", inert: "--dry-run"},

	{
		names:    "rm grm",
		options:  "--recursive --force --dir --verbose --interactive? --one-file-system --preserve-root? --no-preserve-root --help --version",
		operands: ">", inert: "--help --version", traits: abbreviated, prints: nothing,
	},
	{names: "rmdir unlink trash trash-put rimraf", operands: ">", prints: nothing},
	{names: "shred truncate", options: "-n= -s= --size= -r= --reference=", operands: ">"},
	{names: "touch mkdir mkfifo", options: "-d= --date= -t= -r= --reference= -m= --mode=", operands: ">", prints: nothing},
	{names: "chmod chown chgrp", prints: nothing}, // the contents stay as they are
	{names: "cp gcp", options: copyOptions, traits: abbreviated, kind: copies, prints: nothing},
	{names: "mv gmv", options: copyOptions, traits: abbreviated, kind: moves, prints: nothing},
	{names: "ln", options: copyOptions, traits: abbreviated, kind: links, prints: nothing},
	{names: "install", options: copyOptions + " -m= --mode= -o= --owner= -g= --group=", inert: "-d", kind: copies},
	{names: "scp", options: "-i= -P= -o= -F= -J= -l= -c= -S!", kind: copies},
	{
		names: "rsync",
		options: "--exclude= --include= --exclude-from< --include-from< --files-from< -f= --filter= -e! --rsh! --rsync-path= " +
			"--chmod= --chown= --bwlimit= --timeout= --port= --link-dest= --backup-dir= --log-file>",
		inert: "-n --dry-run --list-only", kind: copies,
	},
	{names: "dd", kind: dd},
	{
		names:   "tar gtar bsdtar",
		options: "-f% --file% -C= --directory= --exclude= -X< --exclude-from< -T< --files-from< -I! --use-compress-program! --to-command!",
		reads:   "-c --create -r --append -u --update", risky: "-x --extract --get --checkpoint-action", traits: bundled,
	},
	{names: "zip", options: "-x+ --exclude+ -i+ --include+ -P=", operands: "><"},
	{names: "unzip", options: "-d> -x+ -P=", operands: "<="},
	{names: "gzip gunzip bzip2 xz zstd", options: "-S= -o>", operands: "<"},

	{names: "mktemp", options: "-p= --tmpdir? --suffix=", prints: aTempPath},
	{names: "dirname", prints: aParent},
	{names: "basename", prints: aBase},
	{names: "realpath readlink", prints: aRealPath},
	{names: "date seq whoami id hostname uname uuidgen nproc expr", options: "-d= --date=", prints: aName},
	{names: "tree", options: "-o> -L= -I= -P="},
	{names: "stat getfacl lsattr file du df lsof eza exa locate mdfind tr man pgrep venv virtualenv"},
}
