// The nodes of a flat tree as objects, for the modules that look for elements. A node has one view, made on first use.
import type { DocumentIndex } from './parse/document-index.js';
import * as traversal from './parse/traversal.js';
import { NONE, type Attribute, type NodeId, type Tree } from './parse/tree.js';

export type Node = Element | Text;

export class NodeViews {
  readonly index: DocumentIndex;
  readonly tree: Tree;
  private readonly views: (Node | undefined)[];

  constructor(index: DocumentIndex) {
    this.index = index;
    this.tree = index.tree;
    this.views = Array.from({ length: index.tree.size });
  }

  of(id: NodeId): Node | null {
    if (id === NONE) return null;
    return (this.views[id] ??= this.tree.isText(id) ? new Text(this, id) : new Element(this, id));
  }

  element(id: NodeId): Element | null {
    return this.of(id) as Element | null;
  }
}

abstract class View {
  readonly views: NodeViews;
  readonly id: NodeId;

  constructor(views: NodeViews, id: NodeId) {
    this.views = views;
    this.id = id;
  }

  /** The <html> element's parent is the document, whose tag is ''. */
  get parent(): Element | null {
    return this.views.element(this.views.tree.parent(this.id));
  }

  get previous(): Node | null {
    return this.views.of(this.views.tree.previous(this.id));
  }

  get next(): Node | null {
    return this.views.of(this.views.tree.next(this.id));
  }
}

export class Text extends View {
  readonly kind = 'text';

  get text(): string {
    return this.views.tree.text(this.id);
  }
}

export class Element extends View {
  readonly kind = 'element';
  /** Lower case, but for SVG's few camel-case names. */
  readonly tag: string = this.views.tree.tag(this.id);
  private attributeList: readonly Attribute[] | undefined = undefined;

  get attrs(): readonly Attribute[] {
    return (this.attributeList ??= this.views.tree.attributeList(this.id));
  }

  get first(): Node | null {
    return this.views.of(this.views.tree.first(this.id));
  }

  get last(): Node | null {
    return this.views.of(this.views.tree.last(this.id));
  }

  /** A template's content, or any other element's shadow root. */
  get content(): Element | null {
    const { tree } = this.views;
    return this.views.element(tree.templateContents.get(this.id) ?? tree.shadowRoot(this.id));
  }

  /** The form that was open when the parser made this. A control belongs to it even if the tree does not nest them. */
  get form(): Element | null {
    return this.views.element(this.views.tree.form(this.id));
  }

  /** About how many characters of text lie in here. Zero if there is only white space. */
  get textLength(): number {
    return this.views.index.textLength(this.id);
  }

  attribute(name: string): string | undefined {
    return this.views.tree.attribute(this.id, name);
  }

  has(name: string): boolean {
    return this.views.tree.has(this.id, name);
  }

  /** Whether this is the HTML element of that name. */
  is(tag: string): boolean {
    return this.views.tree.is(this.id, tag);
  }
}

/** The node after `node` in document order, within `root`. It enters no template or shadow root. */
export function nextInTree({ views, id }: Node, root: Element): Node | null {
  return views.of(traversal.nextInTree(views.tree, id, root.id));
}

/** Like {@link nextInTree}, but passes over the node's own children. */
export function nextAfter({ views, id }: Node, root: Element): Node | null {
  return views.of(traversal.nextAfter(views.tree, id, root.id));
}

export function textContent({ views, id }: Element): string {
  return traversal.textContent(views.tree, id);
}
