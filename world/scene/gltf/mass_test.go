package gltf_test

import (
	"testing"

	"github.com/stallbox/stallbox/world/scene/gltf/gltftest"
)

func TestAStickFigureAndACartoonWeighWhatAPersonCould(t *testing.T) {
	for _, girth := range []float32{0.3, 2.5} {
		p := gltftest.Person(0)
		for i := range p.Bones {
			p.Bones[i].Half *= girth
		}
		f, _ := figureOf(t, p)
		mass := 0.0
		for _, part := range f.Parts {
			mass += part.Mass
		}
		if index := mass / (f.Height * f.Height); index < 17.5 || index > 32.5 {
			t.Errorf("%g times as thick, it is %.2f m tall and weighs %.0f kg", girth, f.Height, mass)
		}
	}
}
