import type { Box } from '../read/box.js';
import { attributeOf, closestFinder, isHeading, oneLine, tagOf } from './boxes.js';
import type { Candidate, Candidates } from './candidates.js';
import { joinPieces, type PageText, type Piece } from './page-text.js';
import { FIELD_ROLE } from './words.js';

const MAX_GROUP_CHARS = 40;
/** For rows that begin alike. */
const MAX_LONG_GROUP_CHARS = 120;

const isRow = (box: Box): boolean => tagOf(box) === 'tr' || attributeOf(box, 'role') === 'row';
const isTitle = (box: Box): boolean => isHeading(box) || tagOf(box) === 'legend';

/** The sets of controls that a list could not tell apart. Outside tables, links to one page are one control. */
function findTwins(names: ReadonlyMap<Candidate, string>, isInRow: (box: Box) => boolean): Candidate[][] {
  const sets = new Map<string, Map<unknown, Candidate>>();
  for (const [candidate, name] of names) {
    const key = `${candidate.role} ${name || candidate.text.trim()}`;
    const href = attributeOf(candidate.box, 'href') ?? '';
    const set = sets.get(key) ?? new Map<unknown, Candidate>();
    sets.set(key, set.set(/^(?:#|$|javascript:)/.test(href) || isInRow(candidate.box) ? candidate : href, candidate));
  }
  return [...sets.values()].filter(({ size }) => size > 1).map((set) => [...set.values()]);
}

/** For each of the twins, the largest box around it that holds none of the others: its card, item or section. */
function ownBoxes(twins: readonly Candidate[]): Box[] {
  const counts = new Map<Box | undefined, number>();
  for (const twin of twins) {
    for (let box: Box | undefined = twin.box; box && counts.get(box) !== 2; box = box.parent) {
      counts.set(box, (counts.get(box) ?? 0) + 1);
    }
  }
  return twins.map(({ box }) => {
    while (counts.get(box.parent) === 1) box = box.parent!;
    return box;
  });
}

/** The visible words of the row, card or field set of each control that needs them to be understood. */
export function findGroups(
  names: ReadonlyMap<Candidate, string>,
  { nearest }: Candidates,
  pageText: PageText,
): Map<Candidate, string> {
  const rowOf = closestFinder(isRow);
  const fieldsetOf = closestFinder((box) => tagOf(box) === 'fieldset');
  const titleOf = closestFinder(isTitle);
  const twinSets = findTwins(names, (box) => rowOf(box) !== undefined);
  const twins = new Set(twinSets.flat());

  // What a row's buttons say, and what is typed into it, does not name it.
  const namesGroup = ({ box }: Piece): boolean => {
    const control = nearest.get(box);
    if (!control || !names.has(control)) return true;
    return !twins.has(control) && control.role !== 'button' && !FIELD_ROLE.test(control.role);
  };
  const wordsIn = (box: Box | undefined): string =>
    joinPieces(box ? pageText.inside(box).filter(namesGroup) : []).trim();
  const titleIn = (box: Box | undefined): string =>
    wordsIn(box && titleOf(pageText.inside(box).find((piece) => titleOf(piece.box))?.box));
  const wordsBefore = (box: Box): string =>
    pageText.before(box).find((piece) => namesGroup(piece) && /[\p{L}\p{N}]/u.test(piece.text))?.text ?? '';

  const groups = new Map<Candidate, string>();
  for (const [candidate, name] of names) {
    if (candidate.role === 'link' && name) continue;
    const { box, text } = candidate;
    const words = wordsIn(rowOf(box)) || titleIn(fieldsetOf(box)) || (name || text ? '' : wordsBefore(box));
    const group = oneLine(words, MAX_GROUP_CHARS);
    if (group && group !== name) groups.set(candidate, group);
  }
  for (const set of twinSets) {
    const texts = ownBoxes(set).map((own, i) => {
      const row = rowOf(set[i]!.box);
      if (!row) return titleIn(own) || wordsIn(own) || wordsBefore(own);
      // Twins in one row, such as the sort buttons of a header, are told apart by their cells.
      return (rowOf(own) === row && wordsIn(own)) || wordsIn(row);
    });
    const shorts = texts.map((text) => oneLine(text, MAX_GROUP_CHARS));
    const longs = texts.map((text, i) => (shorts[i]!.endsWith('…') ? oneLine(text, MAX_LONG_GROUP_CHARS) : shorts[i]!));
    const lastLongs = new Map(shorts.map((short, i) => [short, longs[i]]));
    const ambiguous = new Set(shorts.filter((short, i) => lastLongs.get(short) !== longs[i]));
    for (const [i, short] of shorts.entries()) if (short) groups.set(set[i]!, ambiguous.has(short) ? longs[i]! : short);
  }
  return groups;
}
