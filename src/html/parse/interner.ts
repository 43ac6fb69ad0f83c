import { IntList, type Arena } from '../collections.js';
import { refuseAsTooComplex } from '../limits.js';
import { asciiLower } from './characters.js';

// The fields of an entry.
const HASH = 0;
const KIND = 1;
const FIELDS = 2;

const MAX_ENTRIES = 2_000_000;

/** In characters compared to no avail. Only names that were chosen to share a hash come near this. */
const MAX_WASTED_WORK = 20_000_000;

/**
 * Numbers texts from 1 up, so that equal ones get one number. Unlike a `Map`, it takes the hash that the caller has from
 * scanning, and can be asked by a hash alone. A hash only finds candidates: the text is always compared.
 */
export class Interner {
  private readonly entries: IntList;
  private readonly texts: string[] = [''];
  private readonly ignoresCase: boolean;
  /** An open-addressed table of numbers, never more than half full. */
  private slots: Int32Array;
  private shift: number;
  private wasted = 0;

  constructor(expectedSize: number, ignoresCase: boolean, arena?: Arena) {
    this.ignoresCase = ignoresCase;
    this.shift = Math.clz32(Math.max(expectedSize, 16) * 2);
    const size = 1 << (32 - this.shift);
    this.slots = arena?.ints(size) ?? new Int32Array(size);
    this.entries = new IntList(size, arena);
    this.entries.extend(FIELDS);
  }

  /** The highest number given out. */
  get size(): number {
    return this.texts.length - 1;
  }

  /** The number of a text, or 0 if it has none. Texts of different `kind` are never equal. */
  find(kind: number, text: string, hash: number): number {
    return this.slots[this.slotOf(kind, text, hash)]!;
  }

  /** The number of a text, which is `size + 1` if it is new. */
  add(kind: number, text: string, hash: number): number {
    const slot = this.slotOf(kind, text, hash);
    return this.slots[slot]! || this.insert(slot, kind, text, hash);
  }

  /** False only if no text has this hash. */
  mayHave(hash: number): boolean {
    const { slots } = this;
    for (let slot = this.firstSlot(hash); slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      if (this.entries.items[slots[slot]! * FIELDS + HASH] === hash) return true;
      this.waste(1);
    }
    return false;
  }

  private firstSlot(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> this.shift;
  }

  /** The slot that holds the text, or else the free one where it belongs. */
  private slotOf(kind: number, text: string, hash: number): number {
    const { slots } = this;
    const { items } = this.entries;
    for (let slot = this.firstSlot(hash); ; slot = (slot + 1) & (slots.length - 1)) {
      const id = slots[slot]!;
      if (id === 0) return slot;
      if (items[id * FIELDS + HASH] === hash && items[id * FIELDS + KIND] === kind) {
        const known = this.texts[id]!;
        if (known === text || (this.ignoresCase && asciiLower(known) === asciiLower(text))) return slot;
        this.waste(this.ignoresCase ? 8 + text.length + known.length : text.length);
      }
      this.waste(1);
    }
  }

  private insert(slot: number, kind: number, text: string, hash: number): number {
    const id = this.texts.push(text) - 1;
    if (id > MAX_ENTRIES) refuseAsTooComplex('it has too many different names');
    const at = this.entries.extend(FIELDS);
    const { items } = this.entries;
    items[at + HASH] = hash;
    items[at + KIND] = kind;
    this.slots[slot] = id;
    if (id * 2 > this.slots.length) this.grow();
    return id;
  }

  private grow(): void {
    const slots = (this.slots = new Int32Array(this.slots.length * 4));
    this.shift -= 2;
    for (let id = 1; id <= this.size; id++) {
      let slot = this.firstSlot(this.entries.items[id * FIELDS + HASH]!);
      for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) this.waste(1);
      slots[slot] = id;
    }
  }

  private waste(work: number): void {
    if ((this.wasted += work) > MAX_WASTED_WORK) refuseAsTooComplex('too many of its names are alike');
  }
}
