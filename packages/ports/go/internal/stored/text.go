package stored

import (
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

var shortEscapes = map[byte]string{'"': `\"`, '\\': `\\`, '\b': `\b`, '\t': `\t`, '\n': `\n`, '\f': `\f`, '\r': `\r`}

// AppendText writes a JSON string by rule manifest-1. encoding/json always escapes U+2028 and U+2029, so it would give
// other bytes.
func AppendText(data []byte, text string) []byte {
	data = append(data, '"')
	for _, b := range []byte(text) {
		if b >= ' ' && b != '"' && b != '\\' {
			data = append(data, b)
		} else if escape, found := shortEscapes[b]; found {
			data = append(data, escape...)
		} else {
			data = fmt.Appendf(data, `\u%04x`, b)
		}
	}
	return append(data, '"')
}

// isWellFormed says whether the strings in a piece of valid JSON are Unicode text. encoding/json cannot tell: it puts
// U+FFFD in place of a lone surrogate or a stray byte.
func isWellFormed(raw []byte) bool {
	for index := 0; index < len(raw); index++ {
		if raw[index] != '\\' {
			continue
		}
		if unit := escapedUnit(raw[index:]); utf16.IsSurrogate(unit) {
			index += unitEscapeLength
			if utf16.DecodeRune(unit, escapedUnit(raw[index:])) == utf8.RuneError {
				return false
			}
		}
		// The escaped character may be a backslash itself, and starts no escape.
		index++
	}
	return utf8.Valid(raw)
}

const unitEscapeLength = len(`\u0000`)

// escapedUnit gives the UTF-16 unit whose escape starts raw, or 0 when raw starts with something else.
func escapedUnit(raw []byte) rune {
	if len(raw) < unitEscapeLength || raw[0] != '\\' || raw[1] != 'u' {
		return 0
	}
	unit, _ := strconv.ParseUint(string(raw[2:unitEscapeLength]), 16, 16)
	return rune(unit)
}
