package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

// ageing is the share of its tolerance that a pair drifts in each step at the least, so that rounding cannot pile up in
// a contact that is recycled.
const ageing = 1.0 / 128

// against returns how far two bodies' surfaces move against each other, at most.
func (d displacement) against(o displacement) num {
	return d.Shift.Sub(o.Shift).Len().Add(d.Swing.Add(o.Swing))
}

// pair is in metres.
type pair struct {
	A, B      lanes.Index
	Near      num // within which its bodies get contact points even at rest
	Grounded  num // one if only B falls
	Tolerance num // the drift up to which its contacts are recycled
	Clearance num // its gap when it was last measured, or zero if it has points
	Drift     num // how far its bodies may have moved against each other since
	Margin    num // within which they get contact points in this step
}

type cullStep struct {
	Fall      num // how far gravity takes a body from rest
	Recycling num // one or zero
}

// cull adds the last step to a pair's drift. A set sign bit means that the pair has to be measured.
func cull(k *lanes.Kernel) {
	k.Stream()
	p, s := lanes.Block[pair](k), lanes.Uniforms[cullStep]()
	a, b := lanes.Row[motion](k, motions, p.A, 0), lanes.Row[motion](k, motions, p.B, 0)
	reach := a.Ahead.against(b.Ahead)
	p.Drift = p.Drift.Add(p.Tolerance.Times(ageing)).Add(a.Moved.against(b.Moved))
	p.Margin = p.Near.Add(p.Grounded.Mul(s.Fall)).Add(reach)
	allowed := p.Clearance.Sub(p.Margin).Max(p.Tolerance.Mul(s.Recycling).Sub(reach))
	k.Signs(p.Drift.Less(allowed).Pick(zero, lanes.Const(-1)))
}
