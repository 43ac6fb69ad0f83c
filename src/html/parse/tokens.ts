// The tokens that the scanner hands to parse5. They point into the tree and the source, and hold no copies.
import { html, Token } from 'parse5';
import { keepShape } from '../shapes.js';
import type { TagName } from './markup-names.js';
import type { Tree } from './tree.js';

/** Attributes as parse5 wants them, with the way back to where the tree has them. */
export type AttributeList = Token.Attribute[] & { tag?: TagToken };

/** parse5 looks at few values, and the others may be huge. */
export class LazyAttribute implements Token.Attribute {
  readonly name: string;
  private readonly tree: Tree;
  private readonly attribute: number;

  constructor(tree: Tree, attribute: number) {
    this.name = tree.attributeName(attribute);
    this.tree = tree;
    this.attribute = attribute;
    keepShape(this);
  }

  get value(): string {
    return this.tree.attributeValue(this.attribute);
  }
}

const START_TAG = Token.TokenType.START_TAG;
const END_TAG = Token.TokenType.END_TAG;
const NO_ATTRIBUTES: AttributeList = [];

export class TagToken implements Token.TagToken {
  type: Token.TagToken['type'] = START_TAG;
  tagName = '';
  tagID: html.TAG_ID = html.TAG_ID.UNKNOWN;
  selfClosing = false;
  ackSelfClosing = false;
  readonly location = null;
  name: TagName;
  /** Its range of the tree's attributes. */
  attributesStart = 0;
  attributesEnd = 0;
  /** How long it is in the source. */
  length = 0;
  /** Whether an element has been made from it. A formatting tag can be opened again and again. */
  isUsed = false;
  private readonly builder: { listAttributes(tag: TagToken): AttributeList };

  constructor(name: TagName, builder: TagToken['builder']) {
    this.name = name;
    this.builder = builder;
  }

  /** Makes it the token of another tag. */
  reset(isEnd: boolean, name: TagName, attributesStart: number): void {
    this.type = isEnd ? END_TAG : START_TAG;
    this.tagName = name.text;
    this.tagID = name.tagID;
    this.name = name;
    this.attributesStart = this.attributesEnd = attributesStart;
    this.selfClosing = this.ackSelfClosing = this.isUsed = false;
  }

  /** Made only when parse5 asks, and only where the answer bears on the tree. */
  get attrs(): AttributeList {
    return this.name.attributesMatter ? this.builder.listAttributes(this) : NO_ATTRIBUTES;
  }
}

/** The stretch of the source from `start` to `end` if `chars` is empty, and otherwise `chars`. */
export interface TextToken extends Token.CharacterToken {
  readonly start: number;
  readonly end: number;
}

export function textToken(type: TextToken['type'], chars: string, start: number, end: number): TextToken {
  return { type, chars, location: null, start, end };
}
