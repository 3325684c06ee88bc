package runtime_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/internal/playtest"
	"github.com/espalier-bt/espalier/internal/randomtree"
	"github.com/espalier-bt/espalier/runtime"
)

// trail is a task with a side store.
type trail struct{ Frames runtime.Store[[]int] }

func (*trail) Start(*runtime.Context, *noState) runtime.Status { return runtime.Running }

func (n *trail) Tick(c *runtime.Context, _ *noState) runtime.Status {
	frames := n.Frames.Of(c)
	*frames = append(*frames, c.Frame())
	c.Log(fmt.Sprint(*frames))
	return runtime.Running
}

func trailStage(t *testing.T, id string) *stage {
	lib := runtime.NewLibrary()
	runtime.AddTask[trail, noState](lib, "test.Trail", "Trail")
	return newStage(t, lib, runtime.Options{}, treeOf("main", "Sequence", `"id": "`+id+`", "type": "test.Trail"`))
}

func TestAWorldIsRewoundWithItsSideStores(t *testing.T) {
	s := trailStage(t, "x")
	s.tick(2)
	saved := must(s.Snapshot())(t)
	ok(t, s.agent.Set("s", runtime.ValueOf("later")))
	s.tick(3)
	ok(t, s.Restore(saved))
	if s.expect(1, "log [1 2]"); s.value("s") != `"héllo"` || s.Agent(0) != s.agent {
		t.Error("the agent is not the one that was saved")
	}
}

func TestOneAgentIsRestoredIntoAnother(t *testing.T) {
	from, into := trailStage(t, "x"), trailStage(t, "x")
	ok(t, from.agent.Set("who", runtime.ValueOf(runtime.Entity("wolf"))))
	from.tick(2)
	ok(t, into.agent.Restore(must(from.agent.Snapshot())(t)))
	if into.expect(1, "log [1 0]"); into.value("who") != `"wolf"` {
		t.Error(into.value("who"))
	}
}

func TestABadSnapshotIsRefusedAndChangesNothing(t *testing.T) {
	s := trailStage(t, "x")
	s.tick(1)
	saved := must(s.Snapshot())(t)
	newer := slices.Clone(saved)
	newer[4] = 9
	wantError(t, s.Restore(must(trailStage(t, "y").Snapshot())(t)), "a different version of tree main")
	wantError(t, s.Restore(saved[:len(saved)-9]), "damaged or cut short")
	wantError(t, s.Restore(newer), "version 9")
	wantError(t, s.agent.Restore(saved), "not a snapshot of an agent")
	s.expect(1, "log [1]")
}

func FuzzRestore(f *testing.F) {
	project := randomtree.Project(3, randomtree.Options{})
	play := playtest.Start(f, project, runtime.NewLibrary(), runtime.Options{})
	for range 12 {
		play.Tick()
		saved := must(play.World.Snapshot())(f)
		f.Add(saved[:len(saved)-crc32.Size])
	}
	f.Fuzz(func(_ *testing.T, body []byte) {
		// A good checksum lets the damage reach the reader.
		world := runtime.NewWorld(project, play.World.Library(), runtime.Options{Budget: 50})
		if world.Restore(binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))) == nil {
			for range 5 {
				world.Tick(time.Second / 10)
			}
		}
	})
}
