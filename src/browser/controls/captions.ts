import type { Box } from '../read/box.js';
import { attributeOf, closestFinder, idKey, tagOf } from './boxes.js';
import type { Candidate, Candidates } from './candidates.js';
import { joinPieces, type PageText } from './page-text.js';
import { CHECKABLE_ROLE, FIELD_ROLE } from './words.js';

/** A longer text beside a field is prose, and not its caption. */
const MAX_NEARBY_CHARS = 40;
/** A caption that no markup ties to its field shares one of this many ancestors with it. */
const MAX_NEARBY_DEPTH = 4;
/** A label element is surely some field's caption, and a rich editor lies deep inside its wrappers. */
const MAX_LABEL_DEPTH = 16;

export interface Caption {
  text: string;
  /** The label element that holds the text, which then need not be listed itself. */
  label: Candidate | undefined;
  /** Whether it was chosen only because it stands beside the control. */
  isGuess: boolean;
}

function ancestorsOf(start: Box | undefined, count: number): Box[] {
  const boxes: Box[] = [];
  for (let box = start; box && boxes.length < count; box = box.parent) boxes.push(box);
  return boxes;
}

function isNear(field: Box, caption: Box, depth: number): boolean {
  const aroundCaption = ancestorsOf(caption, MAX_NEARBY_DEPTH + 1);
  return ancestorsOf(field.parent, depth).some((box) => aroundCaption.includes(box));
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
  const cellOf = closestFinder((box) => box.style.css.display === 'table-cell');
  /** Text that already names a control. */
  const taken = new Set<unknown>();

  function declared({ box, outer, role, text }: Candidate): Caption | undefined {
    const id = attributeOf(box, 'id');
    // A button in a label shows help on its field.
    const isInLabel = outer?.role === 'label' && role !== 'button';
    const label = (id && labelsByTarget.get(idKey(box, id))) || (isInLabel ? outer : undefined);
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
    if (!piece || piece.text.length > MAX_NEARBY_CHARS) return undefined;
    const label = nearest.get(piece.box);
    if (!isNear(box, piece.box, label && !isCheckable ? MAX_LABEL_DEPTH : MAX_NEARBY_DEPTH)) return undefined;
    // The next cell describes a check box's row, which its group names.
    if (isCheckable && cellOf(box) !== cellOf(piece.box)) return undefined;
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
