// Package jsonline reads and writes the JSON that a binding or a watched game sends in every frame. That costs
// more than most engines' steps, so it is kept quick.
package jsonline

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"

	quick "github.com/go-json-experiment/json"
)

// Decode reads a line as encoding/json does, and has its errors.
func Decode[T any](line []byte) (T, error) {
	var value T
	if quick.Unmarshal(line, &value, quick.MatchCaseInsensitiveNames(true)) == nil {
		return value, nil
	}
	// The quick decoder is stricter, as about a name that is given twice.
	var again T
	err := json.Unmarshal(line, &again)
	return again, err
}

// ParseList appends the items of a JSON value that is a list of numbers, with NaN for null. If it is
// anything else, it returns the part that is no number.
func ParseList(numbers []float64, value []byte) (all []float64, wrong []byte) {
	items, isList := bytes.CutPrefix(value, []byte("["))
	if !isList {
		return nil, value
	}
	for items = bytes.TrimSpace(items[:len(items)-1]); len(items) > 0; {
		var item []byte
		item, items, _ = bytes.Cut(items, []byte(","))
		item = bytes.TrimSpace(item)
		x, err := strconv.ParseFloat(string(item), 64)
		if string(item) == "null" {
			x = math.NaN()
		} else if err != nil && !errors.Is(err, strconv.ErrRange) {
			return nil, item
		}
		numbers = append(numbers, x)
	}
	return numbers, nil
}

// AppendList writes numbers so that they read back bit for bit, with null for one that is not finite, which
// JSON has no word for.
func AppendList(line []byte, numbers ...float64) []byte {
	line = append(line, '[')
	for i, x := range numbers {
		if i > 0 {
			line = append(line, ',')
		}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			line = append(line, "null"...)
		} else {
			line = strconv.AppendFloat(line, x, 'g', -1, 64)
		}
	}
	return append(line, ']')
}
