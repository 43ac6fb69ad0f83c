import type { DocumentIndex } from '../parse/document-index.js';
import { NameKind } from '../parse/selector-names.js';
import { firstElement, nextElement } from '../parse/traversal.js';
import type { ElementTree } from './panels.js';

/** A parsed page, as the finder of tabs moves about it. */
export function elementTreeOf(index: DocumentIndex): ElementTree {
  const { tree, names } = index;
  let byName: Map<number, number> | undefined;
  return {
    tag: (node) => tree.tag(node),
    attribute: (node, name) => tree.attribute(node, name),
    parent: (node) => tree.parent(node) || undefined,
    firstChild: (node) => firstElement(tree, node) || undefined,
    nextSibling: (node) => nextElement(tree, node) || undefined,
    hasText: (node) => index.textLength(node) > 0,
    byId(id) {
      const name = id === '' ? 0 : names.find(NameKind.id, tree.quirks ? id.toLowerCase() : id);
      if (name <= 0) return undefined;
      if (byName === undefined) {
        byName = new Map();
        for (let node = tree.size - 1; node > 0; node--) if (names.ids[node] !== 0) byName.set(names.ids[node]!, node);
      }
      return byName.get(name);
    },
  };
}
