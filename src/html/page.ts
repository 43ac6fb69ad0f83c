import { checkString } from '../core/options.js';
import { stripInvisible } from '../text/invisible.js';
import { detach } from '../text/truncate.js';
import { resolveHtmlOptions, type HtmlOptions, type HtmlSettings } from './options.js';
import { parsePage } from './parse/parse.js';
import type { Survey } from './parse/survey.js';
import { SheetShelf } from './style/sheet-links.js';
import { Styler } from './style/styler.js';
import { PageBoxes } from './visibility/page-boxes.js';
import { Walk } from './visibility/walk.js';
import type { HiddenRuns, HiddenText } from './write/hidden-runs.js';
import { Writer } from './write/writer.js';

/** What a page shows and what it hides. */
export interface HtmlInspection {
  /** The visible text, as `extractVisibleText` gives it. */
  text: string;
  /** The page's `<title>`, or ''. It is not part of `text`. */
  title: string;
  /** Each run of hidden text, in document order. */
  hidden: HiddenText[];
  /** The share of the page's text that is hidden, from 0 to 1. */
  hiddenShare: number;
  /** The sheets that the page links or imports and that were not at hand. What they hide is in `text`. */
  missingStylesheets: string[];
}

export type Reading = Pick<HtmlInspection, 'text' | 'hiddenShare' | 'missingStylesheets'>;

/** A parsed page with the sheets at hand for it. It joins the four stages: parse, style, visibility, write. */
export class Page {
  readonly settings: HtmlSettings;
  readonly survey: Survey;
  readonly shelf: SheetShelf;

  constructor(html: string, options: HtmlOptions) {
    this.settings = resolveHtmlOptions(options);
    this.survey = parsePage(checkString('html', html));
    this.shelf = new SheetShelf(this.survey, this.settings.stylesheets, this.settings.baseUrl);
  }

  get title(): string {
    return detach(stripInvisible(this.survey.title ?? ''));
  }

  createStyler(): Styler {
    return new Styler(this.survey, this.shelf, this.settings.viewport);
  }

  /** `hidden` gathers the hidden text, if that is wanted. */
  read(hidden?: HiddenRuns): Reading {
    const { format, links, include } = this.settings;
    const writer = new Writer({ format, links, base: this.shelf.knownBase });
    const walk = new Walk(this.createStyler(), new PageBoxes(writer), {
      include,
      generatedText: true,
      onHidden: hidden && ((text, reasons, parent) => hidden.add(text, reasons, parent, writer.written)),
    });
    walk.run();
    const { text } = writer.finish();
    const hiddenShare = walk.hiddenLength / (walk.hiddenLength + text.length || 1);
    return { text, hiddenShare, missingStylesheets: Array.from(this.shelf.missing, detach) };
  }
}
