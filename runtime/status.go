package runtime

// Status is how a node stands or how it ended.
type Status uint8

// The statuses. A node never returns Aborted: the engine gives it.
const (
	Running Status = iota
	Succeeded
	Failed
	Aborted
)

func (s Status) String() string {
	return [...]string{"running", "succeeded", "failed", "aborted"}[s&3]
}

// StatusOf returns Succeeded for true and Failed for false.
func StatusOf(ok bool) Status {
	if ok {
		return Succeeded
	}
	return Failed
}

// statusNamed returns Running for any word but the two results.
func statusNamed(name string) Status {
	switch name {
	case "succeeded":
		return Succeeded
	case "failed":
		return Failed
	}
	return Running
}

// Outcome says whether a tick ran to its end.
type Outcome uint8

// The outcomes. After Paused, the same call resumes where it left off.
const (
	Done Outcome = iota
	Paused
)
