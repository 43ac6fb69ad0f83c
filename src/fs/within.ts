import { CordonError } from '../core/errors.js';
import { NamedFolder } from './paths/folder.js';
import { parseRequest } from './paths/request.js';
import { findRoot } from './paths/root.js';
import { walk } from './paths/walk.js';

/**
 * Returns the canonical absolute path that `path` leads to, with links followed as the kernel would follow them. It
 * need not exist yet.
 *
 * The answer holds for this moment only. Where another process can change links, use `openWorkspace`.
 *
 * @throws A `CordonError` if the path leads outside `root` (`outside_root`) or cannot be followed, and a `TypeError` if
 * `root` is not a path.
 * @example
 * ```ts
 * import { resolveWithin } from 'agent-cordon/fs';
 *
 * console.log(resolveWithin('./project', 'notes/today.md'));
 * resolveWithin('./project', '../secret.txt'); // throws, with the code outside_root
 * ```
 */
export function resolveWithin(root: string, path: string): string {
  const found = findRoot(root);
  return walk(new NamedFolder(found.real, found.real), parseRequest(found, path)).real;
}

/**
 * Whether `resolveWithin` accepts `path`. It is synchronous, since a forgotten `await` would read as true.
 *
 * @throws A `TypeError` if `root` is not a path.
 * @example
 * ```ts
 * import { isPathWithin } from 'agent-cordon/fs';
 *
 * console.log(isPathWithin('./project', 'src/[...slug].ts')); // true
 * console.log(isPathWithin('./project', 'src/../../outside.txt')); // false
 * ```
 */
export function isPathWithin(root: string, path: string): boolean {
  try {
    resolveWithin(root, path);
    return true;
  } catch (error) {
    if (error instanceof CordonError) return false;
    throw error;
  }
}
