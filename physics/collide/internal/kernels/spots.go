package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

// spot is a corner of the overlap of two faces. It has its place in X and Y, and its separation in Z.
type spot struct {
	at       vec
	handicap num // zero, or huge if it is none
	weight   num // how much it counts in spanning an area
}

// spots is what a manifold's points are chosen from.
type spots []spot

func (s *spots) note(at vec, unlessNegative num) {
	*s = append(*s, spot{at, unlessNegative.Less(zero).Pick(never, zero), one})
}

// best returns the spot with the highest score, and that score.
func (s spots) best(score func(spot) num) (at vec, highest num) {
	for i, spot := range s {
		if own := score(spot).Add(spot.handicap); i == 0 {
			at, highest = spot.at, own
		} else {
			at, highest = highest.Less(own).PickV(spot.at, at), own.Max(highest)
		}
	}
	return at, highest
}

// furthest returns the spot that is furthest in a direction, and a number that is negative if there is none.
func (s spots) furthest(direction vec) (at vec, some num) {
	at, score := s.best(func(s spot) num { return direction.Dot(s.at) })
	return at, score.Sub(never.Times(0.5))
}

// chosen is a spot for a manifold.
type chosen struct {
	at    vec
	worth num // negative if it adds nothing
}

// span returns three more spots, which span the most area with a first.
func (s spots) span(first vec, slack num) []chosen {
	// Weights decide between the spots, and not whether the winner is worth a point.
	choose := func(power int, measure func(at vec) num) (at vec, amount num) {
		at, score := s.best(func(s spot) num {
			score := measure(s.at)
			for range power {
				score = score.Mul(s.weight)
			}
			return score
		})
		if s[0].weight == one { // they were never weighed
			return at, score
		}
		return at, score.Positive().Pick(measure(at), never)
	}
	flat := func(v vec) vec { return vec{X: v.X, Y: v.Y} }
	second, squared := choose(2, func(at vec) num { return flat(at.Sub(first)).Dot(flat(at.Sub(first))) })
	left := func(from, to, at vec) num { return to.Sub(from).Cross(at.Sub(from)).Z }
	third, area := choose(1, func(at vec) num { return left(first, second, at).Abs() })
	winding := left(first, second, third).Sign()
	from, to := winding.Positive().PickV(second, third), winding.Positive().PickV(third, second)
	fourth, beyond := choose(1, func(at vec) num { return left(from, first, at).Max(left(to, from, at)).Max(left(first, to, at)) })
	sliver := squared.Max(slack.Mul(slack)).Sqrt().Mul(slack)
	return []chosen{{second, squared.Sub(slack.Mul(slack))}, {third, area.Sub(sliver)}, {fourth, beyond.Sub(sliver)}}
}

// weigh makes spots count for less the further they are above a depth, and a little less than those before them, so that
// rounding does not swap the corners of a regular face.
func (s spots) weigh(deepest, near num) {
	const later = 0.002
	for i := range s {
		s[i].weight = lanes.Const(1 - later*float32(i)).Div(s[i].at.Z.Sub(deepest).Abs().Div(near).Add(lanes.Const(0.25)))
	}
}
