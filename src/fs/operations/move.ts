import { CordonError } from '../../core/errors.js';
import type { Call } from '../calls/run.js';
import { flush } from '../pace.js';
import { plainSpelling } from '../paths/as-typed.js';
import { isSameFile, lookAt, type Entry, type Stats } from '../paths/folder.js';
import { checkExists, withLocation, withParentsMade, type Location } from '../paths/locate.js';
import { parseRequest } from '../paths/request.js';
import { walkTree } from '../paths/tree.js';
import { walkAgain } from '../paths/walk.js';
import { denied, refusal } from '../refusals.js';
import { fold } from '../rules/patterns.js';
import type { Scope } from '../scope.js';
import { checkApproved, checkNewNames, checkSwitchedOn, checkUnchanged, confirm } from './consent.js';
import { checkContent, withFileIfReadable } from './open-file.js';
import { renameFileIfFree, renameOver, renameOverPlaceholder } from './rename.js';
import { checkReplaceable } from './write.js';

/** Holds both ends of a move while `use` runs. */
export function withMoveEnds<Result>(
  scope: Scope,
  path: string,
  to: string,
  use: (source: Location, destination: Location) => Result | Promise<Result>,
): Promise<Result> {
  checkSwitchedOn(scope, 'write');
  return withLocation(scope, path, 'entry', (source) =>
    withLocation(scope, to, 'entry', (destination) => {
      // A new spelling of a name, such as a plain apostrophe for a curly one, leads back to the old name.
      const name = destination.real === source.real ? parseRequest(scope.root, to).names.at(-1) : undefined;
      if (name === undefined || plainSpelling(name) !== plainSpelling(source.name)) return use(source, destination);
      return use(source, { ...destination, name, stats: lookAt({ folder: destination.folder, name }) });
    }),
  );
}

/** Whether a move changes what steers an agent. A link can stand for a folder, now or once its target is made. */
export function moveSteers(scope: Scope, source: Location, destination: Location): boolean {
  if (source.verdict.steers || destination.verdict.steers) return true;
  if (source.stats?.isFile() || destination.verdict.steeringLifted) return false;
  return !scope.rules.steersAlike(source.verdict, destination.verdict);
}

export async function move(call: Call, source: Location, destination: Location): Promise<void> {
  const { scope, signal } = call;
  const moved = checkExists(scope, source);
  if (moved.isFile() && source.wantsFolder) throw refusal('not_a_directory');
  if (!moved.isDirectory() && destination.wantsFolder) throw refusal('is_a_directory');
  if (moved.isDirectory() && destination.relative.startsWith(`${source.relative}/`)) {
    throw new CordonError('invalid_path', 'A folder cannot be moved into itself. Choose another destination.');
  }
  if (moved.isFile()) await withFileIfReadable(source, checkContent);
  else if (!scope.rules.deniesAlike(source.verdict, destination.verdict)) {
    throw denied('That move would take paths into or out of protection.');
  } else if (moved.isDirectory() && !scope.rules.inspectsAlike(source.verdict, destination.verdict)) {
    await checkSettingsBelow(call, source, destination);
  }
  checkNewNames(destination);
  checkApproved(call, moveSteers(scope, source, destination));

  const old = destination.stats;
  // On a disk that ignores case, `a.txt` is found again as `A.txt`.
  const replaces = old && !(isSameFile(old, moved) && fold(source.relative) === fold(destination.relative));
  if (replaces) {
    if (old.isDirectory() || moved.isDirectory()) throw refusal('already_exists');
    checkNotOntoItself(scope, source, old);
    if (!old.isSymbolicLink()) await checkReplaceable(scope, destination);
    await confirm(call, destination, { action: 'overwrite', recursive: false });
    if (scope.flush && moved.isFile()) await withFileIfReadable(source, ({ fd }) => flush(fd));
  }

  await call.beforeChange();
  await withParentsMade(destination, (entry) => {
    const check = (): void => {
      signal?.throwIfAborted();
      checkStillThere(source, moved);
      // Time passes after an approval too, while the content goes to the disk.
      if (replaces && typeof scope.overwrite === 'function') checkUnchanged(lookAt(entry), old);
    };
    // rename() lets a folder replace only an empty folder, so nothing can be lost.
    if (old || moved.isDirectory()) return renameOver(source, entry, old?.size ?? 0, check);
    check();
    // On macOS, link() would follow a link.
    const isLinkSafe = !moved.isSymbolicLink() || process.platform === 'linux';
    return isLinkSafe ? renameFileIfFree(source, entry) : renameOverPlaceholder(source, entry);
  });
}

/** Refuses a folder that holds a credential which nothing would look for under the folder's new name. */
async function checkSettingsBelow({ scope, signal }: Call, source: Location, destination: Location): Promise<void> {
  await walkTree(scope.rules, source, undefined, {
    async visit(entry) {
      signal?.throwIfAborted();
      const { mayHoldSecret, isToolSettings } = entry.verdict;
      if (entry.type === 'file' && (mayHoldSecret || isToolSettings)) {
        const below = entry.relative.split('/').slice(source.names.length);
        const after = scope.rules.judge([...destination.names, ...below], 'read');
        const staysInspected = after.mayHoldSecret || (after.isToolSettings && !mayHoldSecret);
        if (!staysInspected) await withFileIfReadable(entry, checkContent);
      }
      return 'enter' as const;
    },
  });
}

/** What was judged as a file must not arrive as a link, which another process may have put there meanwhile. */
function checkStillThere(source: Entry, moved: Stats): void {
  const now = lookAt(source);
  // An inode's number is soon used again, so the type is compared too.
  if (!now || !isSameFile(now, moved) || now.mode !== moved.mode) throw refusal('path_changed');
}

/** A link would destroy the file that it leads to, and between two hard links rename() does nothing. */
function checkNotOntoItself(scope: Scope, { names }: Location, replaced: Stats): void {
  let reached: Stats | undefined;
  try {
    reached = walkAgain(scope.held, names).stats;
  } catch {
    // It leads to nothing inside the root.
  }
  if (reached && isSameFile(reached, replaced)) {
    throw new CordonError('invalid_path', 'Both paths lead to the same file. Choose another destination.');
  }
}
