package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Rect is a rectangle whose origin is at the top left.
type Rect struct{ X, Y, W, H float64 }

// Right returns the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() mgl64.Vec2 { return mgl64.Vec2{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether a point is inside.
func (r Rect) Contains(p mgl64.Vec2) bool {
	return p[0] >= r.X && p[0] < r.Right() && p[1] >= r.Y && p[1] < r.Bottom()
}

// Overlaps reports whether two rectangles have a part in common.
func (r Rect) Overlaps(other Rect) bool {
	return r.X < other.Right() && other.X < r.Right() && r.Y < other.Bottom() && other.Y < r.Bottom()
}

// Inset returns the rectangle less a margin on every side.
func (r Rect) Inset(by float64) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Pixels scales the rectangle and puts its edges on whole pixels.
func (r Rect) Pixels(scale float64) Rect {
	x, y := math.Round(r.X*scale), math.Round(r.Y*scale)
	return Rect{x, y, math.Round(r.Right()*scale) - x, math.Round(r.Bottom()*scale) - y}
}

const (
	halfHeight = 0.41 // tangent of half the vertical field of view: about 45°
	minAspect  = 1.4  // a narrower area sees more sky and floor instead of less to the sides
)

// Camera looks from Eye at Target, and fills Area.
type Camera struct {
	Eye, Target mgl64.Vec3
	Area        Rect

	right, up, forward mgl64.Vec3
	focal              float64 // the size on screen of one metre, one metre away
}

// NewCamera returns an upright camera. It must not look straight up or down.
func NewCamera(eye, target mgl64.Vec3, area Rect) Camera {
	forward := target.Sub(eye).Normalize()
	right := forward.Cross(mgl64.Vec3{0, 1, 0}).Normalize()
	focal := min(area.H, area.W/minAspect) / 2 / halfHeight
	return Camera{eye, target, area, right, right.Cross(forward), forward, focal}
}

// Distance returns how far the target is.
func (c *Camera) Distance() float64 { return c.Target.Sub(c.Eye).Len() }

// PixelsPerMetre returns how large things appear at a point.
func (c *Camera) PixelsPerMetre(at mgl64.Vec3) float64 { return c.focal / at.Sub(c.Eye).Len() }

// Forward returns the direction of view.
func (c *Camera) Forward() mgl64.Vec3 { return c.forward }

// Matrix takes world space to clip space.
func (c *Camera) Matrix() mgl64.Mat4 {
	near, far := c.Distance()/100, c.Distance()*100
	x, y := near*c.Area.W/2/c.focal, near*c.Area.H/2/c.focal
	return mgl64.Frustum(-x, x, -y, y, near, far).Mul4(mgl64.LookAtV(c.Eye, c.Target, c.up))
}

// WellOutside reports whether everything within reach of a point is off to a side.
func (c *Camera) WellOutside(at mgl64.Vec3, reach float64) bool {
	return c.wellOutside(at[0]-c.Eye[0], at[1]-c.Eye[1], at[2]-c.Eye[2], reach)
}

// wellOutside is that for an offset from the eye.
func (c *Camera) wellOutside(x, y, z, reach float64) bool {
	const widened = 1.15
	depth := x*c.forward[0] + y*c.forward[1] + z*c.forward[2]
	across := math.Abs(x*c.right[0] + z*c.right[2])
	return (across-reach)*c.focal > (depth+reach)*c.Area.W/2*widened
}

// Ray returns the unit direction from the eye through a point on screen.
func (c *Camera) Ray(at mgl64.Vec2) mgl64.Vec3 {
	offset := at.Sub(c.Area.Centre())
	return c.forward.Mul(c.focal).Add(c.right.Mul(offset[0])).Sub(c.up.Mul(offset[1])).Normalize()
}

// Project returns where a point appears on screen, and whether it is in front of the eye. For a
// point that is not, the result still lies towards it from the centre.
func (c *Camera) Project(point mgl64.Vec3) (at mgl64.Vec2, inFront bool) {
	const nearest = 0.01 // metres
	d := point.Sub(c.Eye)
	depth := d.Dot(c.forward)
	size := c.focal / max(depth, nearest)
	return c.Area.Centre().Add(mgl64.Vec2{d.Dot(c.right) * size, -d.Dot(c.up) * size}), depth > nearest
}
