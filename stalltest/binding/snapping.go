package binding

import (
	"fmt"
	"slices"
)

const (
	nearShare    = 0.005 // by which frames miss a display's period: less than any loop's window for snapping
	nearSeconds  = 2
	snappedSlack = 0.006 // s
	finestFrame  = 1.0 / 16
)

var fixSnapping = remedy{ruleRemainder, "Add each frame's time to the accumulator as it was measured. " +
	"If you snap it to the display's period, keep the difference and pay it back."}

// snapping says where a loop takes frames near a display's period for exactly that period, and keeps
// no difference. Frames a hair too long and a hair too short then simulate the same time.
func (j *judge) snapping() (evidence string, err error) {
	rates := []float64{60, 30, 120, 144}
	if !slices.Contains(rates, j.Hz) && j.Hz <= 240 {
		rates = append(rates, j.Hz)
	}
	for _, fps := range rates {
		if 1/fps > j.belowCap()*(1+clockSlack) {
			continue
		}
		frames := int(nearSeconds * fps)
		long, err := j.lostIn(frames, (1+nearShare)/fps)
		if err != nil {
			return "", err
		}
		short, err := j.lostIn(frames, (1-nearShare)/fps)
		if err != nil {
			return "", err
		}
		if lost := long - short; lost > max(snappedSlack, 3*finestFrame*j.tick) {
			return fmt.Sprintf("%d frames of %.2f ms are %s longer than as many of %.2f ms, and %s of that was lost: "+
				"near %v fps it snaps the frame's length to exactly 1/%v s, and keeps no difference",
				frames, 1000*(1+nearShare)/fps, span(2*nearShare*float64(frames)/fps), 1000*(1-nearShare)/fps, span(lost), fps, fps), nil
		}
	}
	return "", nil
}

// lostIn returns the wall time that a loop failed to simulate over some equal frames. Very short
// frames before and after them find the moment of a tick, so the accumulator hides none of it.
func (j *judge) lostIn(frames int, delta float64) (float64, error) {
	f, err := j.throwToTick()
	if err != nil {
		return 0, err
	}
	start := len(f.segments)
	if err := f.extend(slices.Repeat([]float64{delta}, frames)...); err != nil {
		return 0, err
	}
	err = j.flyToTick(f)
	return wall(f.segments[start:]) - j.simulated(f.segments[start:]...), err
}

// throwToTick returns a flight whose loop has only just ticked.
func (j *judge) throwToTick() (*trajectory, error) {
	f, err := throw(j.loop)
	if err == nil {
		err = j.flyToTick(f)
	}
	return f, err
}

// flyToTick runs very short frames until a loop that smooths its frames has caught up with them, and
// then until the next tick.
func (j *judge) flyToTick(f *trajectory) error {
	const least, most = 40, 128
	for i := 0; i < least || i < most && !f.last().stepped(); i++ {
		if err := f.extend(finestFrame * j.tick); err != nil {
			return err
		}
	}
	return nil
}
