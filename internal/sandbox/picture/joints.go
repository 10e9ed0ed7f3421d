package picture

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// strainColors go from a joint at ease to one that is about to fail.
var strainColors = colors(0x5ee6a0, 0xffd84d, 0xff4d5e)

const (
	warningStrain = 0.5 // from which a joint that can break is marked, whatever is switched on
	burstTime     = 0.7 // s for which a break is marked
	ropeRadius    = 0.014
)

func strainColor(strain float64) (color view.Color) {
	place := strain * float64(len(strainColors)-1)
	index := min(int(place), len(strainColors)-2)
	for i, from := range strainColors[index] {
		color[i] = uint8(float64(from) + (place-float64(index))*(float64(strainColors[index+1][i])-float64(from)))
	}
	return color
}

// jointIndex lists the few joints that are always drawn, so that no frame reads all of a crowd's.
type jointIndex struct {
	joints                []physics.Joint // that it lists
	all, ropes, breakable []int
}

// of returns the index of a snapshot's joints. A world only ever appends to them or replaces them.
func (x *jointIndex) of(s *world.Snapshot) *jointIndex {
	if len(x.joints) == len(s.Joints) && (len(s.Joints) == 0 || &x.joints[0] == &s.Joints[0]) {
		return x
	}
	*x = jointIndex{s.Joints, x.all[:0], x.ropes[:0], x.breakable[:0]}
	for i := range s.Joints {
		j := &s.Joints[i]
		if x.all = append(x.all, i); j.Linear[0].Motion == physics.Coupled {
			x.ropes = append(x.ropes, i)
		}
		if j.BreakForce+j.BreakTorque > 0 {
			x.breakable = append(x.breakable, i)
		}
	}
	return x
}

// anchors returns a joint's two frames in the world, where its bodies are drawn.
func (o *Options) anchors(s *world.Snapshot, j *physics.Joint) (onA, onB physics.Pose) {
	frameA, frameB := j.Frames()
	return o.pose(s, j.A).Mul(frameA), o.pose(s, j.B).Mul(frameB)
}

// addRopes draws each distance joint as a cord, since nothing else would show what holds its bodies.
func (b *Builder) addRopes() {
	s := b.snapshot
	for _, i := range b.joints.of(s).ropes {
		j := &s.Joints[i]
		onA, onB := b.options.anchors(s, j)
		if along := onB.Position.Sub(onA.Position); inRange(&onA) && inRange(&onB) && along.Len() > ropeRadius {
			cord := physics.Capsule(ropeRadius, along.Len()/2)
			pose := physics.Pose{Position: onA.Position.Add(along.Mul(0.5)), Rotation: mgl64.QuatBetweenVectors(mgl64.Vec3{0, 1, 0}, along)}
			b.stage.Add(&cord, &pose, view.Material{Color: strainColor(s.Strain(i))})
		}
	}
}

// joints draws every joint if the options ask for that, and otherwise those that are near breaking.
func (p Pen) joints(s *world.Snapshot, o *Options, index *jointIndex) {
	shown := index.breakable
	if o.Joints {
		shown = index.all
	}
	for _, i := range shown {
		j := &s.Joints[i]
		if !o.Joints && s.Strain(i) < warningStrain {
			continue
		}
		onA, onB := o.anchors(s, j)
		at, shows := p.onScreen(onA.Position)
		if !shows {
			continue
		}
		strain := s.Strain(i)
		g := gizmo{p, j, onA, onB, mgl64.Clamp(min(s.Bodies[j.A].Radius, s.Bodies[j.B].Radius)*0.7, 0.04, 0.4), strainColor(strain)}
		if o.Joints {
			g.draw(o.pose(s, j.A), o.pose(s, j.B))
		}
		p.Canvas.Disc(at, 4+3*strain, outlineColor)
		p.Canvas.Disc(at, 2.6+3*strain, g.color)
	}
}

// breaks marks the joints that have just broken. It goes by ticks, so it rewinds with the world.
func (p Pen) breaks(s *world.Snapshot) {
	for _, broken := range slices.Backward(s.Breaks) {
		age := (float64(s.Tick-broken.Tick) + s.Frame.Alpha) / float64(s.Hz) / burstTime
		if age >= 1 {
			return
		}
		if at, shows := p.onScreen(broken.Point); shows {
			for ray := range 8 {
				sin, cos := math.Sincos(math.Pi / 4 * float64(ray))
				p.Canvas.Line(at.Add(mgl64.Vec2{cos, sin}.Mul(4+18*age)), at.Add(mgl64.Vec2{cos, sin}.Mul(12+16*age)), 2.2, strainColor(1).Fade(1-age))
			}
		}
	}
}

// gizmo draws one joint's limits in the colour of its strain, and needles for where it stands now.
type gizmo struct {
	Pen
	joint    *physics.Joint
	onA, onB physics.Pose
	reach    float64 // its size in metres
	color    view.Color
}

func (g gizmo) draw(a, b physics.Pose) {
	needle := white
	if g.joint.PastLimit(&a, &b) > 0 {
		needle = strainColor(1)
	}
	g.Line(g.onA.Position, g.onB.Position, white)
	for axis := range 3 {
		g.travel(axis)
	}
	if g.swing() {
		g.Line(g.onB.Position, g.onB.Point(mgl64.Vec3{0, 0, 1.3 * g.reach}), needle)
		g.reach /= 2
	}
	if low, high := g.joint.Twist(); high > low && (high-low < 2*math.Pi || g.joint.Swing() == 0) {
		_, twist := g.joint.Angles(&a, &b)
		g.fan(low, high, func(angle float64) mgl64.Vec3 {
			return g.onB.Point(mgl64.Vec3{math.Cos(angle - twist), math.Sin(angle - twist), 0}.Mul(g.reach))
		})
		g.Line(g.onB.Position, g.onB.Point(mgl64.Vec3{g.reach, 0, 0}), needle)
	}
}

// travel draws the rail of a linear axis, with a stop at each end that has one.
func (g gizmo) travel(index int) {
	axis := g.joint.Axis(index)
	if axis.Motion == physics.Free {
		axis.Min, axis.Max = math.Inf(-1), math.Inf(1)
	} else if axis.Motion != physics.Limited {
		return
	}
	var along, across mgl64.Vec3
	along[index], across[(index+1)%3] = 1, g.reach/3
	for _, end := range [...]float64{axis.Min, axis.Max} {
		if math.IsInf(end, 0) {
			g.line(g.onA.Position, g.onA.Point(along.Mul(math.Copysign(3*g.reach, end))), 1.4, 5, g.color)
			continue
		}
		stop := along.Mul(end)
		g.Line(g.onA.Position, g.onA.Point(stop), g.color)
		g.Line(g.onA.Point(stop.Sub(across)), g.onA.Point(stop.Add(across)), g.color)
	}
}

// swing draws a cone, or a fan for each limited axis, and reports whether the joint swings at all.
func (g gizmo) swing() bool {
	swung := func(x, y float64) mgl64.Vec3 {
		angle := math.Hypot(x, y) + 1e-12
		sin, cos := math.Sincos(angle)
		return g.onA.Point(mgl64.Vec3{sin * y / angle, -sin * x / angle, cos}.Mul(g.reach))
	}
	x, y := g.joint.Axis(3), g.joint.Axis(4)
	if x.Motion == physics.Coupled {
		rim := func(around float64) mgl64.Vec3 { return swung(x.Max*math.Cos(around), x.Max*math.Sin(around)) }
		g.curve(0, 2*math.Pi, 14, g.color, rim)
		for quarter := range 4 {
			g.Line(g.onA.Position, rim(float64(quarter)*math.Pi/2), g.color.Fade(0.45))
		}
	}
	if x.Motion == physics.Limited {
		g.fan(x.Min, x.Max, func(angle float64) mgl64.Vec3 { return swung(angle, 0) })
	}
	if y.Motion == physics.Limited {
		g.fan(y.Min, y.Max, func(angle float64) mgl64.Vec3 { return swung(0, angle) })
	}
	return x.Motion != physics.Locked || y.Motion != physics.Locked
}

// fan draws a range of angles, which is a ring if it is a whole turn.
func (g gizmo) fan(low, high float64, at func(angle float64) mgl64.Vec3) {
	low, high = max(low, -2*math.Pi), min(high, 2*math.Pi)
	g.curve(low, high, 4+int(2*(high-low)), g.color, at)
	if high-low < 2*math.Pi {
		g.Line(g.onB.Position, at(low), g.color)
		g.Line(g.onB.Position, at(high), g.color)
	}
}
