package scene

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
)

// layouts are the ways to place copies of a body or a rig, in the order that their bodies take in the scene.
var layouts = []struct {
	key    string
	fields []string
	read   func(*builder, table)
}{
	{"ragdolls", slices.Concat(placeFields, figureFields, []string{"rig", "mass"}), (*builder).readRagdoll},
	{"stacks", slices.Concat(bodyFields, []string{"count", "layout", "gap"}), (*builder).readStack},
	{"rows", slices.Concat(bodyFields, figureFields, []string{"rig", "count", "step", "turn", "link"}), (*builder).readRow},
	{"grids", slices.Concat(bodyFields, figureFields, []string{"rig", "count", "spacing", "scatter", "tumble", "seed"}), (*builder).readGrid},
	{"levels", levelFields, (*builder).readLevel},
}

func (b *builder) readLayouts(scene table) {
	for _, layout := range layouts {
		for _, item := range scene.get(layout.key).list() {
			if item.failed() {
				return
			}
			layout.read(b, item.table(layout.fields))
		}
	}
}

// reserveCopies takes the number of copies as a float, in which a product of counts cannot overflow.
func (b *builder) reserveCopies(p *pattern, count *value, copies float64, links int) bool {
	if p.at.failed() {
		return false
	}
	if bodies := copies * float64(len(p.bodies)); bodies > MaxBodies {
		count.fail("makes %.0f bodies; the limit is %d", bodies, MaxBodies)
		return false
	}
	return b.reserve(p.at, int(copies)*len(p.bodies), int(copies)*len(p.joints)+links)
}

func (b *builder) readRagdoll(t table) {
	if p := b.readPattern(t, true); b.reserveCopies(p, t.value, 1, 0) {
		b.place(p, p.Pose, p.name)
	}
}

// readStack stands bodies on one another, exactly touching, above the table's position.
func (b *builder) readStack(t table) {
	p := b.readPattern(t, false)
	levels := t.need("count").whole(1, counts)
	pyramid := t.get("layout").choice(0, []string{"tower", "pyramid"}) == 1
	gap := t.get("gap").number(0, lengths)
	copies := float64(levels)
	if pyramid {
		copies *= (copies + 1) / 2
	}
	if !b.reserveCopies(p, t.get("count"), copies, 0) {
		return
	}
	body := &p.bodies[0]
	width := body.Reach(origin.Rotation, mgl64.Vec3{1, 0, 0}) + body.Reach(origin.Rotation, mgl64.Vec3{-1, 0, 0})
	over, under := body.Reach(p.Rotation, up.Mgl()), body.Reach(p.Rotation, up.Scale(-1).Mgl())
	across := vec.OfQuat(p.Rotation).Rotate(vec.V{X: width + gap})
	index := 0
	for level := range levels {
		n := 1
		if pyramid {
			n = levels - level
		}
		for i := range n {
			offset := across.Scale(centred(i, n)).Add(up.Scale(vec.Mul(over+under, float64(level)+0.5) + vec.Mul(under-over, 0.5)))
			b.place(p, physics.Pose{Position: vec.Of(p.Position).Add(offset).Mgl(), Rotation: p.Rotation}, p.copyName(index))
			index++
		}
	}
}

// centred numbers n places so that their middle is at zero.
func centred(i, n int) float64 { return float64(float64(2*i-n+1) / 2) }

// readRow repeats a step that may turn as it goes, and may link each body to the next.
func (b *builder) readRow(t table) {
	p := b.readPattern(t, false)
	count := t.need("count").whole(1, counts)
	step := vec.Of(t.need("step").vector(mgl64.Vec3{}, distances))
	turn := vec.Radians(t.get("turn").number(0, angles))
	if t.get("step") != nil && step == (vec.V{}) && turn == 0 && count > 1 {
		t.get("step").fail("is zero, which would put %d copies in one place", count)
	}
	links := 0
	var l link
	if field := t.get("link"); field != nil {
		if p.rig != "" || !p.bodies[0].Dynamic() {
			field.fail("can only join single bodies that have mass")
		}
		l, links = readLink(field.table(linkFields)), count-1
	}
	if !b.reserveCopies(p, t.get("count"), float64(count), links) {
		return
	}
	position := vec.Of(p.Position)
	for i := range count {
		heading := vec.Turn(up, vec.Mul(turn, float64(i)))
		// A step is a chord of the curve, so it points halfway between the headings at its ends.
		chord := vec.Turn(up, vec.Mul(turn, float64(i)-0.5))
		if i > 0 {
			position = position.Add(chord.Rotate(step))
		}
		b.place(p, physics.Pose{Position: position.Mgl(), Rotation: heading.Mul(vec.OfQuat(p.Rotation)).Mgl()}, p.copyName(i))
		if i > 0 && links > 0 && !t.failed() {
			l.A, l.B = physics.BodyID(len(b.bodies)-2), physics.BodyID(len(b.bodies)-1)
			from, to := &b.bodies[l.A], &b.bodies[l.B]
			l.FrameA, l.FrameB = l.turned(chord).frames(from, to, table{})
			b.joints = append(b.joints, l.joint(from, to))
		}
	}
}

// readGrid fills layers upwards from the table's position, each centred on it.
func (b *builder) readGrid(t table) {
	p := b.readPattern(t, false)
	n := [3]int{1, 1, 1}
	for i, item := range t.need("count").tuple("x", "y", "z") {
		n[i] = item.whole(1, counts)
	}
	scatter := vec.Of(t.get("scatter").vector(mgl64.Vec3{}, lengths))
	tumble := vec.Radians(t.get("tumble").number(0, span{0, 180}))
	random := newRandomSource(uint64(t.get("seed").whole(1, span{0, counts.high})))
	if !b.reserveCopies(p, t.get("count"), float64(n[0])*float64(n[1])*float64(n[2]), 0) {
		return
	}
	centre := p.centre()
	apart := 2 * p.radiusAbout(centre)
	spacing := vec.Of(t.get("spacing").vector(vec.V{X: apart, Y: apart, Z: apart}.Add(scatter.Scale(2)).Mgl(), lengths))
	for i, copies := range n {
		if copies > 1 && spacing.Mgl()[i] == 0 && scatter.Mgl()[i] == 0 {
			t.get("spacing").fail("is 0 along %c, which would put %d copies in one place", "xyz"[i], copies)
			return
		}
	}
	facing := vec.OfQuat(p.Rotation)
	for i := range n[0] * n[1] * n[2] {
		cell := vec.V{X: centred(i%n[0], n[0]), Y: float64(i / (n[0] * n[2])), Z: centred(i/n[0]%n[2], n[2])}
		position := vec.Of(p.Position).Add(cell.Times(spacing)).Add(random.inCube().Times(scatter))
		rotation := facing
		if tumble > 0 {
			rotation = random.heading().Mul(vec.Turn(vec.V{X: 1}, vec.Mul(tumble, random.Float64()))).Mul(random.heading()).Mul(facing)
			position = position.Add(facing.Rotate(centre)).Sub(rotation.Rotate(centre))
		}
		b.place(p, physics.Pose{Position: position.Mgl(), Rotation: rotation.Mgl()}, p.copyName(i))
	}
}

// radiusAbout returns the radius of a sphere about a point that holds every body.
func (a *assembly) radiusAbout(point vec.V) float64 {
	radius := 0.0
	for i := range a.bodies {
		b := &a.bodies[i]
		radius = max(radius, vec.Of(b.Position).Sub(point).Len()+b.BoundingRadius())
	}
	return radius
}

// randomSource draws the same numbers from a seed on every machine.
type randomSource struct{ *rand.Rand }

func newRandomSource(seed uint64) randomSource { return randomSource{rand.New(rand.NewPCG(seed, 0))} }

func (d randomSource) signed() float64 { return vec.Mul(2, d.Float64()) - 1 }

func (d randomSource) inCube() vec.V { return vec.V{X: d.signed(), Y: d.signed(), Z: d.signed()} }

func (d randomSource) heading() vec.Q { return vec.Turn(up, vec.Mul(math.Pi, d.signed())) }
