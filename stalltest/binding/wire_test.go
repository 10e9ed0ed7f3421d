package binding

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/physics"
)

const oneBody = `{"bodies":[{"position":[1,2,3],"rotation":[0,0,0,1],"velocity":[4,5,6],"spin":[0,0,0],"asleep":false}]}`

func readFrame(line string) (Frame, error) {
	a, err := parseAnswer([]byte(line))
	if err != nil {
		return Frame{}, err
	}
	return a.frame(1)
}

func TestAnswersAsProgramsWriteThemReadAlike(t *testing.T) {
	want := Frame{Bodies: []physics.State{{Pose: physics.At(mgl64.Vec3{1, 2, 3}), Velocity: mgl64.Vec3{4, 5, 6}}}}
	for _, line := range []string{
		oneBody + "\n",
		`{"Bodies":[{"Position":[1,2,3],"Velocity":[4,5,6]}]}`,
		`{"name":"` + "\xff" + `","name":"",` + oneBody[1:],
		"\uFEFF" + oneBody + "\r\n",
		` { "ticks": 3, "drawn": null, "bodies": [ {"position": [1.0, 2e0, 0.3E+1], "velocity": [4, 5, 6]} ] }`,
	} {
		if got, err := readFrame(line); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q read as %v, %v", line, got, err)
		}
	}
}

func TestNonsenseIsNamed(t *testing.T) {
	for line, want := range map[string]string{
		`[]`:                                  "not a JSON object",
		`{"bodies":[`:                         "not one line of JSON",
		`{"bodies":7}`:                        `"bodies" cannot be a JSON number`,
		`{"bodies":[{"position":{"x":1}}]}`:   `"position" cannot be a JSON object`,
		`{"bodies":[{"position":[1,2]}]}`:     "bodies[0].position needs 3 numbers and has 2",
		`{"bodies":[{"position":[1,2,3]}]}`:   "bodies[0].velocity needs 3 numbers and has 0",
		`{"bodies":[{"position":["1",2,3]}]}`: `"1" is not a number`,
		`{"bodies":[{"position":[NaN,2,3]}]}`: "write null for NaN",
		oneBody[:len(oneBody)-1] + `,"drawn":[{"position":[1,2,3],"rotation":[0,0,0]}]}`: "drawn[0].rotation needs 4 numbers",
	} {
		if _, err := readFrame(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestAFrameCrossesTheWireBitForBit(t *testing.T) {
	pose := physics.Pose{Position: mgl64.Vec3{0.1, 1e-300, -1.0 / 3}, Rotation: mgl64.QuatRotate(1, mgl64.Vec3{0.6, 0, 0.8})}
	sent := Frame{[]physics.State{{Pose: pose, Spin: mgl64.Vec3{1e21, 2, 3}, Asleep: true}}, []physics.Pose{pose}}
	line := appendFrame(nil, sent)
	if got, err := readFrame(string(line)); err != nil || !reflect.DeepEqual(got, sent) {
		t.Errorf("%s read as %v, %v", line, got, err)
	}
	sent.Bodies[0].Velocity[1] = math.Inf(1)
	line = appendFrame(nil, sent)
	if got, err := readFrame(string(line)); err != nil || got.Bodies[0].Finite() {
		t.Errorf("%s read as %v, %v", line, got, err)
	}
}

const session = `{"op":"hello","protocol":1}
{"op":"load","scene":{"bodies":[{"shape":"sphere","radius":1,"mass":1,"velocity":[6,0,0]}]},"sleep":false}
{"op":"frame","delta_ns":40000000}
{"op":"teleport","body":0,"position":[5,0,0]}
{"op":"rewind"}
`

func TestServeRefusesRequestsThatMakeNoSense(t *testing.T) {
	for requests, want := range map[string]string{
		`{"op":"frame","delta_ns":1}`:                                `request 1: "frame" needs a "load" before it`,
		`{"op":"load","scene":{"bodies":[{"shape":"cone"}]}}`:        "cone",
		session + `{"op":"frame","delta_ns":-1}`:                     `request 6: "frame" needs a "delta_ns" of 0 or more`,
		session + `{"op":"teleport","body":1,"position":[0,0,0]}`:    `"body" from 0 to 0`,
		session + `{"op":"teleport","body":0,"position":[0,0,null]}`: "within",
	} {
		if err := Serve(strings.NewReader(requests), io.Discard, About{}, newToy(60)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", requests, err, want)
		}
	}
}

// Whatever a binding writes, nothing panics, and what is shown of it is short, plain text.
func FuzzAnswer(f *testing.F) {
	for _, seed := range []string{oneBody, `{"protocol":1,"name":"\u001b[2J<b>","hz":60,"notes":["a\nb"]}`, `{"unsupported":"\u202e"}`, `{"error":"x"}`, "\x1b]0;x\a"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		var shown []string
		a, err := parseAnswer(line)
		about, aboutErr := a.about()
		frame, frameErr := a.frame(1)
		for _, err := range []error{err, aboutErr, frameErr} {
			if err != nil {
				shown = append(shown, err.Error())
			}
		}
		for _, text := range append(append(shown, about.Name), about.Notes...) {
			if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) || len(text) > 11*mostTextRunes {
				t.Errorf("%q would be shown", text)
			}
		}
		if frameErr == nil && (len(frame.Bodies) != 1 || len(frame.Drawn) > 1) {
			t.Errorf("a frame of one body read as %v", frame)
		}
	})
}

// Whatever is asked, the server gives well-formed answers, one for each request at most.
func FuzzServe(f *testing.F) {
	f.Add([]byte(session))
	f.Fuzz(func(t *testing.T, requests []byte) {
		var answers bytes.Buffer
		_ = Serve(bytes.NewReader(requests), &answers, About{}, newToy(60))
		if bytes.Count(answers.Bytes(), []byte("\n")) > bytes.Count(requests, []byte("\n"))+1 {
			t.Errorf("too many answers: %s", &answers)
		}
		for line := range bytes.Lines(answers.Bytes()) {
			if !json.Valid(line) {
				t.Errorf("answered %s", line)
			}
		}
	})
}
