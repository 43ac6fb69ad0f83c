import type { Truncated } from '../../text/index.js';
import { framePage, splitsPair } from '../../text/internal.js';
import type { ReadSettings } from '../options.js';
import type { PageText } from '../page-text.js';
import type { PageFacts } from '../snapshot.js';
import { breakBefore } from './breaks.js';
import { findMatches, type Matches } from './find.js';
import { pageNotes, redirectOf } from './notes.js';
import { findFragment, sectionEnd, shorten, writeOutline } from './outline.js';
import { writePassages } from './passages.js';

/** What {@link readPage} found. Give the model `content` alone: the site chooses the words and URLs in the other fields. */
export interface PageResult {
  /** The visible text, cleaned, bounded and framed. Its opening tag holds the next offset and any notes. */
  content: string;
  /** The address after redirects. */
  url: string;
  /** The HTTP status. An error status is reported, not thrown. */
  status: number;
  /** The page's `<title>`, if it has one. */
  title: string | undefined;
  /** Whether more text follows, or with `find` more passages. */
  truncated: boolean;
  /** The `offset` of the next part, or undefined after the last. */
  nextOffset: number | undefined;
  /** The share of the page's text that was withheld as hidden, from 0 to 1. */
  hiddenShare: number;
  /** The stylesheets that could not be loaded or were refused. What only they hide is not withheld. */
  missingStylesheets: string[];
}

const MAX_TITLE_CHARS = 200;
const MAX_URL_CHARS = 500;
const MAX_OUTLINE_CHARS = 6000;
/** A search should cost a model much less than a part does. */
const MAX_PASSAGES_CHARS = 8000;
/** Under a smaller limit, a part has room for nothing but its text. */
const MIN_ROOMY_CHARS = 400;
/** On a long page, a fragment brings its section and enough of the next ones to make up this much. */
const MIN_SECTION_CHARS = 6000;
const OLD_SNAPSHOT_MINUTES = 5;

interface Part {
  content: string;
  nextOffset: number | undefined;
}

/** Frames a body. The notes about this part come before those about the page. */
type Frame = (body: string, notes: readonly string[]) => Truncated;

/** The title, and the address after a redirect within the site. The site chose both, so they go inside the frame. */
function writeHeader(askedFor: string, facts: PageFacts, { title }: PageText, maxChars: number): string {
  const room = Math.floor(maxChars / 8);
  const lines = [
    title.trim() && `Title: ${shorten(title, Math.min(MAX_TITLE_CHARS, room))}`,
    redirectOf(askedFor, facts) === 'same-site' &&
      `Redirected to: ${shorten(facts.url, Math.min(MAX_URL_CHARS, room))}`,
  ].filter(Boolean);
  return lines.length > 0 && maxChars >= MIN_ROOMY_CHARS ? `${lines.join('\n')}\n\n` : '';
}

/** Offsets count in the text with or without its collapsed sections, so the next call must choose as this one did. */
function expandReminder({ expand, offersExpand }: ReadSettings): string[] {
  return offersExpand && expand ? ['Keep expand set to true.'] : [];
}

/** The text from `start` on, up to the last break that fits in the frame. */
function writePart(
  page: PageText,
  start: number,
  header: string,
  notes: readonly string[],
  frame: Frame,
  read: ReadSettings,
): Part {
  const { text } = page;
  const { maxChars } = read;
  const outline = start === 0 ? writeOutline(page.outline, Math.min(MAX_OUTLINE_CHARS, maxChars / 5)) : '';
  const isSection = start > 0 && read.offset === undefined && text.length - start > maxChars;
  const furthest = (isSection ? sectionEnd(page.outline, start, MIN_SECTION_CHARS) : undefined) ?? text.length;
  // How much room the frame takes depends on its mode and on what it defuses, so it is asked until the part fits.
  for (let limit = Math.min(furthest, start + maxChars); ;) {
    const end = breakBefore(page, start, limit);
    const isLast = end === text.length;
    let body = header + text.slice(start, end);
    if (!isLast && maxChars >= MIN_ROOMY_CHARS) {
      body += `${body.endsWith('\n') ? '' : '\n'}[${text.length - end} characters omitted]${outline && `\n\n${outline}`}`;
    }
    const framed = frame(body, isLast ? notes : [`Continue with offset ${end}.`, ...expandReminder(read), ...notes]);
    if (!framed.truncated || (end - start <= 2 && !header))
      return { content: framed.text, nextOffset: isLast ? undefined : end };
    if (end - start <= 2) header = '';
    limit = Math.max(end - framed.omitted, start + Math.ceil((end - start) / 4));
  }
}

function writeFound(
  page: PageText,
  { offsets, kind }: Matches,
  from: number,
  header: string,
  notes: readonly string[],
  frame: Frame,
  read: ReadSettings,
): Part {
  const { maxChars } = read;
  if (offsets.length === 0) {
    const outline = writeOutline(page.outline, Math.min(MAX_OUTLINE_CHARS, maxChars / 5));
    const nothing = `The words were not found${from > 0 ? ' after this offset' : ''}.`;
    return { content: frame((header + outline).trimEnd(), [nothing, ...notes]).text, nextOffset: undefined };
  }
  const found = kind === 'some' ? 'No passage has all of the words; these have the most.' : 'These passages match.';
  for (let room = Math.min(MAX_PASSAGES_CHARS, maxChars); ; room = Math.floor(room * 0.8)) {
    const { text, nextOffset } = writePassages(page, offsets, from, room);
    const more = nextOffset === undefined ? [] : [`For more, find again with offset ${nextOffset}.`];
    const framed = frame(header + text, [
      ...more,
      found,
      'To read on from one, pass its offset without find.',
      ...expandReminder(read),
      ...notes,
    ]);
    if (!framed.truncated || room < 2) return { content: framed.text, nextOffset };
  }
}

/** Writes the part of a page that a read asks for. `ageMs` is that of its snapshot, unless this read fetched the page. */
export async function writeResult(
  askedFor: string,
  facts: PageFacts,
  page: PageText,
  read: ReadSettings,
  ageMs: number | undefined,
  signal: AbortSignal,
): Promise<PageResult> {
  const { maxChars, mode, offset, find } = read;
  // The label is the address that was asked for: the last one is the site's choice, and could carry its words.
  const frame: Frame = (body, notes) =>
    framePage(body, {
      source: askedFor,
      mode,
      maxChars,
      notes: [...notes, ...pageNotes(askedFor, facts, page, read, body)],
    });
  const header = offset ? '' : writeHeader(askedFor, facts, page, maxChars);
  const hash = offset === undefined && find === undefined ? new URL(askedFor).hash || facts.redirectHash : '';
  const section = hash && facts.kind !== 'redirect' ? findFragment(page.outline, hash) : 0;
  const wanted = offset ?? (section !== undefined && section < page.text.length ? section : 0);
  const start = wanted - Number(splitsPair(page.text, wanted));

  const notes: string[] = [];
  if (section === undefined) notes.push('The #fragment was not found, so this is the top of the page.');
  else if (hash && start > 0)
    notes.push(`This starts at the #fragment, at offset ${start}. For the top, use offset 0 and no #fragment.`);
  if (offset && ageMs === undefined && maxChars >= MIN_ROOMY_CHARS)
    notes.push('The page was fetched anew; if it has changed, offsets have moved.');
  const minutes = Math.floor((ageMs ?? 0) / 60_000);
  if (minutes >= OLD_SNAPSHOT_MINUTES)
    notes.push(`This is the page as it was ${minutes} minutes ago. Opening its top fetches it anew.`);

  let part: Part;
  if (start > 0 && start >= page.text.length) {
    part = { content: frame('', ['The offset is past the end.']).text, nextOffset: undefined };
  } else if (find === undefined) part = writePart(page, start, header, notes, frame, read);
  else {
    const matches = await findMatches({ text: page.text, from: start, signal }, find);
    part = writeFound(page, matches, start, header, notes, frame, read);
  }
  return {
    ...part,
    url: facts.url,
    status: facts.status,
    title: page.title || undefined,
    truncated: part.nextOffset !== undefined,
    hiddenShare: page.hiddenShare,
    missingStylesheets: [...page.missingStylesheets],
  };
}
