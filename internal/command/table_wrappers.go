package command

const (
	suOptions = "-c|--command! --session-command! -s|--shell= -g|--group= -G|--supp-group= " +
		"-w|--whitelist-environment="
	uvOptions = "--directory/ --project= -p|--python= -w|--with= --with-editable= " +
		"--with-requirements< --from= --package= --extra= --no-extra= --group= --only-group= " +
		"--no-group= --env-file= --index= --default-index= -i|--index-url= --extra-index-url= " +
		"-f|--find-links= --config-file< --cache-dir= --color= --exclude-newer= " +
		"-P|--upgrade-package= --refresh-package= --reinstall-package= --resolution= --prerelease= " +
		"--link-mode="
	npmOptions = "-C|--prefix/ -w|--workspace= -p|--package= -c|--call! --registry= --cache= " +
		"--loglevel= --tag= --access= --otp= --userconfig= --scope= --omit= --include= " +
		"--script-shell= --node-options="
	pnpmOptions = "-C|--dir/ -F|--filter= --filter-prod= --package= --reporter= --loglevel= " +
		"--registry= --workspace-concurrency= --resume-from= --tag= --access= --otp="
	dotenvOptions = "-e|--env= -f|--file|--env-file= -v= -c="
	bunOptions    = "--cwd/ -F|--filter= -p|--package= --env-file= -e|--eval= -t|--timeout= " +
		"-r|--preload="
)

// wrappers holds the programs that start another.
var wrappers = [...]program{
	{
		names: "sudo doas",
		options: "-u|--user= -g|--group= -h|--host= -p|--prompt= -C|--close-from= -D|--chdir/ " +
			"-R|--chroot= -r|--role= -t|--type= -T|--command-timeout= -U|--other-user= -a|--auth-type= " +
			"-c|--login-class= --login --shell --list --validate --version",
		operands: "$", inert: "-l --list -v --validate -V --version", traits: assigns | abbreviated,
		kind: login, claude: "sudo doas",
	},
	{names: "su", options: suOptions, traits: abbreviated, kind: switchesUser},
	{names: "runuser", options: suOptions + " -u|--user=", traits: abbreviated | dashed},
	{
		names: "env genv", options: "-u|--unset= -C|--chdir/ -S|--split-string! -a|--argv0= -P=",
		operands: "$", traits: assigns | abbreviated, kind: setsEnv,
		claude: "env",
	},
	{names: "cross-env", operands: "$", traits: assigns},
	{
		names: "timeout gtimeout", options: "-k|--kill-after= -s|--signal=", operands: "=$",
		traits: abbreviated, relays: "timeout *", claude: "timeout",
	},
	{
		names: "nice", options: "-n|--adjustment=", operands: "$", traits: abbreviated,
		relays: "nice", claude: "nice",
	},
	{
		names: "ionice", options: "-c|--class= -n|--classdata= -p|--pid= -P|--pgid= -u|--uid=",
		operands: "$", inert: "-p --pid -P --pgid -u --uid", traits: abbreviated,
		claude: "ionice",
	},
	{
		names: "time gtime", options: "-f|--format= -o|--output>", operands: "$", traits: abbreviated,
		claude: "time",
	},
	{names: "exec", options: "-a=", operands: "$", claude: "exec"},
	{
		names: "stdbuf", options: "-i|--input= -o|--output= -e|--error=", operands: "$",
		traits: abbreviated, claude: "stdbuf",
	},
	{
		names:   "nohup setsid unbuffer chronic busybox fakeroot pkexec corepack shx",
		options: "--user=", operands: "$", claude: "nohup setsid",
	},
	{names: "proxychains torsocks winpty", options: "-f= -u= -p= -a= -P=", operands: "$"},
	{
		names: "wsl", options: "-d|--distribution= -u|--user= --cd/ --shell-type= -e|--exec$",
		operands: "$",
	},
	{names: "sshpass", options: "-p= -f< -d= -P=", operands: "$"},
	{names: "caffeinate", options: "-t= -w=", operands: "$", claude: "caffeinate"},
	{names: "taskset", operands: "=$", inert: "-p --pid", claude: "taskset"},
	{
		names: "chrt", options: "-T|--sched-runtime= -P|--sched-period= -D|--sched-deadline=",
		operands: "=$", inert: "-p --pid", traits: abbreviated,
		claude: "chrt",
	},
	{
		names: "chroot", options: "--userspec= --groups=", operands: "=$", traits: abbreviated,
		claude: "chroot",
	},
	{
		names: "flock", options: "-w|--wait|--timeout= -E|--conflict-exit-code= -c|--command!",
		operands: "=$", traits: abbreviated,
		claude: "flock",
	},
	{
		names: "strace ltrace",
		options: "-e= -o|--output> -p|--attach= -s|--string-limit= -u|--user= -E|--env= " +
			"-P|--trace-path= --trace= -a= -b= -I= -O= -S= -U= -X=",
		operands: "$", claude: "strace ltrace",
	},
	{
		names: "xvfb-run",
		options: "-n|--server-num= -s|--server-args= -e|--error-file> -f|--auth-file= " +
			"-p|--xauth-protocol= -w|--wait=",
		operands: "$", traits: abbreviated,
	},
	{
		names: "script",
		options: "-c|--command! -I|--log-in> -O|--log-out> -B|--log-io> -T|--log-timing> " +
			"-m|--logging-format= -E|--echo= -o|--output-limit=",
		operands: ">$", traits: abbreviated, claude: "script",
	},
	{
		names: "watch", options: "-n|--interval= -d? -q|--equexit=", traits: ordered | abbreviated,
		kind: spawns, claude: "watch",
	},
	{
		names:   "nix-shell",
		options: "--run! --command! -p|--packages+ -A|--attr= -I= --arg== --argstr==",
	},
	{names: "nix", options: "-c|--command$"},
	{
		names: "xargs gxargs",
		options: "-I= -J= -i|--replace? -n|--max-args= -L= -l|--max-lines? -P|--max-procs= " +
			"-d|--delimiter= --null -a|--arg-file< -s|--max-chars= -E= -e|--eof? -R= -S= " +
			"--process-slot-var=",
		operands: "$", traits: abbreviated, kind: xargs, claude: "xargs",
	},
	{
		names: "parallel",
		options: "-j|--jobs= -P|--max-procs= -n|--max-args= -N= -L= -I= -d|--delimiter= " +
			"-a|--arg-file< -C|--colsep= --halt= --timeout= --delay= --retries= --load= --memfree= " +
			"--nice= --block= --env= --header= --tmpdir= --workdir|--wd/ --joblog> --results> " +
			"--tagstring=",
		operands: "$", inert: "--dry-run --dryrun", kind: parallel,
	},
	{
		names: "fd fdfind",
		options: "-e|--extension= -t|--type= -d|--max-depth= --min-depth= --exact-depth= " +
			"-E|--exclude= -S|--size= -o|--owner= -c|--color= -j|--threads= --changed-within= " +
			"--changed-before= --max-results= --base-directory/ --ignore-file< -x|--exec$ " +
			"-X|--exec-batch$",
		kind: fd,
	},
	{names: "find gfind", kind: finds},
	{
		names: "hyperfine concurrently",
		options: "-n|--names|--command-name= -c= -w|--warmup= -r|--runs= -p|--prepare! --setup! " +
			"--cleanup! --export-json> --export-csv> --export-markdown>",
		operands: "!",
	},
	{names: "tmux sops", options: "-L= -S=", operands: "~", traits: nested},
	{
		names:   "tmux:new tmux:new-session tmux:new-window tmux:split-window",
		options: "-c/ -s= -n= -t= -e= -x= -y= -l=", traits: ordered, kind: spawns,
	},
	{names: "sops:exec-env", operands: "=!"},
	{
		names:   "nsenter unshare coverage",
		options: anyOptions, operands: "~", risky: anyRisky, traits: anyTraits,
		relays: "coverage run -m", claude: "nsenter unshare",
	},

	{names: "uv uv:tool", options: uvOptions, traits: nested, relays: "uv run"},
	{names: "uvx uv:run uv:tool:run", options: uvOptions, operands: "$"},
	{
		names: "npm", options: npmOptions + " --dry-run", traits: nested | negatable | abbreviated,
		relays: "npm exec",
	},
	{names: "npx npm:exec npm:x", options: npmOptions, operands: "$", relays: "npx"},
	{names: "pnpm", options: pnpmOptions, traits: nested | negatable | mayWrap, relays: "pnpm exec"},
	{names: "pnpx pnpm:exec pnpm:dlx", options: pnpmOptions, operands: "$"},
	{names: "yarn", options: "--cwd/", traits: nested | mayWrap, relays: "yarn exec"},
	{names: "yarn:exec yarn:dlx", options: "-p= --package=", operands: "$"},
	{names: "bun", options: bunOptions, operands: "~", risky: "-e --eval", traits: nested | mayWrap},
	{names: "bunx bun:x", options: bunOptions, operands: "$", relays: "bunx"},
	{
		names:   "poetry pipenv pipx pdm hatch rye pixi bundle rbenv pyenv asdf",
		options: "-C|--directory/ -P|--project= -e|--env=", traits: nested,
		relays: "poetry run,pdm run,pipenv run",
	},
	{
		names: "poetry:run pipenv:run pipx:run pdm:run hatch:run rye:run pixi:run " +
			"bundle:exec rbenv:exec pyenv:exec asdf:exec",
		options: "--spec= --python= -e= --environment=", operands: "$",
	},
	{names: "conda mamba micromamba direnv mise doppler op infisical aws-vault", traits: nested},
	{
		names: "conda:run mamba:run micromamba:run", options: "-n= --name= -p= --prefix= --cwd/",
		operands: "$",
	},
	{names: "direnv:exec", operands: "=$"},
	{
		names:   "mise:exec mise:x op:run op:plugin infisical:run aws-vault:exec",
		options: "-c|--command! --env-file=", traits: dashed | mayWrap,
	},
	{
		names: "doppler:run", options: "-p= --project= -c= --config= -t= --token= --command!",
		operands: "$",
	},
	{
		names: "dotenv dotenv-cli dotenvx env-cmd", options: dotenvOptions, operands: "$",
		traits: nested | alike,
	},
	{names: "dotenv:run", options: dotenvOptions, operands: "$"},
	{names: "dotenv:get dotenv:list dotenv:decrypt", options: "-f|--file|--env-file<"},
	{names: "rtk:proxy", operands: "$"},
	{names: "rtk", operands: "$", traits: nested},
	{names: "rtk:read", options: "-l= --level= -m= --max-lines=", operands: "<"},
}
