package command

const (
	searchFlags = "-c|-F|-H|-i|-l|-n|-o|-P|-q|-v|-w|-x|-a|-b " +
		"--count|--fixed-strings|--ignore-case|--files-with-matches|--files-without-match|" +
		"--line-number|--only-matching|--quiet|--invert-match|--word-regexp|--line-regexp|" +
		"--with-filename|--no-filename|--null|--line-buffered -e|--regexp= -A|--after-context= " +
		"-B|--before-context= -C|--context= -m|--max-count= "
	diffFlags = "-p|-u|-s|-w|-b|-z|-R|-r --patch|--no-patch|--numstat|--shortstat|--name-only|" +
		"--name-status|--summary|--raw|--check|--quiet|--exit-code|--no-color|--no-ext-diff|" +
		"--no-renames|--minimal|--patience|--histogram|--ignore-all-space|--ignore-space-change|" +
		"--ignore-blank-lines|--function-context|--no-prefix " +
		"--stat|--dirstat|--color|--word-diff|--color-words|--unified|--abbrev|--relative|" +
		"--find-renames|-U|-M|-C? --diff-filter|-S|-G= "
	logFlags = "-0 -i|-E|-g --oneline|--graph|--all|--merges|--no-merges|--first-parent|--reverse|" +
		"--follow|--abbrev-commit|--no-decorate|--left-right|--cherry-pick|--topo-order|--date-order|" +
		"--count|--not|--parents|--full-history|--ancestry-path|--all-match|--invert-grep|" +
		"--regexp-ignore-case|--relative-date --format|--pretty|--decorate|--branches|--tags|" +
		"--remotes|--no-walk? -n|--max-count|--skip|--since|--until|--after|--before|--author|" +
		"--committer|--grep|--date= "
	ghOutput = "--json|-q|--jq|-t|--template= "
	refFlags = "-l|--list --color|--column|--no-color? --sort|--format|--points-at= " +
		"--contains|--no-contains|--merged|--no-merged? "
)

// readOnly holds the commands that only read. Unlike the other tables, a row has
// every flag that is allowed, and a | joins flags that take the same values:
// none that writes, runs a program, follows links or takes names from a file.
// Of an operand, ~ says that only its name is read, and > that it must not be
// there. Without one of the flags in inert, if there are any, there may be no
// operand; with one of those in reads, all below an operand is read.
var readOnly = [...]program{
	{names: "cd", operands: "~", kind: changesDir},
	{names: "echo true : tr basename dirname"},
	{names: "pwd", options: "-L|-P", operands: ">"},
	{names: "test [", options: "-e|-f|-d|-s|-r|-x", operands: "~"},
	{names: "printf", operands: "!="},
	{
		names: "ls",
		options: "-0 -1|-a|-A|-l|-h|-t|-r|-R|-d|-F|-S|-s|-i|-p|-n|-g|-o|-G|-c|-u|-C|-m|-x|-v " +
			"--all|--almost-all|--human-readable|--recursive|--reverse|--directory|" +
			"--group-directories-first --color|--sort|--time-style?",
		operands: "~",
	},
	{
		names:    "tree",
		options:  "-a|-d|-f|-F|-i|-h|-s|-C|--dirsfirst|--noreport|--prune|--gitignore -L|-I|-P=",
		operands: "~", traits: detached,
	},
	{
		names: "du", options: "-a|-c|-h|-k|-m|-s|--summarize|--human-readable -d|--max-depth=",
		operands: "~",
	},
	{names: "stat", options: "-f -c|--format=", operands: "~"},
	{names: "realpath readlink", options: "-f|-e", operands: "~"},
	{names: "find", kind: finds},

	{names: "cat", options: "-n|-b|-s|-v|-e|-t|-A|-E|-T|--number", operands: "<"},
	{names: "head tail", options: "-0 -q|-v -n|--lines|-c|--bytes=", operands: "<"},
	{names: "wc", options: "-l|-w|-c|-m|-L|--lines|--words|--bytes|--chars", operands: "<"},
	{names: "file", options: "-b|-i|--brief|--mime|--mime-type", operands: "<"},
	{names: "tac rev md5sum sha1sum sha256sum sha512sum cksum", options: "--tag", operands: "<"},
	{names: "shasum", options: "-a=", operands: "<"},
	{names: "od hexdump", options: "-c|-C|-b|-x", operands: "<"},
	{names: "nl", options: "-b|-w|-v=", operands: "<"},
	{names: "cut", options: "-s -d|-f|-c|-b|--delimiter|--fields=", operands: "<"},
	{names: "paste", options: "-s -d=", operands: "<"},
	{names: "column", options: "-t -s=", operands: "<"},
	{names: "comm cmp", options: "-0 -s", operands: "<"},
	{
		names:    "sort",
		options:  "-c|-n|-r|-u|-h|-f|-V|-b|-g|-s|-z|--unique|--reverse|--numeric-sort -k|-t|--key=",
		operands: "<",
	},
	{names: "uniq", options: "-c|-d|-u|-i|--count", operands: "<>"},
	{
		names: "diff",
		options: "-u|-q|-r|-w|-b|-B|-i|-y|-c|-N|-s|--brief|--recursive|--side-by-side " +
			"--unified|--color? -U=",
		operands: "<", kind: compares,
	},
	{names: "sed", options: "-n|-E|-r|--quiet -e!", operands: "!<", instead: "-e", kind: sed},
	{names: "awk", options: "-F=", operands: "!<", kind: awk},
	{
		names: "jq",
		options: "-r|-c|-s|-S|-e|-j|-n|-R|-M|-C|--raw-output|--compact-output|--slurp|--sort-keys|" +
			"--tab --arg|--argjson== --indent=",
		operands: "!<", kind: jq,
	},
	{
		names: "grep egrep fgrep",
		options: searchFlags + "-0 -E|-h|-I|-L|-s|-r|-R|--recursive|--extended-regexp|--perl-regexp " +
			"--color? --include|--exclude|--exclude-dir=",
		operands: "=<", instead: "-e --regexp", reads: "-r -R --recursive",
	},
	{
		names: "rg",
		options: searchFlags + "-S|-s|-N|-I|-U|-u|--smart-case|--case-sensitive|--no-heading|" +
			"--heading|--hidden|--no-ignore|--multiline|--count-matches|--no-line-number|--column|" +
			"--json|--vimgrep|--stats|--files|--pcre2|--trim " +
			"-g|--glob|--iglob|-t|--type|-T|--type-not|-M|--max-columns|-r|--replace|--max-depth|" +
			"--color|--sort=",
		operands: "=<", instead: "-e --regexp --files",
		reads: "-u --hidden --no-ignore -g --glob --iglob -t --type", kind: searches,
	},

	{names: "git", traits: nested, kind: git},
	{
		names: "git:status",
		options: "-s|-b|-z|-v|--short|--branch|--long|--show-stash " +
			"-u|--untracked-files|--porcelain|--ignored?",
		operands: ":",
	},
	{names: "git:diff", options: diffFlags + "--cached|--staged|--merge-base", operands: ":"},
	{names: "git:diff-tree git:stash:show", options: diffFlags + "--no-commit-id", operands: ":"},
	{names: "git:cat-file", options: "-p|-t|-s|-e", operands: ":"},
	{names: "git:for-each-ref", options: refFlags + "--count=", operands: "="},
	{
		names: "git:log git:show git:rev-list git:reflog:show", options: diffFlags + logFlags,
		operands: ":",
	},
	{names: "git:reflog git:stash:list", options: logFlags, operands: ">"},
	{
		names: "git:shortlog", options: "-s|-n|-e|--summary|--numbered|--all|--no-merges --since=",
		operands: ":",
	},
	{
		names: "git:blame", options: "-w|-s|-e|-l|--porcelain|--line-porcelain -L|--date=",
		operands: ":",
	},
	{
		names: "git:grep", options: searchFlags + "-E|-h|-I|-L|--name-only|--cached", operands: "=:",
		instead: "-e",
	},
	{
		names: "git:ls-files git:ls-tree",
		options: "-c|-d|-m|-o|-s|-r|-t|-l|-z|--cached|--modified|--deleted|--others|--stage|" +
			"--exclude-standard|--name-only|--error-unmatch",
		operands: ":",
	},
	{
		names: "git:rev-parse git:merge-base git:describe git:show-ref git:check-ignore git:cherry",
		options: "-q|-v|--verify|--quiet|--show-toplevel|--show-prefix|--git-dir|" +
			"--is-inside-work-tree|--is-ancestor|--git-common-dir|--symbolic-full-name|--tags|--heads|" +
			"--always|--long --short|--abbrev-ref|--abbrev?",
		operands: ":",
	},
	{
		names: "git:branch", options: refFlags + "-a|-r|-v|--all|--remotes|--verbose|--show-current",
		inert: "--list --contains --no-contains --merged --no-merged",
	},
	{
		names: "git:tag", options: refFlags + "-n?",
		inert: "-l --list --contains --no-contains --merged --no-merged",
	},
	{names: "git:remote git:worktree:list", options: "-v|--verbose|--porcelain", operands: ">"},
	{names: "git:remote:get-url", options: "--push|--all", operands: "="},
	{names: "git:stash git:worktree", traits: nested},

	{
		names:  "gh gh:pr gh:issue gh:run gh:workflow gh:release gh:repo gh:label gh:search",
		traits: nested, kind: github,
	},
	{
		names: "gh:pr:view gh:pr:list gh:pr:status gh:pr:diff gh:pr:checks gh:issue:view gh:issue:list " +
			"gh:issue:status gh:run:view gh:run:list gh:run:watch gh:workflow:view gh:workflow:list " +
			"gh:release:view gh:release:list gh:label:list gh:repo:list gh:search:prs " +
			"gh:search:issues gh:search:repos gh:search:code gh:search:commits",
		options: ghOutput + "--comments|--name-only|--patch|--required|--watch|--fail-fast|--draft|" +
			"--log|--log-failed|--exit-status|--verbose|--yaml|--all " +
			"-R|--repo|-L|--limit|-s|--state|--status|-A|--author|--assignee|-l|--label|-S|--search|" +
			"-B|--base|-H|--head|-b|--branch|--workflow|--commit|--event|--user|-j|--job|--attempt|" +
			"--milestone|--interval|--color|--sort|--order|--owner|--language|--ref=",
	},
	{names: "gh:repo:view", options: ghOutput + "-b|--branch=", operands: "~"},
	{
		names: "gh:api",
		options: "-i|--include|--paginate|--slurp|--silent " +
			"-q|--jq|-t|--template|-X|--method|-H|--header|-f|--raw-field=",
	},
}
