package predict

import "testing"

// None of these lines is run.
func TestAnEffectIsGivenAsTheReason(t *testing.T) {
	l := newLab(t, "python3", "node")
	l.write("bin/lint", "#!/usr/bin/perl\n")
	l.write("bin/format", "#!/usr/bin/env node\nrequire('worker_threads')\n")
	l.env = append(l.env, "PATH="+l.dir+"/bin:"+systemPath)
	python := func(code string) string {
		return "python3 -c 'import logging, os, pathlib, shutil, subprocess, time; " + code + "'"
	}
	node := func(code string) string { return "node -e '" + code + "'" }
	for want, lines := range map[string][]string{
		"writes a file": {
			`sed -i s/a/b/ log`,
			python(`pathlib.Path("log").write_text("a")`),
			python(`pathlib.Path(time.strftime("%F")).touch()`),
			python(`logging.basicConfig(filename="log")`),
			python(`from shutil import copy; copy("a", "b")`),
			node(`fs.appendFileSync("log", "a")`),
			node(`fs.promises.writeFile("log", "a")`),
			node(`fs.openSync("log", "a")`),
			node(`fs.createWriteStream("log")`),
		},
		"writes to log":     {`exec 9>log`, `echo a >|log`, `: <>log`, `date >>log`},
		"changes a file":    {python(`os.replace("a", "b")`), node(`fs.renameSync("a", "b")`)},
		"removes a file":    {python(`pathlib.Path("a").unlink()`), node(`fs.unlinkSync("a")`)},
		"makes a directory": {`mkdir a`, python(`os.mkdir("a")`), node(`fs.mkdtempSync("a")`)},
		"runs lint": {
			`lint`, `env A=1 lint`,
			python(`subprocess.run(["lint"])`),
			python(`subprocess.Popen(["bin/lint", "."])`),
			python(`os.system("lint .")`),
			node(`child_process.spawn("lint")`),
			node(`child_process.spawnSync("lint", {input: "a"})`),
			node(`child_process.execSync("lint .", {stdio: "inherit"})`),
			node(`util.promisify(child_process.exec)("lint .")`),
		},
		"runs format":      {`format`, python(`subprocess.check_output(["format"])`)},
		"starts a program": {python(`os.system(time.strftime("%F"))`)},
		"uses the network": {
			`bash -c 'exec 3<>/dev/tcp/example.invalid/80'`,
			python(`from urllib.request import urlopen; urlopen("http://example.invalid")`),
			python(`import socket; socket.create_connection(("example.invalid", 80))`),
			node(`fetch("http://example.invalid")`),
			node(`require("https").request("https://example.invalid")`),
		},
	} {
		for _, line := range lines {
			l.expect(Predictor{}, line, want)
		}
	}
}
