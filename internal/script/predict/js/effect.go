package js

import (
	"strings"

	"hookmux/internal/script/predict/process"
)

// effects lists Node's functions that change something. The name of one of fs stands for
// its forms with Sync and with a promise too.
var effects = process.Effects{
	{Effect: process.Writes, Names: `fs.appendFile fs.writeFile fs.createWriteStream fs.copyFile
		fs.cp fs.link fs.symlink`},
	{Effect: process.Changes, Names: "fs.chmod fs.rename fs.truncate fs.utimes"},
	{Effect: process.Removes, Names: "fs.rm fs.rmdir fs.unlink"},
	{Effect: process.MakesDir, Names: "fs.mkdir fs.mkdtemp"},
	{Effect: process.Starts, Names: `child_process.exec child_process.execFile child_process.spawn
		child_process.fork`},
	{Effect: process.Connects, Names: `fetch WebSocket http.request http.get http.createServer
		https.request https.get https.createServer net.connect net.createConnection net.createServer`},
}

// refuse gives up on a function that is not followed, with its effect if it has one.
func refuse(name string, args ...value) {
	function := strings.TrimSuffix(strings.Replace(name, "fs/promises.", "fs.", 1), "Sync")
	effect := effects.Of(function)
	if function == "fs.open" && len(args) > 1 {
		if flags, _ := args[1].(str); strings.ContainsAny(string(flags), "wa+") {
			effect = process.Writes
		}
	}
	if effect == "" {
		process.Unmodelled(name)
	}
	var command str
	if len(args) > 0 {
		command, _ = args[0].(str)
	}
	effect.GiveUp(string(command))
}

// unmodelled is a function that can be named and passed around, but not called.
func unmodelled(name string) builtin {
	return func(c call) value {
		refuse(name, c.args...)
		return nil
	}
}
