package lanes

import (
	"fmt"
	"slices"
	"strings"
)

// allocator gives out vector registers. When none is free it takes the one whose value is needed
// furthest ahead, which is Belady's rule.
type allocator struct {
	target
	held   []*instruction         // by register
	uses   map[*instruction][]int // those still to come
	spills []*instruction         // by slot
	lines  []string
}

// names pairs the two placeholders of an operand, or of the result, with the names of its register.
func (a *allocator) names(whole, alias string, register int) []string {
	return []string{whole, fmt.Sprint(a.prefix, register), alias, fmt.Sprint(a.alias, register)}
}

func (a *allocator) print(text string, names ...string) {
	a.lines = append(a.lines, strings.Split(strings.NewReplacer(names...).Replace(text), "\n")...)
}

func (a *allocator) register(in *instruction) int { return slices.Index(a.held, in) }

func (a *allocator) dead(in *instruction) bool { return len(a.uses[in]) == 0 }

// take returns a register that holds none of the given values.
func (a *allocator) take(keep []*instruction) int {
	victim := -1
	for register, in := range a.held {
		switch {
		case slices.Contains(keep, in):
		case a.dead(in):
			return register
		case victim < 0 || a.uses[in][0] > a.uses[a.held[victim]][0]:
			victim = register
		}
	}
	if in := a.held[victim]; in.home == "" {
		slot := slices.IndexFunc(a.spills, a.dead)
		if slot < 0 {
			slot, a.spills = len(a.spills), append(a.spills, nil)
		}
		a.spills[slot], in.home = in, fmt.Sprintf(a.spill, slot*a.lanes*cellBytes)
		a.print(fmt.Sprintf(a.store, in.home), a.names("{0}", "{h0}", victim)...)
	}
	return victim
}

func (a *allocator) place(in *instruction) {
	if in.inPlace != nil {
		a.chooseForm(in)
	}
	operands := in.operands
	if in.commutes && a.register(operands[0]) >= 0 && a.register(operands[1]) < 0 {
		operands[0], operands[1] = operands[1], operands[0]
	}
	var names []string
	for i, operand := range slices.Backward(operands) {
		if in.inPlace != nil && i == len(operands)-1 {
			continue
		}
		if a.register(operand) < 0 {
			if a.memoryOperands && i == 0 && !in.effect && !operand.broadcast && !a.neededSoon(operand) {
				names = append(names, "{0}", operand.home)
				continue
			}
			register := a.take(operands)
			a.held[register] = operand
			a.fetch(operand, register)
		}
		names = append(names, a.names(fmt.Sprintf("{%d}", i), fmt.Sprintf("{h%d}", i), a.register(operand))...)
	}
	// An operand's spill slot has to outlast the instruction, so it dies only after the result has a register.
	register := slices.IndexFunc(a.held, func(held *instruction) bool {
		return !in.early && slices.Contains(operands, held) && a.lastUse(held)
	})
	if !in.effect {
		if in.inPlace != nil {
			register = a.overwritable(operands)
		} else if register < 0 {
			register = a.take(operands)
		}
		a.held[register] = in
	}
	for _, operand := range operands {
		a.uses[operand] = a.uses[operand][1:]
	}
	if in.stored != "" {
		operands[0].home = in.stored
	}
	a.print(in.text, append(names, a.names("{r}", "{h}", register)...)...)
}

// lastUse reports whether the instruction at hand is the last to need one of its operands.
func (a *allocator) lastUse(in *instruction) bool { return slices.Max(a.uses[in]) == a.uses[in][0] }

// chooseForm picks the form that needs the fewest loads and copies.
func (a *allocator) chooseForm(in *instruction) {
	cost := func(f form) (moves int) {
		first, second, overwritten := in.operands[f.order[0]], in.operands[f.order[1]], in.operands[f.order[2]]
		if a.register(first) < 0 && (!a.memoryOperands || first.broadcast) {
			moves += 2
		}
		if a.register(second) < 0 {
			moves += 2
		}
		if a.register(overwritten) < 0 {
			moves += 2
		} else if !a.lastUse(overwritten) {
			moves++
		}
		return moves
	}
	f := slices.MinFunc(in.inPlace, func(f, g form) int { return cost(f) - cost(g) })
	in.text, in.operands = f.text, []*instruction{in.operands[f.order[0]], in.operands[f.order[1]], in.operands[f.order[2]]}
}

// overwritable returns a register that holds an instruction's last operand, and that nothing needs afterwards.
func (a *allocator) overwritable(operands []*instruction) int {
	last := operands[len(operands)-1]
	held := a.register(last)
	if held >= 0 && a.lastUse(last) {
		return held
	}
	register := a.take(operands)
	if held >= 0 {
		a.print(a.move, append(a.names("{0}", "{h0}", held), a.names("{r}", "{h}", register)...)...)
	} else {
		a.fetch(last, register)
	}
	return register
}

// fetch loads a value from its home.
func (a *allocator) fetch(in *instruction, register int) {
	load := a.load
	if in.broadcast {
		load = a.broadcast
	}
	a.print(fmt.Sprintf(load, in.home), a.names("{r}", "{h}", register)...)
}

// neededSoon reports whether a value in memory is worth a register.
func (a *allocator) neededSoon(in *instruction) bool {
	uses := a.uses[in]
	return len(uses) > 1 && uses[1]-uses[0] < a.registers
}

// allocate returns code on real registers, and the bytes that it spills.
func (t target) allocate(code []*instruction) (lines []string, spilled int) {
	a := allocator{target: t, held: make([]*instruction, t.registers), uses: map[*instruction][]int{}}
	for at, in := range code {
		for _, operand := range in.operands {
			a.uses[operand] = append(a.uses[operand], at)
		}
	}
	for _, in := range code {
		a.place(in)
	}
	return a.lines, len(a.spills) * t.lanes * cellBytes
}
