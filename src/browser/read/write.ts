import { Budget, CollapsedSections, MIN_WINDOW_PX, runAtOnce, Writer } from '../../html/internal.js';
import type { Box } from './box.js';
import type { Capture } from './capture.js';
import { BLACK, WHITE } from './colour.js';
import { isCrossedOut } from './drawn-strikes.js';
import { SnapshotElements } from './element-tree.js';
import { heightOf, intersect, widthOf } from './geometry.js';
import { MAX_DOCUMENT_CHARS } from './limits.js';
import { SnapshotBox, type BoxFacts } from './page-box.js';
import type { Pieces } from './pieces.js';
import type { Run } from './runs.js';
import { isRun, isUnrendered, type Step, type Unrendered } from './scene.js';
import type { OcclusionTest } from './occlusion.js';

interface OpenBox {
  box: Box;
  shown: SnapshotBox;
  sections: CollapsedSections;
}

const QUOTATION_MARK = /^\p{Quotation_Mark}$/u;

/** Gives the boxes and the legible text of a page to the writer that the static reader uses too. */
export function writeText(steps: readonly Step[], pieces: Pieces, occlusion: OcclusionTest): string {
  return new SceneWriter(steps, pieces, occlusion).write();
}

class SceneWriter implements BoxFacts {
  readonly #steps: readonly Step[];
  readonly #pieces: Pieces;
  readonly #occlusion: OcclusionTest;
  readonly #writer: Writer;
  readonly #sections = new Map<Capture, CollapsedSections>();
  readonly #open: OpenBox[] = [];
  #withText: Set<Box | undefined> | undefined;

  constructor(steps: readonly Step[], pieces: Pieces, occlusion: OcclusionTest) {
    this.#steps = steps;
    this.#pieces = pieces;
    this.#occlusion = occlusion;
    const limits = { budget: new Budget(steps.length), maxChars: 2 * MAX_DOCUMENT_CHARS };
    this.#writer = new Writer({ format: 'text', links: false, base: undefined, ...limits });
  }

  write(): string {
    for (const [at, step] of this.#steps.entries()) {
      this.#closeTo(step.depth);
      if (isUnrendered(step)) this.#skip(step, this.#steps[at + 1]);
      else if (isRun(step)) this.#addText(step);
      else if (!isMarker(step)) this.#openBox(step, at);
    }
    this.#closeTo(0);
    return runAtOnce(this.#writer.finish()).text;
  }

  isVisible(box: Box): boolean {
    if (!this.#withText) {
      const withText = (this.#withText = new Set<Box | undefined>([undefined]));
      for (const piece of this.#pieces.list) {
        for (let at: Box | undefined = piece.box; !withText.has(at); at = at!.parent) withText.add(at);
      }
    }
    return this.#withText.has(box) || isBoxInSight(box, this.#occlusion);
  }

  hasRoomAfter(box: Box): boolean {
    return this.#pieces.beforeRoom.has(box);
  }

  #openBox(box: Box, at: number): void {
    const shown = new SnapshotBox(box, this);
    const next = this.#steps[at + 1];
    const hasMarker = next && !isUnrendered(next) && !isRun(next) && isMarker(next);
    if (hasMarker && shown.tag !== 'summary') shown.marker = this.#generatedText(at + 1).trim();
    if (isCrossedOut(box, at, this.#steps, this.#pieces)) shown.drawing = 'strike';
    // A decoration that lies over a line does not end it.
    const isDecoration = shown.tag.startsWith('::') && box.style.css.position === 'absolute' && !this.#hasText(at);
    if (isDecoration || this.#pieces.initials.has(box))
      shown.style = { ...shown.style, display: { outer: 'inline', inner: 'flow' } };
    // The writer puts its own marks around a quotation.
    const isInQuotation = this.#open.at(-1)?.shown.tag === 'q';
    const sections = this.#sectionsOf(box.sheet.capture);
    this.#open.push({ box, shown, sections });
    sections.open(shown);
    const generated = shown.tag.startsWith('::') ? this.#generatedText(at) : '';
    if (generated !== '' && !(isInQuotation && QUOTATION_MARK.test(generated))) sections.text(generated, shown);
  }

  #hasText(at: number): boolean {
    const next = this.#steps[at + 1];
    return (
      !!next &&
      !isUnrendered(next) &&
      isRun(next) &&
      next.depth > this.#steps[at]!.depth &&
      this.#pieces.texts.has(next)
    );
  }

  /** The text of the pseudo-element at some step. Each string and counter in it is a run of its own. */
  #generatedText(at: number): string {
    let text = '';
    for (let next = at + 1; ; next++) {
      const step = this.#steps[next];
      if (!step || isUnrendered(step) || !isRun(step) || step.depth <= this.#steps[at]!.depth) return text;
      if (text === '' && this.#pieces.afterRoom.has(step)) this.#writer.standApart();
      text += this.#pieces.texts.get(step) ?? '';
    }
  }

  #closeTo(depth: number): void {
    while (this.#open.length > 0 && this.#open.at(-1)!.box.depth >= depth) {
      const { box, shown, sections } = this.#open.pop()!;
      const isClosed = shown.tag === 'details' && box.sheet.capture.inspections.get(box.node)?.showsDetails === false;
      if (isClosed && sections.hasControl(box.node)) sections.markCollapsed(box.node);
      sections.close(shown);
    }
  }

  #skip({ capture, node, depth }: Unrendered, next: Step | undefined): void {
    const sections = this.#sectionsOf(capture);
    if (capture.tree.name(node) === 'input') sections.choices.addHiddenInput(node, capture.tree.isChecked(node));
    // With `display: contents`, an element has no box while its children have.
    if ((next?.depth ?? 0) <= depth && sections.hasControl(node)) sections.markCollapsed(node);
  }

  #addText(run: Run): void {
    const open = this.#open.at(-1);
    if (!open || isMarker(run.box) || open.shown.tag.startsWith('::')) return;
    const text = this.#pieces.texts.get(run);
    if (this.#pieces.afterRoom.has(run)) this.#writer.standApart();
    if (text !== undefined) open.sections.text(text, open.shown);
    else if (run.parts.length > 0) open.sections.gap();
  }

  #sectionsOf(capture: Capture): CollapsedSections {
    let sections = this.#sections.get(capture);
    if (!sections)
      this.#sections.set(capture, (sections = new CollapsedSections(new SnapshotElements(capture.tree), this.#writer)));
    return sections;
  }
}

function isMarker({ sheet, node }: Box): boolean {
  return sheet.capture.tree.name(node) === '::marker';
}

/** Whether the box itself can be made out, whatever it holds. */
export function isBoxInSight(box: Box, occlusion: OcclusionTest): boolean {
  const area = intersect(box.rect, box.place.clip);
  if (box.style.css.visibility !== 'visible' || Math.min(widthOf(area), heightOf(area)) < MIN_WINDOW_PX) return false;
  const mark = { box, position: box.position, colours: [BLACK, WHITE], fontPx: heightOf(area), isWholeBox: true };
  return occlusion.showsMostly(mark, area);
}
