import { html, InsertionMode, Parser, TokenizerMode, type TreeAdapter } from 'parse5';
import { MAX_OPEN_ELEMENTS, refuseAsTooComplex } from '../limits.js';
import type { TagName } from './markup-names.js';
import type { AttributeList, TagToken, TextToken } from './tokens.js';
import type { TreeBuilder, TreeTypes } from './tree-builder.js';
import { DOCUMENT, HTML, NONE, type NodeId } from './tree.js';

const $ = html.TAG_ID;
// V8 would look these up in parse5's tables for every tag.
const IN_BODY = InsertionMode.IN_BODY;
const IN_CELL = InsertionMode.IN_CELL;
const HTML_URL = html.NS.HTML;

// Nearly every tag in a body only opens an element, or closes the one that was opened last. These are the common ones
// for which that can be told at a glance, so that parse5 need not go through all of its rules.
/** Opens wherever it stands. */
const INLINE = 1;
/** The same, and has no content. */
const VOID = 2;
/** Opens unless a paragraph has to be closed first. */
const BLOCK = 3;
/** The same, straight inside a list. */
const ITEM = 4;
/** Is left to parse5, though its end tag is plain. */
const OTHER = 5;

const PLAIN_TAGS = /* @__PURE__ */ tagTable([
  [INLINE, [$.SPAN, $.LABEL, $.SUP, $.SUB, $.UNKNOWN]],
  [VOID, [$.IMG, $.BR, $.INPUT]],
  [BLOCK, [$.DIV, $.P, $.UL, $.OL, $.SECTION, $.ARTICLE, $.NAV, $.HEADER, $.FOOTER, $.FIGURE]],
  [ITEM, [$.LI]],
  [OTHER, [$.H1, $.H2, $.H3, $.H4, $.BUTTON]],
]);

function tagTable(kinds: readonly (readonly [number, readonly html.TAG_ID[]])[]): Uint8Array {
  const table = new Uint8Array(256);
  for (const [kind, tags] of kinds) for (const tag of tags) table[tag] = kind;
  return table;
}

/** parse5's tree construction, with the methods that make nodes changed to take our tokens as they are. */
export class FlatParser extends Parser<TreeTypes> {
  readonly builder: TreeBuilder;

  constructor(builder: TreeBuilder) {
    super({ treeAdapter: builder as unknown as TreeAdapter<TreeTypes> });
    this.builder = builder;
  }

  /** Whether the next token would be handled by the rules for the body. */
  get isInBody(): boolean {
    const mode = this.insertionMode;
    return (mode === IN_BODY || mode === IN_CELL) && !this.currentNotInHTML;
  }

  /** Whether text without NULs can go to {@link addPlainText}, white space and all. */
  get takesPlainText(): boolean {
    return this.isInBody && !this.framesetOk && !this.skipNextNewLine;
  }

  /** Adds `chars`, or else a stretch of the source. */
  addPlainText(chars: string, start: number, end: number): void {
    this.reopenFormatting();
    this.builder.addText(this.openElements.currentTmplContentOrNode, chars, start, end, NONE);
  }

  override onStartTag(tag: TagToken): void {
    const { openElements } = this;
    const kind = this.isInBody && !this.framesetOk ? PLAIN_TAGS[tag.tagID] : OTHER;
    const parent = openElements.currentTagId;
    const isBlock = kind === BLOCK || (kind === ITEM && (parent === $.UL || parent === $.OL));
    if (kind === INLINE || kind === VOID) this.reopenFormatting();
    else if (!isBlock || openElements.indexOfTopmost($.P) >= 0) return super.onStartTag(tag);
    this.skipNextNewLine = false;
    const element = this._appendElement(tag, HTML_URL);
    if (kind !== VOID) openElements.push(element, tag.tagID);
  }

  /** Takes an end tag if it only closes the element that was opened last. Otherwise it is for `onEndTag`. */
  closesPlainly({ id, tagID }: TagName): boolean {
    const { openElements, activeFormattingElements: formatting } = this;
    const { current } = openElements;
    if (!this.isInBody || this.builder.tree.type(current!) !== id * 4 + HTML) return false;
    const entry = formatting.newest;
    const isFormatting = entry !== null && 'element' in entry && entry.element === current;
    if (!isFormatting && PLAIN_TAGS[tagID] === 0) return false;
    this.skipNextNewLine = false;
    openElements.pop();
    if (isFormatting) formatting.removeEntry(entry);
    return true;
  }

  override _setContextModes(current: NodeId | undefined, tagID: number | undefined): void {
    if (this.currentNotInHTML || (current !== DOCUMENT && this.builder.tree.namespace(current!) !== HTML))
      super._setContextModes(current, tagID);
  }

  override _createElement(tagName: string, namespace: html.NS, { tag }: AttributeList): NodeId {
    return this.builder.createFromTag(tagName, namespace, tag, this.formElement ?? NONE);
  }

  override _appendElement(tag: TagToken, namespace: html.NS): NodeId {
    const element = this.builder.createFromTag(tag.tagName, namespace, tag, this.formElement ?? NONE);
    if (this._shouldFosterParentOnInsertion()) this._fosterParentElement(element);
    else this.builder.tree.insert(this.openElements.currentTmplContentOrNode, element, NONE);
    return element;
  }

  override _insertElement(tag: TagToken, namespace: html.NS): void {
    this.openElements.push(this._appendElement(tag, namespace), tag.tagID);
  }

  override _insertCharacters({ chars, start, end }: TextToken): void {
    if (!this._shouldFosterParentOnInsertion()) {
      this.builder.addText(this.openElements.currentTmplContentOrNode, chars, start, end, NONE);
      return;
    }
    const { parent, beforeElement } = this._findFosterParentingLocation();
    this.builder.addText(parent, chars, start, end, beforeElement ?? NONE);
  }

  /** Refuses a page on which parse5's own lists grow too long. */
  checkLimits(): void {
    if (this.openElements.stackTop > MAX_OPEN_ELEMENTS) refuseAsTooComplex('its elements nest too deeply');
    if (this.pendingCharacterTokens.length > MAX_OPEN_ELEMENTS) refuseAsTooComplex('its markup needs too much repair');
  }

  private reopenFormatting(): void {
    const entry = this.activeFormattingElements.newest;
    if (entry !== null && 'element' in entry && entry.element !== this.openElements.current)
      this._reconstructActiveFormattingElements();
  }
}

/** Browsers now honour a stylesheet inside <select>. parse5 follows the older rule, and would drop it. */
export class PageParser extends FlatParser {
  override onStartTag(tag: TagToken): void {
    const mode = this.insertionMode;
    const inSelect = mode === InsertionMode.IN_SELECT || mode === InsertionMode.IN_SELECT_IN_TABLE;
    if (inSelect && tag.tagName === 'style') this._switchToTextParsing(tag, TokenizerMode.RAWTEXT);
    else if (inSelect && tag.tagName === 'link') this._appendElement(tag, HTML_URL);
    else super.onStartTag(tag);
  }
}
