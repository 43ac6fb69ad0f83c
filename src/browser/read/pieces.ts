import type { Box } from './box.js';
import { heightOf, type Rect } from './geometry.js';
import { readLine } from './lines.js';
import type { Run } from './runs.js';
import { isRun, type Scene } from './scene.js';
import type { OcclusionTest } from './occlusion.js';

/** Icon fonts draw pictures for these, which mean nothing as text. */
const PRIVATE_USE = /[\ue000-\uf8ff]/g;
/** What may stand between two pieces of text, weakest first. */
const SEPARATORS = ['', ' ', '\t', '\n'];
const [NOTHING, SPACE, TAB, NEWLINE] = [0, 1, 2, 3];

/** The legible text of a scene. */
export interface Pieces {
  /** Each piece as plain text, with the separator before it and the box it stands in. */
  list: { box: Box; run: Run; text: string }[];
  /** The text of each run that shows any, with its white space as it is. */
  texts: Map<Run, string>;
  /** The runs that layout sets apart from the text before them on their line, and the boxes of that text. */
  afterRoom: Set<Run>;
  beforeRoom: Set<Box>;
  /** The boxes of large first letters. */
  initials: Set<Box>;
}

/** The readable text of a run, and where its first and final readable lines stand. */
interface Piece {
  box: Box;
  text: string;
  first: Rect | undefined;
  final: Rect | undefined;
}

/** Finds what can be read of each run, and what layout puts between one and the next. */
export function readPieces(scene: Scene, occlusion: OcclusionTest): Pieces {
  const pieces: Pieces = {
    list: [],
    texts: new Map(),
    afterRoom: new Set(),
    beforeRoom: new Set(),
    initials: new Set(),
  };
  let separator = NOTHING;
  let last: Piece | undefined;

  for (const item of scene) {
    if (!isRun(item)) {
      const interrupts = item.block === item && item.parent?.block === last?.box.block;
      if (interrupts || item.sheet.capture.tree.name(item.node) === 'br') separator = NEWLINE;
      continue;
    }
    const piece = readRun(item, occlusion);
    const keepsSpaces = item.style.css['white-space-collapse'] !== 'collapse';
    if (piece.first !== undefined || (piece.text !== '' && isBlank(item))) pieces.texts.set(item, piece.text);

    const plain = piece.text.replace(PRIVATE_USE, '');
    const isVerbatim = keepsSpaces && (piece.first !== undefined || last?.box.block === item.box.block);
    const spaced = isVerbatim ? plain : plain.replace(/\s{2,}|[^\S ]/g, ' ');
    if (!isVerbatim && spaced.startsWith(' ')) separator ||= SPACE;
    piece.text = isVerbatim ? spaced : spaced.trim();
    if (!piece.text) continue;

    if (last && separator === NOTHING && isInitial(last, piece)) {
      pieces.initials.add(last.box);
    } else if (last) {
      const room = between(last, piece);
      if (room === SPACE && separator === NOTHING) {
        pieces.afterRoom.add(item);
        pieces.beforeRoom.add(last.box);
      }
      separator = Math.max(separator, room);
    }
    pieces.list.push({ box: piece.box, run: item, text: SEPARATORS[separator] + piece.text });
    separator = !isVerbatim && spaced.endsWith(' ') ? SPACE : NOTHING;
    last = piece;
  }
  return pieces;
}

function isBlank({ parts }: Run): boolean {
  return parts.every((part) => !/\S/.test(typeof part === 'string' ? part : part.text));
}

function readRun(run: Run, occlusion: OcclusionTest): Piece {
  const piece: Piece = { box: run.box, text: '', first: undefined, final: undefined };
  if (run.style.css.visibility !== 'visible') return piece;
  for (const part of run.parts) {
    if (typeof part === 'string' || !/\S/.test(part.text)) {
      piece.text += typeof part === 'string' ? part : part.text;
      continue;
    }
    const read = readLine(part, run, occlusion);
    piece.text += read;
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

function isReading({ style }: Box): boolean {
  return style.css.display === 'ruby-text';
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
  if (isReading(before.box) || isReading(after.box)) return NOTHING;
  if (isField(before.box) || isField(after.box)) return SPACE;
  const height = Math.min(heightOf(left), heightOf(right));
  const onOneLine = right.top < left.bottom - height / 4 && left.top < right.bottom - height / 4;
  if (onOneLine) return Math.max(right.left - left.right, left.left - right.right) > height / 6 ? SPACE : NOTHING;
  // Running text may wrap inside a word. Boxes such as buttons are words of their own.
  return before.box.isInline || after.box.isInline || before.box === after.box ? NOTHING : SPACE;
}
