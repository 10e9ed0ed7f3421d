package world

import (
	"math"
	"slices"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/ragdoll"
	"github.com/stallbox/stallbox/world/scene"
)

const (
	entranceTime = 0.4 // s in which a figure eases from the pose that it starts in to its clip
	groundEvery  = 0.1 // s between two looks at the ground under a figure that travels
	groundEasing = 8.0 // 1/s
	noJoint      = physics.JointID(-1)

	puppeteerName = "(puppeteer)"
)

// actor is a ragdoll whose joints' drives follow a clip. It does not balance: a joint of limited force connects its root
// to a puppeteer, an unseen kinematic body that goes where the clip says. The engine reports the work of both.
type actor struct {
	*scene.Act
	figure   *ragdoll.Figure
	muscles  []physics.Drive    // by part, with no target
	entrance *ragdoll.LocalPose // how it started

	root, puppeteer physics.BodyID
	joints          [ragdoll.MaxSkinParts]physics.JointID // that hold each part; the root's is to the puppeteer
	angles          [ragdoll.MaxSkinParts]vec.V           // that each aimed for in the last tick
	level           float64                               // the height at which its feet are held
	ground          float64                               // the height that that is easing to
}

func isPuppeteer(def *scene.Body) bool {
	return def.Name == puppeteerName && def.Kinematic && def.Ghost
}

// castActors runs once the scene's own bodies and joints are in, under the ids that are their indexes.
func (w *World) castActors() {
	w.actors = nil
	var holders map[[2]physics.BodyID]physics.JointID
	for i := range w.scene.Bodies {
		def := &w.scene.Bodies[i]
		if def.Act == nil {
			continue
		}
		if holders == nil {
			holders = make(map[[2]physics.BodyID]physics.JointID, len(w.joints))
			for j := range slices.Backward(w.joints) {
				holders[[2]physics.BodyID{w.joints[j].A, w.joints[j].B}] = w.jointIDs[j]
			}
		}
		a := w.newActor(physics.BodyID(i))
		for part := 1; part < len(a.figure.Parts); part++ {
			id, held := holders[[2]physics.BodyID{physics.BodyID(i) + a.figure.Holder(part).A, physics.BodyID(i + part)}]
			if a.joints[part] = id; !held {
				a.joints[part] = noJoint
			}
		}
		w.actors = append(w.actors, a)
	}
}

func (w *World) newActor(first physics.BodyID) actor {
	def := w.bodies[first].Def
	f := def.Figure
	a := actor{Act: def.Act, figure: f, muscles: musclesOf(f, def.Act.Muscle), root: first, ground: def.Act.Start.Y}
	a.findGround(w, a.Start)
	a.level = a.ground

	var poses ragdoll.Poses
	for part := range f.Parts {
		poses[part] = w.state(first + physics.BodyID(part)).Pose
	}
	a.entrance = new(f.LocalPoseOf(&poses))
	a.entrance.Root = a.placeAt(0).Inverse().Mul(a.entrance.Root)
	hand, angles := a.aim(0)
	a.angles = angles

	e := w.entity(w.bodies[first].Entity)
	body := physics.Body{Shape: physics.Sphere(scene.MinSize), State: physics.State{Pose: hand}, Kinematic: true, Ghost: true}
	a.puppeteer = w.addBody(e, &scene.Body{Body: body, Name: puppeteerName, Group: def.Group})
	w.bodies[a.puppeteer].Visible = false

	free := physics.Axis{Motion: physics.Free}
	var err error
	a.joints[0], err = w.engine.AddJoint(physics.Joint{
		A: a.puppeteer, B: first, Linear: [3]physics.Axis{free, free, free},
		FrameB: physics.Pose{Rotation: f.Parts[0].Inverse().Rotation},
	})
	w.keep(err)
	return a
}

// placeAt returns the pose of the figure's own space at a time.
func (a *actor) placeAt(seconds float64) physics.Pose {
	feet, heading := a.PlaceAt(seconds)
	feet.Y = a.level
	return physics.Pose{Position: feet.Mgl(), Rotation: vec.Turn(up, heading).Mgl()}
}

// aim returns where the puppeteer should be at a time, and the angles of every joint.
func (a *actor) aim(seconds float64) (hand physics.Pose, angles [ragdoll.MaxSkinParts]vec.V) {
	local := a.Clip.At(a.Time + seconds)
	if seconds < entranceTime {
		local.Blend(a.entrance, 1-eased(seconds/entranceTime))
	}
	angles[0] = physics.SwingTwist(a.figure.Turned(0, local.Root))
	for part := 1; part < len(a.figure.Parts); part++ {
		angles[part] = a.figure.Angles(&local, part)
	}
	return a.placeAt(seconds).Mul(physics.At(local.Root.Position)), angles
}

// findGround looks for fixed ground under a point, from hip height above the last that it found.
func (a *actor) findGround(w *World, feet vec.V) {
	now, hips := w.Snapshot(), a.figure.Height/2
	feet.Y = a.ground + hips
	fixed := func(body *Body) bool { return !body.Def.Dynamic() && stopsCharacters(body) }
	if hit, found := now.cast(feet, up.Scale(-1), math.Inf(1), fixed); found {
		a.ground = hit.Point[1]
	}
}

// steerActors aims every drive at where its clip will be when this step ends. A clip knows only simulated time, so
// it cannot run ahead of the physics, however long a frame takes.
func (w *World) steerActors(seconds float64) {
	then := w.Time() - w.startedAt + seconds
	for i := range w.actors {
		a := &w.actors[i]
		if a.Speed != 0 && (w.tick+int64(i))%int64(w.ticksIn(groundEvery)) == 0 {
			feet, _ := a.PlaceAt(then)
			a.findGround(w, feet)
		}
		a.level += vec.Mul(a.ground-a.level, closed(groundEasing, seconds))
		hand, angles := a.aim(then)
		w.lead(a.puppeteer, hand, seconds)
		for part, id := range a.joints[:len(a.figure.Parts)] {
			drives := a.drives(part, angles[part], seconds)
			if part == 0 {
				a.hold(&drives, vec.Of(w.state(a.puppeteer).Inverse().Point(w.state(a.root).Position)), -w.scene.Gravity[1])
			}
			if id != noJoint {
				w.keep(w.engine.SetDrives(id, drives))
			}
		}
		a.angles = angles
	}
}

// lead gives a kinematic body the velocity and spin that end this step at a pose. One that is there already is left
// alone, so that a figure that stands still can fall asleep.
func (w *World) lead(id physics.BodyID, to physics.Pose, seconds float64) {
	now := *w.state(id)
	state := moving(now.Pose, to, seconds)
	if vec.Of(state.Velocity).Len()+vec.Of(state.Spin).Len() < stillSpeed {
		state = physics.State{}
	}
	if state.Pose = now.Pose; state != now {
		w.keep(w.engine.SetState(id, state))
	}
}

// teleportActors moves the paths of those that are among some bodies along with them.
func (w *World) teleportActors(bodies []physics.BodyID, shift vec.V) {
	for i := range w.actors {
		a := &w.actors[i]
		if !slices.Contains(bodies, a.root) {
			continue
		}
		act, def := *a.Act, *w.bodies[a.root].Def
		act.Start, a.ground, a.level = act.Start.Add(shift), a.ground+shift.Y, a.level+shift.Y
		a.Act, def.Act, w.bodies[a.root].Def = &act, &act, &def
		feet, _ := a.PlaceAt(w.Time() - w.startedAt)
		a.findGround(w, feet)
		hand := *w.state(a.puppeteer)
		hand.Position = vec.Of(hand.Position).Add(shift).Mgl()
		w.keep(w.engine.SetState(a.puppeteer, hand))
	}
}

// dropBrokenMuscles must follow each step, before the engine can use a broken joint's id again.
func (w *World) dropBrokenMuscles() {
	for _, broken := range w.engine.Broken() {
		for i := range w.actors {
			a := &w.actors[i]
			if part := slices.Index(a.joints[:len(a.figure.Parts)], broken); part >= 0 {
				a.joints[part] = noJoint
			}
		}
	}
}
