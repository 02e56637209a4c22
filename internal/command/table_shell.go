package command

const shellOptions = "-o= -O= +o= +O= --emulate= --rcfile< --init-file<"

// shellPrograms holds the shells, and the builtins that change a shell's state or only print.
var shellPrograms = [...]program{
	{names: "cd chdir", kind: changesDir},
	{names: "pushd", kind: pushesDir},
	{names: "popd", kind: popsDir},
	{names: "echo", traits: ordered, prints: itsWords},
	{
		names: "print", options: "-u= -f= -C= -v= -x= -X=", risky: "-v", traits: ordered,
		prints: itsWords,
	},
	{names: "printf", options: "-v=", risky: "-v", traits: ordered, prints: aFormat},
	{names: "pwd", prints: theDir},
	{names: "test [ true false : sleep wait umask shopt", traits: oneDash, prints: nothing},
	{names: "kill", options: "-s|--signal= -n=", traits: oneDash, prints: nothing},
	{
		names: "pkill killall",
		options: "-u|--euid|--user= -U|--uid= -g|--pgroup= -G|--group= -P|--parent= -t|--terminal= " +
			"-F|--pidfile= --signal=",
		traits: oneDash, prints: nothing,
	},
	{names: "pgrep", options: "-u|--euid= -U|--uid= -g|--pgroup= -P|--parent= -d|--delimiter="},
	{names: "crontab", options: "-u=", operands: "<"},
	{names: "exit return break continue", kind: leaves},
	{names: "set", options: "-o=", traits: ordered, kind: setsParameters},
	{names: "read", options: "-a= -d= -i= -n= -N= -p= -t= -u=", kind: readsLine},
	{names: "mapfile readarray", options: "-d= -n= -O= -s= -u= -C! -c=", kind: readsLines},
	{names: "shift", kind: shifts},
	{names: "unset", kind: unsets},
	{names: "alias hash getopts export declare", kind: changesShell},
	{names: "trap", traits: ordered, kind: traps},
	{names: "eval", traits: ordered, kind: evaluates},
	{names: "emulate", options: "-c= -o=", kind: emulates},
	{names: "source .", operands: "<=", traits: ordered, kind: sources},
	{
		names: "command", operands: "$", inert: "-v -V", kind: transparent, prints: aProgram,
		relays: "command", claude: "command",
	},
	{
		names: "builtin noglob nocorrect -", operands: "$", kind: transparent,
		claude: "builtin noglob nocorrect",
	},
	{names: "which type whereis", prints: aProgram},
	{
		names: "sh bash dash ash ksh mksh fish csh tcsh", options: shellOptions,
		operands: "<~", instead: "-c -s", traits: ordered, kind: shell, speaks: Bash,
	},
	{
		names: "zsh", options: shellOptions,
		operands: "<~", instead: "-c -s", traits: ordered, kind: shell, speaks: Zsh,
	},
	{names: "cmd", traits: oneDash, kind: windowsProgram, speaks: Cmd},
	{names: "pwsh powershell", traits: oneDash, kind: windowsProgram, speaks: PowerShell},
	{
		names: "robocopy xcopy findstr taskkill wmic format format.com diskpart icacls takeown " +
			"schtasks",
		traits: oneDash, kind: windowsProgram,
	},
	{names: "Invoke-Expression iex", operands: "$", kind: connects},
}
