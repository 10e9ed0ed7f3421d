package lanes

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type cells struct{ N [11]F }

type sample struct {
	Row     Index
	In, Out [40]F
	Sums    [20]F
}

// busy uses every operation, keeps more values alive than there are registers, swaps fields, and rewrites
// part of two rows. testdata/check.go says the same in plain Go.
func busy(k *Kernel) {
	k.Twin()
	k.Stream()
	b, scale := Block[sample](k), Uniforms[V]().Y
	r := Row[cells](k, 1, b.Row, 32)
	var held [40]F
	for i, x := range b.In {
		held[i] = x.Mul(scale).Add(r.N[i%11])
	}
	for i, x := range held {
		y := held[39-i]
		b.Out[i] = x.Less(y).Pick(x.Abs().Sqrt(), x.Div(y.Add(x))).Min(Const(2)).Sub(y.Neg().Max(x))
	}
	// Products go into sums with every sign, and with operands that are needed again.
	for i, x := range held[:20] {
		y, z := held[20+i], b.In[i]
		sums := []F{z.Add(x.Mul(y)), x.Mul(y).Sub(z), z.Sub(x.Mul(y)), x.Mul(y).Sub(z.Mul(z).Sub(x.Mul(scale)))}
		b.Sums[i] = sums[i%len(sums)]
	}
	b.In[0], b.In[1], b.In[2] = b.In[1], b.In[0], F{}
	r.N[3], r.N[9] = held[5], r.N[3]
}

// choices uses the operations on which processors disagree, given NaN or zeros of opposite sign.
func choices(k *Kernel) {
	b := Block[sample](k)
	x, y := b.In[0], b.In[1]
	b.Out[0], b.Out[1], b.Out[2], b.Out[3] = x.Min(y), x.Max(y), x.Less(y).Pick(Const(1), Const(2)), x.Abs()
	k.Signs(x)
}

func TestGeneratedCodeComputesWhatWasWritten(t *testing.T) {
	p := &Package{Name: "main"}
	BlockType[sample](p, "block")
	RowType[cells](p, "cells")
	p.Kernel("busy", busy)
	p.Kernel("choices", choices)
	p.Kernel("signs", func(k *Kernel) {
		b := Block[sample](k)
		k.Signs(b.In[7])
		k.Least(b.In[8].Abs())
	})

	// The program imports an internal package, so it has to seem to be inside the module.
	folder, overlay := t.TempDir(), `{"Replace": {`
	if err := p.Write(folder); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"kernels.go", "kernels_amd64.go", "kernels_amd64.s", "kernels_arm64.go", "kernels_arm64.s"} {
		overlay += `"testdata/` + name + `": "` + filepath.ToSlash(filepath.Join(folder, name)) + `",`
	}
	overlayPath := filepath.Join(folder, "overlay.json")
	if err := os.WriteFile(overlayPath, []byte(strings.TrimSuffix(overlay, ",")+"}}"), 0o666); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "run", "-overlay", overlayPath, "./testdata").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestConstantsAndRepeatsCostNothing(t *testing.T) {
	k := &Kernel{}
	b := Block[struct{ A, B, Out V }](k)
	b.Out = Axes()[0].Cross(b.A).Add(b.B.Scale(b.A.X.Mul(b.A.Y))).Scale(Const(1))
	b.B.X = b.A.X.Mul(b.A.Y)
	if steps := len(k.compile().steps); steps != 4 {
		t.Errorf("%d operations, want one shared product, one more and two that are fused with their sums", steps)
	}
}

func TestEqualEntriesOfATableShareAKernel(t *testing.T) {
	p := new(Package)
	p.Table("table", []Entry{{"first", busy}, {}, {"second", choices}, {"again", busy}})
	if got := p.declarations.String(); len(p.programs) != 2 || !strings.Contains(got, "0: &first,\n2: &second,\n3: &first,") {
		t.Errorf("%d kernels in%s", len(p.programs), got)
	}
}

func TestStaleFilesAreNoticed(t *testing.T) {
	folder, p := t.TempDir(), &Package{Name: "main"}
	p.Kernel("busy", busy)
	if err := p.Write(folder); err != nil {
		t.Fatal(err)
	}
	if err := p.Check(folder); err != nil {
		t.Error(err)
	}
	if p.Constant("added", 1); p.Check(folder) == nil {
		t.Error("a changed package passed the check")
	}
}
