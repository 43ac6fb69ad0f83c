import { foreignContent, html, type Token } from 'parse5';
import { refuseAsTooComplex } from '../limits.js';
import { asciiLower } from './characters.js';
import { Interner } from './interner.js';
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

/** The name of a tag or an attribute. */
export class MarkupName {
  readonly id: number;
  readonly text: string;
  readonly tagID: html.TAG_ID;
  readonly attributesMatter: boolean;
  /** Where the last tag with an attribute of this name starts, so that a second one is noticed at once. */
  lastTag = -1;

  constructor(id: number, text: string) {
    this.id = id;
    this.text = text;
    this.tagID = html.getTagID(text);
    this.attributesMatter = this.tagID !== html.TAG_ID.UNKNOWN && ATTRIBUTES_MATTER.test(text);
  }
}

/** Numbers the names of one page's tags and attributes. */
export class MarkupNames {
  private readonly tree: Tree;
  private readonly spellings: Interner;
  private readonly bySpelling: MarkupName[] = [];
  /** By an attribute's name and a namespace, as the tree makes an element's type of them. */
  private readonly foreignIds = new Map<number, number>();
  private readonly byText = new Map<string, MarkupName>();

  constructor(tree: Tree) {
    this.tree = tree;
    this.spellings = new Interner(60, true, tree.arena);
  }

  /** The name that stands at a place in the source. */
  at(start: number, end: number, hash: number): MarkupName {
    const spelling = this.spellings.add(0, this.tree.source, start, end, hash) - 1;
    if (spelling === this.bySpelling.length) this.bySpelling.push(this.of(asciiLower(this.tree.slice(start, end))));
    return this.bySpelling[spelling]!;
  }

  of(text: string): MarkupName {
    // Looking up a slice is slow, so it is done once.
    const copy = sharedCopy(text);
    let name = this.byText.get(copy);
    if (name === undefined) {
      if (this.byText.size === MAX_NAMES) refuseAsTooComplex('it has too many different tags and attributes');
      name = new MarkupName(this.tree.names.push(copy) - 1, copy);
      this.byText.set(copy, name);
    }
    return name;
  }

  /** The number of what an attribute is called outside HTML: `viewbox` is `viewBox`, and `xlink:href` is `href`. */
  foreignAttributeId(nameId: number, namespace: Namespace): number {
    let id = this.foreignIds.get(nameId * 4 + namespace);
    if (id === undefined) {
      id = this.of(adjustedName(this.tree.names[nameId]!, namespace)).id;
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
  return token.attrs[0]!.name;
}
