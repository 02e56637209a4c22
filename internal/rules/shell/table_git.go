package shell

// anyGitCommand is the row of a subcommand that has none: it only names paths.
var anyGitCommand = program{options: "--output> --upload-pack! --receive-pack! --exec! --format= --sort=", traits: abbreviated}

const (
	diffOptions = "--output> -S= -G= -O< -L= -n= --max-count= --grep= --author= --since= --until= --after= --before= " +
		"--diff-filter= -U? -M? -C? -B? --format? --pretty? --ext-diff --textconv --text"
	namesOnly   = "--stat --numstat --shortstat --name-only --name-status --quiet --no-patch -s"
	runsHelpers = "--ext-diff --textconv"
)

// gitPrograms holds git, first, and its subcommands. Git accepts any unique
// start of a long flag, so a row also lists the flags that rules care about and
// those that begin like them.
var gitPrograms = [...]program{
	{
		names:   "git",
		options: "-C/ -c= --git-dir= --work-tree= --namespace= --config-env= --attr-source= --exec-path?",
		traits:  nested, kind: git,
	},
	{
		names: "git:commit",
		options: "-m= --message= -F< --file< -C= --reuse-message= -c= --reedit-message= -t< --template< --author= --date= " +
			"--fixup= --squash= --cleanup= --trailer= --pathspec-from-file< -S? --gpg-sign? -u? --untracked-files? " +
			"--no-verify --no-verbose --no-edit --verify --amend --all --allow-empty --allow-empty-message --dry-run",
		traits: abbreviated,
	},
	{
		names: "git:push",
		options: "-o= --push-option= --repo= --receive-pack! --exec! --force --force-with-lease? --force-if-includes --follow-tags " +
			"--mirror --delete --dry-run --no-verify --no-verbose --verify --all --tags --prune --set-upstream",
		traits: abbreviated,
	},
	{
		names: "git:merge git:pull",
		options: "-m= --message= -F< --file< -s= --strategy= -X= --strategy-option= -S? --upload-pack! " +
			"--no-verify --no-verify-signatures --no-verbose --verify --abort --squash",
		traits: abbreviated,
	},
	{
		names:   "git:rebase",
		options: "-x! --exec! --onto= -s= --strategy= -X= --strategy-option= -S? --no-verify --no-verbose --abort --interactive",
		traits:  abbreviated,
	},
	{names: "git:reset", options: "--hard --help --soft --mixed --merge --keep --pathspec-from-file<", traits: abbreviated},
	{names: "git:clean", options: "-e= --exclude= --force --dry-run --interactive", operands: ">", inert: "-n --dry-run", traits: abbreviated},
	{
		names:   "git:checkout",
		options: "-b= -B= --orphan= --conflict= --pathspec-from-file< --force --ours --theirs --track? --patch --detach",
		traits:  abbreviated, kind: checksOut,
	},
	{
		names: "git:switch", options: "-c= -C= --create= --force-create= --orphan= --force --discard-changes --detach --track?",
		traits: abbreviated, kind: switches,
	},
	{
		names:    "git:restore",
		options:  "-s= --source= --conflict= --pathspec-from-file< --staged --worktree --patch --ours --theirs",
		operands: ">", inert: "-S --staged", edits: "-W --worktree", traits: abbreviated,
	},
	{names: "git:stash", options: "-m= --message= --output>", traits: abbreviated},
	{
		names: "git:branch",
		options: "-u= --set-upstream-to= --sort= --format= --points-at= --contains= --no-contains= " +
			"--delete --force --move --copy --remotes --merged? --list",
		traits: abbreviated,
	},
	{names: "git:tag git:notes", options: "-m= --message= -F< --file< -u= --sort= --format= --delete --force", traits: abbreviated},
	{names: "git:add git:stage", operands: "<", inert: "-n --dry-run"},
	{names: "git:rm", options: "--cached --force --dry-run", operands: ">", inert: "--cached -n --dry-run", traits: abbreviated},
	{names: "git:mv", inert: "-n --dry-run", kind: moves},
	{names: "git:apply git:am git:hash-object", operands: "<"},
	{
		names: "git:diff git:show", options: diffOptions, operands: ":", inert: namesOnly, risky: runsHelpers,
		traits: abbreviated, prints: localPaths,
	},
	{names: "git:log git:shortlog git:reflog", options: diffOptions, reads: "-p -u --patch", risky: runsHelpers, traits: abbreviated},
	{names: "git:blame git:annotate git:cat-file", options: "-L= --contents<", operands: ":", inert: "-e", risky: "--textconv --filters"},
	{
		names:    "git:grep",
		options:  "-e= -f< -A= -B= -C= -m= -O? --open-files-in-pager? --textconv --text",
		operands: "=:", instead: "-e -f", risky: "-O --open-files-in-pager --textconv", traits: abbreviated, prints: localPaths,
	},
	{names: "git:ls-files", options: "-x= --exclude=", prints: localPaths},
	{names: "git:rev-parse", prints: theTop},
	{names: "git:clone", options: "-b= --branch= -o= --origin= -c= --config= --depth= -u! --upload-pack!", operands: "=>", risky: "-c --config"},
	{names: "git:archive git:format-patch", options: "-o> --output> --output-directory> --format= --prefix= --exec!"},
	{names: "git:difftool", options: "-x! --extcmd! -t= --tool=", risky: "-t --tool"},
	{names: "git:submodule git:bisect", traits: nested},
	{names: "git:submodule:foreach", traits: ordered, kind: spawns},
	{names: "git:bisect:run", operands: "$"},
}
