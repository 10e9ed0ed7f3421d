package pane

import "github.com/stallbox/stallbox/physics"

// Local reports whether the pane simulates in this process, and so has a Runner.
func (p *Pane) Local() bool { return p.Runner != nil }

// AppendContacts appends the points at which bodies touch, which only a local pane knows.
func (p *Pane) AppendContacts(contacts []physics.Contact) []physics.Contact {
	if !p.Local() {
		return contacts
	}
	return p.Runner.World().AppendContacts(contacts)
}
