package runtime

import "github.com/espalier-bt/espalier/asset"

func addClaim(lib *Library) {
	addBuiltin[claim](lib, asset.RoleCondition, "Claim", "Claim {token}",
		"Lets at most so many agents into their branches at once. The answer takes a tick, and is given in agent order.")
}

// claimSite is three words of a block: how a claim stands, its token, and its limit.
type claimSite struct{ at int32 }

const (
	claimNone = iota
	claimAsked
	claimGranted
	claimRefused
)

type claim struct {
	Token Param[string] `doc:"The name that agents compete for. An entity key gives each target its own." required:""`
	Limit Param[int64]  `doc:"How many agents may hold it." min:"1" default:"1"`
}

func (n *claim) prepare(b *binder) {
	state, token, limit := b.cell(1), b.cell(1), b.cell(1)
	b.program.claims = append(b.program.claims, claimSite{state})
	b.program.handles = append(b.program.handles, token)
	p := b.part
	p.poll = int64(worldPoll)
	// It is true while there was room as the phase began.
	p.test = func(c *Context) bool {
		wanted := c.world.texts.handle(n.Token.Get(c))
		return *c.word(state) == claimAsked && *c.word(token) == wanted ||
			c.holdsToken(wanted) || c.world.holders[wanted] < n.Limit.Get(c)
	}
	p.gate = func(c *Context) passage {
		switch *c.word(state) {
		case claimGranted:
			return passageOpen
		case claimRefused:
			return passageBlocked
		case claimNone:
			*c.word(token), *c.number(limit) = c.world.texts.handle(n.Token.Get(c)), n.Limit.Get(c)
			if c.holdsToken(*c.word(token)) {
				*c.word(state) = claimGranted
				return passageOpen
			}
			*c.word(state), c.outbox.claimed = claimAsked, true
		}
		return passageWait
	}
	p.leave = func(c *Context) { *c.word(state), *c.word(token), c.outbox.claimed = claimNone, 0, true }
}

func (c *Context) holdsToken(token uint64) bool {
	return c.firstHold(token) >= 0
}

func (c *Context) firstHold(token uint64) int {
	for i, site := range c.program.claims {
		if *c.word(site.at) == claimGranted && *c.word(site.at + 1) == token {
			return i
		}
	}
	return -1
}

// grantClaims counts who holds each token, and answers those who asked, in
// agent order. Counting afresh means that no way of leaving can lose a token.
func (w *World) grantClaims() {
	w.countHolders()
	w.eachClaim(claimAsked, func(c *Context, site int, token uint64) {
		at, answer := c.program.claims[site].at, uint64(claimGranted)
		switch {
		case c.holdsToken(token):
		case w.holders[token] < *c.number(at + 2):
			w.holders[token]++
		default:
			answer = claimRefused
		}
		*c.word(at) = answer
	})
}

func (w *World) countHolders() {
	clear(w.holders)
	w.eachClaim(claimGranted, func(c *Context, site int, token uint64) {
		if c.firstHold(token) == site {
			w.holders[token]++
		}
	})
}

func (w *World) eachClaim(state uint64, visit func(c *Context, site int, token uint64)) {
	for _, a := range w.agents {
		for i, site := range a.program.claims {
			if block := a.block(); block[site.at] == state {
				visit(w.visit(a), i, block[site.at+1])
			}
		}
	}
}
