// The runtimes' own TextDecoder differs between them (Node 20 reads windows-1252 as Latin-1), so one library serves all.
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { utf16fromString } from '@exodus/bytes/utf16.js';
import { utf8fromString } from '@exodus/bytes/utf8.js';
import { CordonError } from '../../core/errors.js';
import { checkString } from '../../core/options.js';
import { splitsPair } from '../../text/internal.js';
import { CHUNK_BYTES } from '../pace.js';

const BOM = '\uFEFF';
const MULTI_BYTE = ['big5', 'euc-jp', 'euc-kr', 'gb18030', 'gbk', 'iso-2022-jp', 'shift_jis'];
const NAME_THE_ENCODING = 'If it is text, give the encoding option, such as "windows-1252" or "utf-16le".';

const SNIFFED_BYTES = 8000;
const SIGNATURE_BYTES = 12;
/** Only for saying what a refused file is. */
const BINARY_KINDS: readonly (readonly [RegExp, string])[] = [
  [
    /^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|II\*\0|MM\0\*|BM.{4}\0{4}|\0\0\x01\0|.{4}ftyp(?:avif|hei))/s,
    'an image',
  ],
  [/^(?:ID3|OggS|fLaC|RIFF|\x1aE\xdf\xa3|.{4}ftyp)/s, 'audio or video'],
  [/^%PDF-/, 'a PDF document'],
  [/^(?:PK\x03\x04|\x1f\x8b|7z\xbc\xaf|\xfd7zXZ|\(\xb5\/\xfd)/, 'an archive or an office document'],
  [/^(?:\x7fELF|\0asm|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe|MZ\x90)/, 'a compiled program'],
  [/^SQLite form/, 'a database'],
];

/** The label may come from a model, so an unknown one is a refusal and not a TypeError. */
export function checkEncoding(label: string = 'utf-8'): string {
  const encoding = normalizeEncoding(checkString('encoding', label));
  if (encoding !== null && encoding !== 'replacement') return encoding;
  throw new CordonError('bad_encoding', 'That encoding is unknown. Use a label such as "utf-8" or "windows-1252".');
}

/** Decodes a file's chunks in turn. */
export type Decode = (chunk: Uint8Array, last: boolean) => string;

/**
 * Returns a decoder for the file that starts with `firstChunk`. A strict one refuses whatever would come out garbled.
 * A lenient one refuses only a file that starts like a binary one, and gives U+FFFD for a bad byte.
 */
export function createDecoder(firstChunk: Uint8Array, encoding: string, strictness: 'strict' | 'lenient'): Decode {
  const isStrict = strictness === 'strict';
  const decoder = new TextDecoder(getBOMEncoding(firstChunk) ?? encoding, { fatal: isStrict });
  // Copied, since the chunk's memory is used again.
  const signature = Uint8Array.prototype.slice.call(firstChunk, 0, SIGNATURE_BYTES);
  if (looksBinary(firstChunk, encoding)) throw binaryFile(signature);
  return (chunk, last) => {
    let text: string;
    try {
      text = decoder.decode(chunk, { stream: !last });
    } catch (cause) {
      if (kindOf(signature)) throw binaryFile(signature);
      const message = `That file is not valid ${decoder.encoding.toUpperCase()}. ${NAME_THE_ENCODING}`;
      throw new CordonError('bad_encoding', message, { cause });
    }
    if (isStrict && text.includes('\0')) throw binaryFile(signature);
    return text;
  };
}

/** The text of a whole file. It refuses whatever would come out garbled. */
export function decodeStrictly(bytes: Buffer, encoding: string): string {
  // OPTIMIZATION: nearly every file is plain UTF-8, and making a decoder takes longer than reading a small one.
  if (encoding === 'utf-8' && !getBOMEncoding(bytes) && isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  return createDecoder(bytes, encoding, 'strict')(bytes, true);
}

/** The text of a whole file with U+FFFD for each bad byte, or undefined if the file is binary. */
export function decodeLeniently(bytes: Buffer, encoding: string): string | undefined {
  if (looksBinary(bytes, encoding)) return undefined;
  // OPTIMIZATION: a search decodes thousands of small files, and nearly all are plain UTF-8.
  if (encoding === 'utf-8' && !getBOMEncoding(bytes)) return bytes.toString();
  return legacyHookDecode(bytes, encoding);
}

/** As git does, this looks for a NUL near the start. */
function looksBinary(start: Uint8Array, encoding: string): boolean {
  return start.subarray(0, SNIFFED_BYTES).includes(0) && !(getBOMEncoding(start) ?? encoding).startsWith('utf-16');
}

function kindOf(signature: Uint8Array): string | undefined {
  return BINARY_KINDS.find(([pattern]) => pattern.test(String.fromCharCode(...signature)))?.[1];
}

function binaryFile(signature: Uint8Array): CordonError {
  const kind = kindOf(signature);
  const message = kind
    ? `That file is ${kind}, so it cannot be used as text.`
    : `That file holds NUL bytes, so it is binary, or UTF-16 or UTF-32. ${NAME_THE_ENCODING}`;
  return new CordonError('binary_file', message, { hint: 'readBytes returns a file as it is.' });
}

/** Refuses a file whose text would not encode to the same bytes. Some East Asian characters have two spellings. */
export function checkRoundTrip(bytes: Buffer, text: string, encoding: string): void {
  if (!MULTI_BYTE.includes(encoding) || bytes.equals(Buffer.concat([...encodeText(text, encoding, bytes)]))) return;
  const message = `That file cannot be saved again as ${encoding.toUpperCase()} without changing other bytes.`;
  throw new CordonError('bad_encoding', `${message} Tell the user.`);
}

/**
 * Encodes text piece by piece. `replaced` is the start of the file that it replaces: reading took that file's
 * byte-order mark off, so writing puts it back.
 */
export function* encodeText(text: string, encoding: string, replaced?: Uint8Array): Generator<Uint8Array> {
  const marked = replaced && getBOMEncoding(replaced);
  const encode = createEncoder(marked ?? encoding);
  // Text that brings its own mark needs no other, unless the file had two and reading left one.
  if (marked && (!text.startsWith(BOM) || new TextDecoder(marked).decode(replaced.subarray(0, 6)).startsWith(BOM)))
    yield encode(BOM);
  // ISO-2022-JP has shift states, so its pieces cannot be joined.
  const step = encoding === 'iso-2022-jp' ? text.length : CHUNK_BYTES;
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = start + step;
    if (splitsPair(text, end)) end++;
    try {
      yield encode(text.slice(start, end));
    } catch (cause) {
      const message = `The text has a character that ${(marked ?? encoding).toUpperCase()} cannot hold.`;
      throw new CordonError('bad_encoding', `${message} Remove it, or give another encoding option.`, { cause });
    }
  }
}

function createEncoder(encoding: string): (text: string) => Uint8Array {
  if (encoding === 'utf-8') return (text) => utf8fromString(text);
  if (encoding === 'utf-16le') return (text) => utf16fromString(text, 'uint8-le');
  if (encoding === 'utf-16be') return (text) => utf16fromString(text, 'uint8-be');
  return MULTI_BYTE.includes(encoding) ? createMultibyteEncoder(encoding) : createSinglebyteEncoder(encoding);
}
