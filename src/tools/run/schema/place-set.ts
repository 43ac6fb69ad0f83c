/** A set of offsets in a text. They mostly arrive in rising order, and a list holds millions of those faster than a Set. */
export class PlaceSet {
  readonly #rising: number[] = [];
  #others: Set<number> | undefined;

  /** Returns whether the place is new. */
  add(place: number): boolean {
    const rising = this.#rising;
    if (rising.length === 0 || place > rising[rising.length - 1]!) return rising.push(place) > 0;
    let low = 0;
    for (let high = rising.length - 1; low < high;) {
      const middle = (low + high) >>> 1;
      if (rising[middle]! < place) low = middle + 1;
      else high = middle;
    }
    if (rising[low] === place) return false;
    this.#others ??= new Set();
    return this.#others.size < this.#others.add(place).size;
  }

  toArray(): number[] {
    return this.#others ? [...this.#rising, ...this.#others] : this.#rising;
  }
}
