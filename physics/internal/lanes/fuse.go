package lanes

import "slices"

// term is one part of a sum.
type term struct {
	*node
	negative bool
}

// fuser joins products to the sums that they go into. It works on the program, before any back end sees it, so
// that every instruction set rounds in the same places.
type fuser struct {
	uses     map[*node]int
	absorbed map[*node]bool
}

// fuse returns the steps with each product that only one sum needs made part of that sum.
func fuse(steps, results []*node) (fused []*node) {
	f := fuser{map[*node]int{}, map[*node]bool{}}
	for _, n := range results {
		f.uses[n]++
	}
	for _, n := range steps {
		for _, operand := range n.operands() {
			f.uses[operand]++
		}
	}
	for _, n := range slices.Backward(steps) {
		if !f.absorbed[n] {
			fused = append(fused, n)
			fused = append(fused, f.rewrite(n)...)
		}
	}
	slices.Reverse(fused)
	return fused
}

// sides returns the two terms of a sum or difference, and none of anything else.
func (t term) sides() []term {
	if t.op != opAdd && t.op != opSub {
		return nil
	}
	return []term{{t.args[0], t.negative}, {t.args[1], t.negative != (t.op == opSub)}}
}

// onlyProducts reports whether a term is a product or a sum of products, none of which anything else needs.
func (f *fuser) onlyProducts(t term) bool {
	sides := t.sides()
	return f.uses[t.node] == 1 && (t.op == opMul || sides != nil && f.onlyProducts(sides[0]) && f.onlyProducts(sides[1]))
}

// absorb returns the products in such a term.
func (f *fuser) absorb(t term) []term {
	f.absorbed[t.node] = true
	if sides := t.sides(); sides != nil {
		return append(f.absorb(sides[0]), f.absorb(sides[1])...)
	}
	return []term{t}
}

// rewrite makes a sum a chain of fused operations, and returns those that lead up to it, last first. The first
// product of a sum of products is positive, so the chain can start from it.
func (f *fuser) rewrite(n *node) (chain []*node) {
	var rest, products []term
	for _, side := range (term{node: n}).sides() {
		if f.onlyProducts(side) {
			products = append(products, f.absorb(side)...)
		} else {
			rest = append(rest, side)
		}
	}
	if products == nil {
		return nil
	}
	if rest == nil {
		rest, products, chain = products[:1], products[1:], []*node{products[0].node}
	}
	sum := rest[0]
	for _, product := range products {
		o := opMulAdd
		if product.negative {
			o = opMulSubFrom
		} else if sum.negative {
			o = opMulSub
		}
		sum = term{node: &node{expression{op: o, args: [4]*node{product.args[0], product.args[1], sum.node}}, n.serial}}
		chain = append(chain, sum.node)
	}
	n.expression, chain = sum.expression, chain[:len(chain)-1]
	slices.Reverse(chain)
	return chain
}
