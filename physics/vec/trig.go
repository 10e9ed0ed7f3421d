package vec

import "math"

// Taylor coefficients in x², highest power first. Over the reduced ranges below, the first term
// left out is under 2⁻⁵³.
var (
	sinSeries = [...]float64{-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880,
		-1.0 / 5040, 1.0 / 120, -1.0 / 6, 1}
	cosSeries = [...]float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800,
		1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1}
)

// arctangents are those of 0, ⅛, ¼ and so on to 1.
var arctangents = [...]float64{0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061,
	0.5585993153435624, 0.6435011087932844, 0.7188299996216245, math.Pi / 4}

func horner(series []float64, x float64) float64 {
	sum := 0.0
	for _, coefficient := range series {
		sum = float64(sum*x) + coefficient
	}
	return sum
}

// Radians converts from degrees.
func Radians(degrees float64) float64 { return float64(degrees * (math.Pi / 180)) }

// Degrees converts from radians.
func Degrees(radians float64) float64 { return float64(radians * (180 / math.Pi)) }

// SinCos returns the sine and cosine of an angle in radians.
func SinCos(angle float64) (sin, cos float64) {
	quarters := math.Round(angle / (math.Pi / 2))
	x := angle - float64(quarters*(math.Pi/2))
	sin, cos = float64(x*horner(sinSeries[:], x*x)), horner(cosSeries[:], x*x)
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	across, along := math.Abs(y), math.Abs(x)
	if across == 0 && along == 0 {
		return 0
	}
	t := across / along
	if across > along {
		t = along / across
	}
	if math.IsNaN(t) {
		return t
	}
	// What is left after the nearest of the known angles has a tangent under 1/16, where the series converges fast.
	eighths := int(float64(8*t) + 0.5)
	known := Mul(float64(eighths), 0.125)
	t = (t - known) / (1 + float64(t*known))
	t2 := float64(t * t)
	t4 := float64(t2 * t2)
	rest := 1.0/5 - float64(t2*(1.0/7)) + float64(t4*(1.0/9-float64(t2*(1.0/11))+float64(t4*(1.0/13))))
	angle := arctangents[eighths] + float64(t*(1-float64(t2*(1.0/3))+float64(t4*rest)))
	if across > along {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}
