package binding

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/stalltest/internal/jsonline"
)

const (
	protocolVersion = 1

	mostTextRunes = 300 // of a name, a note or a reason: more is cut
	mostNotes     = 10
)

type request struct {
	Op       string          `json:"op"`
	Protocol int             `json:"protocol,omitempty"`
	Scene    json.RawMessage `json:"scene,omitempty"`
	Sleep    *bool           `json:"sleep,omitempty"`
	Delta    *time.Duration  `json:"delta_ns,omitempty"`
	Step     *time.Duration  `json:"dt_ns,omitempty"`
	Body     *int            `json:"body,omitempty"`
	Position numbers         `json:"position,omitempty"`
	Force    numbers         `json:"force,omitempty"`
	On       *bool           `json:"on,omitempty"`
}

type answer struct {
	Protocol *int `json:"protocol,omitempty"`
	*About
	Bodies      []wireState `json:"bodies,omitzero"`
	Drawn       []wirePose  `json:"drawn,omitzero"`
	Unsupported *string     `json:"unsupported,omitempty"`
	Error       string      `json:"error,omitempty"`

	simulated *Frame // what a server sends as Bodies and Drawn
}

type wirePose struct {
	Position numbers `json:"position"`
	Rotation numbers `json:"rotation"`
}

type wireState struct {
	wirePose
	Velocity numbers `json:"velocity"`
	Spin     numbers `json:"spin"`
	Asleep   bool    `json:"asleep"`
}

// numbers are a vector or a quaternion, in which null stands for what is not finite.
type numbers []float64

func (n numbers) MarshalJSON() ([]byte, error) { return jsonline.AppendList(nil, n...), nil }

func (n *numbers) UnmarshalJSON(value []byte) error {
	if value[0] != '[' {
		return json.Unmarshal(value, (*[]float64)(n)) // null, or an error that gets the field's name
	}
	var wrong []byte
	if *n, wrong = jsonline.ParseList(make([]float64, 0, 4), value); wrong != nil {
		return fmt.Errorf("%s is not a number", plainText(string(wrong)))
	}
	return nil
}

// parseAnswer reads one line from a binding.
func parseAnswer(line []byte) (answer, error) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	if !bytes.HasPrefix(line, []byte("{")) {
		return answer{}, fmt.Errorf(`its standard output holds "%s", which is not a JSON object; logs belong on standard error`, plainText(string(line)))
	}
	a, err := jsonline.Decode[answer](line)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:]
		return answer{}, fmt.Errorf("in its answer, %q cannot be a JSON %s", field, plainText(mismatch.Value))
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return answer{}, fmt.Errorf("its answer is not one line of JSON (%w, at byte %d; write null for NaN and infinity): %s",
			syntax, syntax.Offset, plainText(string(line)))
	}
	switch {
	case err != nil:
		return answer{}, fmt.Errorf("in its answer, %w", err)
	case a.Unsupported != nil:
		return answer{}, Unsupported(plainText(*a.Unsupported))
	case a.Error != "":
		return answer{}, fmt.Errorf("it reports: %s", plainText(a.Error))
	}
	return a, nil
}

func (a *answer) about() (About, error) {
	if a.Protocol == nil {
		return About{}, errors.New(`its answer has no "protocol"; logs belong on standard error`)
	}
	if *a.Protocol != protocolVersion {
		return About{}, fmt.Errorf("it speaks protocol %d, and this stallbox speaks %d", *a.Protocol, protocolVersion)
	}
	if a.About == nil {
		return About{}, nil
	}
	about := About{Name: plainText(a.Name), Hz: a.Hz, Can: a.Can}
	for _, note := range a.Notes[:min(len(a.Notes), mostNotes)] {
		about.Notes = append(about.Notes, plainText(note))
	}
	return about, nil
}

// frame checks the answer against a scene of so many bodies.
func (a *answer) frame(bodies int) (Frame, error) {
	switch {
	case a.Bodies == nil:
		return Frame{}, errors.New(`its answer has no "bodies"; each request takes exactly one line, and logs belong on standard error`)
	case len(a.Bodies) != bodies:
		return Frame{}, fmt.Errorf(`"bodies" holds %d, and the scene has %d, static ones included`, len(a.Bodies), bodies)
	case len(a.Drawn) != bodies && len(a.Drawn) != 0:
		return Frame{}, fmt.Errorf(`"drawn" holds %d, and the scene has %d bodies, static ones included`, len(a.Drawn), bodies)
	}
	frame := Frame{Bodies: make([]physics.State, bodies)}
	for i := range a.Bodies {
		var err error
		if frame.Bodies[i], err = a.Bodies[i].state(); err != nil {
			return Frame{}, fmt.Errorf("bodies[%d].%w", i, err)
		}
	}
	frame.Drawn = slices.Grow(frame.Drawn, len(a.Drawn))
	for i := range a.Drawn {
		pose, err := a.Drawn[i].pose()
		if err != nil {
			return Frame{}, fmt.Errorf("drawn[%d].%w", i, err)
		}
		frame.Drawn = append(frame.Drawn, pose)
	}
	return frame, nil
}

func (w *wirePose) pose() (physics.Pose, error) {
	position, err := vector("position", w.Position)
	if err != nil || w.Rotation == nil {
		return physics.At(position), err
	}
	if len(w.Rotation) != 4 {
		return physics.Pose{}, fmt.Errorf("rotation needs 4 numbers, x, y, z and w, and has %d", len(w.Rotation))
	}
	q := w.Rotation
	rotation := mgl64.Quat{V: mgl64.Vec3{q[0], q[1], q[2]}, W: q[3]}
	return physics.Pose{Position: position, Rotation: rotation}, nil
}

func (w *wireState) state() (s physics.State, err error) {
	s.Asleep = w.Asleep
	if s.Pose, err = w.pose(); err != nil {
		return s, err
	}
	if s.Velocity, err = vector("velocity", w.Velocity); err != nil || w.Spin == nil {
		return s, err
	}
	s.Spin, err = vector("spin", w.Spin)
	return s, err
}

func vector(field string, v numbers) (mgl64.Vec3, error) {
	if len(v) != 3 {
		return mgl64.Vec3{}, fmt.Errorf("%s needs 3 numbers and has %d", field, len(v))
	}
	return mgl64.Vec3{v[0], v[1], v[2]}, nil
}

// appendFrame writes the answer to a frame or a step.
func appendFrame(line []byte, frame Frame) []byte {
	open := func(i int, p *physics.Pose) {
		if i > 0 {
			line = append(line, ',')
		}
		line = jsonline.AppendList(append(line, `{"position":`...), p.Position[:]...)
		line = jsonline.AppendList(append(line, `,"rotation":`...), p.Rotation.V[0], p.Rotation.V[1], p.Rotation.V[2], p.Rotation.W)
	}
	line = append(line, `{"bodies":[`...)
	for i := range frame.Bodies {
		s := &frame.Bodies[i]
		open(i, &s.Pose)
		line = jsonline.AppendList(append(line, `,"velocity":`...), s.Velocity[:]...)
		line = jsonline.AppendList(append(line, `,"spin":`...), s.Spin[:]...)
		line = append(strconv.AppendBool(append(line, `,"asleep":`...), s.Asleep), '}')
	}
	if len(frame.Drawn) > 0 {
		line = append(line, `],"drawn":[`...)
	}
	for i := range frame.Drawn {
		open(i, &frame.Drawn[i])
		line = append(line, '}')
	}
	return append(line, "]}"...)
}

// appendTo writes the answer as one line.
func (a answer) appendTo(line []byte) ([]byte, error) {
	if a.simulated != nil {
		return append(appendFrame(line, *a.simulated), '\n'), nil
	}
	text, err := json.Marshal(a)
	return append(append(line, text...), '\n'), err
}

// plainText makes a binding's words safe to show: short, with control characters spelt out.
func plainText(text string) string {
	var plain strings.Builder
	for i, r := range []rune(text[:min(len(text), 4*mostTextRunes+4)]) {
		switch {
		case i == mostTextRunes:
			return plain.String() + "…"
		case unicode.IsPrint(r):
			plain.WriteRune(r)
		default:
			plain.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return plain.String()
}
