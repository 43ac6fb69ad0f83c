import { decodeHTMLAttribute } from 'entities/decode';
import { detach } from '../../text/internal.js';
import { runAtOnce, type Steps } from '../steps.js';

/** A stretch that is longer may be asked for again and again, and is decoded only once. */
const LONG_CHARS = 128;
/** One that is longer than this could take too long to decode in one go. */
const HUGE_CHARS = 2 ** 18;

/** About how much text is decoded, or kept in one node, at most. */
export const MAX_TEXT_CHARS = 16_384;

/** Places where no reference or line end is split. */
const CUT = /[ \t&<\r\0]|(?<!\r)\n/g;

/** A page's source, and its stretches as texts and attribute values. */
export class SourceText {
  readonly text: string;
  readonly hasNuls: boolean;
  private readonly hasCarriageReturns: boolean;
  /** By where they start. */
  private readonly decoded = new Map<number, string>();
  private readonly huge: (readonly [start: number, end: number, isValue: boolean])[] = [];

  constructor(text: string) {
    this.text = text;
    this.hasNuls = text.includes('\0');
    this.hasCarriageReturns = text.includes('\r');
  }

  /** A stretch with line ends and NUL replaced as HTML has it. */
  slice(start: number, end: number): string {
    const text = this.text.slice(start, end);
    const normal = this.hasCarriageReturns ? normalizeNewlines(text) : text;
    return this.hasNuls ? normal.replaceAll('\0', '\ufffd') : normal;
  }

  /** Like {@link slice}. An attribute's value also has its references decoded. */
  read(start: number, end: number, isValue: boolean): string {
    if (end - start <= LONG_CHARS) return this.decode(start, end, isValue);
    let text = this.decoded.get(start);
    if (text !== undefined) return text;
    text =
      end - start > HUGE_CHARS ? runAtOnce(this.decodeHuge(start, end, isValue)) : this.decode(start, end, isValue);
    this.decoded.set(start, text);
    return text;
  }

  /** Where the first piece of a stretch ends, so that no later stage meets a huge text. */
  pieceEnd(start: number, end: number): number {
    if (end - start <= MAX_TEXT_CHARS) return end;
    CUT.lastIndex = MAX_TEXT_CHARS;
    return start + (CUT.exec(this.text.slice(start, end))?.index ?? end - start);
  }

  /** Says that a stretch may be read later, at a point where the work cannot pause. */
  expect(start: number, end: number, isValue: boolean): void {
    if (end - start > HUGE_CHARS) this.huge.push([start, end, isValue]);
  }

  /** Decodes the huge ones among those stretches now. */
  *prepare(): Steps {
    for (const [start, end, isValue] of this.huge) this.decoded.set(start, yield* this.decodeHuge(start, end, isValue));
  }

  private *decodeHuge(start: number, end: number, isValue: boolean): Steps<string> {
    const pieces: string[] = [];
    let isChanged = false;
    for (let at = start; at < end;) {
      const from = at;
      const piece = this.decode(from, (at = this.pieceEnd(from, end)), isValue);
      const isSame = piece === this.text.slice(from, at);
      isChanged ||= !isSame;
      // A decoded text is a chain of small parts, many times its size, until it is copied.
      pieces.push(isSame ? piece : detach(piece));
      yield;
    }
    return isChanged ? pieces.join('') : this.text.slice(start, end);
  }

  private decode(start: number, end: number, isValue: boolean): string {
    const text = this.slice(start, end);
    return isValue && text.includes('&') ? decodeHTMLAttribute(text) : text;
  }
}

export function normalizeNewlines(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
