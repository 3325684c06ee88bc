package runtime

import "github.com/espalier-bt/espalier/asset"

// Program is a compiled tree or machine. It is immutable, and shared by its agents.
type Program struct {
	id      int32
	outline Outline
	project *asset.Project
}

// ID is the number by which a world's events name the program.
func (p *Program) ID() int32 { return p.id }

// Outline describes the program. Callers must not change it.
func (p *Program) Outline() *Outline { return &p.outline }

// Project returns the assets that the program was compiled from.
func (p *Program) Project() *asset.Project { return p.project }
