import type { Box } from '../read/box.js';
import { attributeOf, closestFinder, tagOf } from './boxes.js';
import type { Candidate } from './candidates.js';
import { inputOfLabel } from './labels.js';
import type { BrowserControl } from './types.js';
import { CHECKABLE_ROLE, INPUT_FORMATS } from './words.js';

type State = Pick<BrowserControl, 'checked' | 'disabled' | 'expanded' | 'selected' | 'format'>;

/** Returns a function that gives the state of the controls of one page. A state that does not hold is left out. */
export function stateReader(): (candidate: Candidate) => State {
  const disabledFieldsetOf = closestFinder(
    (box) => tagOf(box) === 'fieldset' && attributeOf(box, 'disabled') !== undefined,
  );
  const says = (box: Box, state: string): boolean => attributeOf(box, `aria-${state}`) === 'true';

  function isChecked({ box, role }: Candidate): boolean {
    if (role === 'label') return inputOfLabel(box)?.isChecked === true;
    const { inspections } = box.sheet.capture;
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
