import { cssOf, type Property } from './properties.js';
import { parseStyle, type Style } from './style.js';

/** What `DOMSnapshot.captureSnapshot` returns. Strings are indexes into `strings`, or -1. */
export interface Snapshot {
  documents: DocumentSnapshot[];
  strings: string[];
}

interface DocumentSnapshot {
  documentURL: number;
  frameId: number;
  scrollOffsetX: number;
  scrollOffsetY: number;
  contentWidth: number;
  contentHeight: number;
  /** The flat tree in preorder: shadow trees, open or closed, stand where they are drawn. */
  nodes: {
    parentIndex: number[];
    nodeType: number[];
    nodeName: number[];
    nodeValue: number[];
    backendNodeId: number[];
    attributes: number[][];
    contentDocumentIndex: { index: number[]; value: number[] };
    currentSourceURL: { index: number[]; value: number[] };
    shadowRootType?: { index: number[]; value: number[] };
    inputChecked: { index: number[] };
  };
  layout: {
    nodeIndex: number[];
    styles: number[][];
    bounds: Bounds[];
    text: number[];
    paintOrders: number[];
    stackingContexts: { index: number[] };
  };
  textBoxes: { layoutIndex: number[]; bounds: Bounds[]; start: number[]; length: number[] };
}

export type Bounds = readonly [x: number, y: number, width: number, height: number];

const ELEMENT_NODE = 1;

/** Maps each key to the position of its first occurrence, or -1. */
function firstPositions(keys: readonly number[], size: number): Int32Array {
  const positions = new Int32Array(size).fill(-1);
  for (let i = keys.length - 1; i >= 0; i--) positions[keys[i]!] = i;
  return positions;
}

/** One document of a snapshot. A `node` and a `layout` are positions in its tables. */
export class Tree {
  readonly data: DocumentSnapshot;
  readonly url: string;
  readonly frameId: string;
  readonly #strings: string[];
  readonly #properties: readonly Property[];
  readonly #firstLayout: Int32Array;
  readonly #firstTextBox: Int32Array;
  readonly #stackingContexts: Set<number>;
  readonly #sources: Map<number, string>;
  readonly #layoutStyles: (Style | undefined)[];
  readonly #names: string[];
  readonly #styles = new Map<number, { values: number[]; style: Style }>();
  #checked: Set<number> | undefined;

  constructor({ documents, strings }: Snapshot, index: number, properties: readonly Property[]) {
    this.#properties = properties;
    this.data = documents[index]!;
    this.#strings = strings;
    const lowered = new Map(
      [...new Set(this.data.nodes.nodeName)].map((name) => [name, this.#string(name).toLowerCase()]),
    );
    this.#names = this.data.nodes.nodeName.map((name) => lowered.get(name)!);
    const { nodes, layout, textBoxes } = this.data;
    this.url = this.#string(this.data.documentURL);
    this.frameId = this.#string(this.data.frameId);
    this.#firstLayout = firstPositions(layout.nodeIndex, nodes.nodeName.length);
    this.#firstTextBox = firstPositions(textBoxes.layoutIndex, layout.nodeIndex.length);
    this.#layoutStyles = layout.nodeIndex.map(() => undefined);
    this.#stackingContexts = new Set(layout.stackingContexts.index);
    const { index: images, value: urls } = nodes.currentSourceURL;
    this.#sources = new Map(images.map((node, i) => [node, this.#string(urls[i])]));
  }

  get size(): number {
    return this.data.nodes.nodeName.length;
  }

  get hasClosedShadowRoot(): boolean {
    return this.data.nodes.shadowRootType?.value.some((type) => this.#string(type) === 'closed') ?? false;
  }

  #string(index: number | undefined): string {
    return index === undefined || index < 0 ? '' : this.#strings[index]!;
  }

  /** In lower case, since XHTML and HTML differ in it: a tag name, `#text` or `::before`. */
  name(node: number): string {
    return this.#names[node] ?? '';
  }

  /** False for pseudo-elements, which no script can hold. */
  isElement(node: number): boolean {
    return this.data.nodes.nodeType[node] === ELEMENT_NODE && !this.name(node).startsWith('::');
  }

  /** Whether an `input` is checked now, rendered or not. */
  isChecked(node: number): boolean {
    return (this.#checked ??= new Set(this.data.nodes.inputChecked.index)).has(node);
  }

  value(node: number): string {
    return this.#string(this.data.nodes.nodeValue[node]);
  }

  parent(node: number): number {
    return this.data.nodes.parentIndex[node]!;
  }

  /** The id by which the DevTools protocol knows the node. */
  backendId(node: number): number {
    return this.data.nodes.backendNodeId[node]!;
  }

  attribute(node: number, name: string): string | undefined {
    const pairs = this.data.nodes.attributes[node]!;
    for (let i = 0; i < pairs.length; i += 2) if (this.#string(pairs[i]) === name) return this.#string(pairs[i + 1]);
    return undefined;
  }

  attributeNames(node: number): string[] {
    return this.data.nodes.attributes[node]!.filter((_, i) => i % 2 === 0).map((name) => this.#string(name));
  }

  imageUrl(node: number): string {
    return this.#sources.get(node) ?? '';
  }

  /** The node's first layout object, or -1 if it is not rendered. Generated text follows its pseudo-element's. */
  layoutOf(node: number): number {
    return this.#firstLayout[node]!;
  }

  /** The first line box of a layout object's text, or -1. The others follow it. */
  firstTextBox(layout: number): number {
    return this.#firstTextBox[layout]!;
  }

  /** The text as drawn: transformed, or masked by bullets. */
  text(layout: number): string {
    return this.#string(this.data.layout.text[layout]);
  }

  isStackingContext(layout: number): boolean {
    return this.#stackingContexts.has(layout);
  }

  style(layout: number): Style {
    return (this.#layoutStyles[layout] ??= this.#internStyle(layout));
  }

  #internStyle(layout: number): Style {
    const values = this.data.layout.styles[layout]!;
    let hash = 0;
    for (const value of values) hash = (Math.imul(hash, 0x01000193) + value) & 0x3fffffff;
    const known = this.#styles.get(hash);
    if (known?.values.every((value, i) => value === values[i])) return known.style;
    const style = parseStyle(
      cssOf(
        this.#properties,
        this.#properties.map((_, i) => this.#string(values[i])),
      ),
    );
    this.#styles.set(hash, { values, style });
    return style;
  }

  /** The nodes in the order they are drawn. A snapshot lists pseudo-elements first, whichever they are. */
  drawingOrder(): number[] {
    const order: number[] = [];
    const waiting: number[] = [];
    for (let node = 1; node < this.size; node++) {
      const parent = this.parent(node);
      while (waiting.length > 0 && this.parent(waiting.at(-1)!) > parent) order.push(waiting.pop()!);
      const name = this.name(node);
      if (name === '::after') waiting.push(node);
      else if (name === '::marker') order.splice(order.lastIndexOf(parent) + 1, 0, node);
      else order.push(node);
    }
    return order.concat(waiting.reverse());
  }
}
