package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressDelay keeps a command that is soon over from showing a bar.
const progressDelay = 500 * time.Millisecond

// progress shows on a terminal how far a long command has got.
type progress struct {
	bar  *progressbar.ProgressBar
	from time.Time
}

func newProgress(title string, total int) *progress {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return &progress{}
	}
	return &progress{from: time.Now().Add(progressDelay), bar: progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetDescription(title), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

// set and end ignore errors: a bar that cannot be drawn is no reason to stop.
func (p *progress) set(done int) {
	if p.bar != nil && time.Now().After(p.from) {
		_ = p.bar.Set(done)
	}
}

func (p *progress) end() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
