package command

// gitStyle is how git's subcommands read their options.
const gitStyle = abbreviated | negatable

// anyGitCommand is the row of a subcommand that has none: it only names paths.
var anyGitCommand = program{
	options: "--output> --upload-pack! --receive-pack! --exec! --format= --sort=", traits: gitStyle,
}

const (
	diffOptions = "--output> -S= -G= -O< -L= -I= -n|--max-count= --skip= --grep= --author= " +
		"--committer= --since= --until= --after= --before= --date= --diff-filter= --word-diff-regex= " +
		"--word-diff? -U? -M? -C? -B? --format? --pretty? --ext-diff --textconv --text"
	namesOnly    = "--stat --numstat --shortstat --name-only --name-status --quiet --no-patch -s"
	runsHelpers  = "--ext-diff --textconv"
	pathspecFile = " --pathspec-from-file< --pathspec-file-nul"
	mergeOptions = "-s|--strategy= -X|--strategy-option= -S|--gpg-sign? --no-verify --verify " +
		"-v|--verbose --abort"
	listOptions = "--sort= --format= --points-at= --contains= --no-contains= --merged? " +
		"--no-merged? -d|--delete -f|--force -l|--list"
	switchOptions = "--orphan= --conflict= -f|--force -t|--track? -d|--detach"
)

// gitPrograms holds git, first, and its subcommands. Git accepts any unique
// start of a long flag, so a row also lists the flags that rules care about and
// those that begin like them.
var gitPrograms = [...]program{
	{
		names: "git",
		options: "-C/ -c= --git-dir= --work-tree= --namespace= --super-prefix= --config-env= " +
			"--attr-source= --exec-path?",
		traits: nested, kind: git,
	},
	{
		names: "git:commit",
		options: "-m|--message= -F|--file< -C|--reuse-message= -c|--reedit-message= -t|--template< " +
			"--author= --date= --fixup= --squash= --cleanup= --trailer= -S|--gpg-sign? " +
			"-u|--untracked-files? -n|--no-verify --verify -v|--verbose -e|--edit --amend -a|--all " +
			"--allow-empty --allow-empty-message --dry-run" + pathspecFile,
		traits: gitStyle,
	},
	{
		names: "git:push",
		options: "-o|--push-option= --repo= --recurse-submodules= --receive-pack! --exec! -f|--force " +
			"--force-with-lease? --force-if-includes --follow-tags --mirror -d|--delete -n|--dry-run " +
			"--no-verify --verify -v|--verbose --all --tags --prune -u|--set-upstream",
		traits: gitStyle,
	},
	{
		names: "git:merge",
		options: mergeOptions + " -m|--message= -F|--file< --cleanup= --into-name= " +
			"--verify-signatures --squash",
		traits: gitStyle,
	},
	{
		names: "git:pull",
		options: mergeOptions + " --cleanup= --upload-pack! --depth= --deepen= --shallow-since= " +
			"--shallow-exclude= --refmap= -o|--server-option= --negotiation-tip= --verify-signatures " +
			"--squash",
		traits: gitStyle,
	},
	{
		names:   "git:rebase",
		options: mergeOptions + " -x|--exec! --onto= -C= --whitespace= --empty= -i|--interactive",
		traits:  gitStyle, kind: rebases,
	},
	{
		names: "git:reset", options: "--hard --soft --mixed --merge --keep" + pathspecFile,
		rivals: "--hard --soft --mixed --merge --keep", traits: gitStyle,
	},
	{
		names: "git:clean", options: "-e|--exclude= -f|--force -n|--dry-run -i|--interactive",
		operands: "#", inert: "-n --dry-run", traits: gitStyle,
	},
	{
		names:   "git:checkout",
		options: switchOptions + " -b= -B= -2|--ours -3|--theirs -p|--patch" + pathspecFile,
		traits:  gitStyle, kind: checksOut,
	},
	{
		names:   "git:switch",
		options: switchOptions + " -c|--create= -C|--force-create= --discard-changes",
		traits:  gitStyle, kind: switches,
	},
	{
		names: "git:restore",
		options: "-s|--source= --conflict= -S|--staged -W|--worktree -p|--patch -2|--ours -3|--theirs" +
			pathspecFile,
		operands: ">", inert: "-S --staged", edits: "-W --worktree", traits: gitStyle,
	},
	{
		names: "git:stash",
		options: "-m|--message= --output> -u|--include-untracked -a|--all -k|--keep-index " +
			"-p|--patch -S|--staged -q|--quiet" + pathspecFile,
		traits: gitStyle, kind: stashes,
	},
	{names: "git:symbolic-ref", options: "-m=", kind: pointsHead},
	{
		names:   "git:branch",
		options: listOptions + " -u|--set-upstream-to= -t|--track? -m|--move -c|--copy -r|--remotes",
		traits:  gitStyle, kind: branches,
	},
	{
		names:   "git:tag git:notes",
		options: listOptions + " -m|--message= -F|--file< -u|--local-user= --cleanup=", traits: gitStyle,
	},
	{
		names: "git:add git:stage", options: "-n|--dry-run --chmod=" + pathspecFile,
		operands: "<", inert: "-n --dry-run", traits: gitStyle,
	},
	{
		names: "git:rm", options: "--cached -f|--force -n|--dry-run" + pathspecFile,
		operands: "#", inert: "--cached -n --dry-run", traits: gitStyle,
	},
	{names: "git:mv", options: "-n|--dry-run", inert: "-n --dry-run", traits: gitStyle, kind: moves},
	{names: "git:apply git:am git:hash-object", operands: "<"},
	{
		names: "git:diff git:show", options: diffOptions, operands: ":", inert: namesOnly,
		risky: runsHelpers, traits: abbreviated, prints: localPaths,
	},
	{
		names: "git:log git:shortlog", options: diffOptions,
		reads: "-p -u --patch", risky: runsHelpers, traits: abbreviated,
	},
	{names: "git:reflog", options: diffOptions, risky: runsHelpers, traits: abbreviated | nested},
	{
		names: "git:reflog:show", options: diffOptions, reads: "-p -u --patch", risky: runsHelpers,
		traits: abbreviated,
	},
	{
		names:   "git:reflog:expire",
		options: "--expire= --expire-unreachable= -n|--dry-run --all", traits: gitStyle,
	},
	{
		names:   "git:blame git:annotate git:cat-file",
		options: "-L= -S< --contents< --ignore-rev= --ignore-revs-file<", operands: ":", inert: "-e",
		risky: "--textconv --filters",
	},
	{
		names: "git:grep",
		options: "-e= -f< -A|--after-context= -B|--before-context= -C|--context= -m|--max-count= " +
			"--max-depth= --threads= -O|--open-files-in-pager? --textconv --text",
		operands: "=:", instead: "-e -f", risky: "-O --open-files-in-pager --textconv",
		traits: gitStyle, prints: localPaths,
	},
	{names: "git:ls-files", options: "-x|--exclude= -X|--exclude-from<", prints: trackedPaths},
	{names: "git:ls-tree", options: "--format=", prints: trackedPaths},
	{names: "git:rev-parse", prints: theTop},
	{
		names: "git:clone",
		options: "-b|--branch= -o|--origin= -c|--config= -u|--upload-pack! -j|--jobs= --depth= " +
			"--template= --filter= --reference= --reference-if-able= --shallow-since= " +
			"--shallow-exclude= --separate-git-dir> --server-option= --bundle-uri=",
		operands: "=>", risky: "-c --config --template", traits: gitStyle,
	},
	{
		names:   "git:archive git:format-patch",
		options: "-o|--output> --output-directory> --format= --prefix= --exec!",
	},
	{names: "git:difftool", options: "-x|--extcmd! -t|--tool=", risky: "-t --tool"},
	{names: "git:submodule git:bisect git:worktree", traits: nested},
	{names: "git:worktree:add", options: "-b= -B= --reason= -f|--force", traits: gitStyle},
	{names: "git:worktree:remove", options: "-f|--force", operands: "#", traits: gitStyle},
	{names: "git:submodule:deinit", options: "-f|--force --all", traits: gitStyle},
	{names: "git:submodule:foreach", traits: ordered, kind: spawns},
	{names: "git:bisect:run", operands: "$"},
}
