package driver

// Meter measures the last second's frames.
type Meter struct {
	FPS      float64 // zero until enough frames have passed
	Dropping float64 // seconds of simulated time dropped in each second

	frames           int
	seconds, dropped float64
}

func (m *Meter) count(seconds, dropped float64) {
	if seconds > 0 {
		m.frames, m.seconds, m.dropped = m.frames+1, m.seconds+seconds, m.dropped+dropped
	}
	if m.FPS == 0 {
		m.Read()
	}
}

// Read renews the figures, from the frames since it last did.
func (m *Meter) Read() {
	const enough = 0.1 // s
	if m.seconds > enough {
		*m = Meter{FPS: float64(m.frames) / m.seconds, Dropping: m.dropped / m.seconds}
	}
}
