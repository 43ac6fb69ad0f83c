import type { ElementTree } from '../../html/internal.js';
import type { Tree } from './snapshot.js';

/** Lets the finder of tabs move about a snapshot, which names only the parent of each node. */
export class SnapshotElements implements ElementTree {
  readonly #tree: Tree;
  #links: { first: Int32Array; next: Int32Array } | undefined;
  #ids: Map<string, number> | undefined;
  #holdsText: Uint8Array | undefined;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  tag(node: number): string {
    return this.#tree.name(node);
  }

  attribute(node: number, name: string): string | undefined {
    return this.#tree.attribute(node, name);
  }

  parent(node: number): number | undefined {
    const parent = this.#tree.parent(node);
    return parent > 0 ? parent : undefined;
  }

  firstChild(node: number): number | undefined {
    return this.#link().first[node] || undefined;
  }

  nextSibling(node: number): number | undefined {
    return this.#link().next[node] || undefined;
  }

  byId(id: string): number | undefined {
    if (id === '') return undefined;
    if (!this.#ids) {
      this.#ids = new Map();
      for (let node = this.#tree.size - 1; node > 0; node--) this.#ids.set(this.attribute(node, 'id') ?? '', node);
    }
    return this.#ids.get(id);
  }

  hasText(node: number): boolean {
    const tree = this.#tree;
    if (!this.#holdsText) {
      const holds = (this.#holdsText = new Uint8Array(tree.size));
      for (let at = tree.size - 1; at > 0; at--) {
        if (holds[at] || (tree.name(at) === '#text' && /\S/.test(tree.value(at))))
          holds[at] = holds[tree.parent(at)] = 1;
      }
    }
    return this.#holdsText[node] === 1;
  }

  #link(): { first: Int32Array; next: Int32Array } {
    if (this.#links) return this.#links;
    const tree = this.#tree;
    const [first, next] = [new Int32Array(tree.size), new Int32Array(tree.size)];
    for (let node = tree.size - 1; node > 0; node--) {
      if (!tree.isElement(node)) continue;
      next[node] = first[tree.parent(node)]!;
      first[tree.parent(node)] = node;
    }
    return (this.#links = { first, next });
  }
}
