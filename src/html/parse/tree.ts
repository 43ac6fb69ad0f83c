// A parsed page, held in two arrays of integers. Text and attribute values stay in the source until they are asked for.
import { Arena, IntList, resized } from '../collections.js';
import { MAX_NODES, refuseAsTooComplex } from '../limits.js';
import { skipSpace, skipSpaceBack } from './characters.js';
import { KNOWN_NAMES } from './known-names.js';
import { SourceText } from './source-text.js';

/**
 * An element, a run of text, or the root of a tree: the document, a template's content or a shadow root. Nodes are
 * numbered in the order in which the parser made them.
 */
export type NodeId = number;

/** No node. It can be asked anything, and has no relatives, attributes or text. */
export const NONE: NodeId = 0;
export const DOCUMENT: NodeId = 1;

export const HTML = 0;
export const SVG = 1;
export const MATHML = 2;
export type Namespace = typeof HTML | typeof SVG | typeof MATHML;

export const NAMESPACE_URLS: readonly string[] = [
  'http://www.w3.org/1999/xhtml',
  'http://www.w3.org/2000/svg',
  'http://www.w3.org/1998/Math/MathML',
];

// The fields of a node.
const PARENT = 0;
const PREVIOUS = 1;
const NEXT = 2;
const FIRST = 3;
const LAST = 4;
/** For an element, the number of its name times four, plus its namespace. Otherwise `ROOT` or `TEXT`. */
const TYPE = 5;
/** An element's range of attributes, or a text's range in the source. A negative start points into `ownTexts`. */
const START = 6;
const END = 7;
const NODE_FIELDS = 8;

const ROOT = 0;
const TEXT = 3;

// An attribute has its name's number, and then the range of its value.
const VALUE_START = 1;
const VALUE_END = 2;
const ATTRIBUTE_FIELDS = 3;

const MAX_ATTRIBUTES = 6_000_000;
/** Room for this many nodes is made before the page has shown how dense it is. */
const MAX_FIRST_NODES = 16_384;
const MAX_COPIED_ROWS = 2 ** 18;

export interface Attribute {
  name: string;
  value: string;
}

export class Tree {
  readonly source: SourceText;
  quirks = false;
  elementCount = 0;
  /** One more than the highest node, for tables beside the tree. */
  size = 2;
  /** How many attributes have been added. */
  attributeTotal = 0;
  /** About how much of the source has been parsed. */
  progress = 0;
  /** The names of tags and attributes, by number. They are in lower case, but for SVG's few camel-case names. */
  readonly names: string[] = KNOWN_NAMES.slice();
  readonly templateContents: Map<NodeId, NodeId> = new Map();
  /** By host. A shadow root's parent is its host, although it is not among the host's children. */
  readonly shadowRoots: Map<NodeId, NodeId> = new Map();
  /** For the tree's own tables and those beside it. */
  readonly arena: Arena = new Arena();
  private nodes: Int32Array;
  private attributes: Int32Array;
  /** By name: one more than the latest attribute that has it, or zero. */
  private readonly latestAttributes: IntList;
  /** The texts that differ from any one stretch of the source. */
  private readonly ownTexts: string[] = [];
  /** Each form that the parser had open, or `NONE`, with the first node that it made from then on. */
  private readonly formRuns: { from: NodeId; form: NodeId }[] = [{ from: NONE, form: NONE }];

  constructor(source: string) {
    this.source = new SourceText(source);
    // A usual page has a node for every hundred characters.
    const expected = Math.min((source.length >> 6) + 160, MAX_FIRST_NODES);
    this.latestAttributes = new IntList(KNOWN_NAMES.length * 2, this.arena);
    this.latestAttributes.extend(KNOWN_NAMES.length);
    this.nodes = this.arena.ints(expected * NODE_FIELDS);
    this.attributes = this.arena.ints(expected * ATTRIBUTE_FIELDS);
  }

  parent(node: NodeId): NodeId {
    return this.nodes[node * NODE_FIELDS + PARENT]!;
  }

  previous(node: NodeId): NodeId {
    return this.nodes[node * NODE_FIELDS + PREVIOUS]!;
  }

  next(node: NodeId): NodeId {
    return this.nodes[node * NODE_FIELDS + NEXT]!;
  }

  first(node: NodeId): NodeId {
    return this.nodes[node * NODE_FIELDS + FIRST]!;
  }

  last(node: NodeId): NodeId {
    return this.nodes[node * NODE_FIELDS + LAST]!;
  }

  /** A number that two elements share exactly if they have the same tag and namespace. */
  type(node: NodeId): number {
    return this.nodes[node * NODE_FIELDS + TYPE]!;
  }

  isText(node: NodeId): boolean {
    return this.nodes[node * NODE_FIELDS + TYPE] === TEXT;
  }

  isRoot(node: NodeId): boolean {
    return this.nodes[node * NODE_FIELDS + TYPE] === ROOT;
  }

  /** Empty for anything but an element. */
  tag(node: NodeId): string {
    return this.names[this.nodes[node * NODE_FIELDS + TYPE]! >> 2]!;
  }

  namespace(element: NodeId): Namespace {
    return (this.nodes[element * NODE_FIELDS + TYPE]! & 3) as Namespace;
  }

  /** Whether the node is the HTML element of that name. */
  is(node: NodeId, tag: string): boolean {
    return this.tag(node) === tag && this.namespace(node) === HTML;
  }

  shadowRoot(host: NodeId): NodeId {
    return this.shadowRoots.size === 0 ? NONE : (this.shadowRoots.get(host) ?? NONE);
  }

  /** The form that was open when the parser made the element. A control belongs to it even if they do not nest. */
  form(element: NodeId): NodeId {
    const runs = this.formRuns;
    let [low, high] = [0, runs.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (runs[middle]!.from <= element) low = middle;
      else high = middle - 1;
    }
    return runs[low]!.form;
  }

  text(node: NodeId): string {
    const start = this.start(node);
    return start < 0 ? this.ownTexts[~start]! : this.source.read(start, this.end(node), false);
  }

  /** The first characters of a text, for which the rest of it is not read. */
  textStart(node: NodeId, length: number): string {
    const start = this.start(node);
    // A line end may take two characters in the source.
    const text = start < 0 ? this.text(node) : this.source.slice(start, Math.min(this.end(node), start + 2 * length));
    return text.slice(0, length);
  }

  /** The length of a text, without the white space at its ends. */
  trimmedLength(node: NodeId): number {
    const start = this.start(node);
    const text = start < 0 ? this.ownTexts[~start]! : this.source.text;
    const end = start < 0 ? text.length : this.end(node);
    const from = skipSpace(text, Math.max(start, 0), end);
    return skipSpaceBack(text, from, end) - from;
  }

  /** The length of a text, in which a line end may still count as two characters. */
  sourceLength(node: NodeId): number {
    const start = this.start(node);
    return start < 0 ? this.ownTexts[~start]!.length : this.end(node) - start;
  }

  /** Whether a text has no characters at all, as the stand-in for a comment has not. */
  isEmptyText(node: NodeId): boolean {
    return this.start(node) === this.end(node);
  }

  attribute(element: NodeId, name: string): string | undefined {
    const found = this.findAttribute(element, name);
    return found < 0 ? undefined : this.attributeValue(found);
  }

  has(element: NodeId, name: string): boolean {
    return this.findAttribute(element, name) >= 0;
  }

  attributeNamesOf(element: NodeId): string[] {
    const start = this.start(element);
    return Array.from({ length: this.end(element) - start }, (_, at) => this.attributeName(start + at));
  }

  attributeList(element: NodeId): Attribute[] {
    const list: Attribute[] = [];
    for (let at = this.attributesStart(element); at < this.attributesEnd(element); at++)
      list.push({ name: this.attributeName(at), value: this.attributeValue(at) });
    return list;
  }

  // Attributes are numbered too, for loops that should make no strings.

  attributesStart(element: NodeId): number {
    return this.nodes[element * NODE_FIELDS + START]!;
  }

  attributesEnd(element: NodeId): number {
    return this.nodes[element * NODE_FIELDS + END]!;
  }

  attributeCount(element: NodeId): number {
    return this.end(element) - this.start(element);
  }

  attributeNameId(attribute: number): number {
    return this.attributes[attribute * ATTRIBUTE_FIELDS]!;
  }

  attributeName(attribute: number): string {
    return this.names[this.attributes[attribute * ATTRIBUTE_FIELDS]!]!;
  }

  attributeValue(attribute: number): string {
    return this.source.read(this.valueStart(attribute), this.valueEnd(attribute), true);
  }

  /** The names that any attribute of the page has. */
  allAttributeNames(): string[] {
    return this.names.filter((_, id) => this.latestAttributes.items[id] !== 0);
  }

  valueStart(attribute: number): number {
    return this.attributes[attribute * ATTRIBUTE_FIELDS + VALUE_START]!;
  }

  valueEnd(attribute: number): number {
    return this.attributes[attribute * ATTRIBUTE_FIELDS + VALUE_END]!;
  }

  // The rest is for building the tree.

  /** Returns its number. */
  addName(name: string): number {
    this.latestAttributes.extend(1);
    return this.names.push(name) - 1;
  }

  /** Adds an attribute, unless one from `first` on has the same name. */
  addAttribute(first: number, nameId: number, start: number, end: number): void {
    const latest = this.latestAttributes.items;
    if (latest[nameId]! > first) return;
    const at = this.attributeTotal * ATTRIBUTE_FIELDS;
    latest[nameId] = ++this.attributeTotal;
    if (at > MAX_ATTRIBUTES * ATTRIBUTE_FIELDS) refuseAsTooComplex('it has too many attributes');
    if (at === this.attributes.length)
      this.attributes = this.withRoom(this.attributes, ATTRIBUTE_FIELDS, MAX_ATTRIBUTES);
    const { attributes } = this;
    attributes[at] = nameId;
    attributes[at + VALUE_START] = start;
    attributes[at + VALUE_END] = end;
  }

  renameAttribute(attribute: number, nameId: number): void {
    this.attributes[attribute * ATTRIBUTE_FIELDS] = nameId;
    // The page now has an attribute of this name. A later one that has it stays the latest.
    this.latestAttributes.items[nameId] ||= attribute + 1;
  }

  removeAttribute(element: NodeId, name: string): void {
    const found = this.findAttribute(element, name);
    if (found < 0) return;
    const end = this.end(element);
    this.attributes.copyWithin(found * ATTRIBUTE_FIELDS, (found + 1) * ATTRIBUTE_FIELDS, end * ATTRIBUTE_FIELDS);
    this.setRange(element, this.start(element), end - 1);
  }

  createRoot(): NodeId {
    return this.create(ROOT, 0, 0);
  }

  /** `start` and `end` are its range of attributes. */
  createElement(nameId: number, namespace: Namespace, start: number, end: number): NodeId {
    this.elementCount++;
    return this.create(nameId * 4 + namespace, start, end);
  }

  /** A text that is a stretch of the source. */
  createText(start: number, end: number): NodeId {
    return this.create(TEXT, start, end);
  }

  /** Lengthens a text by a stretch of the source. False if that does not follow on from it. */
  extendText(node: NodeId, start: number, end: number): boolean {
    if (this.start(node) < 0 || this.end(node) !== start) return false;
    this.setRange(node, this.start(node), end);
    return true;
  }

  setText(node: NodeId, text: string): void {
    const start = this.start(node);
    if (start < 0) this.ownTexts[~start] = text;
    else this.setRange(node, -this.ownTexts.push(text), 0);
  }

  setRange(node: NodeId, start: number, end: number): void {
    this.nodes[node * NODE_FIELDS + START] = start;
    this.nodes[node * NODE_FIELDS + END] = end;
  }

  /** Says which form is open for this element and those after it. */
  setForm(from: NodeId, form: NodeId): void {
    this.formRuns.push({ from, form });
  }

  /** Adds a detached node before `reference`, or at the end if that is `NONE`. */
  insert(parent: NodeId, node: NodeId, reference: NodeId): void {
    const { nodes } = this;
    const previous = reference === NONE ? this.last(parent) : this.previous(reference);
    nodes[node * NODE_FIELDS + PARENT] = parent;
    nodes[node * NODE_FIELDS + PREVIOUS] = previous;
    nodes[node * NODE_FIELDS + NEXT] = reference;
    nodes[previous === NONE ? parent * NODE_FIELDS + FIRST : previous * NODE_FIELDS + NEXT] = node;
    nodes[reference === NONE ? parent * NODE_FIELDS + LAST : reference * NODE_FIELDS + PREVIOUS] = node;
  }

  detach(node: NodeId): void {
    const { nodes } = this;
    const parent = this.parent(node);
    const previous = this.previous(node);
    const next = this.next(node);
    if (parent === NONE) return;
    nodes[previous === NONE ? parent * NODE_FIELDS + FIRST : previous * NODE_FIELDS + NEXT] = next;
    nodes[next === NONE ? parent * NODE_FIELDS + LAST : next * NODE_FIELDS + PREVIOUS] = previous;
    nodes.fill(NONE, node * NODE_FIELDS + PARENT, node * NODE_FIELDS + NEXT + 1);
  }

  attachShadowRoot(host: NodeId, root: NodeId): void {
    this.shadowRoots.set(host, root);
    this.nodes[root * NODE_FIELDS + PARENT] = host;
  }

  private create(type: number, start: number, end: number): NodeId {
    const node = this.size++;
    const at = node * NODE_FIELDS;
    if (node >= MAX_NODES - 1) refuseAsTooComplex('its markup makes too many elements and texts');
    if (at === this.nodes.length) this.nodes = this.withRoom(this.nodes, NODE_FIELDS, MAX_NODES);
    const { nodes } = this;
    nodes[at + TYPE] = type;
    nodes[at + START] = start;
    nodes[at + END] = end;
    return node;
  }

  /**
   * A full table grows to what the whole page would need at the same density. If that is much, it gets room for the
   * densest markup at once: room that is never used takes no memory, while copying a large table takes long.
   */
  private withRoom(table: Int32Array, fields: number, most: number): Int32Array {
    const count = table.length / fields;
    const { length } = this.source.text;
    const expected = Math.max((1.25 * count * length) / (this.progress + 1), 2 * count);
    const room = expected < MAX_COPIED_ROWS ? expected : Math.min(Math.max(length, 2 * count), most + 2);
    return resized(table, Math.ceil(room) * fields);
  }

  private start(node: NodeId): number {
    return this.nodes[node * NODE_FIELDS + START]!;
  }

  private end(node: NodeId): number {
    return this.nodes[node * NODE_FIELDS + END]!;
  }

  private findAttribute(element: NodeId, name: string): number {
    for (let at = this.start(element), end = this.end(element); at < end; at++) {
      if (this.attributeName(at) === name) return at;
    }
    return -1;
  }
}
