import { CordonError } from '../core/errors.js';

/** In UTF-16 units, for a page and for all of its stylesheets together. */
export const MAX_SOURCE_CHARS = 128 * 2 ** 20;

/** The HTML standard, on one page of 13 MB, has about 300,000 elements. */
const MAX_ELEMENTS = 1_500_000;

/** Elements and runs of text together. */
export const MAX_NODES = 4_000_000;

/** By how much the text of a page may be longer than its markup. */
export const MAX_ADDED_CHARS = 16 * 2 ** 20;

/** How many elements may be open at once. Browsers stop nesting at 512. */
export const MAX_OPEN_ELEMENTS = 50_000;

/** For CSS blocks, functions, imports and chains of variables, which are read by recursion. */
const MAX_CSS_DEPTH = 128;

/** Component values that one `var()` substitution may produce. */
export const MAX_EXPANDED_VALUES = 20_000;

/** What styling may hold on to: rules, parsed values and the notes of searches. */
const MAX_RETAINED_BYTES = 128 * 2 ** 20;

/** What styling may keep only to save work. Past this, styles are computed for each element and then dropped. */
const MAX_CACHED_BYTES = 48 * 2 ** 20;

/** A fraction of a millisecond. */
const STEPS_BETWEEN_PAUSES = 20_000;

/** Styling or writing one element cannot be interrupted, and may mean a look at all its siblings. This is about 100 ms. */
const MAX_STEPS_WITHOUT_PAUSE = 6_000_000;

/** Honest markup needs three characters an element. Only re-opened formatting tags make more. */
export function maxElementsFor(html: string): number {
  return Math.min(MAX_ELEMENTS, 50_000 + (html.length >> 1));
}

export function refuseAsTooLarge(what: string): never {
  throw new CordonError('page_too_large', `The page is too large to read: ${what}. Try another source.`);
}

export function refuseAsTooComplex(what: string): never {
  throw new CordonError(
    'page_too_complex',
    `The page is too complex to tell which text is visible: ${what}. Try another source.`,
  );
}

export function checkCssDepth(depth: number): void {
  if (depth > MAX_CSS_DEPTH) refuseAsTooComplex(`its CSS nests more than ${MAX_CSS_DEPTH} levels deep`);
}

/**
 * Bounds the work of styling and writing, in steps of about one selector test, and the memory that it holds. Running out is a
 * refusal: to skip the remaining rules would pass whatever they hide.
 */
export class Budget {
  private steps: number;
  private nextPause: number;
  /** Work is refused once `steps` falls below this. It rises above zero only for work that pauses. */
  private floor = 0;
  private retainedBytes = 0;
  private cachedBytes = 0;

  constructor(elementCount: number) {
    this.steps = Math.min(30_000_000 + 300 * elementCount, 60_000_000);
    this.nextPause = this.steps - STEPS_BETWEEN_PAUSES;
  }

  /** For work that the caller, and not the page, asks for. */
  grant(steps: number): void {
    this.steps += steps;
    this.floor = 0;
  }

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < this.floor) refuseAsTooComplex('it takes too much work to read');
  }

  /** Pays for a pass over a text, and for what is to be done at each match of a global pattern. */
  spendOnEach(text: string, pattern: RegExp, steps: number): void {
    this.spend(text.length >> 2);
    for (pattern.lastIndex = 0; pattern.test(text);) this.spend(steps);
  }

  /** Counts memory that is needed until the page has been read. */
  retain(bytes: number): void {
    this.retainedBytes += bytes;
    if (this.retainedBytes > MAX_RETAINED_BYTES) refuseAsTooComplex('its styles take too much memory');
  }

  /** Whether something that could be worked out again may be kept. If so, it is counted. */
  mayCache(bytes: number): boolean {
    if (this.cachedBytes > MAX_CACHED_BYTES) return false;
    this.cachedBytes += bytes;
    return true;
  }

  /** Whether a stretch of work is over, so that a loop should return to its generator. */
  get isStretchOver(): boolean {
    return this.steps <= this.nextPause;
  }

  /** True once for each stretch of work, after which a generator should yield. */
  isPauseDue(): boolean {
    if (!this.isStretchOver) return false;
    this.startStretch();
    return true;
  }

  /** Says that what follows should pause before long. */
  startStretch(): void {
    this.nextPause = this.steps - STEPS_BETWEEN_PAUSES;
    this.floor = Math.max(this.steps - MAX_STEPS_WITHOUT_PAUSE, 0);
  }
}
