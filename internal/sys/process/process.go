// Package process is hookmux's own process as the system sees it: the signals
// that it gets, and its standard input and output.
package process
