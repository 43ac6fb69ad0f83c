import { html, InsertionMode, Parser, TokenizerMode, type TreeAdapter } from 'parse5';
import { MAX_OPEN_ELEMENTS, refuseAsTooComplex } from '../limits.js';
import type { AttributeList, TagToken, TextToken } from './tokens.js';
import type { TreeBuilder, TreeTypes } from './tree-builder.js';
import { NONE, type NodeId } from './tree.js';

const $ = html.TAG_ID;

/** Common tags whose end tag does no more than close the element, if that is the one open last. */
const CLOSES_PLAINLY = /* @__PURE__ */ tagTable([$.DIV, $.SPAN, $.P, $.LI, $.UL, $.H2, $.H3, $.BUTTON, $.UNKNOWN]);

function tagTable(tags: readonly html.TAG_ID[]): Uint8Array {
  const table = new Uint8Array(256);
  for (const tag of tags) table[tag] = 1;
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
    return (mode === InsertionMode.IN_BODY || mode === InsertionMode.IN_CELL) && !this.currentNotInHTML;
  }

  /** Nearly every end tag closes the element that was opened last, and needs none of the repairs that parse5 tries. */
  override onEndTag(tag: TagToken): void {
    const { openElements, activeFormattingElements: formatting } = this;
    const { current } = openElements;
    if (this.isInBody && this.builder.tree.tag(current!) === tag.tagName) {
      const entry = formatting.newest;
      const isFormatting = entry !== null && 'element' in entry && entry.element === current;
      if (isFormatting || CLOSES_PLAINLY[tag.tagID] === 1) {
        this.skipNextNewLine = false;
        openElements.pop();
        if (isFormatting) formatting.removeEntry(entry);
        return;
      }
    }
    super.onEndTag(tag);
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

  override _insertCharacters(text: TextToken): void {
    if (!this._shouldFosterParentOnInsertion()) {
      this.builder.addText(this.openElements.currentTmplContentOrNode, text, NONE);
      return;
    }
    const { parent, beforeElement } = this._findFosterParentingLocation();
    this.builder.addText(parent, text, beforeElement ?? NONE);
  }

  /** Refuses a page on which parse5's own lists grow too long. */
  checkLimits(): void {
    if (this.openElements.stackTop > MAX_OPEN_ELEMENTS) refuseAsTooComplex('its elements nest too deeply');
    if (this.pendingCharacterTokens.length > MAX_OPEN_ELEMENTS) refuseAsTooComplex('its markup needs too much repair');
  }
}

/** Browsers now honour a stylesheet inside <select>. parse5 follows the older rule, and would drop it. */
export class PageParser extends FlatParser {
  override onStartTag(tag: TagToken): void {
    const mode = this.insertionMode;
    const inSelect = mode === InsertionMode.IN_SELECT || mode === InsertionMode.IN_SELECT_IN_TABLE;
    if (inSelect && tag.tagName === 'style') this._switchToTextParsing(tag, TokenizerMode.RAWTEXT);
    else if (inSelect && tag.tagName === 'link') this._appendElement(tag, html.NS.HTML);
    else super.onStartTag(tag);
  }
}
