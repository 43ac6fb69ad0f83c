import { html, type TreeAdapter, type TreeAdapterTypeMap } from 'parse5';
import { maxElementsFor, refuseAsTooComplex } from '../limits.js';
import { MarkupNames } from './markup-names.js';
import { MAX_TEXT_CHARS } from './source-text.js';
import { LazyAttribute, type AttributeList, type TagToken } from './tokens.js';
import { childNodes } from './traversal.js';
import { DOCUMENT, HTML, MATHML, NONE, SVG, Tree, type Attribute, type NodeId } from './tree.js';

export type TreeTypes = TreeAdapterTypeMap<
  NodeId,
  NodeId,
  NodeId,
  NodeId,
  NodeId,
  NodeId,
  NodeId,
  NodeId,
  NodeId,
  never
>;

const NAMESPACES = [html.NS.HTML, html.NS.SVG, html.NS.MATHML] as const;

/** In characters. Broken markup can have the same tag copied, or the same text lengthened, any number of times. */
const MAX_REPEATED_WORK = 40_000_000;
const CHARS_PER_COPY = 32;

/** Builds the tree for parse5. It has only the methods that parsing a whole document calls. */
export class TreeBuilder implements Partial<TreeAdapter<TreeTypes>> {
  readonly tree: Tree;
  readonly names: MarkupNames;
  mode: html.DOCUMENT_MODE = html.DOCUMENT_MODE.NO_QUIRKS;
  /** The comments with which React marks where a boundary starts and ends. Each is an empty text in the tree. */
  readonly markers: Map<NodeId, string> = new Map();
  private readonly maxElements: number;
  private repeatedWork = 0;
  private form = NONE;

  constructor(source: string) {
    this.tree = new Tree(source);
    this.names = new MarkupNames(this.tree);
    this.maxElements = maxElementsFor(source);
  }

  /** `tag` supplies the attributes. An element that the markup only implies has none. */
  createFromTag(tagName: string, url: html.NS, tag: TagToken | undefined, form: NodeId): NodeId {
    const { tree, names } = this;
    if (tree.elementCount >= this.maxElements) refuseAsTooComplex('its markup makes too many elements');
    const namespace = url === NAMESPACES[HTML] ? HTML : url === NAMESPACES[SVG] ? SVG : MATHML;
    const nameId = tag !== undefined && tagName === tag.name.text ? tag.name.id : names.idOf(tagName);
    const start = tag?.attributesStart ?? 0;
    const end = tag?.attributesEnd ?? 0;
    if (tag?.isUsed) this.repeat(tag.length);
    else if (tag !== undefined) tag.isUsed = true;
    for (let at = start; namespace !== HTML && at < end; at++) {
      tree.renameAttribute(at, names.foreignAttributeId(tree.attributeNameId(at), namespace));
    }
    const element = tree.createElement(nameId, namespace, start, end);
    if (form !== this.form) tree.setForm(element, (this.form = form));
    return element;
  }

  /** Adds `chars`, or else a stretch of the source, before `reference` or at the end. It joins any text that it follows. */
  addText(parent: NodeId, chars: string, start: number, end: number, reference: NodeId): void {
    const { tree } = this;
    const previous = reference === NONE ? tree.last(parent) : tree.previous(reference);
    const length = tree.isText(previous) ? tree.sourceLength(previous) : 0;
    if (length === 0 || length >= MAX_TEXT_CHARS) {
      const node = tree.createText(start, end);
      if (chars !== '') tree.setText(node, chars);
      tree.insert(parent, node, reference);
    } else if (chars !== '' || !tree.extendText(previous, start, end)) {
      this.repeat(CHARS_PER_COPY);
      tree.setText(previous, tree.text(previous) + (chars || tree.source.slice(start, end)));
    }
  }

  listAttributes(tag: TagToken): AttributeList {
    if (tag.isUsed) this.repeat(tag.length);
    const list: AttributeList = [];
    for (let at = tag.attributesStart; at < tag.attributesEnd; at++) list.push(new LazyAttribute(this.tree, at));
    list.tag = tag;
    return list;
  }

  createDocument(): NodeId {
    return DOCUMENT;
  }

  createDocumentFragment(): NodeId {
    return this.tree.createRoot();
  }

  createCommentNode(data: string): NodeId {
    if (data === '' || !/^\/?\$[?!~]?$/.test(data)) return NONE;
    this.repeat(CHARS_PER_COPY * 2);
    const marker = this.tree.createText(0, 0);
    this.markers.set(marker, data);
    return marker;
  }

  appendChild(parent: NodeId, node: NodeId): void {
    this.insertBefore(parent, node, NONE);
  }

  insertBefore(parent: NodeId, node: NodeId, reference: NodeId): void {
    if (node !== NONE) this.tree.insert(parent, node, reference);
  }

  detachNode(node: NodeId): void {
    this.repeat(4);
    this.tree.detach(node);
  }

  /** A second <html> or <body> tag adds the attributes that the first lacks. */
  adoptAttributes(recipient: NodeId, { tag }: AttributeList): void {
    const { tree } = this;
    if (tag === undefined || tag.attributesStart === tag.attributesEnd) return;
    const start = tree.attributeTotal;
    const copy = (from: number, to: number): void => {
      this.repeat((to - from) * CHARS_PER_COPY);
      for (let at = from; at < to; at++)
        tree.addAttribute(start, tree.attributeNameId(at), tree.valueStart(at), tree.valueEnd(at));
    };
    copy(tree.attributesStart(recipient), tree.attributesEnd(recipient));
    copy(tag.attributesStart, tag.attributesEnd);
    tree.setRange(recipient, start, tree.attributeTotal);
  }

  setTemplateContent(template: NodeId, content: NodeId): void {
    this.repeat(CHARS_PER_COPY * 4);
    this.tree.templateContents.set(template, content);
  }

  getTemplateContent(template: NodeId): NodeId {
    return this.tree.templateContents.get(template)!;
  }

  setDocumentType(): void {}

  setDocumentMode(_document: NodeId, mode: html.DOCUMENT_MODE): void {
    this.mode = mode;
    this.tree.quirks = mode === html.DOCUMENT_MODE.QUIRKS;
  }

  getDocumentMode(): html.DOCUMENT_MODE {
    return this.mode;
  }

  getChildNodes(parent: NodeId): NodeId[] {
    return childNodes(this.tree, parent);
  }

  getParentNode(node: NodeId): NodeId | null {
    return this.tree.parent(node) || null;
  }

  getAttrList(element: NodeId): Attribute[] {
    return this.tree.attributeList(element);
  }

  getTagName(element: NodeId): string {
    return this.tree.tag(element);
  }

  getNamespaceURI(element: NodeId): html.NS {
    return NAMESPACES[this.tree.namespace(element)];
  }

  private repeat(work: number): void {
    if ((this.repeatedWork += work) > MAX_REPEATED_WORK) refuseAsTooComplex('its markup needs too much repair');
  }
}
