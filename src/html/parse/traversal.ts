// Ways through a tree. None enters a template or a shadow root.
import { NONE, type NodeId, type Tree } from './tree.js';

/** The node after `node` in document order, within `root`. */
export function nextInTree(tree: Tree, node: NodeId, root: NodeId): NodeId {
  return tree.first(node) || nextAfter(tree, node, root);
}

/** Like {@link nextInTree}, but passes over the node's own children. */
export function nextAfter(tree: Tree, node: NodeId, root: NodeId): NodeId {
  for (let at = node; at !== NONE && at !== root; at = tree.parent(at)) {
    if (tree.next(at) !== NONE) return tree.next(at);
  }
  return NONE;
}

export function previousElement(tree: Tree, node: NodeId): NodeId {
  let at = tree.previous(node);
  while (tree.isText(at)) at = tree.previous(at);
  return at;
}

export function nextElement(tree: Tree, node: NodeId): NodeId {
  let at = tree.next(node);
  while (tree.isText(at)) at = tree.next(at);
  return at;
}

export function firstElement(tree: Tree, parent: NodeId): NodeId {
  const first = tree.first(parent);
  return tree.isText(first) ? nextElement(tree, first) : first;
}

/** The first child element that passes the test, or `NONE`. */
export function findChild(tree: Tree, parent: NodeId, test: (child: NodeId) => boolean): NodeId {
  let child = firstElement(tree, parent);
  while (child !== NONE && !test(child)) child = nextElement(tree, child);
  return child;
}

export function childNodes(tree: Tree, parent: NodeId): NodeId[] {
  const children: NodeId[] = [];
  for (let child = tree.first(parent); child !== NONE; child = tree.next(child)) children.push(child);
  return children;
}

/** Up to `count` child elements from the start, and as many from the end. They come from the outside in. */
export function outermostChildren(tree: Tree, parent: NodeId, count: number): NodeId[] {
  const children: NodeId[] = [];
  let first = firstElement(tree, parent);
  let last = tree.isText(tree.last(parent)) ? previousElement(tree, tree.last(parent)) : tree.last(parent);
  for (; first !== NONE && children.length < 2 * count; last = previousElement(tree, last)) {
    children.push(first);
    if (first === last) break;
    children.push(last);
    if ((first = nextElement(tree, first)) === last) break;
  }
  return children;
}

/** The elements under a node, in document order. */
export function descendants(tree: Tree, root: NodeId): NodeId[] {
  const found: NodeId[] = [];
  for (let node = tree.first(root); node !== NONE; node = nextInTree(tree, node, root)) {
    if (!tree.isText(node)) found.push(node);
  }
  return found;
}

export function textContent(tree: Tree, element: NodeId): string {
  let text = '';
  for (let node = tree.first(element); node !== NONE; node = nextInTree(tree, node, element)) {
    if (tree.isText(node)) text += tree.text(node);
  }
  return text;
}

/** The first characters of {@link childText}. */
export function childTextStart(tree: Tree, element: NodeId, length: number): string {
  let text = '';
  for (let node = tree.first(element); node !== NONE && text.length < length; node = tree.next(node)) {
    if (tree.isText(node)) text += tree.textStart(node, length - text.length);
  }
  return text;
}

/** The text of an element's own children, which is what a <script>, <style> or <title> holds. */
export function childText(tree: Tree, element: NodeId): string {
  let text = '';
  for (let node = tree.first(element); node !== NONE; node = tree.next(node)) {
    if (tree.isText(node)) text += tree.text(node);
  }
  return text;
}
