package binding

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/stallbox/stallbox/world/scene"
)

// mostForce, in newtons, bounds a push.
const mostForce = 1e9

// Serve is the binding's side of the protocol: it answers requests for a loop until they end, or
// until one makes no sense. It adds to about.Can the optional requests that the loop has methods for.
func Serve(requests io.Reader, answers io.Writer, about About, loop Loop) error {
	s := newServer(about, loop)
	in, out := bufio.NewReader(requests), []byte(nil)
	for n := 1; ; n++ {
		line, err := readLine(in, scene.MaxFileBytes)
		if errors.Is(err, io.EOF) {
			return nil
		}
		var a answer
		if err == nil {
			a, err = s.answer(line)
		}
		if why, declined := errors.AsType[Unsupported](err); declined {
			a = answer{Unsupported: new(string(why))}
		} else if err != nil {
			return fmt.Errorf("request %d: %w", n, err)
		}
		if out, err = a.appendTo(out[:0]); err == nil {
			_, err = answers.Write(out)
		}
		if err != nil {
			return err
		}
	}
}

// handler answers one kind of request about a loaded scene.
type handler func(r *request) (answer, error)

type server struct {
	about    About
	loop     Loop
	handlers map[string]handler
	scene    *scene.Scene // nil until one is loaded
}

func newServer(about About, loop Loop) *server {
	s := &server{about: about, loop: loop, handlers: map[string]handler{}}
	if stepper, ok := loop.(Stepper); ok {
		s.handlers[CanStep] = func(r *request) (answer, error) {
			if r.Step == nil || *r.Step <= 0 {
				return answer{}, errors.New(`"step" needs a "dt_ns" of more than 0`)
			}
			frame, err := stepper.Step(*r.Step)
			return answer{simulated: &frame}, err
		}
	}
	if presser, ok := loop.(Presser); ok {
		s.handlers[CanPress] = s.onBody(func(r *request) error { return presser.Press(*r.Body) })
	}
	if pusher, ok := loop.(Pusher); ok {
		s.handlers[CanPush] = s.onBody(func(r *request) error {
			force, err := bounded("force", r.Force, mostForce, "N")
			if err != nil {
				return err
			}
			return pusher.Push(*r.Body, force)
		})
	}
	if pauser, ok := loop.(Pauser); ok {
		s.handlers[CanPause] = func(r *request) (answer, error) {
			if r.On == nil {
				return answer{}, errors.New(`"pause" needs "on" to be true or false`)
			}
			return answer{}, pauser.Pause(*r.On)
		}
	}
	s.about.Can = append(slices.Sorted(maps.Keys(s.handlers)), about.Can...)
	s.handlers["frame"], s.handlers["teleport"] = s.frame, s.onBody(s.teleport)
	return s
}

func (s *server) answer(line []byte) (answer, error) {
	var r request
	if err := json.Unmarshal(line, &r); err != nil {
		return answer{}, err
	}
	switch handle := s.handlers[r.Op]; {
	case r.Op == "hello":
		return answer{Protocol: new(protocolVersion), About: &s.about}, nil
	case r.Op == "load":
		return answer{}, s.load(&r)
	case handle == nil:
		return answer{}, Unsupported(fmt.Sprintf("this binding has no op %q", r.Op))
	case s.scene == nil:
		return answer{}, fmt.Errorf(`%q needs a "load" before it`, r.Op)
	default:
		return handle(&r)
	}
}

func (s *server) load(r *request) error {
	s.scene = nil
	loaded, err := scene.Parse("scene", r.Scene, scene.JSON)
	if err == nil {
		err = s.loop.Load(loaded, r.Sleep == nil || *r.Sleep)
	}
	if err == nil {
		s.scene = loaded
	}
	return err
}

func (s *server) frame(r *request) (answer, error) {
	if r.Delta == nil || *r.Delta < 0 {
		return answer{}, errors.New(`"frame" needs a "delta_ns" of 0 or more`)
	}
	frame, err := s.loop.Frame(*r.Delta)
	return answer{simulated: &frame}, err
}

// onBody makes the handler of a request that names a body.
func (s *server) onBody(act func(r *request) error) handler {
	return func(r *request) (answer, error) {
		if r.Body == nil || *r.Body < 0 || *r.Body >= len(s.scene.Bodies) {
			return answer{}, fmt.Errorf(`%q needs a "body" from 0 to %d`, r.Op, len(s.scene.Bodies)-1)
		}
		return answer{}, act(r)
	}
}

func (s *server) teleport(r *request) error {
	position, err := bounded("position", r.Position, scene.MaxDistance, "m")
	if err != nil {
		return err
	}
	return s.loop.Teleport(*r.Body, position)
}

func bounded(field string, given numbers, limit float64, unit string) (mgl64.Vec3, error) {
	v, err := vector(field, given)
	if err == nil && !(v.Len() <= limit) {
		err = fmt.Errorf("%s must be within %v %s of zero", field, limit, unit)
	}
	return v, err
}
