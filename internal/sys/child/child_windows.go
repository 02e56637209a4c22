package child

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/paths"
)

// apart keeps a child from opening a window, and from the Ctrl-C of the user's console.
const apart = windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP

// Sh returns the program that runs lines for a POSIX shell: Git Bash, or where it is missed.
func Sh() (path string, exists bool) {
	return gitBash(os.Getenv(BashVariable), lookPath, disk.IsNonDir)
}

func lookPath(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	return paths.Form(path)
}

// TooLong reports whether the arguments were more than the system passes to a program.
func (r Result) TooLong() bool {
	return errors.Is(r.Err, windows.ERROR_FILENAME_EXCED_RANGE) || errors.Is(r.Err, errTooLong)
}

// group is a job object, which holds a child and all that it starts.
type group struct {
	job    windows.Handle
	joined chan struct{} // closed once the child is in the job, or cannot be
}

// start starts a command as the first of the group. It is held until it has joined, so
// that none of its own children escapes.
func (g *group) start(cmd *exec.Cmd, tethered bool) (err error) {
	g.joined = make(chan struct{})
	defer close(g.joined)
	if g.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return os.NewSyscallError("CreateJobObject", err)
	}
	if tethered {
		if err := g.limit(windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE); err != nil {
			return err
		}
	}
	if err := startWith(cmd, apart|windows.CREATE_SUSPENDED); err != nil {
		return err
	}
	errHandle := cmd.Process.WithHandle(func(process uintptr) {
		if err = windows.AssignProcessToJobObject(g.job, windows.Handle(process)); err != nil {
			return
		}
		resume := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")
		if status, _, _ := resume.Call(process); status != 0 {
			err = windows.NTStatus(status)
		}
	})
	if err = errors.Join(errHandle, err); err != nil {
		_ = cmd.Process.Kill()
	}
	return err
}

func startWith(cmd *exec.Cmd, flags uint32) error {
	line, err := commandLine(cmd.Path, cmd.Args[1:])
	if err != nil {
		return err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags, CmdLine: line}
	return cmd.Start()
}

func (g *group) limit(flags uint32) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = flags
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return os.NewSyscallError("SetInformationJobObject", err)
}

// end kills the group. Windows has no way to ask first.
func (g *group) end(*exec.Cmd) {
	<-g.joined
	_ = windows.TerminateJobObject(g.job, 1)
}

// release lets what is left of the group live on.
func (g *group) release() {
	if g.job != 0 {
		_ = g.limit(0)
		_ = windows.CloseHandle(g.job)
	}
}

func startAlone(cmd *exec.Cmd) error { return startWith(cmd, apart) }

// nameless returns a new file that goes when the last process closes it.
func nameless() (*os.File, error) {
	file, err := os.CreateTemp("", "hookmux-")
	if err != nil {
		return nil, err
	}
	_ = file.Close()
	return os.OpenFile(file.Name(), os.O_RDWR|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0)
}

// StopReading ends, by the deadline, a goroutine that reads a child's pipe and then sends
// its error to done. If a process still holds the pipe, a reader of its own takes over.
func StopReading(pipe *os.File, done <-chan error, deadline time.Time) {
	for wait := time.Until(deadline); ; wait = time.Millisecond {
		select {
		case err := <-done:
			if errors.Is(err, windows.ERROR_OPERATION_ABORTED) || errors.Is(err, os.ErrClosed) {
				reader := exec.Command(os.Getenv("SystemRoot")+`\System32\findstr.exe`, "^")
				reader.Stdin = pipe
				_ = startAlone(reader)
			}
			return
		case <-time.After(wait):
			if conn, err := pipe.SyscallConn(); err == nil {
				_ = conn.Control(func(handle uintptr) { _ = windows.CancelIoEx(windows.Handle(handle), nil) })
			}
		}
	}
}
