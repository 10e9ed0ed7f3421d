package main

import "github.com/stallbox/stallbox/physics/internal/lanes"

const (
	// restSpeed is the speed in m/s under which a body's surface is at rest.
	restSpeed = 0.05
	// restMemory is the time in seconds over which that speed is averaged, so that a body can tremble by
	// a few millimetres and still be at rest.
	restMemory = 0.15
	// Among thousands of bodies some wedged limb always rattles, so the memory grows by as much again with
	// each bodiesPerMemory in the island, up to maxMemories times.
	bodiesPerMemory = 800
	maxMemories     = 4

	// An island of fewBodies does not tremble, and may be a slow pendulum, so it is at rest only under stillSpeed.
	fewBodies  = 3
	stillSpeed = 0.004
	// A body that keeps steadyShare of its recent velocity is drifting or rolling, unless it is so slow that this may be
	// the solver's own creep: creepSpeed, in m/s, for each body in its island, or without gravity leastSpeed.
	steadyShare = 0.85
	creepSpeed  = 5e-4
	leastSpeed  = 1e-5
)

// rest is how near a body is to sleep.
type rest struct {
	MeanVelocity, MeanSpin vec // of late
	Rested                 num // seconds
	Steady                 num // seconds for which it has moved slowly without slowing down
}

// surfaceSpeed returns about how fast a spin moves the body's surface. A pole that rolls moves it little.
func (b *bodyRecord) surfaceSpeed(spin vec) num {
	own := b.Rotation.Matrix().Project(spin)
	return own.Times(vec{X: b.Size, Y: b.Cornered.Positive().Pick(b.Size, b.Radius.Add(b.Core.X)), Z: b.Size}).Len()
}

// timeRest times how long a body has been at rest. It goes by how far the body went, because one that is eased
// out of an overlap has no velocity.
func timeRest(k *lanes.Kernel) {
	f, s := lanes.Block[fitting](k), lanes.Uniforms[fitStep]()
	b, r := lanes.Row[bodyRecord](k, records, f.Record, 0), lanes.Row[rest](k, rests, f.Row, 0)
	velocity := lanes.Row[motion](k, motions, f.Row, 0).Moved.Shift.Scale(one.Div(s.Seconds))
	memory := one
	for i := 1; i <= maxMemories; i++ {
		memory = f.IslandSize.Less(lanes.Const(float32(i*bodiesPerMemory))).Pick(memory, lanes.Const(float32(1+i)))
	}
	blend := s.Seconds.Div(memory.Times(restMemory)).Min(one)
	mean, meanSpin := r.MeanVelocity.Add(velocity.Sub(r.MeanVelocity).Scale(blend)), r.MeanSpin.Add(b.Spin.Sub(r.MeanSpin).Scale(blend))
	speed, area := mean.Len().Add(b.surfaceSpeed(meanSpin)), b.Size.Mul(b.Size)

	limit := lanes.Const(fewBodies).Less(f.IslandSize).Pick(lanes.Const(restSpeed), lanes.Const(stillSpeed))
	creep := s.Fall.Abs().Sum().Positive().Pick(f.IslandSize.Times(creepSpeed), lanes.Const(leastSpeed))
	kept := velocity.Dot(mean).Add(area.Mul(b.Spin.Dot(meanSpin))).Sub(mean.Dot(mean).Add(area.Mul(meanSpin.Dot(meanSpin))).Times(steadyShare))
	steady, resting := speed.Sub(creep).Min(kept).Positive().Pick(r.Steady.Add(s.Seconds), zero), speed.Less(limit)
	// How much too fast it was is forgotten, so that a body that stops dead does not sleep late.
	share := resting.Pick(one, limit.Div(speed))
	*r = rest{mean.Scale(share), meanSpin.Scale(share), resting.Pick(r.Rested.Add(s.Seconds), zero), resting.Pick(steady, zero)}
}
