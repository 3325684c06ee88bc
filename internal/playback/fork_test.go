package playback_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/assettest"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/picture"
	"github.com/espalier-bt/espalier/runtime"
)

var alerted = asset.Cue{Set: asset.Values{"alert": json.RawMessage("true")}}

// putWatch saves a tree that rests until it is alerted, with the chase at an x of its own.
func (s *server) putWatch(chaseType, chaseX string) {
	must(s.t, s.workspace.Put("Test", assettest.Project(s.t,
		`{'kind':'blackboard','name':'watch','keys':[{'name':'alert','type':'bool'}]}`,
		`{'kind':'scenario','name':'watch','rate':10,'frames':100,'agents':[{'tree':'watch'}]}`,
		`{'kind':'tree','name':'watch','blackboard':'watch','nodes':[{'id':'root','type':'Root','x':0,'y':0},
		{'id':'top','type':'Selector','parent':'root','x':0,'y':0},
		{'id':'chase','name':'chase','type':'`+chaseType+`','parent':'top','x':`+chaseX+`,'y':0,'params':{'seconds':1},
		 'decorators':[{'id':'seen','name':'seen','type':'Blackboard','aborts':'both','params':{'key':'alert'}}]},
		{'id':'rest','name':'rest','type':'Wait','parent':'top','x':0,'y':0,'params':{'seconds':2}}]}`).All()...))
}

func TestAForkRunsAgainAtEachChangeAndKeepsTheCursor(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.putWatch("Wait", "-100")
		b := s.browse()
		must(t, b.Start(wire.RunStart{Asset: asset.Ref{Kind: asset.KindScenario, Name: "watch"}, Speed: flatOut}))
		original := b.after(time.Second).Run.ID
		must(t, b.Seek(wire.Seek{Time: new(2.5)}))
		want(t, "forkable", b.soon().Forkable, true)
		must(t, b.Fork(t.Context()))
		view := b.soon()
		id := view.Run.ID
		want(t, "the original", view.Fork.Original, original)
		want(t, "the frame", view.Moment.Frame, 25)
		want(t, "unchanged", view.Fork.Difference == nil && view.Fork.Divergence == nil, true)

		must(t, b.Seek(wire.Seek{Time: new(3.0)}))
		must(t, b.Change(alerted))
		view = b.after(time.Second)
		want(t, "the difference", view.Fork.Difference.Frame, 30)
		want(t, "the chase", statusOf(view, "chase"), "running")

		s.putWatch("Nonsense", "-100")
		view = b.after(time.Second)
		want(t, "the problem is named", strings.Contains(view.Fork.Problem, "Nonsense"), true)
		want(t, "the last good chase", statusOf(view, "chase"), "running")

		s.putWatch("Wait", "100")
		view = b.after(time.Second)
		want(t, "the edit", view.Fork.Edited[0].Name, "watch")
		want(t, "the problem", view.Fork.Problem, "")
		want(t, "the cursor", view.Moment.Frame, 30)
		want(t, "the id", view.Run.ID, id)

		s.putWatch("Wait", "-100")
		must(t, b.UndoForkChange(0))
		view = b.after(time.Second)
		want(t, "as it was", view.Fork.Difference == nil && len(view.Fork.Edited)+len(view.Fork.Cues) == 0, true)
		want(t, "a second undo fails", b.UndoForkChange(0) != nil, true)
		want(t, "the runs", len(b.listed().Runs), 2)
	})
}

// toy is a game whose one body stands as far right as the frames that it has spent chasing.
type toy struct {
	world  *runtime.World
	chased byte
}

func (g *toy) World() *runtime.World  { return g.world }
func (g *toy) Do(cue asset.Cue) error { return g.world.Do(cue) }

func (g *toy) Tick() runtime.Outcome {
	outcome := g.world.Tick(time.Second / 10)
	if alert, _ := g.world.Agent(0).Value("alert"); alert.Bool() && outcome == runtime.Done {
		g.chased++
	}
	return outcome
}

func (g *toy) Snapshot() ([]byte, error) {
	data, err := g.world.Snapshot()
	return append(data, g.chased), err
}

func (g *toy) Draw(canvas *picture.Canvas) {
	canvas.Body(picture.Body{Shape: picture.Shape{Kind: picture.Circle, X: float64(g.chased)}})
}

func reviveToy(project *asset.Project, snapshot []byte) (lab.Game, error) {
	g := &toy{runtime.NewWorld(project, runtime.NewLibrary(), runtime.Options{}), snapshot[len(snapshot)-1]}
	return g, g.world.Restore(snapshot[:len(snapshot)-1])
}

func TestAGameCanBeForkedIfItCanBeRevived(t *testing.T) {
	inBubble(t, func(t *testing.T, s *server) {
		s.putWatch("Wait", "-100")
		game := &toy{world: runtime.NewWorld(s.workspace.Project(), runtime.NewLibrary(), runtime.Options{})}
		_, err := game.world.Spawn(asset.Group{Tree: "watch"})
		must(t, err)
		d := debugger.Attach(game.world, debugger.Options{Snapshot: game.Snapshot})
		for d.Poll(); game.world.Frame() < 80; d.Poll() {
			game.Tick()
		}
		must(t, d.Close())
		b := s.browse()
		b.ViewWorld(&picture.View{})
		for i, revive := range []lab.Revive{nil, reviveToy} {
			detach, err := s.Attach("Toy", d, revive)
			must(t, err)
			detach()
			must(t, b.Watch(wire.Cursor{Run: b.listed().Runs[i].ID, Step: new(d.Recording().AtFrame(60).Step)}))
			want(t, "forkable", b.soon().Forkable, revive != nil)
		}
		must(t, b.Fork(t.Context()))
		must(t, b.Change(alerted))
		b.after(time.Second)
		must(t, b.Seek(wire.Seek{Time: new(7.15)}))
		view := b.soon()
		want(t, "no divergence", view.Fork.Divergence == nil, true)
		want(t, "the body", view.Picture.Bodies[0].Shape.X, 11)
		want(t, "its ghost", view.Ghosts.Bodies[0].Shape.X, 0)
	})
}
