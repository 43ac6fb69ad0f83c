// The state of form controls before anyone touches them.
import { asciiLower } from './characters.js';
import { descendants } from './traversal.js';
import type { NodeId, Tree } from './tree.js';

/** Longer than any keyword, number or custom element's prefix. What an attribute has beyond this changes nothing. */
export const MAX_KEYWORD_CHARS = 100;

export function inputType(tree: Tree, input: NodeId): string {
  return asciiLower(tree.attribute(input, 'type')?.slice(0, MAX_KEYWORD_CHARS) ?? 'text');
}

export function selectedOptions(tree: Tree, select: NodeId): NodeId[] {
  const options = descendants(tree, select).filter((element) => tree.is(element, 'option'));
  const marked = options.filter((option) => tree.has(option, 'selected'));
  if (tree.has(select, 'multiple')) return marked;
  if (marked.length > 0 || listRows(tree, select) > 1) return marked.slice(-1);
  const first = options.find((option) => !tree.has(option, 'disabled') && !tree.has(tree.parent(option), 'disabled'));
  return first === undefined ? [] : [first];
}

/** How many rows a <select> shows: one for a drop-down. */
export function listRows(tree: Tree, select: NodeId): number {
  return Number.parseInt(tree.attribute(select, 'size') ?? '', 10) || (tree.has(select, 'multiple') ? 4 : 1);
}
