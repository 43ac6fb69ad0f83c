import type { NodeId, Tree } from './tree.js';

/** Whether a browser would run this element. A data block, such as JSON-LD, is not run. */
export function isRunnableScript(tree: Tree, element: NodeId): boolean {
  return (
    tree.tag(element) === 'script' &&
    /^(?:module|(?:text|application)\/(?:x-)?(?:java|ecma)script)?$/i.test(
      tree.attribute(element, 'type')?.trim() ?? '',
    )
  );
}
