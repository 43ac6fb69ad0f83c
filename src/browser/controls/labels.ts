import { kept } from '../../core/maps.js';
import type { Box } from '../read/box.js';
import type { Tree } from '../read/snapshot.js';
import { attributeOf } from './boxes.js';

/** How many levels may lie between a label and the input inside it. */
const MAX_DEPTH = 4;

interface Input {
  type: string;
  isChecked: boolean;
}

const inputsByTree = /* @__PURE__ */ new WeakMap<Tree, Map<string | number, Input>>();

/** A document's inputs, rendered or not, by their id and by the node of the label around them. */
function indexInputs(tree: Tree): Map<string | number, Input> {
  const inputs = new Map<string | number, Input>();
  for (let node = 0; node < tree.size; node++) {
    if (tree.name(node) !== 'input') continue;
    const input = { type: tree.attribute(node, 'type')?.toLowerCase() ?? 'text', isChecked: tree.isChecked(node) };
    if (input.type === 'hidden') continue;
    inputs.set(tree.attribute(node, 'id') ?? node, input);
    for (
      let above = tree.parent(node), depth = 0;
      above > 0 && depth < MAX_DEPTH;
      above = tree.parent(above), depth++
    ) {
      if (tree.name(above) === 'label') inputs.set(above, input);
    }
  }
  return inputs;
}

/** The input that a label stands for. A styled check box or upload button hides it, and a person clicks the label. */
export function inputOfLabel(label: Box): Input | undefined {
  const { tree } = label.sheet.capture;
  return kept(inputsByTree, tree, () => indexInputs(tree)).get(attributeOf(label, 'for') ?? label.node);
}
