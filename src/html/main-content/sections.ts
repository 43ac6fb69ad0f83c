import { refuseAsTooComplex } from '../limits.js';
import type { Steps } from '../steps.js';
import type { BoxVisitor, PageBox } from '../write/box.js';
import { PART_BY_ROLE, PART_BY_TAG, PART_BY_WORD, QUALIFIER, type Part } from './furniture.js';

/** A rendered element, with the amounts of visible text in it. Amounts are in characters of English. */
export class Section {
  readonly children: Section[] = [];
  /** The text of this block's own lines, and the part of that which is in links. */
  own = 0;
  ownLinked = 0;
  /** Whether its own lines hold the end of a sentence. */
  hasSentence = false;
  /** The words of its own lines, if it is a main heading. */
  headline = '';
  /** All the text inside it, and the part of that which is in links. */
  total = 0;
  linked = 0;
  /** What it is or holds, as bits of `Holds`. */
  holds = 0;
  /** How much of the text inside is running prose, code or data. The scoring sets this and the rest. */
  prose = 0;
  /** The prose, less a cost for everything else. -0 is no small integer, so V8 need not rebuild every section later. */
  score = -0;
  /** Whether it is a part that stands beside the content. */
  isFurniture = false;

  /** The index of the last section inside it. */
  lastIndex = 0;

  constructor(
    readonly index: number,
    readonly tag: string,
    readonly isBlock: boolean,
    readonly part: Part | undefined,
    readonly parent: Section | undefined,
  ) {}

  /** Whether `other` is this section or lies inside it. */
  contains(other: Section): boolean {
    return other.index >= this.index && other.index <= this.lastIndex;
  }
}

const SECTIONS_PER_STEP = 4096;

/** A page with more elements is no article, and is given whole. Generated boxes may add as many sections again. */
export const MAX_SECTIONS = 400_000;

/** Visits each of the sections, and any that are added to them meanwhile. */
export function* forEachSection(sections: readonly Section[], visit: (section: Section) => void): Steps {
  for (let index = 0; index < sections.length; index++) {
    visit(sections[index]!);
    if ((index + 1) % SECTIONS_PER_STEP === 0) yield;
  }
}

export const Holds = {
  code: 1,
  table: 2,
  title: 4,
  quotation: 8,
  outwardLink: 16,
  linkedHeading: 32,
  main: 64,
  permalink: 128,
  subheading: 256,
} as const;

const SENTENCE_END = /[.!?…](?:["'”’»)]|\s|$)|[。！？।؟]/;
const DENSE_SCRIPT = /[\u3040-\u9fff\uac00-\ud7af]/;
const PRECEDENCE: readonly Part[] = ['comments', 'navigation', 'extra', 'label', 'content'];
/** No honest list of class names is longer. */
const MAX_NAME_CHARS = 400;
const MAX_HEADLINE_CHARS = 1000;

/** Gathers the tree of what is visible, in document order. */
export class SectionCollector implements BoxVisitor {
  readonly sections: Section[] = [];
  #open: Section | undefined;
  readonly #blocks: Section[] = [];
  #links = 0;
  #code = 0;
  readonly #parts = new Map<string, Part | undefined>();

  open(box: PageBox): void {
    const { tag } = box;
    const { outer } = box.style.display;
    const isBlock = outer === 'block' || outer === 'row' || outer === 'cell' || !this.#open;
    // A highlighter calls parts of the code `comment` and `meta`.
    const part = this.#code > 0 ? undefined : this.#partOf(box);
    const section = new Section(this.sections.length, tag, isBlock, part, this.#open);
    this.#open?.children.push(section);
    if (this.sections.push((this.#open = section)) > 2 * MAX_SECTIONS) refuseAsTooComplex('it has too many boxes');
    if (isBlock) this.#blocks.push(section);
    if (isLink(box)) this.#links++;
    if (this.#isPermalink(box)) this.#blocks.at(-1)!.holds |= Holds.permalink;
    if (tag === 'pre' || tag === 'code') this.#code++;
    if (part === 'main') section.holds = Holds.main;
    else if (tag === 'pre') section.holds = Holds.code;
    else if (tag === 'h1') section.holds = Holds.title;
    else if (tag === 'h2' || tag === 'h3') section.holds = Holds.subheading;
    else if (tag === 'blockquote') section.holds = Holds.quotation;
  }

  close(box: PageBox): void {
    const section = this.#open!;
    const { parent, tag } = section;
    if (section.isBlock) this.#blocks.pop();
    if (isLink(box)) this.#links--;
    if (tag === 'pre' || tag === 'code') this.#code--;
    if (section.total === 0) section.holds = 0;
    else if (tag === 'table' && isDataTable(section)) section.holds |= Holds.table;
    else if (leavesPage(box)) section.holds |= Holds.outwardLink;
    if (isTeaserHeading(section)) section.holds |= Holds.linkedHeading;
    section.lastIndex = this.sections.length - 1;
    this.#open = parent;
    if (!parent) return;
    parent.total += section.total;
    parent.linked += section.linked;
    parent.holds |= section.holds;
  }

  text(text: string): void {
    const words = text.replace(/\s+/g, ' ').trim();
    const length = words.length * (DENSE_SCRIPT.test(words) ? 2.5 : 1);
    // A link in code leads to a definition, and an address that is spelt out is a citation.
    const linked = this.#links > 0 && this.#code === 0 && !/^(?:https?:|www\.)/.test(words) ? length : 0;
    const block = this.#blocks.at(-1)!;
    if (block.tag === 'h1' && block.headline.length < MAX_HEADLINE_CHARS) block.headline += words;
    block.own += length;
    block.ownLinked += linked;
    block.hasSentence ||= this.#links === 0 && SENTENCE_END.test(words);
    this.#open!.total += length;
    this.#open!.linked += linked;
  }

  gap(): void {}

  /** Manuals give each heading a link to itself. */
  #isPermalink(box: PageBox): boolean {
    return box.tag === 'a' && /^#./.test(box.attribute('href') ?? '') && /^h[2-6]$/.test(this.#blocks.at(-1)!.tag);
  }

  #partOf(box: PageBox): Part | undefined {
    const { tag } = box;
    if (tag[0] === ':' || tag === 'body' || tag === 'html') return undefined;
    const role = box.attribute('role') ?? '';
    if (tag === 'main' || role === 'main') return 'main';
    if (role === 'note' || role.startsWith('doc-')) return 'content';
    // The id of a heading or a section repeats its title, which may be "Comments" or "Navigation".
    const classes = box.attribute('class') ?? '';
    const isTitled =
      /^(?:h[1-6]|dt|a|span)$/.test(tag) || (tag === 'section' ? classes === '' : classes.startsWith('sect'));
    const names = isTitled ? classes : `${classes} ${box.attribute('id') ?? ''}`;
    if (!this.#parts.has(names)) this.#parts.set(names, partOfNames(names));
    const named = this.#parts.get(names);
    const marked = PART_BY_ROLE.get(role) ?? PART_BY_TAG.get(tag);
    return marked === 'navigation' ? marked : (named ?? marked);
  }
}

function isLink(box: PageBox): boolean {
  return box.tag === 'a' && box.attribute('href') !== undefined;
}

/** A heading in a manual links to itself, whereas a teaser's links to another page. */
function leavesPage(box: PageBox): boolean {
  return isLink(box) && !box.attribute('href')!.includes('#');
}

function isTeaserHeading({ tag, holds, linked, total }: Section): boolean {
  return (holds & Holds.outwardLink) !== 0 && linked > total * 0.8 && /^h[1-6]$/.test(tag);
}

function partOfNames(names: string): Part | undefined {
  let found: Part | undefined;
  for (const name of names.slice(0, MAX_NAME_CHARS).split(/\s+/)) {
    for (const word of name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []) {
      if (QUALIFIER.test(word)) break;
      const part = PART_BY_WORD.get(word.toLowerCase());
      if (part && (!found || PRECEDENCE.indexOf(part) < PRECEDENCE.indexOf(found))) found = part;
    }
  }
  return found;
}

/** A table that lays out a page has a few large cells. One of data has rows of several small ones. */
function isDataTable(table: Section): boolean {
  const rows = table.children.flatMap((child) => (child.tag === 'tr' ? [child] : child.children));
  const hasCell = (test: (cell: Section) => boolean): boolean => rows.some(({ children }) => children.some(test));
  if (hasCell((cell) => cell.tag === 'th')) return true;
  const cellCount = rows.reduce((sum, { children }) => sum + children.length, 0);
  return rows.length > 1 && cellCount >= rows.length * 1.5 && !hasCell((cell) => cell.total >= table.total * 0.6);
}
