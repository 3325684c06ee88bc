package playback

import (
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/lab"
	"github.com/espalier-bt/espalier/runtime"
	"github.com/espalier-bt/espalier/sim"
)

const (
	// The slowest speed and the fastest that is still paced. 0 is flat out.
	minSpeed, maxSpeed = 0.1, 100
	// maxLag is the most real time that a world hurries to make up.
	maxLag = 100 * time.Millisecond
	// stepRush is how much world time a step covers flat out. One that takes longer goes on at the run's speed.
	stepRush = 10 * time.Second
)

// simulation is the server's loop around a world. Only that loop touches its fields.
type simulation struct {
	run   *run
	world *sim.Run
	// due is when the next frame should begin, unless the world's clock is short of rushUntil.
	due       time.Time
	rushUntil time.Duration
}

func checkSpeed(speed float64) error {
	if speed != 0 && !(speed >= minSpeed && speed <= maxSpeed) {
		return fmt.Errorf("A speed is from %v to %v times, or 0 for flat out.", minSpeed, maxSpeed)
	}
	return nil
}

// simulate starts a run, which waits for its first viewer.
func (m *Manager) simulate(start wire.RunStart) (*run, error) {
	if err := checkSpeed(start.Speed); err != nil {
		return nil, err
	}
	project := m.workspace.Project()
	scenario, err := scenarioFor(project, start.Asset)
	if err != nil {
		return nil, err
	}
	world, err := sim.New(project, scenario, sim.Options{Library: m.workspace.Library(), Endless: start.Asset.Kind != asset.KindScenario})
	if err != nil {
		return nil, fmt.Errorf("%s cannot run. %s", start.Asset.Name, firstProblem(err))
	}
	d := lab.Record(world, debugger.Options{})
	r := newRun(wire.RunInfo{Name: start.Asset.Name, Kind: wire.RunSimulated, Source: start.Asset}, d.Recording(), d)
	r.simulation, r.notes.speed = &simulation{run: r, world: world}, start.Speed
	if start.Paused {
		d.Move(0, debugger.Move{Stride: debugger.Into})
	}
	if err := m.add(r, project); err != nil {
		r.simulation.close()
		return nil, err
	}
	return r, nil
}

// scenarioFor makes up a scenario of one agent for a tree or a machine.
func scenarioFor(project *asset.Project, ref asset.Ref) (*asset.Scenario, error) {
	var group asset.Group
	switch found := project.Get(ref).(type) {
	case *asset.Scenario:
		return found, nil
	case *asset.Tree:
		group.Tree = found.Name
	case *asset.Machine:
		group.Machine = found.Name
	default:
		return nil, fmt.Errorf("There is no scenario, tree or machine named %.80q to run.", ref.Name)
	}
	return &asset.Scenario{Header: asset.Header{Name: ref.Name}, World: sim.WorldFor(project, ref), Agents: []asset.Group{group}}, nil
}

// firstProblem words an error for a line of the page. The Problems panel has the rest.
func firstProblem(err error) string {
	problems, _ := errors.AsType[asset.Problems](err)
	if len(problems) == 0 {
		return err.Error()
	}
	text := problems[0].Message
	if place := problems[0].Asset; place.Name != "" {
		text = fmt.Sprintf("In the %s: %s", place, text)
	}
	if len(problems) > 1 {
		text += fmt.Sprintf(" (and %d more)", len(problems)-1)
	}
	return text
}

func (s *simulation) loop() {
	r := s.run
	defer r.cancel()
	defer s.contain()
	defer s.close()
	for !r.ended() {
		// A viewer brings the breakpoints with it, so the poll must come after looking for one.
		watched := r.watched()
		switch free := r.debugger.Poll(); {
		case free && s.world.Finished():
			return
		case !free || !watched:
			s.sleep(nil)
			s.due, s.rushUntil = time.Now(), 0
		case s.rushUntil <= s.world.World().Now() && time.Until(s.due) > 0:
			s.sleep(time.After(time.Until(s.due)))
		default:
			s.tick()
		}
	}
}

// sleep ends early for a command.
func (s *simulation) sleep(alarm <-chan time.Time) {
	select {
	case <-alarm:
	case <-s.run.debugger.Wake():
	case <-s.run.life.Done():
	}
}

func (s *simulation) tick() {
	if s.world.Tick() == runtime.Paused {
		return
	}
	now, speed := time.Now(), s.run.read().speed
	if speed == 0 || s.rushUntil > s.world.World().Now() || now.Sub(s.due) > maxLag {
		s.due = now
		return
	}
	s.due = s.due.Add(time.Duration(float64(time.Second) / float64(s.world.Scenario().Rate) / speed))
}

// rush gets a step over with, whatever the speed. Any goroutine may call it.
func (s *simulation) rush() {
	s.run.debugger.Do(func() error {
		s.rushUntil = s.world.World().Now() + stepRush
		return nil
	})
}

func (s *simulation) close() {
	_ = s.run.debugger.Close() // only a file can fail
	s.world.Close()
	s.world = nil
}

// contain keeps a world's fault from stopping the server, and keeps the recording of what led to it.
func (s *simulation) contain() {
	if fault := recover(); fault != nil {
		slog.Error("panic: a run", "fault", fault, "stack", string(debug.Stack()))
		s.run.note(func(n *notes) {
			n.warning = fmt.Sprintf("The world failed (%v); the server's log has the details.", fault)
		})
	}
}
