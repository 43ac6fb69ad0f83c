import { kept } from '../../core/maps.js';
import type { Box } from '../read/box.js';
import type { Tree } from '../read/snapshot.js';
import { attributeOf, closestFinder, tagOf } from './boxes.js';
import type { Candidate } from './candidates.js';
import type { BrowserControl } from './types.js';
import { CHECKABLE_ROLE, INPUT_FORMATS } from './words.js';

type State = Pick<BrowserControl, 'checked' | 'disabled' | 'expanded' | 'selected' | 'format'>;

/** The ids of a document's checked inputs, and the nodes of the labels around them. */
function findChecked(tree: Tree): Set<string | number | undefined> {
  return new Set(
    tree.data.nodes.inputChecked.index.flatMap((node) => {
      let label = node;
      while (label > 0 && tree.name(label) !== 'label') label = tree.parent(label);
      return [label, tree.attribute(node, 'id') ?? label];
    }),
  );
}

/** Returns a function that gives the state of the controls of one page. A state that does not hold is left out. */
export function stateReader(): (candidate: Candidate) => State {
  const checkedByTree = new WeakMap<Tree, ReturnType<typeof findChecked>>();
  const disabledFieldsetOf = closestFinder(
    (box) => tagOf(box) === 'fieldset' && attributeOf(box, 'disabled') !== undefined,
  );
  const says = (box: Box, state: string): boolean => attributeOf(box, `aria-${state}`) === 'true';

  function isChecked({ box, role }: Candidate): boolean {
    const { tree, inspections } = box.sheet.capture;
    // A styled check box hides its input, and its label is listed in its place.
    if (role === 'label') {
      return kept(checkedByTree, tree, () => findChecked(tree)).has(attributeOf(box, 'for') ?? box.node);
    }
    return CHECKABLE_ROLE.test(role) && (inspections.get(box.node)?.isChecked === true || says(box, 'checked'));
  }

  return (candidate) => {
    const { box } = candidate;
    const state: State = {};
    const isNative = /^(?:button|input|select|textarea)$/.test(tagOf(box));
    const isDisabled = isNative && (attributeOf(box, 'disabled') !== undefined || disabledFieldsetOf(box));
    const format = tagOf(box) === 'input' && INPUT_FORMATS.get(attributeOf(box, 'type')?.toLowerCase() ?? '');
    if (format) state.format = format;
    if (isChecked(candidate)) state.checked = true;
    if (says(box, 'selected') || says(box, 'pressed')) state.selected = true;
    if (says(box, 'expanded')) state.expanded = true;
    if (isDisabled || says(box, 'disabled')) state.disabled = true;
    return state;
  };
}
