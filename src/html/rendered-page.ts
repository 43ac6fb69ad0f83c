import { stripInvisible } from '../text/index.js';
import { HtmlDocument } from './document.js';
import { NodeViews, type Element } from './node-views.js';
import type { HtmlOptions } from './options.js';
import { splitOnSpace } from './parse/characters.js';
import { descendants } from './parse/traversal.js';
import { DOCUMENT } from './parse/tree.js';
import { PageSheets } from './sheets/page-sheets.js';
import { runAtOnce } from './steps.js';
import { readPageRules } from './style/page-rules.js';
import { compileList } from './style/selectors/compile.js';
import { Styler } from './style/styler.js';
import type { Box } from './visibility/box.js';
import type { Visitor } from './visibility/text-router.js';
import { Walk } from './visibility/walk.js';

/** A page's tree, with what is visible in it. For the modules that look for elements. */
export interface RenderedPage {
  /** The <html> element. */
  readonly root: Element;
  /** Every element outside shadow roots, hidden ones too, in document order. */
  readonly elements: readonly Element[];
  readonly title: string;
  /** Empty for an invalid selector. */
  select(selector: string): Element[];
  /** Whether the element's box is in sight. The size and colour of its text do not count. */
  isVisible(element: Element): boolean;
  /** The visible text inside, on one line. It never holds what a field holds. */
  visibleText(element: Element): string;
}

/** Notes which elements are shown, and which stretch of the page's text each one holds. */
class Recorder implements Visitor {
  readonly parts: string[] = [];
  // By element.
  readonly visible: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;

  constructor(size: number) {
    this.visible = new Uint8Array(size);
    this.starts = new Int32Array(size);
    this.ends = new Int32Array(size);
  }

  open(box: Box): void {
    this.visible[box.element] = Number(box.visible && box.style.visible && box.placement === 0);
    this.starts[box.element] = this.markEdge(box);
  }

  close(box: Box): void {
    this.ends[box.element] = this.markEdge(box);
  }

  text(text: string, { tag }: Box): void {
    if (tag !== 'textarea' && tag !== 'option') this.parts.push(text);
  }

  gap(): void {
    this.parts.push(' ');
  }

  private markEdge({ style, tag }: Box): number {
    const { outer } = style.display;
    if ((outer !== 'inline' && outer !== 'contents') || tag === 'br') this.gap();
    return this.parts.length;
  }
}

/** @throws CordonError `page_too_large` or `page_too_complex`. */
export function renderPage(html: string, options: HtmlOptions = {}): RenderedPage {
  const { index, settings, title } = runAtOnce(HtmlDocument.parse(html, options));
  const styler = new Styler(runAtOnce(readPageRules(index, new PageSheets(index, settings), settings.viewport)));
  const { matcher } = styler;
  const recorder = new Recorder(index.tree.size);
  runAtOnce(new Walk(styler, recorder, { include: settings.include, purpose: 'elements' }).run());
  const views = new NodeViews(index);
  const elements = descendants(index.tree, DOCUMENT).map((id) => views.element(id)!);
  return {
    root: elements[0]!,
    elements,
    title,
    select(text) {
      const selectors = compileList(text, { matcher })?.filter((each) => !each.dead && each.pseudoElement === '') ?? [];
      // Each query pays for its own pass over the page.
      matcher.budget.grant(elements.length * selectors.length * 16);
      return selectors.length === 0
        ? []
        : elements.filter(({ id }) => selectors.some((each) => matcher.matches(each, id)));
    },
    isVisible: ({ id }) => recorder.visible[id] === 1,
    visibleText({ id }) {
      const text = recorder.parts.slice(recorder.starts[id], recorder.ends[id]).join('');
      return splitOnSpace(stripInvisible(text)).join(' ');
    },
  };
}
