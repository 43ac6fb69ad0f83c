// New content goes to a temporary file, a draft, which then takes the real name. A process that is killed leaves its
// draft behind. Drafts are never listed, and an abandoned one is removed when its folder is next written or listed.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { setLatest } from '../../core/maps.js';
import { lookAt, pathOf, type Entry, type Folder } from '../paths/folder.js';
import { scanFolder } from '../paths/tree.js';

/** The name tells which system, and which process on it, is writing. */
const DRAFT_NAME = /^\.cordon-(?:([\da-f]{8})\.(\d+)\.)?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.tmp$/;
/** A draft whose writer cannot be asked after counts as abandoned once it has been still for this long. */
const MAX_IDLE_MS = 10 * 60_000;

/** Looking through a larger folder costs more than a write, so it is done only now and then. */
const SMALL_FOLDER_ENTRIES = 200;
const LARGE_FOLDER_PAUSE_MS = 60_000;
const MAX_LARGE_FOLDERS = 1000;
const largeFoldersSwept = /* @__PURE__ */ new Map<string, number>();

let thisProcess: { system: string; pid: string } | null | undefined;

/** A process's number means something only within one boot of one machine, and within one container. */
function identify(folder: Folder): typeof thisProcess {
  // Elsewhere /proc is missing, or a look at it would make the runtime ask for permission.
  if (folder.guarantee !== 'race-free') return null;
  if (thisProcess !== undefined) return thisProcess;
  try {
    const place = fs.readFileSync('/proc/sys/kernel/random/boot_id', 'utf8') + fs.readlinkSync('/proc/self/ns/pid');
    const system = createHash('sha256').update(place).digest('hex').slice(0, 8);
    return (thisProcess = { system, pid: fs.readlinkSync('/proc/self') });
  } catch {
    return (thisProcess = null);
  }
}

export function newDraftIn(folder: Folder): Entry {
  const writer = identify(folder);
  return { folder, name: `.cordon-${writer ? `${writer.system}.${writer.pid}.` : ''}${randomUUID()}.tmp` };
}

export function isDraftName(name: string): boolean {
  return DRAFT_NAME.test(name);
}

export function clearIfAbandoned(draft: Entry): void {
  const [, system, pid] = DRAFT_NAME.exec(draft.name) ?? [];
  try {
    const stats = lookAt(draft);
    if (!stats?.isFile()) return;
    const isWriterGone =
      system !== undefined && system === identify(draft.folder)?.system && !fs.existsSync(`/proc/${pid}`);
    if (isWriterGone || Date.now() - Number(stats.mtimeMs) > MAX_IDLE_MS) fs.unlinkSync(pathOf(draft));
  } catch {
    // Tidying up must not fail the call that it happens in.
  }
}

export async function clearAbandonedDrafts(folder: Folder): Promise<void> {
  if (Date.now() - (largeFoldersSwept.get(folder.path) ?? 0) < LARGE_FOLDER_PAUSE_MS) return;
  const drafts: string[] = [];
  let entries = 0;
  try {
    await scanFolder(folder, ({ name }) => ++entries && isDraftName(name) && drafts.push(name));
  } catch {
    // A folder may be open to new files without being open to listing.
  }
  for (const name of drafts) clearIfAbandoned({ folder, name });
  if (entries > SMALL_FOLDER_ENTRIES) setLatest(largeFoldersSwept, folder.path, Date.now(), MAX_LARGE_FOLDERS);
}
