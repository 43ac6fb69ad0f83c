// A trip through the thread pool costs several times a small system call, so small work is done in line. This file
// says what is small.
import fs from 'node:fs';
import { errnoOf } from './refusals.js';

/** Up to here, a file is read and written in line, which takes less time than decoding it. */
export const INLINE_BYTES = 512 * 1024;
/** The size of a read when the end may be near: of a file that gives no size, or of an excerpt. */
export const SMALL_CHUNK_BYTES = 64 * 1024;
/** Text is converted in pieces of this size, each in about a millisecond. */
export const CHUNK_BYTES = 1024 * 1024;
/** One read() or write() takes under 2 GiB. */
export const LARGEST_CALL_BYTES = 2 ** 30;

/** How fsync() says that this disk, this descriptor (Windows) or Node's permission model does not offer it. */
const CANNOT_FLUSH = ['EINVAL', 'ENOTSUP', 'EOPNOTSUPP', 'ENOSYS', 'EPERM', 'ERR_ACCESS_DENIED'];

/** Fills as much of `buffer` as one read gives. */
export function readInPool(fd: number, buffer: Uint8Array, position: number): Promise<number> {
  return inPool((done) => fs.read(fd, buffer, 0, buffer.length, position, done));
}

export async function writeAll(fd: number, bytes: Uint8Array): Promise<void> {
  for (let start = 0; start < bytes.length;) {
    const part = bytes.subarray(start, start + LARGEST_CALL_BYTES);
    start += part.length <= INLINE_BYTES ? fs.writeSync(fd, part) : await inPool((done) => fs.write(fd, part, done));
  }
}

/** Waits until a file's content is on the disk. That can take long for a file of any size, so it is never in line. */
export async function flush(fd: number): Promise<void> {
  try {
    await inPool((done) => fs.fsync(fd, (error) => done(error, 0)));
  } catch (error) {
    if (!CANNOT_FLUSH.includes(errnoOf(error))) throw error;
  }
}

function inPool(call: (done: (error: Error | null, count: number) => void) => void): Promise<number> {
  return new Promise((resolve, reject) => call((error, count) => (error ? reject(error) : resolve(count))));
}
