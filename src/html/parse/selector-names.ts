import { IntList } from '../collections.js';
import { refuseAsTooComplex } from '../limits.js';
import { asciiLower, codeAt, hashOf, hashStep, isSpace } from './characters.js';
import { Interner } from './interner.js';
import type { NodeId, Tree } from './tree.js';

export const NameKind = { tag: 0, class: 1, id: 2 } as const;

/** The number of a tag, class or id on one page. Zero stands for a name that the page lacks. */
export type NameId = number;

/** The number of a tag together with a `class` attribute. A root's is zero. */
export type Signature = number;

/** One `class` attribute is split in one go. */
const MAX_CLASS_CHARS = 1_000_000;

/** The tags, classes and ids of a page's elements, as numbers for selectors to compare. */
export class SelectorNames {
  /** By element. */
  readonly signatures: Int32Array;
  readonly ids: Int32Array;
  /** Each signature's tag and then its classes, one signature after another. */
  readonly lists: IntList;
  /** By signature: where its names end in `lists`. They start where those of the one before end. */
  private readonly listEnds: IntList;
  private readonly tree: Tree;
  private readonly names: Interner;
  private readonly classTexts: Interner;
  /** By the tree's element type: the signature of such an element without classes. */
  private readonly bareSignatures: Int32Array;

  constructor(tree: Tree) {
    const { arena } = tree;
    // A large page mostly repeats its names. If a huge one did not, growing the tables would hold up the event loop.
    const expected = tree.elementCount > 200_000 ? tree.elementCount : Math.min(tree.elementCount, 2000);
    this.tree = tree;
    this.signatures = arena.ints(tree.size);
    this.ids = arena.ints(tree.size);
    // In quirks mode, classes and ids match in any letter case.
    this.names = new Interner(expected, tree.quirks, arena);
    this.classTexts = new Interner(expected >> 1, false, arena);
    this.lists = new IntList(expected * 2, arena);
    this.listEnds = new IntList(expected, arena);
    this.listEnds.push(0);
    this.bareSignatures = arena.ints(tree.names.length * 4);
  }

  /** One more than the highest name. */
  get size(): number {
    return this.names.size + 1;
  }

  /** How many different tags, classes and ids there are. */
  get count(): number {
    return this.names.size;
  }

  get signatureCount(): number {
    return this.listEnds.length - 1;
  }

  listStart(signature: Signature): number {
    return this.listEnds.items[signature - 1]!;
  }

  listEnd(signature: Signature): number {
    return this.listEnds.items[signature]!;
  }

  find(kind: number, text: string, hash: number = hashOf(text, 0, text.length)): NameId {
    return this.names.find(kind, text, hash);
  }

  /** False only if no tag, class or id of the page has this hash. */
  mayHave(hash: number): boolean {
    return this.names.mayHave(hash);
  }

  addElement(element: NodeId): void {
    const { tree } = this;
    let signature = 0;
    for (let at = tree.attributesStart(element), end = tree.attributesEnd(element); at < end; at++) {
      const name = tree.attributeName(at);
      if (name === 'class') {
        signature = this.signatureOf(element, at);
      } else if (name === 'id') {
        const id = tree.attributeValue(at);
        this.ids[element] = this.names.add(NameKind.id, id, hashOf(id, 0, id.length));
      }
    }
    this.signatures[element] = signature || this.bareSignature(element);
  }

  private bareSignature(element: NodeId): Signature {
    return (this.bareSignatures[this.tree.type(element)] ||= this.addBareSignature(element));
  }

  private addBareSignature(element: NodeId): Signature {
    const type = this.tree.type(element);
    const tag = asciiLower(this.tree.tag(element));
    this.lists.push(this.names.add(NameKind.tag, tag, hashOf(tag, 0, tag.length)));
    this.listEnds.push(this.lists.length);
    return this.classTexts.add(type, '', type);
  }

  /** Signatures go by the source of the attribute, which is decoded only if it is new. */
  private signatureOf(element: NodeId, attribute: number): Signature {
    const { tree, lists, listEnds } = this;
    const type = tree.type(element);
    const bare = this.bareSignature(element);
    const start = tree.valueStart(attribute);
    const end = tree.valueEnd(attribute);
    if (end - start > MAX_CLASS_CHARS) refuseAsTooComplex('one of its elements has too many classes');
    const source = tree.source.text;
    const signature = this.classTexts.add(type, source.slice(start, end), hashOf(source, start, end, type));
    if (signature < listEnds.length) return signature;

    lists.push(lists.items[this.listStart(bare)]!);
    const text = tree.attributeValue(attribute);
    for (let at = 0; at < text.length; at++) {
      const from = at;
      let hash = 0;
      for (; at < text.length; at++) {
        const code = codeAt(text, at);
        if (isSpace(code)) break;
        hash = hashStep(hash, code);
      }
      if (at > from) lists.push(this.names.add(NameKind.class, text.slice(from, at), hash));
    }
    listEnds.push(lists.length);
    return signature;
  }
}
