// Puts new content in a file's place. It goes to a draft first, so a crash or a full disk leaves the old content whole.
import fs from 'node:fs';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import type { Call } from '../calls/run.js';
import { formatDiff, SHORT_DIFF } from '../content/diff.js';
import { flush, writeAll } from '../pace.js';
import { lookAt, pathOf, type Entry, type Stats } from '../paths/folder.js';
import { withParentsMade, type Location } from '../paths/locate.js';
import { checkApproved, checkUnchanged, confirm } from './consent.js';
import { clearAbandonedDrafts, newDraftIn } from './drafts.js';
import { createFile, renameFileIfFree, renameOver } from './rename.js';

/** What a file is to hold. */
export interface NewContent {
  chunks: Iterable<Uint8Array>;
  /** The old text, if it was read. */
  before: string | undefined;
  /** The new text, unless it was given as bytes. */
  after: string | undefined;
  /** It was worked out from the old content, so it is void if that changes meanwhile. */
  dependsOnOld: boolean;
}

export async function save(call: Call, location: Location, content: NewContent): Promise<void> {
  const { scope, signal } = call;
  const old = location.stats;
  checkApproved(call, location.verdict.steers);
  const isAsked = old !== undefined && typeof scope.overwrite === 'function';
  if (isAsked) {
    const { before, after } = content;
    const diff =
      before === undefined || after === undefined ? {} : { diff: await formatDiff(before, after, SHORT_DIFF) };
    await confirm(call, location, { action: 'overwrite', recursive: false, ...diff });
  }
  await clearAbandonedDrafts(location.folder);

  // The draft is made in the last folder that exists, so that a failed write makes no folders.
  const draft = newDraftIn(location.folder);
  // Until it has the old file's owner and mode, nobody else may open it.
  const fd = createFile(draft, old ? 0o600 : 0o666);
  try {
    let size: number;
    try {
      if (old) inherit(fd, draft, location, old);
      size = await fill(fd, content.chunks, signal);
      // Otherwise a power cut could keep the rename and lose the content, and so both versions.
      if (old && scope.flush) await flush(fd);
    } finally {
      // Before the rename, since a network disk may report only now that it is full.
      fs.closeSync(fd);
    }
    await call.beforeChange();
    await withParentsMade(location, (entry) => {
      if (!old && (scope.overwrite !== true || content.dependsOnOld)) return renameFileIfFree(draft, entry);
      return renameOver(draft, entry, Math.max(size, Number(old?.size ?? 0)), () => {
        signal?.throwIfAborted();
        if (old && (isAsked || content.dependsOnOld)) checkUnchanged(lookAt(entry), old);
      });
    });
  } catch (error) {
    await fs.promises.unlink(pathOf(draft)).catch(() => {});
    throw error;
  }
}

async function fill(fd: number, chunks: Iterable<Uint8Array>, signal: AbortSignal | undefined): Promise<number> {
  let size = 0;
  for (const chunk of chunks) {
    if (isTurnDue()) await nextTurn();
    signal?.throwIfAborted();
    await writeAll(fd, chunk);
    size += chunk.length;
  }
  return size;
}

/** Gives the draft the owner and mode of the file that it will replace. */
function inherit(fd: number, draft: Entry, replaced: Entry, old: Stats): void {
  const made = fs.fstatSync(fd);
  const [uid, gid] = [Number(old.uid), Number(old.gid)];
  // As in a write by an ordinary user, setuid and setgid do not pass to new content.
  let mode = Number(old.mode) & 0o777;
  // A rename asks only the folder's permission. Where the file's own is in doubt, the kernel is asked.
  if (made.uid !== uid || !(mode & 0o200)) {
    fs.closeSync(replaced.folder.open(replaced.name, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK));
  }
  try {
    if (made.gid !== gid) fs.fchownSync(fd, made.uid, gid);
  } catch {
    // The old group's rights must not pass to another, which gets no more than anyone had.
    mode &= 0o707 | (mode << 3);
  }
  try {
    if (made.uid !== uid) fs.fchownSync(fd, uid, gid);
  } catch {
    // Only root may give a file away. Anyone else becomes its owner, as when an editor saves it.
  }
  if ((made.mode & 0o777) !== mode) draft.folder.setMode(draft.name, fd, mode);
}
