package random

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// uint128 is an integer whose arithmetic is modulo 2^128.
type uint128 struct{ high, low uint64 }

var maxUint128 = uint128{1<<64 - 1, 1<<64 - 1}.big()

// wrap128 gives n modulo 2^128. A big.Int's And treats a negative n as two's complement.
func wrap128(n *big.Int) uint128 {
	bytes := new(big.Int).And(n, maxUint128).FillBytes(make([]byte, 16))
	return uint128{binary.BigEndian.Uint64(bytes), binary.BigEndian.Uint64(bytes[8:])}
}

func fits128(n *big.Int) bool {
	return n != nil && n.Sign() >= 0 && n.BitLen() <= 128
}

func (a uint128) big() *big.Int {
	return new(big.Int).SetBytes(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, a.high), a.low))
}

func (a uint128) plus(b uint128) uint128 {
	low, carry := bits.Add64(a.low, b.low, 0)
	high, _ := bits.Add64(a.high, b.high, carry)
	return uint128{high, low}
}

func (a uint128) times(b uint128) uint128 {
	high, low := bits.Mul64(a.low, b.low)
	return uint128{high + a.low*b.high + a.high*b.low, low}
}
