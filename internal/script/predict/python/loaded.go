package python

// loadedByLibrary are the other top-level modules that quietModules load or try to, in some
// version. A file of one of these names must not come before the library in sys.path.
const loadedByLibrary = `
	_abc _ast _asyncio _bisect _blake2 _bootlocale _bz2 _codecs _collections _collections_abc
	_colorize _compat_pickle _compression _contextvars _csv _datetime _frozen_importlib
	_frozen_importlib_external _functools _hashlib _heapq _hmac _imp _interpreters _io _json _locale
	_lzma _opcode _opcode_metadata _operator _osx_support _pickle _posixsubprocess _py_warnings
	_queue _random _scproxy _sha2 _sha512 _signal _socket _sqlite3 _sre _ssl _stat _string _struct
	_thread _tokenize _types _typing _uuid _warnings _weakref _weakrefset _winapi _wmi _zstd
	annotationlib array binascii bisect builtins bz2 calendar codecs codeop compression contextvars
	copyreg dis email encodings genericpath gettext grp heapq http ipaddress keyword linecache
	locale lzma marshal msvcrt nt ntpath opcode org pickle plistlib posix posixpath pwd queue quopri
	reprlib selectors sre_compile sre_constants sre_parse ssl struct sysconfig termios token
	tokenize uu weakref zipimport zlib
`
