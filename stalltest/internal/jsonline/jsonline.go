// Package jsonline reads and writes the JSON that a binding or a watched game sends in every frame. That costs
// more than most engines' steps, so it is kept quick.
package jsonline

import (
	"encoding/json"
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

// AppendNumber writes a number so that it reads back bit for bit, or null if it is not finite, which JSON has
// no word for.
func AppendNumber(line []byte, x float64) []byte {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(line, "null"...)
	}
	return strconv.AppendFloat(line, x, 'g', -1, 64)
}

// AppendList writes numbers as a list.
func AppendList(line []byte, numbers ...float64) []byte {
	line = append(line, '[')
	for i, x := range numbers {
		if i > 0 {
			line = append(line, ',')
		}
		line = AppendNumber(line, x)
	}
	return append(line, ']')
}
