package watch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/stallbox/stallbox/physics/vec"
	"github.com/stallbox/stallbox/stalltest/internal/jsonline"
)

// linePrefix starts the lines of a game's output that are meant for stallbox.
const linePrefix = "stallbox "

// Frame is what a game says of one frame.
type Frame struct {
	T         *float64 `json:"t,omitempty"`         // the game's wall clock, in seconds
	Simulated *float64 `json:"simulated,omitempty"` // the seconds that its physics has run
	Bodies    []Body   `json:"bodies"`

	// The script in a page lists only the bodies that have changed, and those that have gone. Its T is the
	// clock that the page is shown, which may fall behind the real one.
	Real    *float64 `json:"real,omitempty"`
	Changes bool     `json:"changes,omitempty"`
	Gone    []string `json:"gone,omitempty"`
}

// Body is one thing that a game shows, in metres with Y up.
type Body struct {
	ID       ID      `json:"id"`
	Position *Vector `json:"position"`
	Velocity *Vector `json:"velocity,omitempty"`
	Mass     float64 `json:"mass,omitempty"`
}

// Line returns the frame as a game prints it.
func (f Frame) Line() ([]byte, error) {
	data, err := json.Marshal(f)
	return fmt.Appendf(nil, "%s%s\n", linePrefix, data), err
}

// ID names a body. A game may give a number instead.
type ID string

// UnmarshalJSON takes a string, or any other value as its text.
func (id *ID) UnmarshalJSON(data []byte) error {
	switch {
	case data[0] != '"':
		*id = ID(data)
	case bytes.IndexByte(data, '\\') < 0 && utf8.Valid(data):
		*id = ID(data[1 : len(data)-1])
	default:
		return json.Unmarshal(data, (*string)(id))
	}
	return nil
}

// Vector is a list of three numbers, or two in a flat game. null stands for one that is not finite.
type Vector vec.V

// MarshalJSON writes the three numbers.
func (v Vector) MarshalJSON() ([]byte, error) {
	return jsonline.AppendList(make([]byte, 0, 80), v.X, v.Y, v.Z), nil
}

// UnmarshalJSON reads the numbers.
func (v *Vector) UnmarshalJSON(data []byte) error {
	var numbers [3]float64
	if found, _ := jsonline.ParseList(numbers[:0], data); len(found) < 2 || len(found) > 3 {
		return fmt.Errorf("%.40q is not a list of three numbers, such as [0,1.5,0]", data)
	}
	*v = Vector{X: numbers[0], Y: numbers[1], Z: numbers[2]}
	return nil
}

// notFinite matches what C, C#, Python, Rust and GDScript print for a number that JSON cannot hold.
var notFinite = regexp.MustCompile(`(?i)([\[,]\s*)[-+]?(nan(\(\w*\))?|inf(inity)?|∞)`)

func parseFrame(text []byte) (f Frame, err error) {
	if f, err = jsonline.Decode[Frame](text); err != nil {
		// A game that has blown up is a verdict, and not bad input.
		f, err = jsonline.Decode[Frame](notFinite.ReplaceAll(text, []byte("${1}null")))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return f, fmt.Errorf("%q cannot be a JSON %s", mismatch.Field, mismatch.Value)
	} else if err != nil {
		return f, err
	}
	if f.Bodies == nil {
		return f, errors.New(`it has no list of "bodies"`)
	}
	for i, body := range f.Bodies {
		switch {
		case body.ID == "":
			return f, fmt.Errorf(`body %d has no "id"`, i)
		case body.Position == nil:
			return f, fmt.Errorf(`the body %.40q has no "position"`, body.ID)
		case body.Mass < 0:
			return f, fmt.Errorf(`the body %.40q has a negative "mass"`, body.ID)
		}
	}
	return f, nil
}
