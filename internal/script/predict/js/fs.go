package js

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"hookmux/internal/script/predict/process"
)

const (
	fsOthers = `appendFileSync appendFile writeFile chmodSync closeSync copyFileSync cpSync
		createReadStream createWriteStream fstatSync fsyncSync linkSync mkdir mkdtempSync openSync
		readSync readdir readlinkSync renameSync rmSync rmdirSync stat symlinkSync truncateSync unlink
		unlinkSync utimesSync watch access`
	fsPromiseOthers = `appendFile writeFile chmod copyFile cp mkdtemp open readlink rename rm rmdir
		unlink`
)

func fsData(m *machine, name string) value {
	switch name {
	case "promises":
		return m.library("fs/promises")
	case "constants":
		return newHost(host{name: "fs.constants"}).put("F_OK", num(0))
	}
	return nil
}

// fsOperation returns the synchronous form of what also has a promise.
func fsOperation(name string) builtin {
	switch name {
	case "readFile":
		return readFile
	case "stat":
		return func(c call) value { return stat(c, os.Stat) }
	case "lstat":
		return func(c call) value { return stat(c, os.Lstat) }
	case "access":
		return func(c call) value {
			if !isUndefined(c.arg(1)) && c.arg(1) != num(0) {
				process.Unmodelled("fs.access with a mode")
			}
			c.existing(c.file(0), os.Stat)
			return nil
		}
	case "realpath":
		return realpath
	case "readdir":
		return readdir
	case "mkdir":
		return func(c call) value {
			recursive := c.get(c.options(1, "recursive"), "recursive") == boolean(true)
			if info := c.Stat(c.file(0)); !recursive || info == nil || !info.IsDir() {
				process.MakesDir.GiveUp("")
			}
			return nil
		}
	}
	return nil
}

func fsFunction(name string) builtin {
	switch name {
	case "existsSync":
		return func(c call) value { return boolean(c.Stat(c.file(0)) != nil) }
	case "writeSync", "writeFileSync":
		return func(c call) value {
			if c.arg(0) != num(1) && c.arg(0) != num(2) {
				process.Writes.GiveUp("")
			}
			c.atMost(2)
			c.print(exactInteger(c.arg(0)), printable(c.arg(1)))
			return anything
		}
	case "readFile":
		return readFileLater
	}
	if operation, found := strings.CutSuffix(name, "Sync"); found {
		return fsOperation(operation)
	}
	return nil
}

func fsPromiseFunction(name string) builtin {
	operation := fsOperation(name)
	if operation == nil {
		return nil
	}
	return func(c call) value {
		if typeOf(c.arg(0)) == "number" || (len(c.args) > 1 && name != "readFile" && name != "mkdir") {
			process.Unmodelled("these arguments of fs.promises." + name)
		}
		return c.promiseLater(func() value { return operation(c) })
	}
}

// file returns the absolute name of the file that an argument names.
func (c call) file(i int) string {
	c.Spend(process.LookCost)
	if u := as(c.arg(i), urlClass); u != nil {
		return c.Path(c.Dir, u.text)
	}
	name := exactString(c.arg(i))
	process.RequireText(name)
	return c.Path(c.Dir, name)
}

// existing describes a file, or throws ENOENT.
func (m *machine) existing(path string, look func(string) (fs.FileInfo, error)) fs.FileInfo {
	info, err := look(path)
	if errors.Is(err, fs.ErrNotExist) {
		m.raise(m.systemError("Error", "ENOENT"))
	} else if err != nil {
		process.GiveUp("cannot look at", path)
	}
	return info
}

func readFile(c call) value {
	encoding := c.arg(1)
	if !isPrimitive(encoding) {
		encoding = c.get(c.options(1, "encoding"), "encoding")
	}
	encoded("", encoding)
	if c.arg(0) == num(0) || (c.arg(0) == str("/dev/stdin") && c.In.Pipe) {
		return encoded(c.readAll(), encoding)
	}
	path := c.file(0)
	c.existing(path, os.Stat)
	contents, _ := c.ReadFile(path)
	return encoded(contents, encoding)
}

func readFileLater(c call) value {
	last := max(1, len(c.args)-1)
	callback := c.callback(last)
	c.later(func() {
		var contents value
		thrown := catch(func() { contents = readFile(call{c.machine, nil, c.args[:last]}) })
		if thrown != nil {
			c.call(callback, anything, thrown.value)
		} else {
			c.call(callback, anything, null{}, contents)
		}
	})
	return nil
}

func stat(c call, look func(string) (fs.FileInfo, error)) value {
	path := c.file(0)
	if c.get(c.options(1, "throwIfNoEntry"), "throwIfNoEntry") == boolean(false) {
		if _, err := look(path); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	}
	info := c.existing(path, look)
	return fileKind(info.Mode()).put("size", num(info.Size())).put("mtimeMs", someNumber)
}

// fileKind returns what a Stats and a Dirent have in common.
func fileKind(mode fs.FileMode) *object {
	o := newHost(host{name: "fs.Stats"})
	test := func(answer bool) builtin {
		return func(c call) value {
			if c.this != o {
				process.Unmodelled("a method of fs.Stats apart from it")
			}
			return boolean(answer)
		}
	}
	o.put("isFile", test(mode.IsRegular())).put("isDirectory", test(mode.IsDir()))
	return o.put("isSymbolicLink", test(mode&fs.ModeSymlink != 0))
}

func realpath(c call) value {
	c.atMost(1)
	path := c.file(0)
	// Node's own versions of it differ on these.
	if path == "" || strings.HasSuffix(path, "/") || strings.Contains(path, "/..") || !process.GNU {
		process.Unmodelled("fs.realpath of this path")
	}
	c.existing(path, os.Stat)
	return decoded(c.Physical(path))
}

func readdir(c call) value {
	typed := truthy(c.get(c.options(1, "withFileTypes"), "withFileTypes"))
	path := c.file(0)
	c.existing(path, os.Stat)
	entries, err := os.ReadDir(path) // sorted by their bytes, as Node's are
	if err != nil {
		process.GiveUp("cannot look at", path)
	}
	list := newArray()
	for _, entry := range entries {
		c.Step()
		item := value(decoded(entry.Name()))
		if typed {
			item = fileKind(entry.Type()).put("name", item)
		}
		list.items = append(list.items, item)
	}
	return list
}
