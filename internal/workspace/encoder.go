package workspace

import (
	"bytes"

	"github.com/espalier-bt/espalier/asset"
	"github.com/espalier-bt/espalier/internal/editor/edit"
)

// encoder writes assets for the database. It remembers each node's JSON, by
// tree and id, because writing a large tree again would be most of an edit's time.
type encoder map[asset.Ref]map[string][]byte

// forget drops what the ops of an [edit.Result] have touched.
func (e encoder) forget(ops []edit.Op) {
	for _, op := range ops {
		switch {
		case len(op.Path) == 0:
			delete(e, op.Asset)
		case op.Path[0] != "nodes":
		case len(op.Path) > 1:
			id, _ := op.Path[1].(string)
			delete(e[op.Asset], id)
		case op.Op != edit.Insert:
			delete(e, op.Asset)
		}
	}
}

func (e encoder) encode(a asset.Asset) []byte {
	tree, ok := a.(*asset.Tree)
	if !ok {
		return asset.MarshalPiece(a)
	}
	known := e[a.Ref()]
	if known == nil {
		known = make(map[string][]byte, len(tree.Nodes))
		e[a.Ref()] = known
	}
	nodes := make([][]byte, len(tree.Nodes))
	for i := range tree.Nodes {
		n := &tree.Nodes[i]
		if nodes[i] = known[n.ID]; nodes[i] == nil {
			nodes[i] = asset.MarshalPiece(n)
			known[n.ID] = nodes[i]
		}
	}
	// Without its boxes, a tree's file form ends in its list of nodes.
	bare := *tree
	bare.Nodes, bare.Boxes = nil, nil
	head := bytes.TrimSuffix(asset.MarshalPiece(&bare), []byte("]}"))
	return bytes.Join([][]byte{head, bytes.Join(nodes, []byte(",")), []byte(`],"boxes":`), asset.MarshalPiece(tree.Boxes), []byte("}")}, nil)
}
