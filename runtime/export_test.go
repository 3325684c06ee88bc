package runtime

// NeverSleep makes the world tick every agent on every frame.
func (w *World) NeverSleep() { w.sleepless = true }

// Texts returns how many strings and lists the world holds.
func (w *World) Texts() int { return len(w.texts.handles) }
