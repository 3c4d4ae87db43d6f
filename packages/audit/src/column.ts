/** A growing list of numbers outside the JavaScript heap. A position that was never set holds 0. */
export class Column<Values extends Float64Array | Uint32Array | Uint8Array> {
  readonly #make: new (
    length: number,
  ) => Values;
  #values: Values;

  constructor(make: new (length: number) => Values) {
    this.#make = make;
    this.#values = new make(64);
  }

  get(position: number): number {
    return position < this.#values.length ? (this.#values[position] as number) : 0;
  }

  /** A view of the first values, which must all have been set. */
  first(count: number): Values {
    return this.#values.subarray(0, count) as Values;
  }

  set(position: number, value: number): void {
    if (position >= this.#values.length) {
      const larger = new this.#make(2 * position);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[position] = value;
  }
}
