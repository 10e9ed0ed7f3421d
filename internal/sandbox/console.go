package sandbox

import (
	"fmt"
	"io"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/pane"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/stalltest"
)

// console tells the user things: in passing on screen, and for good on standard output.
type console struct {
	ui.Toast
	out io.Writer
}

func (c *console) print(text string) { fmt.Fprintln(c.out, text) }

// announce does both.
func (c *console) announce(text string) {
	c.Say(text)
	c.print(text)
}

func (c *console) report(p *pane.Pane, report stalltest.Report) {
	fmt.Fprint(c.out, ui.When(p.Title != report.Policy.Name, p.Title+": "), report)
	if shown := p.Report(); !report.Asked && shown != nil && shown.Asked {
		c.Say(fmt.Sprintf("A hitch of %s came as well. Its report is on standard output.", stalltest.Seconds(report.Length.Seconds())))
	}
}

func (c *console) reportPausedStall(length time.Duration) {
	c.announce(fmt.Sprintf("Stalled for %v while paused: no tick ran, and none is owed", length))
}
