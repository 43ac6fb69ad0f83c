import type { Steps } from '../steps.js';
import type { BoxVisitor, PageBox } from '../write/box.js';
import { chooseContent } from './choose.js';
import { isVerbatim, scoreSections } from './score.js';
import { forEachSection, type Section } from './sections.js';

/** What becomes of a section. The order matters: from `kept` on, its text is passed on. */
const Fate = {
  /** Left out with all that is inside. */
  dropped: 0,
  /** Around something that is kept. Its own text is left out. */
  around: 1,
  kept: 2,
  /** A code block or a table that is kept, or a part of one. */
  keptWhole: 3,
} as const;

/** Passes on only the main content. It must be given the same walk that gathered the sections. */
export class MainContentFilter implements BoxVisitor {
  /** The share of the visible text that is left out, from 0 to 1. */
  readonly leftOutShare: number;
  readonly #visitor: BoxVisitor;
  readonly #fates: Uint8Array;
  /** The fates of the open boxes. */
  readonly #open: number[] = [];
  #index = 0;

  private constructor(fates: Uint8Array, leftOutShare: number, visitor: BoxVisitor) {
    this.#fates = fates;
    this.leftOutShare = leftOutShare;
    this.#visitor = visitor;
  }

  static *of(sections: readonly Section[], title: string, visitor: BoxVisitor): Steps<MainContentFilter> {
    const fates = yield* fatesOf(sections, title);
    let leftOut = 0;
    yield* forEachSection(sections, ({ index, total, children }) => {
      if (fates[index]! < Fate.kept) leftOut += children.reduce((rest, child) => rest - child.total, total);
    });
    return new MainContentFilter(fates, leftOut / (sections[0]?.total || 1), visitor);
  }

  open(box: PageBox): void {
    const fate = this.#fates[this.#index++]!;
    if (fate !== Fate.dropped) this.#visitor.open(box);
    else if (this.#isKept()) this.#visitor.gap();
    this.#open.push(fate);
  }

  close(box: PageBox): void {
    if (this.#open.pop() !== Fate.dropped) this.#visitor.close(box);
  }

  text(text: string, box: PageBox): void {
    if (this.#isKept()) this.#visitor.text(text, box);
  }

  gap(): void {
    if (this.#isKept()) this.#visitor.gap();
  }

  #isKept(): boolean {
    return this.#open.at(-1)! >= Fate.kept;
  }
}

function* fatesOf(sections: readonly Section[], title: string): Steps<Uint8Array> {
  const fates = new Uint8Array(sections.length);
  if (!sections[0]) return fates;
  yield* scoreSections(sections);
  const { roots, isLeftOut } = yield* chooseContent(sections[0], title);
  yield* forEachSection(sections, (section) => {
    const outer = section.parent ? fates[section.parent.index] : Fate.around;
    let fate: number = Fate.dropped;
    if (outer === Fate.keptWhole) fate = outer;
    else if (roots.includes(section) || (outer === Fate.kept && !isLeftOut(section))) {
      fate = isVerbatim(section) ? Fate.keptWhole : Fate.kept;
    } else if (roots.some((root) => section.contains(root))) fate = Fate.around;
    fates[section.index] = fate;
  });
  return fates;
}
