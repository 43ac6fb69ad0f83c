// Opening a file, what must be true of it first, and reading it in chunks.
import fs from 'node:fs';
import { CordonError } from '../../core/errors.js';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import { SMALL_CHUNK_BYTES, INLINE_BYTES, LARGEST_CALL_BYTES, readInPool } from '../pace.js';
import { statOpen, type Entry, type Stats } from '../paths/folder.js';
import { checkExists, type Location } from '../paths/locate.js';
import type { JudgedEntry } from '../paths/tree.js';
import { denied, errnoOf, refusal } from '../refusals.js';
import { HEAD_BYTES, holdsKey, MAX_SETTINGS_BYTES, settingsHoldSecret } from '../rules/contents.js';
import type { Scope } from '../scope.js';

/** The largest file that is edited, searched or compared, each of which holds it whole in memory. */
export const MAX_LOADED_BYTES: number = 32 * 1024 * 1024;

export interface OpenFile {
  entry: JudgedEntry;
  fd: number;
  stats: Stats;
}

/** Refuses all but an ordinary file that has no other name. */
export function checkOrdinary(scope: Scope, stats: Stats): void {
  if (!stats.isFile()) {
    if (stats.isDirectory()) throw refusal('is_a_directory');
    throw refusal(stats.isSymbolicLink() ? 'path_changed' : 'special_file');
  }
  if (stats.nlink > 1 && !scope.allowHardLinks) {
    const message = 'That file has other hard links, which may be outside the workspace. Ask the user.';
    throw new CordonError('hard_link', message, { hint: 'allowHardLinks: true allows such files.' });
  }
}

/** Opens what was just seen to be an ordinary file, and checks that it still is one. The caller must close it. */
export function openFile(scope: Scope, entry: JudgedEntry): OpenFile {
  const fd = openToRead(entry);
  try {
    const stats = statOpen(fd);
    checkOrdinary(scope, stats);
    return { entry, fd, stats };
  } catch (error) {
    fs.closeSync(fd);
    throw error;
  }
}

/** Keeps the file at a location open while `use` runs. */
export async function withFile<Result>(
  scope: Scope,
  location: Location,
  use: (file: OpenFile) => Result | Promise<Result>,
): Promise<Result> {
  // Looked at before it is opened too, since merely opening a device can act on it.
  checkOrdinary(scope, checkExists(scope, location));
  const file = openFile(scope, location);
  try {
    return await use(file);
  } finally {
    fs.closeSync(file.fd);
  }
}

/** For a file that only loses its name: it may have hard links, and is skipped if the system lets nobody here read it. */
export async function withFileIfReadable(entry: JudgedEntry, use: (file: OpenFile) => unknown): Promise<void> {
  let fd: number;
  try {
    fd = openToRead(entry);
  } catch (error) {
    if (errnoOf(error) === 'EACCES') return;
    throw error;
  }
  try {
    await use({ entry, fd, stats: statOpen(fd) });
  } finally {
    fs.closeSync(fd);
  }
}

export function openToRead({ folder, name }: Entry): number {
  return folder.open(name, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK | fs.constants.O_NOCTTY);
}

/** The first bytes of a file. */
export function readStart(fd: number, maxBytes: number = HEAD_BYTES): Buffer {
  const start = Buffer.allocUnsafe(maxBytes);
  return start.subarray(0, fs.readSync(fd, start, 0, maxBytes, 0));
}

/** Refuses a file for what it holds. `start` is its first bytes, if they have been read already. */
export function checkContent({ entry, fd, stats }: OpenFile, start: Buffer = readStart(fd)): void {
  if (entry.verdict.lifted) return;
  if (holdsKey(entry.name, start)) throw denied('That file holds a private key.');
  if (!entry.verdict.mayHoldSecret && !entry.verdict.isToolSettings) return;
  const size = Math.min(Number(stats.size), MAX_SETTINGS_BYTES + 1);
  if (settingsHoldSecret(entry.verdict, start.length >= size ? start : readStart(fd, size))) {
    throw denied('That file holds a password or a token.');
  }
}

export interface ScanLimits {
  maxBytes: number;
  /** The refusal for a file of that size. */
  tooLarge: (size: number) => CordonError;
  chunkBytes?: number | undefined;
  firstChunkBytes?: number;
  /** The sink holds on to its chunks, so each needs memory of its own. */
  keepsChunks?: boolean;
}

/** OPTIMIZATION: fresh memory costs several times the read that fills it. */
let scratch: Buffer | undefined;

/** Checks a file's content, and hands it to `sink` in chunks for as long as that returns true. */
export async function scan(
  file: OpenFile,
  { maxBytes, tooLarge, chunkBytes = LARGEST_CALL_BYTES, firstChunkBytes = chunkBytes, keepsChunks }: ScanLimits,
  sink: (chunk: Buffer, last: boolean) => boolean,
): Promise<void> {
  const { fd } = file;
  const size = Number(file.stats.size);
  if (size > maxBytes) throw tooLarge(size);
  for (let total = 0; ;) {
    // The size is only a forecast: the file may grow, and those of /proc claim to be empty. Asking for a byte more
    // than is left shows the end without another call.
    const wanted = total < size ? size - total + 1 : SMALL_CHUNK_BYTES;
    const length = Math.min(wanted, total === 0 ? firstChunkBytes : chunkBytes);
    // In line, nothing is awaited until the sink has returned, so no other call can touch the scratch buffer.
    const inline = length <= INLINE_BYTES;
    const buffer =
      inline && !keepsChunks ? (scratch ??= Buffer.allocUnsafeSlow(INLINE_BYTES)) : Buffer.allocUnsafeSlow(length);
    const count = inline ? fs.readSync(fd, buffer, 0, length, total) : await readInPool(fd, buffer, total);
    if (!inline && isTurnDue()) await nextTurn();
    // What was in that memory before must not reach a caller through `chunk.buffer`.
    if (keepsChunks) buffer.fill(0, count);
    const chunk = buffer.subarray(0, count);
    if (total === 0) checkContent(file, chunk);
    total += count;
    if (total > maxBytes) throw tooLarge(Math.max(total, fs.fstatSync(fd).size));
    const last = count === 0 || (total === size && count < length);
    if (!sink(chunk, last) || last) return;
    if (isTurnDue()) await nextTurn();
  }
}

/** Checks a file's content, and returns all of it. */
export async function readAll(file: OpenFile, limits: ScanLimits = LOADING): Promise<Buffer> {
  const chunks: Buffer[] = [];
  await scan(file, { ...limits, keepsChunks: true }, (chunk) => chunks.push(chunk) > 0);
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

export const LOADING: ScanLimits = {
  maxBytes: MAX_LOADED_BYTES,
  tooLarge(size) {
    const message = `That file is ${size} bytes, and only files of up to ${MAX_LOADED_BYTES} are edited or searched.`;
    return new CordonError('file_too_large', `${message} Tell the user.`, { limit: MAX_LOADED_BYTES });
  },
};
