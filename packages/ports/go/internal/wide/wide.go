// Package wide writes and hashes the messages of the wide scheme, for seeds, ranks and content ids alike.
package wide

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
)

// AppendNetstring adds one field to a message. Its text may come in parts, so that nobody has to join them.
func AppendNetstring(message []byte, parts ...string) []byte {
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	message = append(strconv.AppendInt(message, int64(length), 10), ':')
	for _, part := range parts {
		message = append(message, part...)
	}
	return append(message, ',')
}

// Seed gives the 53-bit seed of a whole message.
func Seed(message []byte) int64 {
	digest := sha256.Sum256(message)
	return int64(binary.BigEndian.Uint64(digest[:]) >> 11)
}
