import { splitsPair, wholeGraphemes } from './graphemes.js';
import { largestFit, overflowLength, resolveLimits, takeEnd, type Limits, type TruncateOptions } from './limits.js';
import { detach, omissionMarker, type Truncated } from './truncate.js';

// One number, the level of detail, sets how much of every part is kept. Keys carry the shape, so they go last.
const DETAIL_PER_CHARACTER = 8;
const DETAIL_PER_ITEM = 256;
/** A cut that saves less than its marker takes is no gain. */
const MARKER_LENGTH = 24;
/** Deeper values are left out, well before the stack runs out here or in the parser that reads the result. */
const MAX_DEPTH = 1000;

/** The value that `JSON.stringify` would write. */
function toJsonValue(value: unknown, key: string | number): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const plain: unknown = 'toJSON' in value && typeof value.toJSON === 'function' ? value.toJSON(String(key)) : value;
  return plain instanceof String || plain instanceof Number || plain instanceof Boolean ? plain.valueOf() : plain;
}

const isWritable = (value: unknown): boolean =>
  value !== undefined && typeof value !== 'function' && typeof value !== 'symbol';

/** A value written at one level of detail. Writing stops soon after the text overflows. */
class Draft {
  text = '';
  omitted = 0;
  overflowed = false;
  /** Where the gap in the outermost value begins. */
  nextOffset: number | undefined;
  hasInnerGap = false;
  leastDetail = 0;
  mostDetail = Infinity;
  private measureAt: number;
  private readonly ancestors: object[] = [];

  constructor(
    private readonly limits: Limits,
    private readonly detail: number,
    /** Shared between drafts, since listing the keys is the one step that costs as much as an object is large. */
    private readonly keyLists: Map<object, string[]>,
    /** How many entries of the outermost value to keep, if the level of detail is not to decide that too. */
    private readonly entries?: number,
  ) {
    this.measureAt = limits.guess * 1.25;
  }

  get fullness(): number {
    return this.overflowed ? 2 : this.limits.fullness(this.text);
  }

  write(value: unknown, offset: number = 0): void {
    if (typeof value === 'string') this.writeString(value, offset - Number(splitsPair(value, offset)));
    else if (typeof value === 'object' && value !== null) this.writeContainer(value, offset);
    else this.text += JSON.stringify(value) ?? 'null';
    if (this.text.length > this.measureAt) {
      this.overflowed = this.fullness > 1;
      this.measureAt = this.text.length * 2;
    }
  }

  /** How many of `count` parts to keep at `cost` each. Narrows the range of detail that gives this same draft. */
  private afford(count: number, cost: number): number {
    const kept = Math.min(count, Math.ceil(this.detail / cost));
    this.leastDetail = Math.max(this.leastDetail, (kept - 1) * cost + 1);
    if (kept < count) this.mostDetail = Math.min(this.mostDetail, kept * cost);
    return kept;
  }

  /** How many of the `kept` parts come before the gap. */
  private headOf(kept: number): number {
    const { keep } = this.limits;
    return keep === 'head' ? kept : keep === 'both' ? Math.ceil(kept / 2) : 0;
  }

  private markGap(start: number, count: number, unit: string, outermost: boolean): string {
    this.omitted += count;
    if (!outermost) this.hasInnerGap = true;
    else if (this.limits.keep === 'head') this.nextOffset = start;
    return omissionMarker(count, unit);
  }

  private writeString(value: string, start: number): void {
    const rest = value.slice(start);
    const worthCutting = rest.length - MARKER_LENGTH;
    const kept = this.afford(worthCutting, DETAIL_PER_CHARACTER);
    if (kept === worthCutting) return this.quote(rest);
    const headSize = this.headOf(kept);
    const tailSize = kept - headSize;
    const head = takeEnd(rest, wholeGraphemes(rest, headSize, false), false);
    const tail = takeEnd(rest, wholeGraphemes(rest, tailSize, true), true);
    const omitted = rest.length - head.length - tail.length;
    this.quote(head + this.markGap(start + head.length, omitted, 'characters', this.ancestors.length === 0) + tail);
  }

  private quote(text: string): void {
    // Escaping only lengthens a string, so a long one that overflows as it is need not be escaped.
    if (text.length > this.measureAt && overflowLength(text, this.limits)) this.overflowed = true;
    else this.text += JSON.stringify(text);
  }

  private keysOf(value: object): string[] {
    const keys = this.keyLists.get(value) ?? Object.keys(value);
    if (keys.length > 64) this.keyLists.set(value, keys);
    return keys;
  }

  private writeContainer(value: object, offset: number): void {
    if (this.ancestors.includes(value)) throw new TypeError('value must not contain itself');
    const depth = this.ancestors.push(value);
    const keys = Array.isArray(value) ? undefined : this.keysOf(value);
    const { length } = keys ?? (value as unknown[]);
    const tooDeep = depth > MAX_DEPTH || this.afford(depth, 1) < depth;
    const fixed = depth === 1 && this.entries && Math.min(this.entries, length - offset);
    const kept = fixed || (tooDeep ? 0 : this.afford(length - offset, keys ? 1 : DETAIL_PER_ITEM));
    const gap = length - offset - kept;
    const gapStart = offset + this.headOf(kept);

    this.text += keys ? '{' : '[';
    let separator = '';
    for (let index = offset; index < length && !this.overflowed; index++) {
      if (gap > 0 && index === gapStart) {
        const marker = this.markGap(index, gap, keys ? 'keys' : 'items', depth === 1);
        this.text += `${separator}"${marker}"${keys ? ':null' : ''}`;
        index += gap - 1;
      } else {
        const key = keys?.[index] ?? index;
        const member = toJsonValue((value as Record<string | number, unknown>)[key], key);
        if (keys && !isWritable(member)) continue;
        this.text += separator;
        if (typeof key === 'string') {
          this.quote(key);
          this.text += ':';
        }
        this.write(member);
      }
      separator = ',';
    }
    this.text += keys ? '}' : ']';
    this.ancestors.pop();
  }
}

type WriteDraft = (detail: number, entries?: number) => Draft;

/** The most detailed draft that fits, or else the least detailed. */
function mostDetailed(write: WriteDraft, entries?: number): Draft {
  const drafts: Draft[] = [];
  const draftAt = (detail: number): Draft => {
    let draft = drafts.find(({ leastDetail, mostDetail }) => leastDetail <= detail && detail <= mostDetail);
    if (!draft) drafts.push((draft = write(detail, entries)));
    return draft;
  };
  const whole = draftAt(Infinity);
  if (whole.fullness <= 1) return whole;
  let tooMuch = DETAIL_PER_ITEM;
  for (let share; (share = draftAt(tooMuch).fullness) <= 1;) {
    tooMuch = Math.ceil((tooMuch * 1.25) / Math.max(share, 1 / 16));
  }
  return draftAt(largestFit(tooMuch, (detail) => draftAt(detail).fullness));
}

/** For a limit too small for any marker: the empty value of the same type. */
function emptied(value: unknown): string {
  if (typeof value === 'string') return '""';
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  return Array.isArray(value) ? '[]' : '{}';
}

/**
 * Writes a value as JSON within a limit. The text is valid JSON of the same shape: long strings and arrays are
 * shortened first, and keys go last. Each gap is marked, and `omitted` is the sum of the characters, items and keys
 * that the markers count. `offset` pages through the outermost array, object or string.
 *
 * @throws A `TypeError` for a bad or unknown option, and for a cycle or a BigInt in the value.
 * @example
 * ```ts
 * import { truncateJson } from 'agent-cordon/text';
 *
 * const rows = Array.from({ length: 1000 }, (_, id) => ({ id }));
 * console.log(truncateJson({ rows, total: 1000 }, { maxChars: 70 }).text);
 * // {"rows":[{"id":0},{"id":1},"[998 items omitted]"],"total":1000}
 * ```
 */
export function truncateJson(value: unknown, options: TruncateOptions = {}): Truncated {
  // The text is always one line, so `maxLines` is checked and has nothing more to do.
  const checked = resolveLimits(options);
  const limits = options.maxLines ? resolveLimits({ ...options, maxLines: Infinity }) : checked;
  const root = toJsonValue(value, '');
  const keyLists = new Map<object, string[]>();
  const write: WriteDraft = (detail, entries) => {
    const draft = new Draft(limits, detail, keyLists, entries);
    draft.write(root, limits.offset);
    return draft;
  };

  let draft = mostDetailed(write);
  // No later page would bring what is cut from inside an entry, so a page holds fewer entries, and holds them whole.
  if (draft.hasInnerGap && limits.keep === 'head' && (draft.nextOffset ?? limits.offset) !== undefined) {
    const most = draft.nextOffset === undefined ? draft.text.length : draft.nextOffset - (limits.offset ?? 0);
    const count = largestFit(most + 1, (size) => write(Infinity, size).fullness);
    const page = count ? write(Infinity, count) : mostDetailed(write, 1);
    if (page.fullness <= 1) draft = page;
  }
  if (draft.fullness > 1) {
    draft.text = emptied(root);
    if (typeof root === 'string') draft.omitted = root.length - (limits.offset ?? 0);
    if (limits.fullness(draft.text) > 1) throw new TypeError('The limit is too small for any JSON of this type');
  }
  const { text, omitted, nextOffset } = draft;
  if (nextOffset !== undefined && nextOffset === limits.offset) {
    throw new TypeError('The limit is too small to page: the next entry does not fit');
  }
  return { text: omitted ? detach(text) : text, truncated: omitted > 0, omitted, nextOffset };
}
