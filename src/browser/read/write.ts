import type { Box } from './box.js';
import { heightOf, type Rect } from './geometry.js';
import { readLine } from './lines.js';
import type { Run } from './runs.js';
import { isRun, type Scene } from './scene.js';
import type { Sight } from './sight.js';

/** Icon fonts draw pictures for these, which mean nothing as text. */
const PRIVATE_USE = /[\ue000-\uf8ff]/g;
/** What may stand between two pieces of text, weakest first. */
const SEPARATORS = ['', ' ', '\t', '\n'];
const [NOTHING, SPACE, TAB, NEWLINE] = [0, 1, 2, 3];

export interface Writing {
  text: string;
  /** Each piece of the text, with the separator before it and the box it stands in. */
  pieces: { box: Box; run: Run; text: string }[];
}

/** The readable text of a run, and where its first and final readable lines stand. */
interface Piece {
  box: Box;
  text: string;
  first: Rect | undefined;
  final: Rect | undefined;
}

/** Writes out what can be read of a scene: a line for each block, and tabs between table cells. */
export function writeScene(scene: Scene, sight: Sight): Writing {
  const pieces: Writing['pieces'] = [];
  let separator = NOTHING;
  let last: Piece | undefined;

  for (const item of scene) {
    if (!isRun(item)) {
      const interrupts = item.block === item && item.parent?.block === last?.box.block;
      if (interrupts || item.sheet.capture.tree.name(item.node) === 'br') separator = NEWLINE;
      continue;
    }
    const piece = readRun(item, sight);
    const keepsSpaces = item.style.css['white-space-collapse'] !== 'collapse';
    const isVerbatim = keepsSpaces && (piece.first !== undefined || last?.box.block === item.box.block);
    const spaced = isVerbatim ? piece.text : piece.text.replace(/\s{2,}|[^\S ]/g, ' ');
    if (!isVerbatim && spaced.startsWith(' ')) separator ||= SPACE;
    piece.text = isVerbatim ? spaced : spaced.trim();
    if (!piece.text) continue;

    if (last)
      separator = separator === NOTHING && isInitial(last, piece) ? NOTHING : Math.max(separator, between(last, piece));
    pieces.push({ box: piece.box, run: item, text: SEPARATORS[separator] + piece.text });
    separator = !isVerbatim && spaced.endsWith(' ') ? SPACE : NOTHING;
    last = piece;
  }
  return {
    text: pieces
      .map(({ text }) => text)
      .join('')
      .trim(),
    pieces,
  };
}

function readRun(run: Run, sight: Sight): Piece {
  const piece: Piece = { box: run.box, text: '', first: undefined, final: undefined };
  if (run.style.css.visibility !== 'visible') return piece;
  for (const part of run.parts) {
    if (typeof part === 'string' || !/\S/.test(part.text)) {
      piece.text += typeof part === 'string' ? part : part.text;
      continue;
    }
    const read = readLine(part, run, sight);
    piece.text += read.replace(PRIVATE_USE, '');
    if (!/\S/.test(read)) continue;
    piece.first ??= part.rect;
    piece.final = part.rect;
  }
  return piece;
}

/** Whether the first piece is a large initial letter, set apart from the rest of its word. */
function isInitial({ box, text, final }: Piece, rest: Piece): boolean {
  if (text.length > 2 || !final || !rest.first || rest.first.top > final.bottom) return false;
  const isInSameBlock = box.block === rest.box.block || box.block?.parent?.block === rest.box.block;
  return isInSameBlock && heightOf(final) > heightOf(rest.first) && /\p{Lu}$/u.test(text) && /^\p{Ll}/u.test(rest.text);
}

function isField({ sheet, node }: Box): boolean {
  return sheet.capture.inspections.get(node)?.field !== undefined;
}

/** The separator that layout puts between two pieces, whatever white space their source has. */
function between(before: Piece, after: Piece): number {
  const [from, to] = [before.box.block, after.box.block];
  if (from !== to) {
    const areCells = from?.style.css.display === 'table-cell' && to?.style.css.display === 'table-cell';
    return areCells && from.parent === to.parent ? TAB : NEWLINE;
  }
  const { final: left } = before;
  const { first: right } = after;
  if (!left || !right || /\s/.test(before.text.at(-1)! + after.text[0]!)) return NOTHING;
  if (isField(before.box) || isField(after.box)) return SPACE;
  const height = Math.min(heightOf(left), heightOf(right));
  const onOneLine = right.top < left.bottom - height / 4 && left.top < right.bottom - height / 4;
  if (onOneLine) return Math.max(right.left - left.right, left.left - right.right) > height / 6 ? SPACE : NOTHING;
  // Running text may wrap inside a word. Boxes such as buttons are words of their own.
  return before.box.isInline || after.box.isInline || before.box === after.box ? NOTHING : SPACE;
}
