// Leaves a mark where a picture stands among words or alone in a cell.
import type { PageBox } from './box.js';
import { collapse } from './characters.js';
import type { Flow } from './flow.js';
import type { Frame } from './frame.js';
import { Gap } from './line.js';
import { PICTURE_MARK } from './notation.js';
import { emojiOf, hasCssPicture, isSpacer, signOf } from './pictures.js';

/** For a box that held no text. */
export function addPicture(box: PageBox, frame: Frame, flow: Flow): void {
  const { role, cell, parent, isCell } = frame;
  if (role === 'picture' || role === 'drawing') {
    if (isSpacer(box) || !box.visible) return;
    const emoji = emojiOf(box);
    if (emoji !== undefined) return flow.write(collapse(emoji));
    markPicture(frame, flow, role === 'drawing' || parent!.role === 'button');
  }
  if (cell?.start !== flow.queue.blocks.length) return;
  const isDrawn = cell.picture === '' && (box.drawing === 'picture' || (!isCell && hasCssPicture(box)));
  const sign = signOf(box) ?? (isDrawn ? PICTURE_MARK : undefined);
  if (sign !== undefined && box.visible) cell.picture = sign;
}

export function markPicture({ cell, isInControl }: Frame, flow: Flow, isIcon: boolean): void {
  if (cell !== undefined) cell.picture ||= PICTURE_MARK;
  // The label of a link or a button says what its icon does.
  if (isIcon && isInControl) flow.line.separate(Gap.betweenWords);
  else flow.line.addPicture(isIcon);
}
