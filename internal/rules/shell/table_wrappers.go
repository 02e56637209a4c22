package shell

const (
	uvOptions = "--directory/ --project= --python= -p= --with= -w= --with-editable= --with-requirements< --from= --package= " +
		"--extra= --group= --only-group= --no-group= --env-file< --index= --index-url= --config-file< --cache-dir= --color="
	npmOptions  = "--prefix/ -C/ -w= --workspace= -p= --package= -c! --call! --registry= --cache= --loglevel= --tag="
	pnpmOptions = "-C/ --dir/ -F= --filter= --package= --reporter= --loglevel= --registry= --workspace-concurrency="
	bunOptions  = "--cwd/ -F= --filter= -p= --package= --env-file< -e= --eval= -t= --timeout="
)

// wrappers holds the programs that start another.
var wrappers = [...]program{
	{
		names: "sudo doas",
		options: "-u= --user= -g= --group= -h= --host= -p= --prompt= -C= --close-from= -D/ --chdir/ -R= --chroot= " +
			"-r= --role= -t= --type= -T= --command-timeout= -U= --other-user=",
		operands: "$", inert: "-l --list -v --validate -V --version", traits: assigns, kind: login,
	},
	{names: "su", options: "-c! --command! -s= --shell= -g= -G=", kind: login},
	{names: "runuser", options: "-c! --command! -u= --user= -g= -G=", traits: dashed},
	{names: "env", options: "-u= --unset= -C/ --chdir/ -S! --split-string! -P=", operands: "$", traits: assigns | abbreviated},
	{names: "cross-env", operands: "$", traits: assigns},
	{names: "timeout gtimeout", options: "-k= --kill-after= -s= --signal=", operands: "=$", traits: abbreviated},
	{names: "nice", options: "-n= --adjustment=", operands: "$", traits: abbreviated},
	{names: "ionice", options: "-c= --class= -n= --classdata=", operands: "$", inert: "-p -P -u"},
	{names: "time", options: "-f= --format= -o> --output>", operands: "$"},
	{names: "exec", options: "-a=", operands: "$"},
	{names: "stdbuf", options: "-i= -o= -e= --input= --output= --error=", operands: "$"},
	{names: "nohup setsid unbuffer chronic busybox noglob nocorrect fakeroot pkexec corepack", options: "--user=", operands: "$"},
	{names: "caffeinate", options: "-t= -w=", operands: "$"},
	{names: "taskset chrt", operands: "=$", inert: "-p"},
	{names: "chroot", options: "--userspec= --groups=", operands: "=$"},
	{names: "flock", options: "-w= --timeout= -E= --conflict-exit-code= -c! --command!", operands: "=$"},
	{names: "strace ltrace", options: "-e= -o> -p= -s= -u= -E= -P=", operands: "$"},
	{names: "xvfb-run", options: "-n= -s= -e> -f= -w= --server-args= --server-num=", operands: "$"},
	{names: "script", options: "-c! --command!", operands: ">$"},
	{names: "watch", options: "-n= --interval= -d? -q=", traits: ordered, kind: spawns},
	{names: "nix-shell", options: "--run! --command! -p+ --packages+ -A= -I="},
	{names: "nix", options: "-c$ --command$"},
	{
		names: "xargs gxargs",
		options: "-I= -J= -i? --replace? -n= --max-args= -L= -l? --max-lines? -P= --max-procs= -d= --delimiter= " +
			"-a< --arg-file< -s= --max-chars= -E= -e? -R= -S=",
		operands: "$", kind: xargs,
	},
	{
		names: "parallel",
		options: "-j= --jobs= -P= -n= -N= -L= -d= --delimiter= -a< --arg-file< -C= --colsep= --halt= --timeout= --delay= --retries= " +
			"--joblog> --results> --tagstring=",
		operands: "$", kind: parallel,
	},
	{names: "fd fdfind", options: "-e= --extension= -t= --type= -d= --max-depth= -E= --exclude= -x$ --exec$ -X$ --exec-batch$", kind: fd},
	{names: "find gfind", kind: finds},

	{names: "uv uv:tool", options: uvOptions, traits: nested},
	{names: "uvx uv:run uv:tool:run", options: uvOptions, operands: "$"},
	{names: "npm", options: npmOptions, traits: nested},
	{names: "npx npm:exec npm:x", options: npmOptions, operands: "$"},
	{names: "pnpm", options: pnpmOptions, traits: nested},
	{names: "pnpx pnpm:exec pnpm:dlx", options: pnpmOptions, operands: "$"},
	{names: "yarn", options: "--cwd/", traits: nested},
	{names: "yarn:exec yarn:dlx", options: "-p= --package=", operands: "$"},
	{names: "bun", options: bunOptions, operands: "~", risky: "-e --eval", traits: nested},
	{names: "bunx bun:x", options: bunOptions, operands: "$"},
	{names: "poetry pipenv pipx pdm hatch rye pixi bundle rbenv pyenv asdf", options: "-C/ --directory/", traits: nested},
	{
		names:   "poetry:run pipenv:run pipx:run pdm:run hatch:run rye:run pixi:run bundle:exec rbenv:exec pyenv:exec asdf:exec",
		options: "--spec= --python= -e= --environment=", operands: "$",
	},
	{names: "conda mamba micromamba direnv mise doppler op infisical aws-vault", traits: nested},
	{names: "conda:run mamba:run micromamba:run", options: "-n= --name= -p= --prefix= --cwd/", operands: "$"},
	{names: "direnv:exec", operands: "=$"},
	{names: "mise:exec mise:x op:run infisical:run aws-vault:exec", options: "--command!", traits: dashed},
	{names: "doppler:run", options: "-p= --project= -c= --config= -t= --token= --command!", operands: "$"},
	{names: "dotenv", options: "-e< -f< -v= -c=", operands: "$", traits: nested},
	{names: "dotenv:run rtk:proxy", operands: "$"},
	{names: "rtk", operands: "$", traits: nested},
	{names: "rtk:read", options: "-l= --level= -m= --max-lines=", operands: "<"},
}
