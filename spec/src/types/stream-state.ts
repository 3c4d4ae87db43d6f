// Generated from schemas/stream-state.schema.json by `npm run generate`.

/**
 * A random stream or a seed sequence, saved at an exact position.
 */
export type StreamState = Pcg64State | SeedSequenceState | PythonRandomState | Mt19937State | RandomStateState;
/**
 * An integer of any size.
 */
export type Decimal = string;
export type Word = number;
/**
 * @minItems 624
 * @maxItems 624
 */
export type TwisterWords = Word[];
/**
 * How many of the words are used.
 */
export type TwisterIndex = number;

/**
 * NumPy's bit_generator.state, with its seed sequence. state and inc are below 2^128, and inc is odd.
 */
export interface Pcg64State {
  format: 1;
  kind: "pcg64";
  state: Decimal;
  inc: Decimal;
  has_uint32: 0 | 1;
  uinteger: Word;
  seed_sequence: SeedSequenceState | null;
}
/**
 * The arguments of NumPy's SeedSequence, whose pool size is 4.
 */
export interface SeedSequenceState {
  format: 1;
  kind: "seed_sequence";
  entropy: Decimal | Decimal[];
  spawn_key: Decimal[];
  n_children_spawned: number;
}
/**
 * The numbers of Python's getstate(). entropy is the fresh seed of a stream that was given none.
 */
export interface PythonRandomState {
  format: 1;
  kind: "python_random";
  words: TwisterWords;
  index: TwisterIndex;
  entropy: Decimal | null;
}
/**
 * The numbers that libstdc++ prints for a std::mt19937.
 */
export interface Mt19937State {
  format: 1;
  kind: "mt19937";
  words: TwisterWords;
  index: TwisterIndex;
}
/**
 * The key, pos and gauss of NumPy's RandomState.get_state(). gauss is null when no normal value is waiting. entropy is the fresh seed of a stream that was given none.
 */
export interface RandomStateState {
  format: 1;
  kind: "random_state";
  words: TwisterWords;
  index: TwisterIndex;
  gauss: number | null;
  entropy: Word[] | null;
}
