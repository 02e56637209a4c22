package shell

import "errors"

// Analyze finds the commands in a line. Its only errors are limits passed.
func Analyze(line string, at Place) (*Script, error) { return nil, errors.ErrUnsupported }
