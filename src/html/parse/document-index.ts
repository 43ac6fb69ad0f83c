import { lookUp } from '../collections.js';
import { refuseAsTooComplex } from '../limits.js';
import type { Steps } from '../steps.js';
import { splitOnSpace } from './characters.js';
import { inputType } from './controls.js';
import { isRunnableScript } from './scripts.js';
import { SelectorNames } from './selector-names.js';
import { childText } from './traversal.js';
import { DOCUMENT, HTML, MATHML, NONE, SVG, type NodeId, type Tree } from './tree.js';

/** The kinds of element that lie in an element, itself included. */
export const Contains = {
  picture: 1 << 0,
  /** Something that can show text which `textLength` leaves out: a field, a slot or source code. */
  indirectText: 1 << 1,
  /** An SVG `use`. Nearly all of them draw icons. */
  use: 1 << 2,
  /** Something that has a meaning even without text, such as a line break, a cell or a list item. */
  structure: 1 << 3,
  /** Something that a URL's fragment can point at. */
  anchor: 1 << 4,
  /** A table or a large heading. */
  largeBlock: 1 << 5,
} as const;

const CONTAINS_MASK = 63;
/** Beside the bits of `Contains`: the index has more to note about elements with this tag. */
const NOTEWORTHY = 1 << 6;
const KNOWN = 1 << 7;

const TAGS_BY_ROLE: readonly (readonly [tags: string, role: number])[] = [
  ['img video canvas iframe object embed svg', Contains.picture],
  ['input textarea select slot script style', Contains.indirectText],
  ['use', Contains.use],
  ['br hr td th tr li', Contains.structure],
  ['table h1 h2 h3', Contains.largeBlock],
  ['script style noscript link title base meta details input text foreignObject', NOTEWORTHY],
];

let rolesByTag: Record<string, number> | undefined;

function roleOf(tag: string): number {
  if (rolesByTag === undefined) {
    rolesByTag = {};
    for (const [tags, role] of TAGS_BY_ROLE)
      for (const each of tags.split(' ')) rolesByTag[each] = role | (rolesByTag[each] ?? 0);
  }
  return lookUp(rolesByTag, tag) ?? 0;
}

const NODES_BETWEEN_PAUSES = 2048;

/** An unclosed <title> takes in the rest of the page. */
const MAX_TITLE_CHARS = 100_000;

const MAX_METAS = 20_000;

/** What the later stages look up about a parsed page, gathered in one pass. */
export class DocumentIndex {
  readonly tree: Tree;
  readonly names: SelectorNames;
  /** For the document and each shadow root, its <style> and <link> elements in order. */
  readonly sheetOwners: Map<NodeId, NodeId[]> = new Map();
  /** The scripts that a browser would run. */
  readonly scripts: NodeId[] = [];
  /** The <meta> elements that have `http-equiv` or `charset`. */
  readonly metas: NodeId[] = [];
  /** Radio buttons that say `checked`, but lost to a later one of their group. */
  readonly unchecked: Set<NodeId> = new Set();
  /** The bits of `Contains` that can mean text on this page. */
  textBearers: number = Contains.indirectText;
  title: string | undefined = undefined;
  /** The first <base> that has an address. */
  base = NONE;
  colorScheme: string | undefined = undefined;
  language: string | undefined = undefined;
  private readonly textLengths: Int32Array;
  private readonly contents: Uint8Array;
  /** By element type. */
  private readonly roles: Uint8Array;
  private readonly svgById = new Map<string, NodeId>();
  private readonly openGroups = new Set<string>();
  /** By form, or by root for those outside any, and then by name. */
  private readonly checkedRadios = new Map<NodeId, Map<string, NodeId>>();
  private root = DOCUMENT;

  private constructor(tree: Tree) {
    this.tree = tree;
    this.names = new SelectorNames(tree);
    this.textLengths = tree.arena.ints(tree.size);
    this.contents = tree.arena.bytes(tree.size);
    this.roles = tree.arena.bytes(tree.names.length * 4);
  }

  static *of(tree: Tree): Steps<DocumentIndex> {
    const index = new DocumentIndex(tree);
    index.sheetOwners.set(DOCUMENT, []);
    // The map grows as shadow roots are found.
    for (const root of index.sheetOwners.keys()) {
      index.root = root;
      index.openGroups.clear();
      for (let node = tree.first(root); node !== NONE; node = index.addFrom(node)) yield;
    }
    return index;
  }

  get hasScripts(): boolean {
    return this.scripts.length > 0;
  }

  /** About how many characters of text lie in a node. Zero if there is only white space. */
  textLength(node: NodeId): number {
    return this.textLengths[node]!;
  }

  /** The bits of `Contains`. */
  contains(element: NodeId): number {
    return this.contents[element]!;
  }

  /** The first SVG element with an id, or `NONE`. */
  findSvg(id: string): NodeId {
    return this.svgById.get(id) ?? NONE;
  }

  hasCheckedRadio(radio: NodeId): boolean {
    const { tree } = this;
    const group = this.checkedRadios.get(tree.form(radio) || DOCUMENT);
    return tree.has(radio, 'checked') || group?.has(tree.attribute(radio, 'name') ?? '') === true;
  }

  /** Adds some nodes in document order, and returns the next one. */
  private addFrom(start: NodeId): NodeId {
    const { tree, textLengths, contents, root } = this;
    let node = start;
    for (let count = 0; count < NODES_BETWEEN_PAUSES; count++) {
      if (tree.isText(node)) {
        textLengths[node] = tree.trimmedLength(node);
      } else if (this.addElement(node) && tree.first(node) !== NONE) {
        node = tree.first(node);
        continue;
      }
      // The node is complete, and so is each ancestor of which it is the last child.
      for (; ; node = tree.parent(node)) {
        if (node === root) return NONE;
        const parent = tree.parent(node);
        textLengths[parent]! += textLengths[node]!;
        if (contents[node] !== 0 && !this.isUnstyledSource(node)) contents[parent]! |= contents[node]!;
        if (tree.next(node) !== NONE) break;
      }
      node = tree.next(node);
    }
    return node;
  }

  /** Source code shows only if a style says so. */
  private isUnstyledSource(node: NodeId): boolean {
    return this.contents[node] === Contains.indirectText && isSource(this.tree, node) && !this.tree.has(node, 'style');
  }

  /** False for an element that holds only source code, which does not count as text. */
  private addElement(element: NodeId): boolean {
    const { tree, names } = this;
    const role = (this.roles[tree.type(element)] ||= roleOf(tree.tag(element)) | KNOWN);
    let contains = role & CONTAINS_MASK;
    names.addElement(element);
    const id = names.ids[element]!;
    if (id !== 0 || (tree.tag(element) === 'a' && tree.has(element, 'name'))) contains |= Contains.anchor;
    if (id !== 0 && tree.namespace(element) === SVG) this.noteSvgId(element);
    if (tree.shadowRoot(element) !== NONE) {
      this.sheetOwners.set(tree.shadowRoot(element), []);
      contains |= Contains.indirectText;
    }
    this.contents[element] = contains;
    return (role & NOTEWORTHY) === 0 || this.note(element);
  }

  private note(element: NodeId): boolean {
    const { tree } = this;
    const isHtml = tree.namespace(element) === HTML;
    switch (tree.tag(element)) {
      case 'script':
        if (isRunnableScript(tree, element)) this.scripts.push(element);
        return this.addSource(element);
      case 'style':
        if (tree.namespace(element) !== MATHML) this.sheetOwners.get(this.root)!.push(element);
        return this.addSource(element);
      case 'noscript':
        // Its content is unparsed markup.
        this.contents[element]! |= Contains.indirectText;
        return !isHtml || this.addSource(element);
      case 'link':
        if (isHtml) this.sheetOwners.get(this.root)!.push(element);
        break;
      case 'title':
        if (isHtml) this.title ??= splitOnSpace(childText(tree, element).slice(0, MAX_TITLE_CHARS)).join(' ');
        break;
      case 'base':
        if (isHtml && tree.has(element, 'href')) this.base ||= element;
        break;
      case 'meta':
        this.noteMeta(element);
        break;
      case 'details':
        this.closeIfGroupIsOpen(element);
        break;
      case 'input':
        this.noteRadio(element);
        break;
      default:
        // An SVG has text, which a `use` might draw.
        this.textBearers |= Contains.use;
    }
    return true;
  }

  /** A style can show source code, so its text must not pass for white space. */
  private addSource(element: NodeId): false {
    const { tree } = this;
    for (let child = tree.first(element); child !== NONE; child = tree.next(child)) {
      if (tree.isText(child)) this.textLengths[child] = tree.trimmedLength(child);
    }
    return false;
  }

  private noteSvgId(element: NodeId): void {
    const id = this.tree.attribute(element, 'id')!;
    if (!this.svgById.has(id)) this.svgById.set(id, element);
  }

  private noteMeta(meta: NodeId): void {
    const { tree } = this;
    const pragma = tree.attribute(meta, 'http-equiv');
    if (pragma !== undefined || tree.has(meta, 'charset')) this.metas.push(meta);
    if (this.metas.length > MAX_METAS) refuseAsTooComplex('it has too many <meta> elements');
    if (pragma?.toLowerCase() === 'content-language') this.language = tree.attribute(meta, 'content');
    if (tree.attribute(meta, 'name')?.toLowerCase() === 'color-scheme')
      this.colorScheme ??= tree.attribute(meta, 'content');
  }

  /** Of the <details> that share a name, only the first stays open. */
  private closeIfGroupIsOpen(details: NodeId): void {
    const { tree } = this;
    const group = tree.attribute(details, 'name');
    if (!group || !tree.has(details, 'open')) return;
    if (this.openGroups.has(group)) tree.removeAttribute(details, 'open');
    this.openGroups.add(group);
  }

  private noteRadio(input: NodeId): void {
    const { tree } = this;
    const name = tree.has(input, 'checked') && tree.attribute(input, 'name');
    if (!name || inputType(tree, input) !== 'radio') return;
    const owner = tree.form(input) || this.root;
    const groups = this.checkedRadios.get(owner) ?? new Map<string, NodeId>();
    const earlier = groups.get(name);
    if (earlier !== undefined) this.unchecked.add(earlier);
    this.checkedRadios.set(owner, groups.set(name, input));
  }
}

export function isSource(tree: Tree, element: NodeId): boolean {
  const tag = tree.tag(element);
  return tag === 'script' || tag === 'style';
}
