package seedpath

import (
	"crypto/sha256"
	"encoding/hex"

	"seedpath/internal/wide"
)

// ContentID gives 16 hex digits that name a row by its texts, for use as a task or as a key when the row has no id.
// The order of the texts and the borders between them count. No text at all, or one that is not UTF-8, is refused
// with [InvalidText].
func ContentID(texts ...string) (string, error) {
	if len(texts) == 0 {
		return "", refuse(InvalidText, "ContentID was given no text, so every row would get the same id; pass at least one")
	}
	var message []byte
	for _, text := range texts {
		if err := checkText("text", text); err != nil {
			return "", err
		}
		message = wide.AppendNetstring(message, text)
	}
	digest := sha256.Sum256(message)
	return hex.EncodeToString(digest[:8]), nil
}
