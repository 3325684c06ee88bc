package web

import (
	"math"
	"mime"
	"net/http"
	"strings"
	"unicode"

	"github.com/go-chi/chi/v5"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/debugger"
	"github.com/espalier-bt/espalier/internal/playback"
	"github.com/espalier-bt/espalier/internal/wire"
)

const recordingExtension = ".esprec"

// Playback holds the runs that browsers watch. A game attaches its own there.
func (s *Server) Playback() *playback.Manager { return s.playback }

func (s *Server) playbackMethods() {
	s.playback = playback.New(s.workspace)
	s.onClose = append(s.onClose, s.playback.Close)

	steer(s, wire.WatchRun, (*playback.Viewer).Watch)
	steer(s, wire.StartRun, (*playback.Viewer).Start)
	steer(s, wire.MoveRun, (*playback.Viewer).Move)
	steer(s, wire.SeekRun, (*playback.Viewer).Seek)
	steer(s, wire.ChangeRun, (*playback.Viewer).Change)
	steer(s, wire.StopRun, func(v *playback.Viewer, _ wire.None) error { return v.Stop() })
	steer(s, wire.PauseRun, func(v *playback.Viewer, _ wire.None) error { return v.Pause() })
	steer(s, wire.SetSpeed, func(v *playback.Viewer, p wire.Speed) error { return v.SetSpeed(p.Speed) })
	handle(s, wire.ViewWorld, func(c *conn, p wire.WorldView) (wire.None, error) {
		c.viewer().ViewWorld(p.View)
		return wire.None{}, nil
	})

	consult(s, wire.RunSteps, surely((*debugger.Recording).Steps))
	consult(s, wire.RunTimeline, surely((*debugger.Recording).Timeline))
	consult(s, wire.RunAgents, (*debugger.Recording).Agents)
	consult(s, wire.RunHistory, surely(func(r *debugger.Recording, p wire.KeyQuery) debugger.History {
		return r.History(p.Agent, p.Key, 0, math.MaxInt, 0)
	}))
	consult(s, wire.RunWhy, func(r *debugger.Recording, p wire.WhyQuery) (debugger.Explanation, error) {
		return r.Why(p.Agent, p.Step, p.Path)
	})
	consult(s, wire.RunCounts, surely(func(r *debugger.Recording, p wire.StepOf) []debugger.Count { return r.Counts(p.Step) }))
	consult(s, wire.RunProfile, surely(func(r *debugger.Recording, p wire.AgentOf) []debugger.ProfileRow { return r.Profile(p.Agent) }))
	consult(s, wire.RunAsset, surely(func(r *debugger.Recording, p wire.AssetQuery) wire.Document {
		var then asset.Asset
		if project := r.Project(p.Version); project != nil {
			then = project.Get(p.Asset)
		}
		return wire.Document{Asset: then}
	}))

	handle(s, wire.SetBreakpoints, func(_ *conn, p []debugger.Breakpoint) (wire.None, error) {
		return wire.None{}, s.playback.SetBreakpoints(p)
	})
	handle(s, wire.CheckBreakpoint, func(_ *conn, b debugger.Breakpoint) (fault string, _ error) {
		if err := s.playback.CheckBreakpoint(b); err != nil {
			fault = err.Error()
		}
		return fault, nil
	})
	handle(s, wire.RemoveBreakpoints, func(_ *conn, ids []string) (wire.None, error) {
		return wire.None{}, s.playback.RemoveBreakpoints(ids)
	})
	handleSlow(s, wire.SaveRecording, func(_ *conn, p wire.RunName) (string, error) { return s.playback.Save(p.ID, p.Name) })
	handle(s, wire.RenameRecording, func(_ *conn, p wire.RunName) (wire.None, error) {
		return wire.None{}, s.playback.Rename(p.ID, p.Name)
	})
	handle(s, wire.DeleteRecording, func(_ *conn, p wire.RunName) (wire.None, error) {
		return wire.None{}, s.playback.Delete(p.ID)
	})
}

// steer answers a call that acts on the browser's cursor. Views begin after the first, so that
// a browser which has just put its cursor back is not first told that it watches nothing.
func steer[P any](s *Server, m wire.Method[P, wire.None], act func(*playback.Viewer, P) error) {
	handle(s, m, func(c *conn, p P) (wire.None, error) {
		defer c.serveViews()
		return wire.None{}, act(c.viewer(), p)
	})
}

// consult answers a question about the watched recording, without holding up edits.
func consult[P, R any](s *Server, m wire.Method[P, R], answer func(*debugger.Recording, P) (R, error)) {
	handleSlow(s, m, func(c *conn, p P) (result R, err error) {
		recording, err := c.viewer().Recording()
		if err != nil {
			return result, err
		}
		return answer(recording, p)
	})
}

func surely[P, R any](answer func(*debugger.Recording, P) R) func(*debugger.Recording, P) (R, error) {
	return func(r *debugger.Recording, p P) (R, error) { return answer(r, p), nil }
}

func (s *Server) recordingRoutes(routes chi.Router) {
	routes.Get("/api/recordings/{id}", s.exportRecording)
	routes.Post("/api/recordings", s.importRecording)
}

func (s *Server) exportRecording(w http.ResponseWriter, r *http.Request) {
	name, file, err := s.playback.Export(chi.URLParam(r, "id"))
	if err != nil {
		writeError(w, http.StatusNotFound, err)
		return
	}
	name = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || strings.ContainsRune(`/\:*?"<>|`, c) {
			return '-'
		}
		return c
	}, name)
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name + recordingExtension}))
	_, _ = w.Write(file) // the browser has gone
}

func (s *Server) importRecording(w http.ResponseWriter, r *http.Request) {
	file, whole := readBody(w, r, playback.MaxImportBytes)
	if !whole {
		return
	}
	id, err := s.playback.Import(r.URL.Query().Get("name"), file)
	if err != nil {
		writeError(w, http.StatusBadRequest, err)
		return
	}
	writeValue(w, http.StatusCreated, wire.RunName{ID: id})
}
