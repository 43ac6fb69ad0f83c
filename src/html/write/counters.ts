// List markers and generated text, for a source that has no browser to work them out (CSS Lists and Counters 3).
import { append } from '../collections.js';
import { Declares, type PageBox } from './box.js';
import { BULLET, CSS_STRING, formatCounter, mayBeCustom, STYLES_BY_TYPE, unquote } from './counter-styles.js';
import type { CustomCounterStyles } from './custom-counter-styles.js';

interface Counter {
  readonly name: string;
  value: number;
  /** What a list item adds to it. */
  readonly step: number;
  /** The depth of the box that made it, and of the box with which it ends. */
  readonly depth: number;
  readonly endsAt: number;
  readonly outer: Counter | undefined;
}

const LIST_ITEM = 'list-item';
/** Only so many levels of a nested counter are written, and so many counters of one declaration are read. */
const MAX_LEVELS = 12;
const MAX_DECLARATION_CHARS = 400;
const MAX_VALUE = 2 ** 31 - 1;

/** A string, a counter, a quotation mark, another function, or the slash before the text for screen readers. */
const CONTENT_PART = new RegExp(
  `(${CSS_STRING})|counters?\\(\\s*([^\\s,)]+)\\s*(?:,\\s*(${CSS_STRING})\\s*)?(?:,\\s*([\\w-]+)\\s*)?\\)|\\((?:${CSS_STRING}|[^)])*\\)?|/`,
  'g',
);

/** Follows the counters of a page. It has to be told of every box that is laid out, seen or not. */
export class Counters<Box extends PageBox> {
  private depth = 0;
  private readonly innermost = new Map<string, Counter | undefined>();
  /** For each depth, the counters that end with the box that is open there. */
  private readonly ending: (Counter[] | undefined)[] = [undefined];
  private readonly listStyles = [{ depth: 0, style: 'disc' }];
  private readonly countItems: (list: Box) => number;
  private readonly customStyles: (item: Box) => CustomCounterStyles;

  /** `countItems` gives the number of items in a list, from which a reversed list counts down. */
  constructor(countItems: (list: Box) => number, customStyles: (item: Box) => CustomCounterStyles) {
    this.customStyles = customStyles;
    this.countItems = countItems;
  }

  /** Returns the text of the box's marker, if it has one. */
  open(box: Box): string | undefined {
    const { tag, declares } = box;
    if (++this.depth === this.ending.length) this.ending.push(undefined);
    const isList = tag === 'ol' || tag === 'ul' || tag === 'menu' || tag === 'dir';
    if (!isList && tag !== 'li' && (declares & (Declares.counters | Declares.list)) === 0) return undefined;

    const style =
      (declares & Declares.list ? box.css('list-style-type') : '') ||
      (isList || tag === 'li' ? STYLES_BY_TYPE.get(box.attribute('type')) : undefined) ||
      (isList ? (tag === 'ol' ? 'decimal' : 'disc') : '');
    if (style !== '') this.listStyles.push({ depth: this.depth, style });
    const display = isList ? '' : box.css('display');
    const isItem = display === '' ? tag === 'li' : display.includes(LIST_ITEM);

    if (isList) this.startList(box);
    let increments = '';
    if (declares & Declares.counters) {
      increments = box.css('counter-increment');
      for (const [name, value = 0] of operations(box.css('counter-reset'))) this.reset(name, value, 1);
      for (const [name, value = 1] of operations(increments)) this.add(this.find(name), value);
    }
    if (isItem && !increments.includes(LIST_ITEM)) {
      const counter = this.find(LIST_ITEM);
      const value = tag === 'li' ? integerOf(box.attribute('value')) : undefined;
      this.add(counter, value === undefined ? counter.step : value - counter.value);
    }
    if (declares & Declares.counters) {
      for (const [name, value = 0] of operations(box.css('counter-set'))) this.find(name).value = value;
    }
    return isItem ? this.marker(box) : undefined;
  }

  close(): void {
    const { depth, ending, innermost, listStyles } = this;
    this.depth--;
    if (listStyles[listStyles.length - 1]!.depth === depth) listStyles.pop();
    const counters = ending[depth];
    if (counters === undefined) return;
    for (const { name, outer } of counters.reverse()) innermost.set(name, outer);
    ending[depth] = undefined;
  }

  /** The text that a value of `content` gives in the box that is open. */
  textOf(content: string): string {
    let text = '';
    for (const [part, string, name, separator, style = 'decimal'] of content.matchAll(CONTENT_PART)) {
      if (part === '/') break;
      if (string !== undefined) text += unquote(string);
      if (name === undefined) continue;
      const levels: string[] = [];
      const most = separator === undefined ? 1 : MAX_LEVELS;
      for (let counter = this.innermost.get(name); counter && levels.length < most; counter = counter.outer)
        levels.unshift(formatCounter(counter.value, style));
      text += levels.length === 0 ? formatCounter(0, style) : levels.join(unquote(separator ?? ''));
    }
    return text;
  }

  private startList(box: Box): void {
    if (box.tag !== 'ol') return void this.reset(LIST_ITEM, 0, 1);
    const step = box.attribute('reversed') === undefined ? 1 : -1;
    const start = integerOf(box.attribute('start')) ?? (step > 0 ? 1 : this.countItems(box));
    this.reset(LIST_ITEM, start - step, step);
  }

  private marker(item: Box): string {
    const { style } = this.listStyles.at(-1)!;
    if (style === 'disc' || style === 'none') return formatCounter(0, style);
    // A string may be drawn in any colour by `::marker`, so only a short one is trusted.
    if (/^["']/.test(style)) return style.length <= 6 ? unquote(style) : BULLET;
    const value = this.innermost.get(LIST_ITEM)?.value ?? 0;
    const custom = mayBeCustom(style) ? this.customStyles(item).marker(value, style) : undefined;
    if (custom !== undefined) return custom;
    const label = formatCounter(value, style);
    return label === '' || label === BULLET ? label : `${label}.`;
  }

  private find(name: string): Counter {
    return this.innermost.get(name) ?? this.reset(name, 0, 1, this.depth - 1);
  }

  private add(counter: Counter, amount: number): void {
    counter.value = Math.min(Math.max(counter.value + amount, -MAX_VALUE), MAX_VALUE);
  }

  /** A counter lasts through its box's later siblings, unless they inherit one of that name from further out. */
  private reset(name: string, value: number, step: number, lastsTo?: number): Counter {
    const { depth } = this;
    const known = this.innermost.get(name);
    if (known?.depth === depth && (name !== LIST_ITEM || known.endsAt === depth)) {
      known.value = value;
      return known;
    }
    const endsAt = lastsTo ?? (name === LIST_ITEM || known !== undefined ? depth : depth - 1);
    const counter = { name, value, step, depth, endsAt, outer: known };
    this.innermost.set(name, counter);
    this.ending[endsAt] = append(this.ending[endsAt], counter);
    return counter;
  }
}

function integerOf(text: string | undefined): number | undefined {
  const value = text === undefined ? NaN : Number.parseInt(text, 10);
  return Math.abs(value) <= MAX_VALUE ? value : undefined;
}

/** The names in a declaration such as `counter-reset: chapter 2 section`, each with its number if it has one. */
function operations(declaration: string): [name: string, value: number | undefined][] {
  if (declaration === '' || declaration === 'none') return [];
  const pairs = declaration.slice(0, MAX_DECLARATION_CHARS).matchAll(/(\S+)(?:\s+([-+]?\d+)(?!\S))?/g);
  return Array.from(pairs, ([, name, value]) => [name!, integerOf(value)]);
}
