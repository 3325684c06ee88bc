package web

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/internal/workspace"
)

const (
	maxClientBytes = 64
	// maxShownSelection is how many of a page's selected parts the others see.
	maxShownSelection = 1000
)

var peerLooks = []struct{ name, color string }{
	{"Teal", "#14a3a3"}, {"Pink", "#e0569b"}, {"Violet", "#9070f0"}, {"Lime", "#5fa61e"},
	{"Coral", "#e8683f"}, {"Azure", "#2f8fe8"}, {"Olive", "#a3921a"}, {"Orchid", "#c05fd6"},
}

func (s *Server) projectMethods() {
	handle(s, wire.Join, s.join)
	handle(s, wire.SetPresence, s.setPresence)
	handle(s, wire.ApplyEdit, func(c *conn, e wire.Edit) (wire.None, error) {
		if c.client == "" || e.Seq < 1 {
			return wire.None{}, errors.New("a page must join first, and number its edits from 1")
		}
		return wire.None{}, s.workspace.Apply(workspace.Edit{Client: c.client, Seq: e.Seq, Label: e.Label, Ops: e.Ops})
	})
}

func (s *Server) join(c *conn, page wire.Joining) (wire.None, error) {
	if c.client != "" || page.Client == "" || len(page.Client) > maxClientBytes {
		return wire.None{}, fmt.Errorf("a page joins once, with an id of 1 to %d bytes", maxClientBytes)
	}
	var types []asset.NodeType
	stop, err := s.workspace.Watch(workspace.Watcher{
		Client: page.Client,
		Report: func(r workspace.Report) {
			if len(r.Types) > 0 && (types == nil || &r.Types[0] != &types[0]) {
				types = r.Types
				pushLatest(c, wire.NodeTypes, func() []asset.NodeType { return r.Types })
			}
			pushLatest(c, wire.Problems, func() []asset.Problem { return r.Problems })
		},
		Begin: func(project *asset.Project, applied int) {
			snapshot := wire.Snapshot{Applied: applied}
			for _, a := range project.All() {
				snapshot.Assets = append(snapshot.Assets, wire.Document{Asset: a})
			}
			push(c, wire.Snapshots, snapshot)
		},
		Commit: func(commit workspace.Commit) {
			if commit.Client == page.Client {
				push(c, wire.Changes, wire.Change{Seq: commit.Seq, Ops: commit.Ops, Skipped: commit.Skipped})
			} else if len(commit.Ops) > 0 {
				push(c, wire.Changes, wire.Change{Ops: commit.Ops})
			}
		},
	})
	if err != nil {
		c.cancel() // the page will connect again
		return wire.None{}, err
	}
	c.client = page.Client
	c.work.Go(func() {
		<-c.ctx.Done()
		stop()
	})
	return wire.None{}, nil
}

func (s *Server) setPresence(c *conn, presence wire.Presence) (wire.None, error) {
	presence.Selection = slices.Clone(presence.Selection[:min(len(presence.Selection), maxShownSelection)])
	presence.Selection = slices.DeleteFunc(presence.Selection, func(id string) bool { return len(id) > 256 })
	if a := presence.Asset; a != nil && (asset.New(*a) == nil || asset.CheckName(a.Name) != nil) {
		presence.Asset = nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.peer.ID == 0 {
		c.peer = s.newPeer()
	}
	c.peer.Presence = presence
	s.sendPeers()
	return wire.None{}, nil
}

// newPeer takes the first colour that is free.
func (s *Server) newPeer() wire.Peer {
	taken := map[int]bool{}
	for c := range s.conns {
		taken[c.peer.ID] = true
	}
	id := 1
	for taken[id] {
		id++
	}
	look := peerLooks[(id-1)%len(peerLooks)]
	if round := (id - 1) / len(peerLooks); round > 0 {
		look.name = fmt.Sprint(look.name, " ", round+1)
	}
	return wire.Peer{ID: id, Name: look.name, Color: look.color}
}

// sendPeers is called with mu held.
func (s *Server) sendPeers() {
	var all []wire.Peer
	for c := range s.conns {
		if c.peer.ID != 0 {
			all = append(all, c.peer)
		}
	}
	slices.SortFunc(all, func(a, b wire.Peer) int { return cmp.Compare(a.ID, b.ID) })
	for c := range s.conns {
		if own := c.peer.ID; own != 0 {
			pushLatest(c, wire.Peers, func() []wire.Peer {
				return slices.DeleteFunc(slices.Clone(all), func(p wire.Peer) bool { return p.ID == own })
			})
		}
	}
}
