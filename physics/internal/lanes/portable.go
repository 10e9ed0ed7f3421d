package lanes

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/stallbox/stallbox/physics/internal/simd"
)

// The conversions around products and quotients forbid fusing.
var goForms = map[op]string{
	opAdd: "(%s + %s)", opSub: "(%s - %s)", opMul: "float32(%s * %s)", opDiv: "float32(%s / %s)",
	opMin: "simd.Min(%s, %s)", opMax: "simd.Max(%s, %s)", opSqrt: "simd.Sqrt(%s)", opAbs: "simd.Abs(%s)",
	opIfLess: "simd.IfLess(%s, %s, %s, %s)",
	opMulAdd: "simd.MulAdd(%s, %s, %s)", opMulSub: "simd.MulAdd(%s, %s, -%s)", opMulSubFrom: "simd.MulAdd(-%s, %s, %s)",
}

// portable prints a kernel as Go that takes one lane at a time.
func (p *program) portable(out *strings.Builder) {
	fmt.Fprintf(out, "\nfunc %sGo(blocks unsafe.Pointer, lanes int, args *simd.Args) {\nfor lane := range uint(lanes) {\n", p.name)
	fmt.Fprintf(out, "b := (*[%d]float32)(unsafe.Add(blocks, lane/%d*%d+lane%%%[2]d*%[4]d))\n",
		(p.fields-1)*simd.Width+1, simd.Width, p.fields*vectorBytes, cellBytes)

	rows, names, uses := map[*row]string{}, map[*node]string{}, map[*node]int{}
	address := func(n *node) string {
		if n.op == opField {
			return fmt.Sprintf("b[%d]", n.at*simd.Width)
		}
		if r := n.row; rows[r] == "" {
			rows[r] = fmt.Sprint("r", len(rows))
			fmt.Fprintf(out, "%s := simd.Row(args.Tables[%d], &b[%d], %d)\n", rows[r], r.table, r.index*simd.Width, r.offset)
		}
		return fmt.Sprintf("%s[%d]", rows[n.row], n.at)
	}
	variables := 0
	declare := func(n *node, text string) {
		variables++
		names[n] = fmt.Sprint("v", variables)
		fmt.Fprintf(out, "%s := %s\n", names[n], text)
	}
	name := func(n *node) string {
		switch {
		case names[n] != "":
		case n.op == opConstant: // a variable, because Go's arithmetic on constants is exact
			declare(n, "float32("+strconv.FormatFloat(float64(n.constant), 'g', -1, 32)+")")
		case n.op == opUniform:
			return fmt.Sprintf("args.Uniforms[%d]", n.at)
		default:
			declare(n, address(n))
		}
		return names[n]
	}
	for _, n := range p.steps {
		for _, arg := range n.operands() {
			uses[arg]++
		}
	}
	for _, n := range p.steps {
		text := goForms[n.op]
		for _, arg := range n.operands() {
			text = strings.Replace(text, "%s", name(arg), 1)
		}
		if names[n] = text; uses[n] != 1 {
			declare(n, text)
		}
	}
	// Every read comes before the first write.
	var writes []string
	for _, place := range p.places {
		if place.changed() {
			writes = append(writes, address(place.was.node)+" = "+name(p.same[place.now.node]))
		}
	}
	if p.signs.node != nil {
		writes = append(writes, fmt.Sprintf("args.PutSign(lane, %s)", name(p.same[p.signs.node])))
	}
	if p.least.node != nil {
		writes = append(writes, fmt.Sprintf("args.Least[0] = simd.Min(%s, args.Least[0])", name(p.same[p.least.node])))
	}
	fmt.Fprintf(out, "%s\n}\n}\n", strings.Join(writes, "\n"))
}
