package vec_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/stallbox/stallbox/physics/vec"
)

func direction(t *rapid.T, label string) vec.V {
	heading := rapid.Float64Range(-math.Pi, math.Pi).Draw(t, label+" heading")
	rise := rapid.Float64Range(-math.Pi/2, math.Pi/2).Draw(t, label+" rise")
	return vec.V{X: math.Cos(rise) * math.Cos(heading), Y: math.Sin(rise), Z: math.Cos(rise) * math.Sin(heading)}
}

func TestTrigonometryMatchesTheStandardLibrary(t *testing.T) {
	for angle := -50.0; angle < 50; angle += 0.0137 {
		sin, cos := vec.SinCos(angle)
		if math.Abs(sin-math.Sin(angle))+math.Abs(cos-math.Cos(angle)) > 1e-13 {
			t.Fatalf("SinCos(%v) = %v, %v", angle, sin, cos)
		}
		if got, want := vec.Atan2(3*sin, 3*cos), math.Atan2(sin, cos); math.Abs(got-want) > 1e-14 {
			t.Fatalf("Atan2 = %v, want %v", got, want)
		}
	}
}

func TestTurnedIsTheTurnAboutItsAxisAtEverySize(t *testing.T) {
	axis := vec.V{X: 0.36, Y: -0.48, Z: 0.8}
	for angle := 1e-12; angle < 7; angle *= 1.03 {
		got, want := vec.Turned(axis.Scale(angle)), axis.Scale(math.Sin(angle/2))
		if got.V.Sub(want).Len() > 1e-15*angle || math.Abs(got.W-math.Cos(angle/2)) > 1e-15 {
			t.Fatalf("a turn of %v rad is %v", angle, got)
		}
	}
	if got := vec.Turned(vec.V{}); got != vec.Identity() {
		t.Errorf("no turn is %v", got)
	}
}

func TestArcTakesOneDirectionToAnother(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := direction(t, "from")
		for _, to := range []vec.V{direction(t, "to"), from, from.Scale(-1)} {
			if miss := vec.Arc(from, to).Rotate(from).Sub(to).Len(); miss > 1e-5 {
				t.Fatalf("missed %v by %v", to, miss)
			}
		}
	})
}

func TestSlerpTurnsSteadilyAlongTheShortestArc(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		axis := direction(t, "axis")
		angle, part := rapid.Float64Range(0, 3.1).Draw(t, "angle"), rapid.Float64Range(0, 1).Draw(t, "part")
		for _, end := range []float64{angle, angle - 2*math.Pi} {
			got := vec.Identity().Slerp(vec.Turn(axis, end), part)
			if miss := got.Mul(vec.Turn(axis, angle*part).Inverse()).V.Len(); 2*miss > vec.Radians(0.002) {
				t.Fatalf("off by %v rad", 2*miss)
			}
		}
	})
}

func TestExpAgreesWithTheStandardLibrary(t *testing.T) {
	for x := -30.0; x < 30; x += 0.0137 {
		if got, want := vec.Exp(x), math.Exp(x); math.Abs(got-want) > 1e-14*want {
			t.Fatalf("Exp(%v) is %v, want %v", x, got, want)
		}
	}
	if vec.Exp(0) != 1 || vec.Exp(math.Inf(-1)) != 0 {
		t.Errorf("Exp(0) is %v, and Exp(−∞) is %v", vec.Exp(0), vec.Exp(math.Inf(-1)))
	}
}
