import { checkCount, checkKeys, checkString } from '../core/options.js';
import { BOUNDARY_NAME, defuse } from './defuse.js';
import { checkMode, DELIMIT, MODES, type FrameMode, type Mode } from './frame-modes.js';
import { splitsPair } from './graphemes.js';
import { stripInvisible } from './invisible.js';
import { DEFAULT_MAX_CHARS, type TruncateOptions } from './limits.js';
import { detach, truncate, type Truncated } from './truncate.js';

/** How to frame a text. */
export interface FrameOptions {
  /** Where the text came from, such as a URL or a tool's name. It is cleaned and shortened, so it may be untrusted. */
  source?: string | undefined;
  /** How the text is set apart. Default: `'delimit'`. */
  mode?: FrameMode | undefined;
  /** The most UTF-16 units, frame included. Default: 50,000. */
  maxChars?: number | undefined;
}

export interface FramePageOptions extends FrameOptions {
  /** Where to start in the cleaned text. When it is given, even as 0, the frame tells the model the next offset. */
  offset?: number | undefined;
  /** The library's own sentences for the model, the most important first. Never a stranger's words. */
  notes?: readonly string[] | undefined;
}

const ID_LENGTH = 16;
/** The two tags with their ids and line ends. */
const TAGS_LENGTH = 69;
const MAX_SOURCE_CHARS = 200;
/** Room for a short marker and a word. */
const MIN_BODY_CHARS = 16;
/** Whatever could end the attribute, the tag or the line, or be part of a token. Some letters look like those. */
const UNSAFE_IN_SOURCE = /[^\p{L}\p{M}\p{N} !#$%&'()*+,./:;=?@_~…-]|[\u02b0-\u02ff\u0374\u0559ᐸᐳ]/gu;

/** Checked options, and the characters that the bare tags leave. */
interface Frame {
  mode: Mode;
  source: string;
  room: number;
}

let randomDigits = '';

/** Drawing random bytes costs more than framing a short text, so they are drawn for many frames at once. */
function randomId(): string {
  randomDigits ||= new TextDecoder().decode(
    crypto.getRandomValues(new Uint8Array(4096)).map((byte) => '0123456789abcdef'.charCodeAt(byte & 15)),
  );
  const id = randomDigits.slice(0, ID_LENGTH);
  randomDigits = randomDigits.slice(ID_LENGTH);
  return id;
}

function planFrame(options: FrameOptions): Frame {
  return {
    mode: MODES[checkMode(options.mode)],
    source: checkString('source', options.source ?? ''),
    room: checkCount('maxChars', options.maxChars ?? DEFAULT_MAX_CHARS, TAGS_LENGTH + MIN_BODY_CHARS) - TAGS_LENGTH,
  };
}

/** Takes at most half of the room. */
function sourceAttribute(source: string, room: number): string {
  const maxChars = Math.min(MAX_SOURCE_CHARS, Math.floor(room / 2) - ' source=""'.length);
  if (!source || maxChars < 2) return '';
  let label = stripInvisible(source);
  if (label.length > maxChars) label = detach(`${label.slice(0, maxChars - 1)}…`);
  return ` source="${label.replace(UNSAFE_IN_SOURCE, '_')}"`;
}

function wrap(attributes: string, body: string): string {
  const tag = `${BOUNDARY_NAME} id="${randomId()}"`;
  return `<${tag}${attributes}>\n${body}\n</${tag}>`;
}

/** The text as a model may see it, with a note for each kind of change that this took. */
function clean(text: string): { whole: string; changes: string[] } {
  const visible = stripInvisible(text);
  // What is left may be a few slices of a long input.
  const whole = defuse(visible.length * 2 < text.length ? detach(visible) : visible);
  const changes: string[] = [];
  if (whole !== visible) changes.push('The brackets of control tokens were changed to round ones.');
  if (visible.length < text.length) changes.push('Invisible characters were removed.');
  return { whole, changes };
}

/** The notes that fit. Under a tight limit they give way to the text, the last one first. */
function fitNotes(notes: string[], room: number): string[] {
  while (noteAttribute(notes).length > room * 0.6) notes.pop();
  return notes;
}

const noteAttribute = (notes: readonly string[]): string => (notes.length > 0 ? ` note="${notes.join(' ')}"` : '');
const continuation = (offset: number): string => `Continue with offset ${offset}.`;

/** The page of `text` at `offset`. A stranger wrote the text, so a grapheme too long for a page must not stop it. */
function takePage(text: string, offset: number, limit: TruncateOptions): Truncated {
  const start = checkCount('offset', offset, 0) - Number(splitsPair(text, offset));
  const rest = text.slice(start);
  const page = truncate(rest, limit);
  if (page.nextOffset === 0) {
    page.text = String.fromCodePoint(rest.codePointAt(0)!);
    page.nextOffset = page.text.length;
    page.omitted -= page.nextOffset;
  }
  return { ...page, nextOffset: page.nextOffset && start + page.nextOffset };
}

/**
 * Frames one page of a text. The whole text is cleaned before it is cut, so pages meet without gap or overlap and no
 * token survives by lying across two. Notes go in the opening tag, where the content cannot imitate them.
 */
export function framePage(text: string, options: FramePageOptions = {}): Truncated {
  const frame = planFrame(options);
  const { offset } = options;
  const { whole, changes } = clean(text);

  // The first note is for the offset.
  const isPastEnd = offset !== undefined && offset > 0 && offset >= whole.length;
  const notes = offset === undefined ? [] : [isPastEnd ? 'The offset is past the end.' : continuation(whole.length)];
  notes.push(...(options.notes ?? []), ...changes);
  const room = frame.room - noteAttribute(fitNotes(notes, frame.room)).length;
  const label = sourceAttribute(frame.source, room);

  const page = takePage(whole, offset ?? 0, frame.mode.limit(room - label.length));
  if (offset !== undefined && !isPastEnd && notes.shift() && page.nextOffset) notes.push(continuation(page.nextOffset));
  return { ...page, text: detach(wrap(label + noteAttribute(notes), frame.mode.encode(page.text))) };
}

function fill({ mode, source, room }: Frame, text: string, keep: TruncateOptions['keep'] = 'head'): string {
  const { whole, changes } = clean(text);
  const note = noteAttribute(fitNotes(changes, room));
  const label = sourceAttribute(source, room - note.length) + note;
  const bodyRoom = room - label.length;
  // OPTIMIZATION: most texts fit, and to measure an encoding costs about as much as to make it.
  const body = whole.length <= bodyRoom && mode.encode(whole);
  if (body && body.length <= bodyRoom) return wrap(label, body);
  return wrap(label, mode.encode(truncate(whole, { ...mode.limit(bodyRoom), keep }).text));
}

/** The frame for a tool's output. It keeps both ends of a long text, since a log's verdict comes last. */
export function frameDelimited(text: string, source: string, maxChars: number): string {
  return fill({ mode: DELIMIT, source, room: maxChars - TAGS_LENGTH }, text, 'both');
}

/**
 * Marks a stranger's text as data. It strips invisible characters, defuses chat-template tokens and imitations of the
 * boundary, notes any such change, truncates, and wraps the rest in a boundary with a random id. Put
 * {@link frameInstructions} in the system prompt. Framing makes an injection less likely to work; only a gate limits what
 * one can do.
 *
 * @throws A `TypeError` if `text` is not a string, and for a bad or unknown option.
 * @example
 * ```ts
 * import { frameUntrusted } from 'agent-cordon/text';
 *
 * declare const email: { from: string; body: string };
 *
 * console.log(frameUntrusted(email.body, { source: email.from, maxChars: 4000 }));
 * ```
 */
export function frameUntrusted(text: string, options: FrameOptions = {}): string {
  return fill(planFrame(checkKeys('options', options, ['source', 'mode', 'maxChars'])), text);
}
