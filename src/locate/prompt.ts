import type { Element, RenderedPage } from '../html/internal.js';
import { frameUntrusted, stripInvisible } from '../text/index.js';
import { isField } from './elements/kinds.js';
import { CUT, namesOf, showsText, textBefore } from './elements/names.js';
import { outlineOf } from './elements/outline.js';
import type { TargetKind } from './types.js';

const MAX_PROMPT_CHARS = 4000;
const MAX_NAME_CHARS = 48;
const MAX_HANDLE_CHARS = 24;

export interface Question {
  kind: TargetKind;
  description: string;
  /** Visible elements, most likely first. */
  candidates: readonly Element[];
}

export interface Prompt {
  text: string;
  /** Element number n is `listed[n - 1]`. */
  listed: Element[];
  /** The prompt without its frame, which differs each time. */
  content: string;
}

/** One line, in which the page's text cannot pose as another entry. */
function clip(text: string, maxChars: number): string {
  const plain = stripInvisible(text)
    .replaceAll(CUT, '')
    .replace(/[\s\u0085"]+/g, ' ');
  return Array.from(plain.trim()).slice(0, maxChars).join('');
}

/** What the model is told of an element. No hidden text and no field's value is read. */
export function describe(page: RenderedPage, element: Element, kind: TargetKind): string {
  const names = namesOf(page, element, (inner) => !showsText(page, inner)).join(' / ');
  const before = kind === 'text' || (isField(element) && !names) ? textBefore(page, element) : '';
  const handle = clip(element.attribute('name') || element.attribute('id') || '', MAX_HANDLE_CHARS);
  return [kind, names && `"${clip(names, MAX_NAME_CHARS)}"`, before && `after "${clip(before, MAX_NAME_CHARS)}"`]
    .concat(handle && `#${handle.replaceAll(' ', '_')}`)
    .filter(Boolean)
    .join(' ');
}

/** Takes each question's next best candidate in turn, while there is room. */
function chooseLines(page: RenderedPage, questions: readonly Question[], room: number): Map<Element, string> {
  const lines = new Map<Element, string>();
  for (let rank = 0; questions.some(({ candidates }) => rank < candidates.length); rank++) {
    for (const { kind, candidates } of questions) {
      const element = candidates[rank];
      if (!element || lines.has(element)) continue;
      const line = describe(page, element, kind);
      room -= line.length + '000 \n'.length;
      if (room < 0) return lines;
      lines.set(element, line);
    }
  }
  return lines;
}

export function writePrompt(page: RenderedPage, questions: readonly Question[]): Prompt {
  const wanted = questions.map(({ description }) => description).join('; ');
  const shape = questions.length === 1 ? 'its number' : `${questions.length} numbers, in order`;
  const request = `Find: ${wanted}.\nReply with only ${shape} (0 for none).\n`;
  const outline = outlineOf(page);
  // Framing can lengthen the list, since it defuses what looks like markup for models. A frame that cut the list
  // would leave numbers that the model never saw, so the list is made shorter instead.
  for (let room = MAX_PROMPT_CHARS - request.length - frameUntrusted('').length; ; room *= 0.8) {
    const lines = chooseLines(page, questions, room);
    const listed = [...lines.keys()].sort((one, other) => outline.position(one) - outline.position(other));
    const list = listed.map((element, index) => `${index + 1} ${lines.get(element)}`).join('\n');
    const text = request + frameUntrusted(list);
    if (text.length <= MAX_PROMPT_CHARS || listed.length === 0) return { text, listed, content: request + list };
  }
}

/** One number for each question, or undefined if the reply is anything else. */
export function parseReply(reply: unknown, questions: number, listed: number): number[] | undefined {
  const text = typeof reply === 'number' ? String(reply) : reply;
  if (typeof text !== 'string' || text.length > 20 * questions) return undefined;
  const parts = text
    .trim()
    .replace(/^\[(.*)\]$/s, '$1')
    .trim()
    .split(/\s*[,;]\s*|\s+/);
  const valid = parts.length === questions && parts.every((part) => /^\d+$/.test(part) && Number(part) <= listed);
  return valid ? parts.map(Number) : undefined;
}
