package lanes

import "sync/atomic"

// F is a single-precision number in each lane. The zero F is the constant 0.
type F struct{ *node }

type op int

const (
	opConstant op = iota
	opUniform
	opField // of the block
	opCell  // of a row
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opAbs
	opIfLess
	// These round once.
	opMulAdd     // a·b + c
	opMulSub     // a·b − c
	opMulSubFrom // c − a·b
)

// expression is what a node computes. Equal expressions are computed once.
type expression struct {
	op       op
	args     [4]*node
	constant float32
	at       int // the place of a uniform, field or cell
	row      *row
}

type node struct {
	expression
	serial int64 // code is printed in the order in which it was recorded
}

var serials atomic.Int64

func record(e expression) F { return F{&node{e, serials.Add(1)}} }

func apply(o op, args ...F) F {
	e := expression{op: o}
	for i, arg := range args {
		e.args[i] = arg.recorded()
	}
	return record(e)
}

func (a F) recorded() *node {
	if a.node == nil {
		return Const(0).node
	}
	return a.node
}

func (a F) is(x float32) bool {
	n := a.recorded()
	return n.op == opConstant && n.constant == x
}

// Const returns the same number in every lane.
func Const(x float32) F { return record(expression{op: opConstant, constant: x}) }

// Add returns a + b.
func (a F) Add(b F) F {
	switch {
	case a.is(0):
		return b
	case b.is(0):
		return a
	case b.negated():
		return a.Sub(F{b.args[1]})
	case a.negated():
		return b.Sub(F{a.args[1]})
	}
	return apply(opAdd, a, b)
}

// Sub returns a − b.
func (a F) Sub(b F) F {
	switch {
	case b.is(0):
		return a
	case b.negated():
		return a.Add(F{b.args[1]})
	}
	return apply(opSub, a, b)
}

// Neg returns 0 − a. It costs nothing if the result goes into a sum, directly or through a product.
func (a F) Neg() F { return F{}.Sub(a) }

func (a F) negated() bool { return a.node != nil && a.op == opSub && F{a.args[0]}.is(0) }

// Mul returns a·b.
func (a F) Mul(b F) F {
	switch {
	case a.is(0) || b.is(1):
		return a
	case b.is(0) || a.is(1):
		return b
	case a.negated():
		return F{a.args[1]}.Mul(b).Neg()
	case b.negated():
		return a.Mul(F{b.args[1]}).Neg()
	}
	return apply(opMul, a, b)
}

// Times returns a·x.
func (a F) Times(x float32) F { return a.Mul(Const(x)) }

// Div returns a / b.
func (a F) Div(b F) F { return apply(opDiv, a, b) }

// Min returns a if it is less than b, and otherwise b, also if either is NaN.
func (a F) Min(b F) F { return apply(opMin, a, b) }

// Max returns a if it is greater than b, and otherwise b, also if either is NaN.
func (a F) Max(b F) F { return apply(opMax, a, b) }

// Sqrt returns the square root.
func (a F) Sqrt() F { return apply(opSqrt, a) }

// Abs returns the magnitude.
func (a F) Abs() F {
	switch {
	case a.is(0):
		return a
	case a.negated():
		return F{a.args[1]}.Abs()
	}
	return apply(opAbs, a)
}

// Condition holds in some lanes.
type Condition struct{ less, than F }

// Less holds where a < b.
func (a F) Less(b F) Condition { return Condition{a, b} }

// Positive holds where a > 0.
func (a F) Positive() Condition { return F{}.Less(a) }

// Pick returns one number where the condition holds, and the other elsewhere.
func (c Condition) Pick(then, otherwise F) F {
	if then == otherwise {
		return then
	}
	return apply(opIfLess, c.less, c.than, then, otherwise)
}
