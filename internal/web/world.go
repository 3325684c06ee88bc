package web

import (
	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/wire"
	"github.com/espalier-bt/espalier/sim"
)

// maxEntitiesOffered is as many as a list to choose from can usefully hold.
const maxEntitiesOffered = 200

func (s *Server) worldMethods() {
	handle(s, wire.ListWorlds, func(*conn, wire.None) ([]sim.World, error) { return sim.Worlds(), nil })
	handle(s, wire.ListEntities, func(_ *conn, ref asset.Ref) ([]string, error) {
		if scenario := s.workspace.Project().Scenario(ref.Name); scenario != nil {
			return sim.Entities(scenario, maxEntitiesOffered), nil
		}
		return nil, nil
	})
}
