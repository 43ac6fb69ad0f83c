import { resolveUrl } from '../../html/internal.js';
import { attributeOf, scanTags, type Tag } from './scan-tags.js';

/** A frame that is narrower or lower than this shows no readable text. */
const MIN_PIXELS = 10;
/** A frameset page holds little else, so only its beginning is searched. */
const MAX_SCANNED_CHARS = 256 * 1024;

/** For each row or column of a frameset, whether it has room. `*` gets what the percentages leave. */
function tracksWithRoom(list: string = '*'): boolean[] {
  const tracks = list.replace(/,\s*$/, '').split(',', 100);
  const percent = tracks.reduce((sum, track) => sum + (track.includes('%') ? parseFloat(track) || 0 : 0), 0);
  return tracks.map((track) => {
    if (track.includes('*') || !track.trim()) return percent < 100;
    return tracks.length === 1 || parseFloat(track) >= (track.includes('%') ? 1 : MIN_PIXELS);
  });
}

/** Returns a function that says, for each child of a frameset in turn, whether its cell has room. */
function cellsOf(frameset: Tag, hasRoom: boolean): () => boolean {
  const rows = tracksWithRoom(attributeOf(frameset, 'rows'));
  const columns = tracksWithRoom(attributeOf(frameset, 'cols'));
  let index = -1;
  return () => {
    index++;
    return hasRoom && rows[Math.floor(index / columns.length)] === true && columns[index % columns.length] === true;
  };
}

/** The addresses of the frames that a `<frameset>` page shows, in order. */
export function frameUrls(html: string, base: string): string[] {
  const urls: string[] = [];
  const open: (() => boolean)[] = [];
  for (const tag of scanTags(html.slice(0, MAX_SCANNED_CHARS))) {
    const nextCell = open.at(-1);
    // A browser ignores a frameset that comes after a body, and all that follows the first one.
    if (tag.name === 'body' && !nextCell) break;
    if (tag.name === '/frameset' && open.pop() && open.length === 0) break;
    if (tag.name === 'frameset') open.push(cellsOf(tag, nextCell?.() ?? true));
    if (tag.name !== 'frame' || !nextCell?.()) continue;
    const source = attributeOf(tag, 'src');
    const url = source && resolveUrl(source, base);
    if (url && /^https?:/.test(url)) urls.push(url);
  }
  return urls;
}
