package python

import (
	"os"
	"runtime"
	"strings"

	"hookmux/internal/script/predict/lex"
)

// quietModules are those of the library whose import prints nothing and changes nothing.
const quietModules = `json sys os re pathlib subprocess datetime typing time os.path __future__ abc
	argparse ast asyncio atexit base64 collections collections.abc concurrent concurrent.futures
	configparser contextlib copy csv
	dataclasses difflib enum errno fcntl fnmatch functools getpass glob hashlib hmac importlib
	importlib.util inspect io itertools logging logging.handlers math operator platform random secrets
	select shlex shutil signal socket sqlite3 stat string tempfile textwrap threading traceback types
	unicodedata urllib urllib.error urllib.parse urllib.request uuid warnings
	binascii codecs html ipaddress keyword locale struct`

// members lists functions and classes that every supported version has in a module or a class.
// They can be imported and named in annotations, though few can be called.
func members(of string) string {
	switch of {
	case "abc":
		return "ABC abstractmethod"
	case "argparse":
		return "ArgumentParser Namespace RawDescriptionHelpFormatter RawTextHelpFormatter"
	case "collections":
		return "Counter OrderedDict defaultdict deque namedtuple"
	case "collections.abc":
		return "Callable Collection Generator Iterable Iterator Mapping MutableMapping Sequence"
	case "concurrent.futures":
		return "Future ThreadPoolExecutor as_completed wait"
	case "contextlib":
		return "suppress closing contextmanager redirect_stderr redirect_stdout"
	case "copy":
		return "copy deepcopy"
	case "dataclasses":
		return "dataclass field asdict fields replace"
	case "datetime":
		return "datetime date timedelta timezone"
	case "datetime.datetime":
		return "now utcnow"
	case "datetime.date":
		return "today"
	case "dict":
		return "fromkeys"
	case "difflib":
		return "SequenceMatcher get_close_matches unified_diff"
	case "enum":
		return "Enum IntEnum auto"
	case "fnmatch":
		return "fnmatch fnmatchcase translate"
	case "functools":
		return "cache lru_cache partial reduce wraps"
	case "glob":
		return "glob iglob"
	case "hashlib":
		return "md5 sha1 sha256"
	case "importlib.util":
		return "module_from_spec spec_from_file_location"
	case "io":
		return "BytesIO StringIO TextIOWrapper"
	case "itertools":
		return "chain combinations groupby islice product"
	case "json":
		return "load loads dump dumps JSONDecodeError"
	case "logging":
		return "getLogger basicConfig debug info Logger StreamHandler Formatter"
	case "logging.handlers":
		return "RotatingFileHandler"
	case "os":
		return "getenv getcwd getpid getppid fspath makedirs access"
	case "os.path":
		return `join exists basename dirname abspath expanduser isabs isdir isfile islink normpath
			realpath relpath split splitext getsize normcase splitdrive commonpath expandvars`
	case "pathlib":
		return "Path PurePath PurePosixPath"
	case "pathlib.Path":
		return "cwd home"
	case "platform":
		return "system"
	case "re":
		return "search compile match fullmatch findall finditer split sub escape Match Pattern"
	case "shlex":
		return "split quote join shlex"
	case "shutil":
		return "which"
	case "sqlite3":
		return "connect Connection Cursor Row"
	case "str":
		return "lower strip upper maketrans"
	case "subprocess":
		return "run check_output CalledProcessError CompletedProcess SubprocessError TimeoutExpired"
	case "sys":
		return "exit"
	case "textwrap":
		return "dedent indent"
	case "time":
		return "time monotonic perf_counter sleep strftime"
	case "typing":
		return `Any Optional Dict List Tuple Set Union Callable ClassVar Collection DefaultDict Final
			FrozenSet Generator IO Iterable Iterator Literal Mapping Match MutableMapping NamedTuple
			NoReturn Pattern Protocol Sequence TextIO Type TypeVar TypedDict cast`
	case "unicodedata":
		return "normalize"
	case "urllib.error":
		return "HTTPError URLError"
	case "urllib.parse":
		return "parse_qs quote unquote urlencode urljoin urlparse urlsplit"
	case "urllib.request":
		return "Request urlopen"
	case "uuid":
		return "uuid4"
	}
	return ""
}

// member returns an attribute of a module or class of the library, or nil if it is not known.
func (m *machine) member(of, name string) value {
	if lex.Listed(name, members(of)) {
		return builtin(of + "." + name)
	}
	switch of {
	case "sys":
		return m.sysMember(name)
	case "re":
		return reMember(name)
	case "logging":
		return loggingLevel(name)
	}
	switch of + "." + name {
	case "os.path":
		return m.importModule("os.path")
	case "os.environ":
		return environ{}
	case "os.sep", "os.path.sep":
		return str("/")
	case "os.pardir", "os.path.pardir":
		return str("..")
	case "os.curdir", "os.path.curdir":
		return str(".")
	case "os.altsep":
		return none
	case "os.pathsep":
		return str(":")
	case "os.linesep":
		return str("\n")
	case "os.name":
		return str("posix")
	case "os.devnull":
		return str(os.DevNull)
	case "string.ascii_letters":
		return str("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	case "string.digits":
		return str("0123456789")
	case "os.X_OK":
		return integer(1)
	case "subprocess.PIPE":
		return toPipe
	case "subprocess.DEVNULL":
		return toNowhere
	case "typing.TYPE_CHECKING":
		return boolean(false)
	case "datetime.timezone.utc":
		return unknown("timezone")
	case "datetime.UTC":
		if m.python.Minor >= 11 {
			return unknown("timezone")
		}
	}
	if effects.Of(of+"."+name) != "" {
		return builtin(of + "." + name)
	}
	isClass := parent(builtin(of)) != "" || lex.Listed(of, plainTypes)
	if name == "__name__" && isClass && m.modules[of] == nil && of != "re.error" { // 3.13 renamed that
		return str(of[strings.LastIndexByte(of, '.')+1:])
	}
	return nil
}

func (m *machine) sysMember(name string) value {
	switch name {
	case "argv":
		return m.argv
	case "path":
		return m.searchPath
	case "stdin", "stdout", "stderr":
		return m.standardFile(name)
	case "platform":
		return str(runtime.GOOS)
	case "executable":
		return str(m.python.Executable)
	case "version_info": // it can be ordered against (3, 10), but is more than a tuple
		return version{m.python.Minor}
	}
	return nil
}

// version is sys.version_info.
type version struct{ minor int }

func (version) typeName() string { return "version_info" }

func (v version) attribute(name string) value {
	switch name {
	case "major":
		return integer(3)
	case "minor":
		return integer(v.minor)
	}
	return nil
}

// start returns its first two numbers, if a subscript reaches no further.
func (v version) start(key value) *tuple {
	part, sliced := key.(*slice)
	firstTwo := sliced && *part == slice{none, integer(2), none}
	if !firstTwo && key != integer(0) && key != integer(1) {
		unmodelled("this part of the version")
	}
	return newTuple(integer(3), integer(v.minor))
}

// before reports whether it is less than a tuple of one or two numbers, which it never equals.
func (v version) before(m *machine, other value) bool {
	if length(as[*tuple](other)) > 2 {
		unmodelled("this test of the version")
	}
	return m.less(newTuple(integer(3), integer(v.minor)), other)
}

// callLibrary calls a function or class by its dotted name.
func (m *machine) callLibrary(c *call) value {
	switch owner, name, _ := strings.Cut(c.name, "."); owner {
	case "json":
		return m.callJSON(c)
	case "re":
		return m.callRe(name, c)
	case "os", "shutil", "platform":
		return m.callOS(c)
	case "pathlib":
		return m.callPathlib(c)
	case "importlib":
		return m.callImportlib(c)
	case "subprocess":
		return m.callSubprocess(c)
	case "shlex", "fnmatch", "textwrap":
		return m.callWords(c)
	case "logging":
		return m.callLogging(name, c)
	case "datetime", "time":
		return m.callClock(c)
	case "str":
		if name == "maketrans" {
			return m.translation(c)
		}
		return m.strMethod(text(c.only()), &call{name: name})
	}
	switch c.name {
	case "sys.exit":
		if c.arity(0, 1); or(c.args[0], none) == none {
			panic(&instance{kind: "SystemExit", args: &tuple{}})
		}
		if is[*instance](c.args[0]) {
			break // it may be raised itself
		}
		panic(&instance{kind: "SystemExit", args: newTuple(c.args[0])})
	case "argparse.ArgumentParser":
		return newArgumentParser(c)
	case "dataclasses.dataclass":
		return m.dataclass(c)
	case "dataclasses.field":
		return newField(c)
	case "io.TextIOWrapper":
		return m.wrapStream(c)
	case "unicodedata.normalize":
		if c.arity(2, 2); lex.Listed(text(c.args[0]), "NFC NFD NFKC NFKD") && lex.ASCII(text(c.args[1])) {
			return c.args[1]
		}
	case "enum.auto":
		c.arity(0, 0)
		return unknown("auto")
	case "contextlib.suppress":
		c.arity(0, len(c.args))
		return &suppressor{c.args}
	case "typing.cast":
		c.arity(2, 2)
		return c.args[1]
	case "functools.cache", "functools.lru_cache":
		return cached(c)
	case "dict.fromkeys":
		c.arity(1, 2)
		d := &dict{}
		for _, key := range m.items(c.args[0]) {
			m.put(d, key, or(c.args[1], none))
		}
		return d
	}
	return c.unmodelled()
}

// cached wraps a function that then answers for the first call only. To serve a second
// would take the library's own idea of equal arguments.
func cached(c *call) value {
	wrap := func(v value) value {
		once := *as[*function](v)
		once.calls = new(int)
		return &once
	}
	if c.name == "functools.cache" || (len(c.args) == 1 && is[*function](c.args[0])) {
		return wrap(c.only())
	}
	if c.signature(0, "maxsize"); or(c.args[0], none) != none {
		toInt(c.args[0])
	}
	return &decorator{wrap}
}
