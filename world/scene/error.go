package scene

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Error is a mistake in a scene. Its text is one line, free of control characters.
type Error struct {
	File  string
	Line  int    // from 1, or 0 when the mistake is not on one line
	Path  string // such as bodies[3].radius
	Cause string
}

// Error returns the file, the place and the cause.
func (e *Error) Error() string {
	place := e.File
	if e.Line > 0 {
		place += ":" + strconv.Itoa(e.Line)
	}
	if e.Path != "" {
		place += ": " + e.Path
	}
	return printable(place + ": " + e.Cause)
}

// printable spells out the characters that would command a terminal or reorder its text.
func printable(text string) string {
	hidden := func(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }
	if utf8.ValidString(text) && !strings.ContainsFunc(text, hidden) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if hidden(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// excerpt cuts a piece of the input to a length that suits a message.
func excerpt(text string) string {
	short := fmt.Sprintf("%.60s", text)
	if short != text {
		short += "…"
	}
	return short
}

// inWords joins a list as a sentence does.
func inWords(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}
