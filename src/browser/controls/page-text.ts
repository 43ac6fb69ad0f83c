import type { Box } from '../read/box.js';
import type { View } from '../read/look.js';
import { isRun } from '../read/scene.js';

export type Piece = View['pieces'][number];

/** A name is looked for among this many pieces of text, so that a large box costs no more than a small one. */
const MAX_PIECES = 60;
const MAX_HEADING_PIECES = 12;
const MAX_PIECE_CHARS = 200;

/** Finds the visible text in a box, or beside it. */
export class PageText {
  readonly #pieces: readonly Piece[];
  readonly #first = new Map<Box, number>();
  readonly #last = new Map<Box, number>();
  /** How many pieces are drawn before each box. */
  readonly #before = new Map<Box, number>();

  constructor({ scene, pieces }: View) {
    this.#pieces = pieces;
    const note = (ends: Map<Box, number>, index: number): void => {
      for (let box: Box | undefined = pieces[index]!.box; box && !ends.has(box); box = box.parent) ends.set(box, index);
    };
    for (let index = 0; index < pieces.length; index++) note(this.#first, index);
    for (let index = pieces.length - 1; index >= 0; index--) note(this.#last, index);
    let count = 0;
    for (const item of scene) {
      if (!isRun(item)) this.#before.set(item, count);
      while (pieces[count]?.run === item) count++;
    }
  }

  /** The first pieces of text inside a box. */
  inside(box: Box): Piece[] {
    const first = this.#first.get(box);
    return first === undefined ? [] : this.#pieces.slice(first, Math.min(this.#last.get(box)! + 1, first + MAX_PIECES));
  }

  /** The first few pieces from the start of a box, which may itself be empty. */
  from(box: Box): Piece[] {
    const start = this.#before.get(box) ?? 0;
    return this.#pieces.slice(start, start + MAX_HEADING_PIECES);
  }

  /** The pieces before a box, nearest first. */
  before(box: Box): Piece[] {
    const end = this.#before.get(box) ?? 0;
    return this.#pieces.slice(Math.max(0, end - MAX_PIECES), end).reverse();
  }

  /** The piece that follows a box. */
  after(box: Box): Piece | undefined {
    return this.#pieces[(this.#last.get(box) ?? this.#before.get(box)! - 1) + 1];
  }
}

export function joinPieces(pieces: readonly Piece[]): string {
  return pieces.map(({ text }) => text.slice(0, MAX_PIECE_CHARS)).join('');
}
