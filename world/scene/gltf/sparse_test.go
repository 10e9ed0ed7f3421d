package gltf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	spec "github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/modeler"

	"github.com/stallbox/stallbox/world/scene/gltf"
	"github.com/stallbox/stallbox/world/scene/gltf/gltftest"
)

func TestASparseAccessorReplacesOnlyElementsThatItHas(t *testing.T) {
	for place, want := range map[uint16][]float32{0: {7, 0, 0}, 2: {0, 0, 7}, 3: nil, 9: nil} {
		p, accessor := gltftest.Person(0), 0
		p.Edit = func(doc *spec.Document) {
			accessor, doc.Accessors = len(doc.Accessors), append(doc.Accessors, &spec.Accessor{Count: 3, Sparse: &spec.Sparse{
				Count:   1,
				Indices: spec.SparseIndices{BufferView: modeler.WriteBufferView(doc, spec.TargetNone, []uint16{place, 0}), ComponentType: spec.ComponentUshort},
				Values:  spec.SparseValues{BufferView: modeler.WriteBufferView(doc, spec.TargetNone, []float32{7})},
			}})
		}
		file, err := gltf.Open(p.Write(t))
		if err != nil {
			t.Fatal(err)
		}
		got, err := file.Numbers(accessor, 1)
		if !slices.Equal(got, want) || (want == nil) != strings.Contains(fmt.Sprint(err), "it replaces element") {
			t.Errorf("replacing element %d: %v, %v", place, got, err)
		}
	}
}
