package hud

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/stallbox/stallbox/internal/sandbox/driver"
	"github.com/stallbox/stallbox/internal/sandbox/keymap"
	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/physics"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/stalltest"
	"github.com/stallbox/stallbox/world"
)

// StatsWidth is the width of the panels on the left.
const StatsWidth = 224

// Stats is the figures of a single pane, and of the loop that runs it.
type Stats struct {
	Pane             *pane.Pane
	Engine, FrameCap string
	Meter            *driver.Meter
	Speed            float64 // the time scale
}

// Draw fills a panel.
func (st Stats) Draw(c *ui.Column) {
	p, s := st.Pane, st.Pane.Snapshot
	c.Paragraph(ui.Heading, s.Scene.Name, 1)
	y := c.Next(ui.LineHeight + 2)
	about := fmt.Sprintf("%s%s, %d Hz", ui.When(p.Local(), st.Engine+", "), p.Title, s.Hz)
	if end := c.Text(c.X, y, ui.Small, c.Shorten(ui.Small, about, c.W)); p.Wrong {
		c.Badge(min(end+6, c.Right()-48), y, "wrong", ui.Red)
	}
	c.Rule()
	c.Row("Frame rate", st.frameRate(), ui.White)
	if c.Tall() { // a short window keeps more of itself for the scene
		c.Row("Frame cap", st.FrameCap, ui.White)
	}
	c.Row("Ticks this frame", fmt.Sprint(s.Frame.Ticks), ui.White)
	c.Row("Alpha", fmt.Sprintf("%.2f", s.Frame.Alpha), ui.White)
	c.Gauge(view.Rect{X: c.Right() - 110, Y: c.Y - ui.LineHeight/2 - 2, W: 74, H: 4}, s.Frame.Alpha, ui.Blue)
	c.Row("Simulated", fmt.Sprintf("%.2f s", s.Time), ui.White)
	c.Row("Dropped", fmt.Sprintf("%.2f s", p.Dropped()), ui.AmberIf(p.Dropped() > 0, ui.White))
	if st.Meter.Dropping > 0 {
		c.Row("Overloaded", st.realSpeed(), ui.Amber)
	}
	c.Rule()
	if s.Sleep {
		c.Row("Bodies awake", fmt.Sprint(p.Awake), ui.White)
	} else {
		c.Row("Sleep", "off", ui.Amber)
	}
	if len(s.Breaks) > 0 {
		c.Row("Joints broken", fmt.Sprint(len(s.Breaks)), ui.Red)
	}
	c.Row("Energy", stalltest.Joules(stalltest.Figure(p.Energy)), ui.White)
	if c.Tall() {
		energyPlot(c, p, 30, ui.Blue)
	}
}

func (st Stats) frameRate() string {
	if st.Meter.FPS == 0 {
		return "… fps"
	}
	return fmt.Sprintf("%.0f fps", st.Meter.FPS)
}

// realSpeed says how fast an overloaded game really runs.
func (st Stats) realSpeed() string {
	return fmt.Sprintf("runs at %.0f%% speed", 100*max(0, st.Speed-st.Meter.Dropping))
}

// Inspector describes a body, with a prompt if one is given.
func Inspector(u *ui.UI, area view.Rect, s *world.Snapshot, id physics.BodyID, prompt string) {
	def, state := s.Bodies[id].Def, &s.States[id]
	u.Panel(area, func(c *ui.Column) {
		c.Paragraph(ui.Strong, cmp.Or(def.Name, fmt.Sprintf("body %d", id)), 1)
		if def.Group != "" && !strings.HasPrefix(def.Name, def.Group) {
			c.Row("Part of", def.Group, ui.White)
		}
		c.Row("Mass", fmt.Sprintf("%.4g kg", def.Mass), ui.White)
		c.Row("Speed", fmt.Sprintf("%.2f m/s", state.Velocity.Len()), ui.White)
		c.Row("State", cmp.Or(ui.When(state.Asleep, "asleep"), "awake"), ui.White)
		if prompt != "" {
			c.Paragraph(ui.Small.In(ui.Amber), prompt, 1)
		}
	})
}

// CharacterKeys lists the keys that steer the character, under the round's time if there is a goal.
func CharacterKeys(u *ui.UI, area view.Rect, s *world.Snapshot, keys *keymap.Map) {
	u.Panel(area, func(c *ui.Column) {
		if s.Scene.Goal != nil {
			c.Row("Round", fmt.Sprintf("%d ticks", s.Player(world.LocalPlayer).Character.RoundTicks), ui.Green)
		}
		x, y := c.X, c.Next(ui.LineHeight+5)
		for b := range keys.All() {
			if !b.Held {
				continue
			}
			name := keys.Name(b)
			if x+c.KeyWidth(name)+c.Width(ui.Small, b.About)+5 > c.Right() {
				x, y = c.X, c.Next(ui.LineHeight+5)
			}
			x = c.Text(c.Key(x, y, name)+5, y, ui.Small, b.About) + 10
		}
	})
}
