import type { Box } from '../read/box.js';
import { attributeOf, idKey, tagOf } from './boxes.js';
import type { Candidate, Candidates } from './candidates.js';
import { joinPieces, type PageText } from './page-text.js';
import { CHECKABLE_ROLE, FIELD_ROLE } from './words.js';

/** A longer text beside a field is prose, and not its caption. */
const MAX_NEARBY_CHARS = 40;
/** A caption that no markup ties to its field shares one of this many ancestors with it. */
const MAX_NEARBY_DEPTH = 4;

export interface Caption {
  text: string;
  /** The label element that holds the text, which then need not be listed itself. */
  label: Candidate | undefined;
  /** Whether it was chosen only because it stands beside the control. */
  isGuess: boolean;
}

function isNear(box: Box, other: Box): boolean {
  const around = new Set<Box>();
  for (let above: Box | undefined = other; above && around.size <= MAX_NEARBY_DEPTH; above = above.parent)
    around.add(above);
  for (let above = box.parent, depth = 0; above && depth < MAX_NEARBY_DEPTH; above = above.parent, depth++) {
    if (around.has(above)) return true;
  }
  return false;
}

/** The visible words that name each control from outside it. */
export function findCaptions(
  { shown, nearest }: Candidates,
  boxes: readonly Box[],
  pageText: PageText,
): Map<Candidate, Caption> {
  const labels = shown.filter(({ box, role }) => role === 'label' && attributeOf(box, 'for'));
  const labelsByTarget = new Map(labels.map((label) => [idKey(label.box, attributeOf(label.box, 'for')), label]));
  let boxesById: Map<string, Box> | undefined;
  /** Text that already names a control. */
  const taken = new Set<unknown>();

  function declared({ box, outer, role, text }: Candidate): Caption | undefined {
    const id = attributeOf(box, 'id');
    const label = (id && labelsByTarget.get(idKey(box, id))) || (outer?.role === 'label' ? outer : undefined);
    if (label) return { text: label.text, label, isGuess: false };
    const [labelledBy] = attributeOf(box, 'aria-labelledby')?.split(' ') ?? [];
    if (!labelledBy || (/\S/.test(text) && !FIELD_ROLE.test(role))) return undefined;
    boxesById ??= new Map(boxes.map((other) => [idKey(other, attributeOf(other, 'id')), other]));
    const source = boxesById.get(idKey(box, labelledBy));
    const words = source && source !== box ? joinPieces(pageText.inside(source)) : '';
    if (!words) return undefined;
    return { text: words, label: tagOf(source!) === 'label' ? nearest.get(source) : undefined, isGuess: false };
  }

  function nearby({ box, role, text }: Candidate): Caption | undefined {
    const isCheckable = CHECKABLE_ROLE.test(role) && !/\S/.test(text);
    if (!isCheckable && !FIELD_ROLE.test(role) && role !== 'file') return undefined;
    // The star of a required field is often an element of its own.
    const piece = isCheckable ? pageText.after(box) : pageText.before(box).find(({ text }) => /[^\s*:]/.test(text));
    if (!piece || piece.text.length > MAX_NEARBY_CHARS || !isNear(box, piece.box)) return undefined;
    const label = nearest.get(piece.box);
    if ((label && label.role !== 'label') || taken.has(label ?? piece)) return undefined;
    taken.add(label ?? piece);
    return { text: label?.text ?? piece.text, label, isGuess: true };
  }

  const captions = new Map<Candidate, Caption>();
  const named = shown.filter(({ role }) => role !== 'link' && role !== 'label');
  for (const find of [declared, nearby]) {
    for (const candidate of named) {
      const caption = captions.get(candidate) ?? find(candidate);
      if (caption) captions.set(candidate, caption);
      if (caption?.label) taken.add(caption.label);
    }
  }
  return captions;
}
