// Joins the stages that follow parsing: rules, styles, visibility and writing.
import { detach } from '../text/internal.js';
import { elementTreeOf } from './collapsed/page-tree.js';
import type { ElementTree } from './collapsed/panels.js';
import { CollapsedSections } from './collapsed/sections.js';
import { MAX_ADDED_CHARS } from './limits.js';
import { MainContentFilter } from './main-content/filter.js';
import { MAX_SECTIONS, SectionCollector } from './main-content/sections.js';
import type { HtmlSettings } from './options.js';
import type { DocumentIndex } from './parse/document-index.js';
import type { PageSheets } from './sheets/page-sheets.js';
import type { Steps } from './steps.js';
import type { InlineStylePolicy } from './style/fixed-sources.js';
import { readPageRules } from './style/page-rules.js';
import { Styler } from './style/styler.js';
import { Walk, type WalkOptions } from './visibility/walk.js';
import type { BoxVisitor } from './write/box.js';
import type { HiddenRuns } from './write/hidden-runs.js';
import type { Outline } from './write/outline.js';
import { Writer } from './write/writer.js';

export interface Reading {
  readonly text: string;
  /** Where things are in the text, if that was asked for. */
  readonly outline: Outline | undefined;
  /** The share of the page's text that is hidden, from 0 to 1. */
  readonly hiddenShare: number;
  /** How many sections are marked as collapsed. With `expand`, their text is there instead. */
  readonly collapsed: number;
  /** The share of the visible text that is not part of the main content, if only that was asked for. */
  readonly leftOutShare: number;
  readonly missingStylesheets: string[];
}

export interface ReadingTask {
  readonly index: DocumentIndex;
  readonly settings: HtmlSettings;
  readonly sheets: PageSheets;
  readonly allowsInline?: InlineStylePolicy | undefined;
  readonly outline?: boolean | undefined;
  /** Gathers the hidden text, if that is wanted. */
  readonly hidden?: HiddenRuns | undefined;
}

export function* read({ index, settings, sheets, allowsInline, outline = false, hidden }: ReadingTask): Steps<Reading> {
  const { format, links, include, viewport, content, expand } = settings;
  const styler = new Styler(yield* readPageRules(index, sheets, viewport), allowsInline);
  const maxChars = index.tree.source.text.length + MAX_ADDED_CHARS;
  const writer = new Writer({ format, links, base: sheets.knownBase, outline, budget: styler.budget, maxChars });
  const elements = elementTreeOf(index);
  const purpose = outline ? 'anchors' : 'text';

  let filter: MainContentFilter | undefined;
  if (content === 'main' && index.tree.elementCount <= MAX_SECTIONS) {
    const collector = new SectionCollector();
    yield* walkInto(collector, writer, styler, elements, { include, purpose, expand });
    filter = yield* MainContentFilter.of(collector.sections, index.title ?? '', writer);
  }
  const { hiddenLength, collapsed } = yield* walkInto(filter ?? writer, writer, styler, elements, {
    include,
    purpose,
    expand,
    onHidden: hidden && ((text, reasons, parent) => hidden.add(text, reasons, parent, writer.written)),
  });
  const written = yield* writer.finish();
  const leftOutShare = filter?.leftOutShare ?? 0;
  const visibleLength = written.text.length / (1 - leftOutShare || 1);
  return {
    text: written.text,
    outline: written.outline,
    hiddenShare: hiddenLength / (hiddenLength + visibleLength || 1),
    collapsed,
    leftOutShare,
    // Results are copied, since a slice would keep the whole page alive.
    missingStylesheets: Array.from(sheets.missing, detach),
  };
}

// This must not be nested in `read`. V8 gives each new generator function a shape in the old generation, which would
// keep all that the function can see, and so the whole page, alive until the next full collection.
function* walkInto(
  visitor: BoxVisitor,
  writer: Writer,
  styler: Styler,
  elements: ElementTree,
  { include, purpose, expand, onHidden }: WalkOptions,
): Steps<{ hiddenLength: number; collapsed: number }> {
  const sections = new CollapsedSections(elements, visitor);
  const walk = new Walk(styler, sections, { include, purpose, sections, expand, onHidden });
  for (const pause of walk.run()) {
    yield pause;
    yield* writer.catchUp();
  }
  return { hiddenLength: walk.texts.hiddenLength, collapsed: sections.count };
}
