package code

import (
	"slices"
	"strings"

	"hookmux/internal/command"
)

// act lists the command that does what a call does to files or processes, if it does any.
func (m *machine) act(c call) (known bool) {
	first := c.arg(0, "path", "file", "src", "args", "cmd")
	switch strings.TrimSuffix(c.name, "Sync") {
	case "shutil.rmtree", "fs.remove", "rimraf", "rimraf.sync", "rimraf.rimraf", "del",
		"FileUtils.rm_rf", "FileUtils.rm_r", "rm_r",
		"FileUtils.remove_dir", "FileUtils.remove_entry",
		"FileUtils.remove_entry_secure", "FileUtils.rmtree", "rm_rf", "File.deleteDirectory":
		m.perform(c, "rm -r", spread(first)...)
	case "rmtree", "remove_tree", "File.Path.rmtree", "File.Path.remove_tree":
		m.perform(c, "rm -r", slices.Concat(spread(first), c.args[min(len(c.args), 1):])...)
	case "fs.emptyDir":
		m.perform(c, "rm -r", text(first.String()+"/"+command.Star))
	case "fs.rm", "fs.rmdir", "Deno.remove":
		if c.option("recursive").truth() == command.Succeeds {
			m.perform(c, "rm -r", first)
		} else {
			m.perform(c, "rm", first)
		}
	case "os.remove", "os.unlink", "fs.unlink", "File.delete", "File.unlink", "FileUtils.rm",
		"FileUtils.rm_f", "unlink":
		m.perform(c, "rm", spread(first)...)
	case "fs.writeFile", "fs.createWriteStream", "Deno.writeTextFile", "Bun.write", "File.write",
		"file_put_contents":
		m.perform(c, "tee", first)
	case "fs.appendFile":
		m.perform(c, "tee -a", first)
	case "shutil.copy", "shutil.copy2", "shutil.copyfile", "fs.copyFile", "fs.cp", "FileUtils.cp":
		target := c.arg(1, "dst")
		if slices.Contains(m.missing, m.exists(target).sought) {
			m.perform(c, "cp -n", first, target)
		} else {
			m.perform(c, "cp", first, target)
		}
	case "shutil.move", "os.rename", "os.replace", "fs.rename", "FileUtils.mv":
		m.perform(c, "mv", first, c.arg(1, "dst"))
	case "os.chdir", "process.chdir", "Deno.chdir", "Dir.chdir", "chdir":
		m.Dir = command.Resolve(m.Dir, first.String())
	case "sys.exit", "exit", "quit", "os._exit", "process.exit", "Deno.exit":
		if m.language == command.Python || m.language == command.JavaScript {
			m.left = leavesProgram
		}
	case "print", "pprint.pprint", "sys.stdout.write", "console.log", "console.info", "console.warn",
		"console.error", "console.dir", "console.table", "process.stdout.write", "puts", "p", "pp",
		"echo", "print_r", "var_dump", "say":
		m.print(c)
		m.show(c)
	default:
		return m.startProgram(c, first)
	}
	return true
}

func (m *machine) startProgram(c call, first value) (known bool) {
	switch strings.TrimSuffix(c.name, "Sync") {
	case "os.system", "os.popen", "subprocess.getoutput", "subprocess.getstatusoutput",
		"asyncio.create_subprocess_shell", "child_process.exec", "shelljs.exec", "execa.execaCommand",
		"shell_exec", "passthru", "$", "Bun.$", "zx.$", "execa.$":
		m.shell(c, first.String())
	case "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output",
		"subprocess.Popen", "Bun.spawn":
		if first.kind == anObject {
			first = c.option("cmd")
		}
		if c.option("shell").truth() == command.Succeeds {
			m.shell(c, call{args: spread(first)}.arg(0).String())
		} else {
			m.execute(c, spread(first))
		}
	case "child_process.spawn", "child_process.execFile", "execa", "execa.execa", "Deno.Command":
		words := slices.Concat([]value{first}, c.arg(1).items, c.option("args").items)
		if c.option("shell").truth() == command.Succeeds {
			m.shell(c, m.join(list(words...), text(" ")).text)
		} else {
			m.execute(c, words)
		}
	case "os.execvp", "os.execv":
		m.execute(c, spread(c.arg(1)))
	case "system", "exec", "spawn", "Kernel.system", "IO.popen", "Open3.capture2", "Open3.capture3",
		"asyncio.create_subprocess_exec":
		if m.language == command.Python && c.name == "exec" {
			return false
		}
		if len(c.args) == 1 && first.kind != aList {
			m.shell(c, first.String())
		} else {
			m.execute(c, slices.Concat(spread(first), c.args[min(len(c.args), 1):]))
		}
	case "django.core.management.call_command", "call_command":
		m.execute(c, slices.Concat([]value{text("django-admin")}, c.args))
	case "Artisan.call":
		m.shell(c, "php artisan "+first.String())
	default:
		return false
	}
	return true
}

// access follows a call that seeks, opens or reads a file, if it is one.
func (m *machine) access(c call) (contents value, known bool) {
	first := c.arg(0, "path", "file")
	switch strings.TrimSuffix(c.name, "Sync") {
	case "os.path.exists", "fs.exists", "File.exist?":
		return m.exists(first), true
	case "open", "io.open", "codecs.open", "fs.open", "File.open", "File.new", "fopen":
		return m.open(c, first, c.arg(1, "mode")), true
	case "fs.readFile", "fs.createReadStream", "Deno.readTextFile", "Deno.readFile", "File.read",
		"File.readlines", "File.foreach", "File.binread", "IO.read", "IO.readlines", "read_file",
		"file_get_contents", "readfile", "dotenv.dotenv_values":
		return m.read(c, first), true
	}
	return unknown(), false
}

// exists returns the test whether there is a file. Its outcome is not known.
func (m *machine) exists(file value) value {
	if !file.isText() || command.IsMarked(file.text) {
		return unknown()
	}
	return value{sought: command.Resolve(m.Dir, file.text)}
}

// read lists the reading of a file by code that was typed. A script reads its settings in
// order to use them, so there only show does.
func (m *machine) read(c call, file value) value {
	if len(m.Chain) == 1 && (call{args: m.argv}).arg(0).text == "-" {
		m.perform(c, "cat", file)
		return unknown()
	}
	return value{file: command.Resolve(m.Dir, file.String())}
}

// show lists the reading of each file whose contents a call prints or sends.
func (m *machine) show(c call) {
	for _, arg := range append(slices.Clip(c.args), c.option("data", "body", "json")) {
		if arg.file != "" {
			m.perform(c, "cat", text(arg.file))
		}
	}
}

// open lists the reading or the writing of a file.
func (m *machine) open(c call, file, mode value) value {
	if m.language == command.Perl { // open(F, "<", $name), or open(F, "<$name")
		both := m.join(list(c.args[min(len(c.args), 1):]...), text("")).text
		name := strings.TrimLeft(both, "+<> ")
		file = text(name)
		mode = text(strings.NewReplacer(">>", "a", ">", "w").Replace(strings.TrimSuffix(both, name)))
	}
	switch {
	case mode.kind == opaque || strings.Contains(mode.text, "x"):
	case strings.Contains(mode.text, "w"):
		m.perform(c, "tee", file)
	case strings.Contains(mode.text, "a"):
		m.perform(c, "tee -a", file)
	default:
		return m.read(c, file)
	}
	return unknown()
}

// perform lists a program with its flags, if its first file can be told.
func (m *machine) perform(c call, program string, files ...value) {
	if len(files) == 0 || !files[0].isText() || files[0].text == command.Unknown || m.left != stays {
		return
	}
	c.args = files
	m.execute(c, slices.Concat(split(program+" --").items, files))
}

// execute lists a program that is started without a shell.
func (m *machine) execute(c call, argv []value) {
	if len(argv) == 0 || !argv[0].isText() {
		return
	}
	words := make([]command.Field, len(argv))
	for i, word := range argv {
		m.Spend(len(word.text))
		words[i].Text = word.String()
	}
	m.inProcess(c, func() { m.Run(words) })
}

func (m *machine) shell(c call, code string) {
	m.inProcess(c, func() { m.Start(command.Bash, code, m.Dir, nil) })
}

// inProcess runs body in the directory, and with the input, that a call gives a process.
func (m *machine) inProcess(c call, body func()) {
	outer := m.Frame
	m.Source = c.String()
	if input := c.option("input"); input.isText() {
		m.Stdin = command.Stream{Text: input.text}
	}
	m.Subshell(func() {
		if dir := c.option("cwd", "chdir"); dir.kind != aTruth {
			m.Dir = command.Resolve(m.Dir, dir.String())
		}
		body()
	})
	m.Frame = outer
}

// String shows a call with the texts that it is given.
func (c call) String() string {
	var texts []string
	for _, arg := range c.args {
		for _, v := range spread(arg) {
			if v.isText() {
				texts = append(texts, strings.Fields(command.Display(v.text))...)
			}
		}
	}
	return strings.TrimPrefix(c.name, ".") + "(" + strings.Join(texts, " ") + ")"
}
