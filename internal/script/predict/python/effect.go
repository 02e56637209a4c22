package python

import "hookmux/internal/script/predict/process"

// effects lists the functions of the library that change something. Every supported version
// has them. Those of a path are under pathlib.Path.
var effects = process.Effects{
	{Effect: process.Writes, Names: `pathlib.Path.write_text pathlib.Path.write_bytes
		pathlib.Path.touch pathlib.Path.symlink_to os.symlink os.link shutil.copy shutil.copy2
		shutil.copyfile shutil.copytree tempfile.mkstemp tempfile.NamedTemporaryFile
		tempfile.TemporaryFile logging.FileHandler logging.handlers.RotatingFileHandler
		logging.handlers.TimedRotatingFileHandler`},
	{Effect: process.Changes, Names: `pathlib.Path.rename pathlib.Path.replace pathlib.Path.chmod
		os.rename os.replace os.chmod os.utime os.truncate shutil.move`},
	{Effect: process.Removes, Names: `pathlib.Path.unlink pathlib.Path.rmdir os.remove os.unlink
		os.rmdir shutil.rmtree`},
	{Effect: process.MakesDir, Names: "os.mkdir tempfile.mkdtemp tempfile.TemporaryDirectory"},
	{Effect: process.Starts, Names: `subprocess.run subprocess.check_output subprocess.call
		subprocess.check_call subprocess.Popen subprocess.getoutput subprocess.getstatusoutput
		os.system os.popen os.execv os.execve os.execvp os.execvpe os.execl os.execlp`},
	{Effect: process.Connects, Names: `urllib.request.urlopen urllib.request.urlretrieve
		urllib.request.Request socket.socket socket.create_connection socket.gethostbyname`},
	{Effect: "opens a database", Names: "sqlite3.connect"},
}

// refuseEffect gives up on a call of one of those, and names the program that it would start.
func (c *call) refuseEffect(function string) {
	effect := effects.Of(function)
	if effect == "" {
		return
	}
	first := or(c.args...)
	if words, _ := sequence(first); len(words) > 0 {
		first = words[0]
	}
	if is[str](first) || isPath(first) {
		effect.GiveUp(fspath(first))
	}
	effect.GiveUp("")
}
