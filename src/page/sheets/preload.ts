import { Buffer } from 'node:buffer';
import type { RawResponse } from '../../fetch/internal.js';
import { joinInTurns } from '../turns.js';

/** Links are looked for in the first chunks only, and each look parses all that came before it again. */
const MAX_SCANNED_BYTES = 256 * 1024;
const MAX_SCANNED_CHUNKS = 64;
const MAX_PRELOADS = 4;
/** A page that has arrived and is smaller than this is parsed about as soon as its beginning would be. */
const SMALL_PAGE_BYTES = 64 * 1024;
const SHEET_LINK = /<link\s[^<>]{0,2000}?stylesheet[^<>]{0,2000}>/gi;

/**
 * Downloads an HTML page. Whenever more links to stylesheets have arrived, it hands `preload` the page up to the last of
 * them, so that the sheets load while the rest of the page arrives and is parsed.
 */
export async function downloadPreloading(
  body: NonNullable<RawResponse['body']>,
  preload: (beginning: Uint8Array) => void,
  signal: AbortSignal,
): Promise<Uint8Array> {
  let bytes = Buffer.alloc(0);
  let preloadedLength = 0;
  for (let chunks = 0, preloads = 0; chunks < MAX_SCANNED_CHUNKS && preloads < MAX_PRELOADS; chunks++) {
    const chunk = await body.read();
    if (!chunk) return bytes;
    bytes = Buffer.concat([bytes, chunk, body.takeHeld()]);
    if (body.call.ended && bytes.length < SMALL_PAGE_BYTES) break;
    const last = [...bytes.toString('latin1', preloadedLength, MAX_SCANNED_BYTES).matchAll(SHEET_LINK)].at(-1);
    if (last) {
      preloadedLength += last.index + last[0].length;
      preloads++;
      preload(bytes.subarray(0, preloadedLength));
    }
    if (bytes.length >= MAX_SCANNED_BYTES) break;
  }
  const rest = await body.readAllChunks();
  return rest.length === 0 ? bytes : joinInTurns([bytes, ...rest], signal);
}
