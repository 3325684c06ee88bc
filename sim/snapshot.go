package sim

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/espalier-bt/espalier/sim/internal/codec"
)

// A snapshot is the magic and the version, the world's name, the runtime's snapshot, then the world's state.
const (
	snapshotMagic   = "espalier run\n"
	snapshotVersion = 1
)

// Snapshot saves the run between two frames.
func (r *Run) Snapshot() ([]byte, error) {
	if r.world.Paused() {
		return nil, errors.New("a run can be saved only between two frames")
	}
	agents, err := r.world.Snapshot()
	if err != nil {
		return nil, err
	}
	c := codec.Writer(append([]byte(snapshotMagic), snapshotVersion))
	c.String(&r.scenario.World)
	c.Blob(&agents)
	r.stage.Save(c)
	return c.Bytes(), nil
}

// Restore puts the run back to a snapshot of a run of the same scenario and
// assets. The timeline goes on from there. On an error nothing has changed.
func (r *Run) Restore(snapshot []byte) error {
	data, ok := bytes.CutPrefix(snapshot, []byte(snapshotMagic))
	if !ok || len(data) == 0 {
		return errors.New("this is not a snapshot of a run")
	}
	if data[0] != snapshotVersion {
		return fmt.Errorf("the snapshot is of version %d, and this program reads version %d; upgrade Espalier", data[0], snapshotVersion)
	}
	var world string
	var agents []byte
	c := codec.Reader(data[1:])
	c.String(&world)
	if c.Blob(&agents); c.Err() == nil && world != r.scenario.World {
		return fmt.Errorf("the snapshot is of the world %.40q, and this run is in %q", world, r.scenario.World)
	}
	commit := r.stage.Load(c)
	if len(c.Bytes()) > 0 {
		c.Fail(errors.New("it holds more than this world"))
	}
	if c.Err() != nil {
		return fmt.Errorf("the snapshot is damaged, or of another scenario than %s: %w", r.scenario.Name, c.Err())
	}
	if err := r.world.Restore(agents); err != nil {
		return err
	}
	commit()
	r.waiting = nil
	return nil
}
