package sandbox

import (
	"fmt"
	"slices"
	"time"

	"github.com/stallbox/stallbox/internal/sandbox/keymap"
	"github.com/stallbox/stallbox/internal/sandbox/picture"
	"github.com/stallbox/stallbox/internal/sandbox/tools"
	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world"
)

// quitKey, with Ctrl, works on every screen.
const quitKey = 'Q'

// bindKeys returns what each key does, in the order of the help.
func bindKeys(a *App) []keymap.Group {
	on, toggle, either, options := keymap.On, keymap.Toggle, keymap.Either, &a.viewport.Options
	can := func(wanted ability) func() bool { return func() bool { return a.can(wanted) } }
	digits := func(about string, stall func(time.Duration)) keymap.Binding {
		return keymap.Binding{Keys: keymap.Keys("123456789"), Label: "1–9", About: about, ByPlace: true, Do: func(e view.Event) {
			stall(time.Duration(e.Key-'0') * time.Second)
		}}
	}
	hold := func(characters, about string, buttons ...world.Button) keymap.Binding {
		keys := keymap.Keys(characters)
		return keymap.Binding{Keys: keys, About: about, Held: true, ByPlace: len(keys) > 1, Allowed: can(editing), Do: func(e view.Event) {
			a.player.hold(buttons[slices.Index(keys, e.Key)], e.Kind)
		}}
	}
	var toolKeys []keymap.Binding
	for i, tool := range tools.All {
		toolKeys = append(toolKeys, on(tool.Key, tool.About, func() { a.pointer.Tool = &tools.All[i] }).If(can(editing)))
	}
	return []keymap.Group{
		{Name: "Stall", Bindings: []keymap.Binding{
			digits("Stall for that many seconds", a.driver.Stall),
			digits("Stall the joined server", func(length time.Duration) { a.mode.stallServer(a, length) }).WithShift(),
			on(view.Tab, "Compare policies, or go back", func() { a.mode.toggleCompare(a) }).If(can(switchingView)),
			on(view.Tab, "Other policies, or the engines", func() { a.mode.compare(a, a.lineups.next(a.config.Engines)) }).WithShift().If(can(switchingView)),
			on('Z', "Sleep on or off", a.settings.toggleSleep).If(can(editing)),
		}},
		{Name: "Time", Bindings: []keymap.Binding{
			on('P', "Pause or resume", a.screens.togglePause).If(can(simulating)),
			either(',', '.', "One tick back or on", a.timeline.step).If(can(rewinding)),
			either(view.Left, view.Right, "Scrub the timeline", a.timeline.scrub).If(can(rewinding)),
			either('[', ']', "Slower or faster", a.timeline.changeSpeed).If(can(owningTime)),
		}},
		{Name: "Scene", Bindings: []keymap.Binding{
			on('R', "Reset", func() { a.mode.reset(a) }),
			on('S', "Save it as it stands", a.saver.save).WithCtrl(),
			on(view.Escape, "Scenes", func() { a.screens.Push(newMenu(a)) }),
			on(view.F7, "A guided tour", func() { startTour(a, tour.Names()[0]) }).If(can(switchingView)),
			on('H', "This help", func() { a.screens.Push(helpScreen{}) }).Or(view.F1),
			on(quitKey, "Quit", func() { a.quit = true }).WithCtrl(),
		}},
		{Name: "Tools", Bindings: toolKeys},
		{Name: "Character", Bindings: []keymap.Binding{
			on(view.Enter, "Walk in, or leave", a.player.enter).If(can(editing)),
			hold("WASD", "Walk", world.ForwardButton, world.LeftButton, world.BackButton, world.RightButton),
			hold(" ", "Jump", world.JumpButton),
			hold("Q", "Shove", world.ShoveButton),
			hold("L", "Go limp", world.LimpButton),
		}},
		{Name: "Presenter", Bindings: []keymap.Binding{
			toggle('I', "Interpolation on or off", &options.Uninterpolated),
			toggle('V', "Ghosts of the last two ticks", &options.Ghosts),
			on('M', fmt.Sprintf("Tick at %d Hz, or as before", world.MinHz), a.settings.toggleSlowestHz).If(can(rebuilding)),
			toggle('J', "Jitter the frames", &a.limiter.jitter),
			on('Y', "Make ticks too slow to keep up", func() { a.panes.SetSlowTicks(!a.panes.SlowTicks()) }).If(can(switchingView)),
			on('K', "Cap frames at 30, 45, 60, 144, none", a.limiter.nextCap),
			on('E', "Switch engine", a.settings.nextEngine).If(can(rebuilding)),
		}},
		{Name: "View", Bindings: []keymap.Binding{
			{Label: "Right drag", About: "Orbit; or drag the floor"},
			{Label: "Shift+drag", About: "Pan; or the middle button"},
			{Label: "Wheel", About: "Zoom, or push what you hold"},
			on(view.Home, "The scene's own view", func() { a.viewport.Orbit.GlideTo(a.mode.startingView(a.panes.Lead().Scene)) }),
			toggle(view.F2, "Contacts", &options.Contacts).If(can(simulating)),
			toggle(view.F3, "Joints: their limits and strain", &options.Joints),
			toggle(view.F4, "Velocities", &options.Velocities),
			toggle(view.F5, "Hide the interface", &a.hideUI),
			on(view.F6, "Skins, colliders or both", func() { options.Mode = (options.Mode + 1) % picture.DrawModes }),
		}},
	}
}

// ParseKey returns the press that a name on the help screen stands for, such as "Shift+Tab".
func ParseKey(name string) (view.Event, error) {
	return (&keymap.Map{Groups: bindKeys(&App{})}).Parse(name)
}
