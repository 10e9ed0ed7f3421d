package sandbox

import (
	"path/filepath"

	"github.com/stallbox/stallbox/internal/sandbox/tour"
	"github.com/stallbox/stallbox/internal/sandbox/ui"
	"github.com/stallbox/stallbox/render/view"
	"github.com/stallbox/stallbox/world/scene"
)

const menuColumns = 3

// menuScreen picks a scene.
type menuScreen struct {
	items  []menuItem
	chosen int
}

type menuItem struct {
	name, about string
	open        func()
	area        view.Rect // as last drawn
}

func newMenu(a *App) *menuScreen {
	m := &menuScreen{}
	add := func(name, about string, open func()) {
		m.items = append(m.items, menuItem{name: name, about: about, open: open})
	}
	if file := a.config.File; file != "" {
		add(filepath.Base(file), "Your file. It reloads whenever you save it.", func() { a.scenes.open(file) })
	}
	for _, name := range scene.Builtin() {
		if name == a.panes.Lead().Scene.Name && a.scenes.file.path == "" {
			m.chosen = len(m.items)
		}
		add(name, scene.About(name), func() { a.scenes.open(name) })
	}
	if a.can(switchingView) && len(m.items)%menuColumns != 0 { // it is worth a spare place, but no row of its own
		add("The guided tour", "Why physics needs fixed ticks, in seven short steps", func() { startTour(a, tour.Names()[0]) })
	}
	return m
}

func (m *menuScreen) handle(a *App, e view.Event) {
	move := map[view.Key]int{view.Left: -1, view.Right: 1, view.Up: -menuColumns, view.Down: menuColumns}[e.Key]
	switch followCursor(a, e); {
	case e.Presses(view.Escape):
		a.screens.Pop()
	case e.Presses(view.Enter, ' '):
		m.items[m.chosen].open()
	case e.Kind == view.Press, e.Kind == view.Repeat:
		if next := m.chosen + move; next >= 0 && next < len(m.items) {
			m.chosen = next
		}
	case e.Kind == view.Move:
		for i, item := range m.items {
			if item.area.Contains(e.Cursor) {
				m.chosen = i
			}
		}
	}
}

func (m *menuScreen) draw(a *App) {
	const top, bottom, gap, tallest = 70, 54, 8, 88
	u, rows := &a.ui, float64((len(m.items)+menuColumns-1)/menuColumns)
	area := u.Dialog(980, top+rows*tallest+bottom)
	end := u.Text(area.X+24, area.Y+36, ui.Display, "stallbox")
	u.Text(end+16, area.Y+43, ui.Body.In(ui.Muted), "Pick a scene, or drop a model file on this window. Then stall it.")

	width, height := (area.W-48+gap)/menuColumns, (area.H-top-bottom)/rows
	for i := range m.items {
		item := &m.items[i]
		item.area = view.Rect{X: area.X + 24 + float64(i%menuColumns)*width, Y: area.Y + top + float64(i/menuColumns)*height, W: width - gap, H: height - gap}
		u.OnClick(item.area, item.open)
		if u.Fill(item.area, 8, ui.White.Fade(0.045)); i == m.chosen {
			u.Fill(item.area, 8, ui.Amber.Fade(0.07))
			u.Outline(item.area, 8, 1.5, ui.Amber)
		}
		text := u.Column(item.area.Inset(12))
		text.Y = item.area.Y + max(3, (item.area.H-58)/2)
		text.Paragraph(ui.Bold(16).In(ui.AmberIf(i == m.chosen, ui.White)), item.name, 1)
		text.Paragraph(ui.Small, item.about, int(item.area.Bottom()-text.Y)/(ui.LineHeight-1))
	}

	y := area.Bottom() - bottom/2 - 4
	u.Shortcuts(area.X+18, y, ui.Shortcut{Key: view.Enter, Label: "Open", Lit: true}, ui.Shortcut{Key: view.Escape, Label: "Back"})
	quit := view.Rect{X: area.Right() - 112, Y: y - 14, W: 94, H: 28}
	u.Button(quit, 6, func() { a.quit = true })
	u.Text(u.Key(quit.X+6, y, "Ctrl+Q")+6, y, ui.Small, "Quit")
	if a.console.Color == ui.Red {
		u.Messages(area.Centre(), a.console.Message)
	}
}
