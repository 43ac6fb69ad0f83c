// The sources of declarations other than sheets: the browser's own styles, and an element's attributes.
import type { Budget } from '../limits.js';
import type { DocumentIndex } from '../parse/document-index.js';
import { DOCUMENT, type Namespace, type NodeId, type Tree } from '../parse/tree.js';
import { attributeStyle, isPresentational, legacyColor, stateStyle } from './attribute-styles.js';
import { Block, readBlock } from './block.js';
import { INLINE, Origin, type Cascade, type Source } from './cascade.js';
import { DeclarationReader } from './declaration.js';
import { HTML_STYLES, MATHML_STYLES, STATE_STYLES, SVG_STYLES } from './user-agent.js';
import { wordSet } from './values.js';

function sourceOf(origin: number, specificity: number, declarations: Block): Source {
  return { origin, layer: undefined, specificity, order: 0, declarations };
}

// The browser's own styles are the same for every page, so they are read once.
const browserSources = /* @__PURE__ */ new Map<string, Source>();
// These two are by namespace, and then by tag.
const tagStyles: Map<string, string>[] = [];
const tagSources: Map<string, Source>[] = [];

/** `css` must be the library's own text, never a page's. */
export function browserSource(css: string): Source {
  let source = browserSources.get(css);
  if (source === undefined) browserSources.set(css, (source = readBrowserSource(css, 1)));
  return source;
}

function readBrowserSource(css: string, specificity: number): Source {
  return sourceOf(Origin.browser, specificity, readBlock(css, new DeclarationReader(false, undefined)));
}

export function tagSource(tag: string, namespace: Namespace): Source | undefined {
  const css = (tagStyles[namespace] ??= stylesByTag(namespace)).get(tag);
  if (css === undefined) return undefined;
  const known = (tagSources[namespace] ??= new Map());
  if (!known.has(tag)) known.set(tag, readBrowserSource(css, 0));
  return known.get(tag);
}

function stylesByTag(namespace: Namespace): Map<string, string> {
  const byTag = new Map<string, string>();
  for (const [tags, css] of [HTML_STYLES, SVG_STYLES, MATHML_STYLES][namespace]!) {
    for (const tag of wordSet(tags)) byTag.set(tag, `${byTag.get(tag) ?? ''}${css};`);
  }
  return byTag;
}

/** Whether an attribute can give an element a style without any sheet. */
export function isStyling(name: string): boolean {
  return name === 'style' || name === 'popover' || name === 'link' || isPresentational(name);
}

/** Whether a browser would apply an element's `style` attribute. */
export type InlineStylePolicy = (css: string, element: NodeId) => boolean;

const SOURCE_BYTES = 300;
const STEPS_PER_SOURCE = 64;

/** The styles that come from an element's attributes. Equal texts share one source, and so one computed style. */
export class AttributeSources {
  private readonly inline = new Map<string, Source>();
  private readonly hints = new Map<string, Source>();
  private readonly index: DocumentIndex;
  private readonly tree: Tree;
  private readonly reader: DeclarationReader;
  private readonly budget: Budget;
  private readonly allowsInline: InlineStylePolicy | undefined;
  private linkColor: string | undefined = undefined;

  constructor(index: DocumentIndex, reader: DeclarationReader, budget: Budget, allowsInline?: InlineStylePolicy) {
    this.index = index;
    this.tree = index.tree;
    this.reader = reader;
    this.budget = budget;
    this.allowsInline = allowsInline;
  }

  /** Adds what follows from the element's being a link, a closed dialog or the like. */
  addState(cascade: Cascade, element: NodeId): Cascade {
    const state = stateStyle(this.tree, element);
    if (state === '') return cascade;
    const withState = cascade.with(browserSource(state));
    return state === STATE_STYLES.link && this.linkColor ? withState.with(this.hint(this.linkColor)) : withState;
  }

  /** For an attribute that {@link isStyling}. */
  addAttribute(cascade: Cascade, element: NodeId, attribute: number): Cascade {
    const { tree } = this;
    const name = tree.attributeName(attribute);
    const value = tree.attributeValue(attribute);
    this.budget.spend(4 + (value.length >> 3));
    if (name === 'style')
      return this.allowsInline?.(value, element) === false ? cascade : cascade.with(this.inlineSource(value));
    if (name === 'popover') return this.addState(cascade, element);
    if (name === 'link' && tree.is(element, 'body')) this.linkColor = `color:${legacyColor(value)}`;
    const hint = attributeStyle(tree, element, name, value);
    return hint === undefined ? cascade : cascade.with(this.hint(hint));
  }

  /** Adds the colour scheme that a <meta> gives the root element. */
  addColorScheme(cascade: Cascade, element: NodeId): Cascade {
    const { colorScheme } = this.index;
    const applies = colorScheme !== undefined && this.tree.parent(element) === DOCUMENT;
    return applies ? cascade.with(this.hint(`color-scheme:${colorScheme}`)) : cascade;
  }

  /** The text is read as one declaration, so an attribute's value cannot add a second. */
  private hint(text: string): Source {
    let source = this.hints.get(text);
    if (source === undefined) {
      this.budget.spend(STEPS_PER_SOURCE);
      const declaration = this.reader.read(text, 0, text.length);
      source = sourceOf(
        Origin.attribute,
        0,
        new Block(declaration === null || declaration.important ? [] : [declaration]),
      );
      if (this.budget.mayCache(SOURCE_BYTES)) this.hints.set(text, source);
    }
    return source;
  }

  private inlineSource(css: string): Source {
    let source = this.inline.get(css);
    if (source === undefined) {
      this.budget.spend(STEPS_PER_SOURCE);
      source = sourceOf(Origin.sheet, INLINE, readBlock(css, this.reader));
      if (this.budget.mayCache(SOURCE_BYTES)) this.inline.set(css, source);
    }
    return source;
  }
}
