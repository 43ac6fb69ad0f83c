import { foreignContent, html, type Token } from 'parse5';
import { refuseAsTooComplex } from '../limits.js';
import { keepShape } from '../shapes.js';
import { asciiLower } from './characters.js';
import { KNOWN_NAMES } from './known-names.js';
import { SVG, type Namespace, type Tree } from './tree.js';

/** The tags whose attributes parse5 reads: it compares those of formatting elements, and copies or tests the others. */
const ATTRIBUTES_MATTER = /^(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt|input|html|body|template)$/;

const MAX_NAMES = 50_000;
const MAX_SHARED_NAMES = 4000;
const MAX_SHARED_LENGTH = 64;

/** The engine's own copies of the names met so far. Such a copy compares by pointer with a literal in our code. */
const sharedCopies = /* @__PURE__ */ new Map<string, string>();

function sharedCopy(name: string): string {
  let copy = sharedCopies.get(name);
  if (copy === undefined) {
    // A property key is such a copy, and unlike a slice it does not keep the page alive.
    copy = Object.keys({ __proto__: null, [name]: 0 })[0]!;
    if (sharedCopies.size === MAX_SHARED_NAMES) sharedCopies.clear();
    if (name.length <= MAX_SHARED_LENGTH) sharedCopies.set(copy, copy);
  }
  return copy;
}

/** What parse5 needs to know about a tag's name. */
export class TagName {
  readonly id: number;
  readonly text: string;
  readonly tagID: html.TAG_ID;
  readonly attributesMatter: boolean;

  constructor(id: number, text: string) {
    this.id = id;
    this.text = text;
    this.tagID = html.getTagID(text);
    this.attributesMatter = this.tagID !== html.TAG_ID.UNKNOWN && ATTRIBUTES_MATTER.test(text);
  }
}

const KNOWN_TAGS: readonly TagName[] = /* @__PURE__ */ KNOWN_NAMES.map((text, id) => new TagName(id, text));
const KNOWN_IDS: ReadonlyMap<string, number> = /* @__PURE__ */ new Map(KNOWN_NAMES.map((text, id) => [text, id]));

/** Numbers the names of one page's tags and attributes. */
export class MarkupNames {
  private readonly tree: Tree;
  /** The names that are not among the known ones, as the source spells them. */
  private readonly idsBySpelling = new Map<string, number>();
  private readonly idsByText = new Map<string, number>();
  private readonly tags = new Map<number, TagName>();
  /** By an attribute's name and a namespace, as the tree makes an element's type of them. */
  private readonly foreignIds = new Map<number, number>();

  constructor(tree: Tree) {
    this.tree = tree;
  }

  /** The number of the name that stands at a place in the source. */
  idAt(start: number, end: number): number {
    const { tree, idsBySpelling } = this;
    const spelling = tree.source.text.slice(start, end);
    let id = idsBySpelling.get(spelling);
    if (id === undefined) {
      if (idsBySpelling.size === MAX_NAMES) refuseAsTooComplex('it has too many different tags and attributes');
      idsBySpelling.set(spelling, (id = this.idOf(asciiLower(tree.source.slice(start, end)))));
    }
    return id;
  }

  idOf(text: string): number {
    // Looking up a slice is slow, so it is done once.
    const copy = sharedCopy(text);
    let id = KNOWN_IDS.get(copy) ?? this.idsByText.get(copy);
    if (id === undefined) this.idsByText.set(copy, (id = this.tree.addName(copy)));
    return id;
  }

  tag(id: number): TagName {
    if (id < KNOWN_TAGS.length) return KNOWN_TAGS[id]!;
    let tag = this.tags.get(id);
    if (tag === undefined) this.tags.set(id, (tag = new TagName(id, this.tree.names[id]!)));
    return tag;
  }

  /** The number of what an attribute is called outside HTML: `viewbox` is `viewBox`, and `xlink:href` is `href`. */
  foreignAttributeId(nameId: number, namespace: Namespace): number {
    let id = this.foreignIds.get(nameId * 4 + namespace);
    if (id === undefined) {
      id = this.idOf(adjustedName(this.tree.names[nameId]!, namespace));
      this.foreignIds.set(nameId * 4 + namespace, id);
    }
    return id;
  }
}

function adjustedName(name: string, namespace: Namespace): string {
  const token = { attrs: [{ name, value: '' }] } as Token.TagToken;
  if (namespace === SVG) foreignContent.adjustTokenSVGAttrs(token);
  else foreignContent.adjustTokenMathMLAttrs(token);
  foreignContent.adjustTokenXMLAttrs(token);
  keepShape(token);
  return token.attrs[0]!.name;
}
