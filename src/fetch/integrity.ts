import { Buffer } from 'node:buffer';
import { createHash } from 'node:crypto';
import { failure } from './failures.js';

/**
 * Subresource Integrity: the body must match a hash of the strongest algorithm that is listed. A caller that checks the
 * same bytes again passes the same `digests`, so that they are hashed once.
 */
export function checkIntegrity(bytes: Uint8Array, integrity: string, digests: Map<string, Buffer> = new Map()): void {
  const hashes = [...integrity.matchAll(/(?:^|\s)(sha(?:256|384|512))-([^\s?]*)/gi)];
  const algorithms = hashes.map(([, algorithm]) => algorithm!.toLowerCase());
  const strongest = algorithms.toSorted().at(-1);
  if (!strongest) return;
  const actual = digests.get(strongest) ?? createHash(strongest).update(bytes).digest();
  digests.set(strongest, actual);
  const matches = hashes.some(
    ([, , hash], i) => algorithms[i] === strongest && actual.equals(Buffer.from(hash!, 'base64')),
  );
  if (!matches) throw failure('integrity');
}
