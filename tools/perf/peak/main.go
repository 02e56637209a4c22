//go:build unix

// Peak runs a program and prints its peak resident memory in bytes.
//
// Go starts children with vfork, and Linux then counts the parent's memory
// towards the child's peak. This parent is as small as a Go program can be.
package main

import (
	"os"
	"runtime"
	"strconv"
	"syscall"
)

func main() {
	null, err := syscall.Open(os.DevNull, syscall.O_WRONLY, 0)
	check(err)
	attr := &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, uintptr(null), 2}}
	pid, err := syscall.ForkExec(os.Args[1], os.Args[1:], attr)
	check(err)
	var status syscall.WaitStatus
	var usage syscall.Rusage
	_, err = syscall.Wait4(pid, &status, 0, &usage)
	check(err)
	if runtime.GOOS != "darwin" {
		usage.Maxrss *= 1024
	}
	_, err = os.Stdout.WriteString(strconv.Itoa(int(usage.Maxrss)))
	check(err)
	os.Exit(status.ExitStatus())
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}
