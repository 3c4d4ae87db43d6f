;; PCG64's inner loops, for the 64-bit integers that JavaScript lacks. `npm run generate` assembles this file into
;; kernel-binary.ts, and kernel-wasm.ts drives it. kernel-plain.ts gives the same values without it.
;;
;;      0  state, low and high half                4096  the normal's 256 limits as i64, twice
;;     16  increment, low and high half            8192  its 256 widths as f64, then their negatives
;;     32  the last output, high and low word     12288  the chunk that the fills write
;;                                               16384  the exponential's 256 limits, then its 256 widths
;;
;; The text format has no macros and engines do not inline calls, so a line `;; use NAME` is replaced by the lines
;; between `(; define NAME` and `;)`.

(; define load
  (local $low i64) (local $high i64) (local $top i64) (local $middle i64) (local $output i64)
  (local $addLow i64) (local $addHigh i64) (local $addMiddle i64)
  (local.set $low (i64.load (i32.const 0)))
  (local.set $high (i64.load (i32.const 8)))
  (local.set $addLow (i64.load (i32.const 16)))
  (local.set $addHigh (i64.load (i32.const 24)))
  (local.set $top (i64.shr_u (local.get $low) (i64.const 32)))
  ;; The increment's second word, and 2^32 - 1 to round up with.
  (local.set $addMiddle (i64.add (i64.shr_u (local.get $addLow) (i64.const 32)) (i64.const 0xffffffff)))
;)

(; define store
  (i64.store (i32.const 0) (local.get $low))
  (i64.store (i32.const 8) (local.get $high))
;)

(; define step
  ;; state = state * 0x2360ed051fc65da4_4385df64_9fccf645 + increment.
  ;;
  ;; There is no high multiply, so the carry out of the low half comes from long multiplication of its 32-bit words,
  ;; $top and the bottom one, in three columns. Two shortcuts:
  ;; - $top * 0x9fccf645 is taken as $top * -0x603309bb in the middle column and $top * 1 in the highest. Every factor
  ;;   then fits in an instruction, and the middle column fits in a signed i64.
  ;; - The lowest column is skipped. It would add less than 2^32 to the middle one, whose low word then is the new $top.
  ;;   So subtracting the new $top and rounding up gives the same carry.
  (local.set $middle
    (i64.add
      (i64.mul (local.get $top) (i64.const -0x603309bb))
      (i64.mul (i64.extend_i32_u (i32.wrap_i64 (local.get $low))) (i64.const 0x4385df64))))
  (local.set $high
    (i64.add
      (i64.add
        (i64.add (i64.mul (local.get $top) (i64.const 0x4385df65)) (local.get $addHigh))
        (i64.mul (local.get $low) (i64.const 0x2360ed051fc65da4)))
      (i64.mul (local.get $high) (i64.const 0x4385df649fccf645))))
  (local.set $low (i64.add (i64.mul (local.get $low) (i64.const 0x4385df649fccf645)) (local.get $addLow)))
  (local.set $top (i64.shr_u (local.get $low) (i64.const 32)))
  (local.set $high
    (i64.add
      (local.get $high)
      (i64.shr_s (i64.sub (i64.add (local.get $middle) (local.get $addMiddle)) (local.get $top)) (i64.const 32))))
  ;; The output is the halves XORed, rotated right by the state's top 6 bits.
  (local.set $output
    (i64.rotr (i64.xor (local.get $high) (local.get $low)) (i64.shr_u (local.get $high) (i64.const 58))))
;)

(; define random
  ;; use step
  ;; Leaves the top 53 bits as a fraction. They are never negative, and the signed conversion is one instruction.
  (f64.mul (f64.convert_i64_s (i64.shr_u (local.get $output) (i64.const 11))) (f64.const 0x1p-53))
;)

(; define normal
  ;; use step
  ;; Bit 8 is the sign. As part of the position in the tables it needs no branch, which would be a coin toss.
  (local.set $entry (i32.shl (i32.and (i32.wrap_i64 (local.get $output)) (i32.const 0x1ff)) (i32.const 3)))
  (local.set $magnitude (i64.shr_u (i64.shl (local.get $output) (i64.const 3)) (i64.const 12)))
  (br_if $stop (i64.ge_u (local.get $magnitude) (i64.load offset=4096 (local.get $entry))))
  ;; An addend of 0 turns -0 into 0, and one of -0 changes nothing.
  (f64.store offset=12288 (local.get $at)
    (f64.add
      (f64.mul (f64.convert_i64_s (local.get $magnitude)) (f64.load offset=8192 (local.get $entry)))
      (local.get $addend)))
  (br_if $stop (i32.eq (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 1024)))
;)

(; define exponential
  ;; use step
  ;; The layer is bits 3 to 10, which are already its byte position in the tables.
  (local.set $entry (i32.and (i32.wrap_i64 (local.get $output)) (i32.const 0x7f8)))
  (local.set $magnitude (i64.shr_u (local.get $output) (i64.const 11)))
  (br_if $stop (i64.ge_u (local.get $magnitude) (i64.load offset=16384 (local.get $entry))))
  (f64.store offset=12288 (local.get $at)
    (f64.mul (f64.convert_i64_s (local.get $magnitude)) (f64.load offset=18432 (local.get $entry))))
  (br_if $stop (i32.eq (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 1024)))
;)

(module
  (memory (export "memory") 1 1)

  (func (export "next") (result i32)
    ;; use load
    ;; use step
    ;; use store
    (i64.store32 (i32.const 32) (i64.shr_u (local.get $output) (i64.const 32)))
    (i32.wrap_i64 (local.get $output)))

  (func (export "random") (result f64)
    ;; use load
    ;; use random
    ;; use store
  )

  ;; Fills the chunk's 1024 bytes. Both loops make four values a turn, since each turn costs a check and some spills.
  (func (export "fillRandom")
    (local $at i32)
    ;; use load
    (loop $turn
      (f64.store offset=12288 (local.get $at)
        ;; use random
      )
      (f64.store offset=12296 (local.get $at)
        ;; use random
      )
      (f64.store offset=12304 (local.get $at)
        ;; use random
      )
      (f64.store offset=12312 (local.get $at)
        ;; use random
      )
      (br_if $turn (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 32))) (i32.const 1024))))
    ;; use store
  )

  (func (export "fillOutputs")
    (local $at i32)
    ;; use load
    (loop $turn
      ;; use step
      (i64.store offset=12288 (local.get $at) (local.get $output))
      (br_if $turn (i32.ne (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.const 1024))))
    ;; use store
  )

  ;; Fills the chunk from byte $at on, and returns where it stopped. It stops early at an output outside its layer's
  ;; rectangle, about 1 in 70, and leaves that to samplers/normal.ts, which has exp and log1p.
  (func (export "fillNormal") (param $at i32) (param $addend f64) (result i32)
    (local $entry i32) (local $magnitude i64)
    ;; use load
    (block $stop
      (loop $turn
        ;; use normal
        ;; use normal
        ;; use normal
        ;; use normal
        (br $turn)))
    ;; use store
    (i64.store (i32.const 32) (i64.rotr (local.get $output) (i64.const 32)))
    (local.get $at))

  ;; The same for samplers/exponential.ts, which gets about 1 output in 45.
  (func (export "fillExponential") (param $at i32) (result i32)
    (local $entry i32) (local $magnitude i64)
    ;; use load
    (block $stop
      (loop $turn
        ;; use exponential
        ;; use exponential
        (br $turn)))
    ;; use store
    (i64.store (i32.const 32) (i64.rotr (local.get $output) (i64.const 32)))
    (local.get $at)))
