package command

const (
	copyOptions = "-t|--target-directory^ -T|--no-target-directory -S|--suffix= --recursive " +
		"-f|--force -n|--no-clobber -i|--interactive --update? --sparse= --no-preserve="
	cmdletOptions = "-ErrorAction= -Filter= -Include= -Exclude= -Encoding= -Tail= -TotalCount="
	rsyncDeletes  = "--del --delete --delete-before --delete-during --delete-delay --delete-after " +
		"--delete-excluded"
)

// filePrograms holds the programs whose work is to make, move, remove or name files.
var filePrograms = [...]program{
	{
		names: "ls",
		options: "-I|--ignore= --hide= -w|--width= --block-size= --format= --indicator-style= " +
			"--quoting-style= --sort= --time= --time-style= --tabsize=",
		prints: aListing,
	},
	{
		names: "rm grm",
		options: "--recursive --force --dir --verbose --interactive? --one-file-system " +
			"--preserve-root? --no-preserve-root --help --version",
		operands: "#", inert: "--help --version", traits: abbreviated, prints: nothing,
	},
	{names: "rmdir unlink trash trash-put", operands: "#", inert: "--help", prints: nothing},
	{
		names: "rimraf del-cli", options: "--tmp= --impl= --max-retries= --retry-delay= --max-backoff=",
		operands: "#", inert: "-h --help -d --dry-run", kind: expandsGlobs, prints: nothing,
	},
	{
		names: "shred", options: "-n|--iterations= -s|--size= --random-source< --remove?",
		operands: ">", removes: "-u --remove", traits: abbreviated,
	},
	{names: "truncate", options: "-s|--size= -r|--reference=", operands: ">", traits: abbreviated},
	{
		names: "touch", options: "-d|--date= -t= -r|--reference= --time=",
		operands: ">", traits: abbreviated, prints: nothing,
	},
	{
		names: "mkdir mkfifo", options: "-m|--mode=", operands: ">", traits: abbreviated,
		prints: nothing,
	},
	{names: "chmod chown chgrp", prints: nothing}, // the contents stay as they are
	{names: "cp gcp", options: copyOptions, traits: abbreviated, kind: copies, prints: nothing},
	{names: "mv gmv", options: copyOptions, traits: abbreviated, kind: moves, prints: nothing},
	{names: "ln", options: copyOptions, traits: abbreviated, kind: links, prints: nothing},
	{
		names:   "install",
		options: copyOptions + " -m|--mode= -o|--owner= -g|--group= --strip --strip-program!",
		inert:   "-d", traits: abbreviated, kind: copies,
	},
	{names: "scp", options: "-i= -P= -o= -F= -J= -l= -c= -D= -X= -S!", kind: copies},
	{
		names: "rsync",
		options: "--exclude= --include= --exclude-from< --include-from< --files-from< -f|--filter= " +
			"-e|--rsh! --rsync-path= --chmod= --chown= --usermap= --groupmap= --bwlimit= --timeout= " +
			"--contimeout= --port= --link-dest= --copy-dest= --compare-dest= --backup-dir= --suffix= " +
			"-T|--temp-dir= --partial-dir= --max-size= --min-size= --max-delete= -B|--block-size= " +
			"-M|--remote-option= --modify-window= --info= --debug= --out-format= --password-file< " +
			"--log-file> --log-file-format= --compress-level= --iconv= -n|--dry-run",
		inert: "-n --dry-run --list-only", removes: "--remove-source-files", traits: negatable,
		kind: mirrors,
	},
	{names: "dd", kind: dd},
	{
		names: "tar gtar bsdtar",
		options: "-f|--file% -C|--directory= --exclude= -X|--exclude-from< -T|--files-from< " +
			"--add-file< -I|--use-compress-program! --to-command! -F|--info-script|--new-volume-script! " +
			"--rsh-command! --rmt-command= -g|--listed-incremental> --index-file> --volno-file> " +
			"-b|--blocking-factor= -H|--format= -K|--starting-file= -L|--tape-length= " +
			"-N|--newer|--after-date= --newer-mtime= -V|--label= --owner= --group= --mode= --mtime= " +
			"--sort= --transform|--xform= --strip-components= --suffix= --checkpoint? " +
			"--checkpoint-action= --create --append --update --extract --get --list --remove-files",
		reads: "-c --create -r --append -u --update", removes: "--remove-files",
		risky: "-x --extract --get --checkpoint-action --rmt-command", traits: bundled | abbreviated,
	},
	{
		names: "zip", options: "-x|--exclude+ -i|--include+ -P|--password= -b= -n= -t= -O|--out>",
		operands: "><", removes: "-m --move",
	},
	{names: "unzip", options: "-d> -x+ -P=", operands: "<="},
	{names: "gzip gunzip bzip2 xz zstd", options: "-S|--suffix= -o>", operands: "<"},

	{names: "mktemp", options: "-p= --tmpdir? --suffix=", traits: abbreviated, prints: aTempPath},
	{names: "dirname", prints: aParent},
	{names: "basename", prints: aBase},
	{names: "realpath readlink", prints: aRealPath},
	{
		names: "date seq whoami id hostname uname uuidgen nproc expr", options: "-d|--date=",
		prints: aName,
	},
	{names: "tree", options: "-o> -L= -I= -P="},
	{
		names: "stat getfacl lsattr file du df lsof eza exa locate mdfind tr man tldr venv " +
			"virtualenv",
	},
	{
		names: "help info apropos whatis cheat explainshell history yes logger say notify-send wall " +
			"cowsay figlet",
	},

	// PowerShell's commands on files, in their usual spelling.
	{
		names: "Remove-Item", options: cmdletOptions + " -Path|-LiteralPath#",
		operands: "#", inert: "-WhatIf", traits: oneDash,
	},
	{
		names: "Get-Content", options: cmdletOptions + " -Path|-LiteralPath<", operands: "<",
		traits: oneDash,
	},
	{
		names:   "Set-Content Add-Content Out-File",
		options: cmdletOptions + " -Path|-LiteralPath|-FilePath> -Value=", operands: ">=",
		instead: "-Path -LiteralPath -FilePath", inert: "-WhatIf", traits: oneDash,
	},
}
