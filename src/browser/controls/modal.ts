import type { Box } from '../read/box.js';
import { heightOf, widthOf } from '../read/geometry.js';
import { attributeOf, closestFinder, tagOf } from './boxes.js';
import type { Candidate } from './candidates.js';

/** A backdrop leaves room for a scroll bar at most. */
const MIN_BACKDROP_SHARE = 0.95;

function isDialog(box: Box): boolean {
  return tagOf(box) === 'dialog' || /^(?:alert)?dialog$/.test(attributeOf(box, 'role') ?? '');
}

/** A see-through sheet over the whole window. Behind an opaque one, no control is visible anyway. */
function isBackdrop({ style, rect, sheet }: Box): boolean {
  if (style.css.position !== 'fixed' || style.css.visibility !== 'visible') return false;
  const [, , width, height] = sheet.capture.tree.data.layout.bounds[0]!;
  const fillsWindow = Math.min(widthOf(rect) / width, heightOf(rect) / height) >= MIN_BACKDROP_SHARE;
  return fillsWindow && style.background[3] * style.opacity > 0 && !(parseInt(style.css['z-index']) < 0);
}

/** The controls that can be used now: those of the foremost modal dialog if one is open, and none that is inert. */
export function usableControls(controls: readonly Candidate[], boxes: readonly Box[]): Candidate[] {
  const dialogOf = closestFinder(isDialog);
  const inertOf = closestFinder((box) => attributeOf(box, 'inert') !== undefined);
  const usable = controls.filter(({ box }) => !inertOf(box));
  let hasBackdrop: boolean | undefined;
  const isModal = (dialog: Box): boolean =>
    attributeOf(dialog, 'aria-modal') === 'true' ||
    (dialog.style.css.overlay === 'auto' && attributeOf(dialog, 'popover') === undefined) ||
    (hasBackdrop ??= boxes.some(isBackdrop));
  const [modal] = [...new Set(usable.map(({ box }) => dialogOf(box)))]
    // A dialog in a frame blocks that frame alone.
    .filter((dialog): dialog is Box => dialog !== undefined && !dialog.sheet.owner)
    .sort((a, b) => b.layer.level - a.layer.level || b.position - a.position)
    .filter(isModal);
  if (!modal) return usable;
  const modalOf = closestFinder((box) => box === modal);
  // A dialog's drop-down lists are often put at the end of the page, outside it.
  const isInOpenList = ({ role, box }: Candidate): boolean =>
    /^(?:option|menuitem)/.test(role) && box.layer.level >= modal.layer.level && !box.sheet.owner;
  return usable.filter((control) => modalOf(control.box) ?? isInOpenList(control));
}
