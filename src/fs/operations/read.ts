import { CordonError } from '../../core/errors.js';
import { checkCount } from '../../core/options.js';
import { detach } from '../../text/internal.js';
import type { Call } from '../calls/run.js';
import { createDecoder, decodeStrictly, type Decode } from '../content/encoding.js';
import { ExcerptPicker, type Excerpt } from '../content/excerpt.js';
import { countOf } from '../content/line-ends.js';
import { CHUNK_BYTES, SMALL_CHUNK_BYTES } from '../pace.js';
import { withLocation } from '../paths/locate.js';
import type { Scope } from '../scope.js';
import type { ReadFileOptions } from '../types.js';
import { readAll, scan, withFile, type OpenFile, type ScanLimits } from './open-file.js';

/** An excerpt, and where it lies in the file's text. */
export interface FilePart {
  text: string;
  start: number;
  /** The length of the file's whole text, if the read came to its end. */
  fileLength: number | undefined;
  /** How many lines the file has, if it ends before the first that was asked for. */
  fileLines: number;
}

/** The part of a file that the options ask for, or undefined for all of it. */
export function checkExcerpt({ startLine, endLine, offset, maxChars }: ReadFileOptions): Excerpt | undefined {
  if ((startLine ?? endLine ?? offset ?? maxChars) === undefined) return undefined;
  return {
    startLine: checkCount('startLine', startLine ?? 1),
    endLine: checkCount('endLine', endLine ?? Infinity, startLine ?? 1),
    offset: checkCount('offset', offset ?? 0, 0),
    maxChars: checkCount('maxChars', maxChars ?? Infinity),
  };
}

export function withFileAt<Result>(
  scope: Scope,
  path: string,
  use: (file: OpenFile) => Result | Promise<Result>,
): Promise<Result> {
  return withLocation(scope, path, 'read', (location) => withFile(scope, location, use));
}

export function readBytes({ scope }: Call, path: string): Promise<Uint8Array> {
  return withFileAt(scope, path, (file) => readAll(file, wholeFileLimits(scope)));
}

export function readText(call: Call, path: string, encoding: string, excerpt: Excerpt | undefined): Promise<string> {
  return withFileAt(call.scope, path, async (file) => {
    if (excerpt) return (await readPart(call, file, encoding, excerpt)).text;
    let decode: Decode | undefined;
    let text = '';
    await scan(file, wholeFileLimits(call.scope, CHUNK_BYTES), (chunk, last) => {
      call.signal?.throwIfAborted();
      if (last && !decode) text = decodeStrictly(chunk, encoding);
      else text += (decode ??= createDecoder(chunk, encoding, 'strict'))(chunk, last);
      return true;
    });
    return text;
  });
}

/** A bad byte elsewhere in the file does not matter. Only if the part itself is in doubt is it read again, strictly. */
export async function readPart(call: Call, file: OpenFile, encoding: string, excerpt: Excerpt): Promise<FilePart> {
  const part = await pickPart(call, file, excerpt, (start) => createDecoder(start, encoding, 'lenient'));
  if (!part.text.includes('\uFFFD') && !part.text.includes('\0')) return part;
  try {
    return await pickPart(call, file, excerpt, (start) => createDecoder(start, encoding, 'strict'));
  } catch (error) {
    if (!(error instanceof CordonError) || error.code !== 'bad_encoding' || excerpt.offset > 0) throw error;
    const line = excerpt.startLine + countOf(part.text, '\n', 0, part.text.indexOf('\uFFFD'));
    const message = `${error.message} The first bad byte is on line ${line}; other lines can be read by their numbers.`;
    throw new CordonError('bad_encoding', message, { cause: error.cause });
  }
}

async function pickPart(
  { scope, signal }: Call,
  file: OpenFile,
  excerpt: Excerpt,
  decoderFor: (firstChunk: Buffer) => Decode,
): Promise<FilePart> {
  const picker = new ExcerptPicker(excerpt);
  const tooLarge = (size: number): CordonError => readTooLarge(size, scope.maxReadBytes, 'a smaller range of lines');
  let decode: Decode | undefined;
  let text = '';
  let pickedBytes = 0;
  let decodedLength = 0;
  let fileLength: number | undefined;
  // An excerpt is often near the start, and a small first chunk may be all that it needs.
  const limits = { maxBytes: Infinity, tooLarge, chunkBytes: CHUNK_BYTES, firstChunkBytes: SMALL_CHUNK_BYTES };
  await scan(file, limits, (chunk, last) => {
    signal?.throwIfAborted();
    const decoded = (decode ??= decoderFor(chunk))(chunk, last);
    decodedLength += decoded.length;
    if (last) fileLength = decodedLength;
    const piece = picker.pick(decoded);
    pickedBytes += Buffer.byteLength(piece);
    if (pickedBytes > scope.maxReadBytes) throw tooLarge(Number(file.stats.size));
    text += detach(piece);
    return !picker.done;
  });
  return { text, start: picker.start, fileLength, fileLines: picker.linesPassed };
}

function wholeFileLimits({ maxReadBytes }: Scope, chunkBytes?: number): ScanLimits {
  const tooLarge = (size: number): CordonError => readTooLarge(size, maxReadBytes, 'a range of lines');
  return { maxBytes: maxReadBytes, tooLarge, chunkBytes };
}

function readTooLarge(size: number, limit: number, wayOn: string): CordonError {
  const message =
    `That file is ${size} bytes (${Math.round(size / 1024)} KB), and one read returns at most ${limit}. ` +
    `Ask for ${wayOn}, with startLine and endLine.`;
  return new CordonError('file_too_large', message, { hint: 'Raise maxReadBytes.', limit });
}
