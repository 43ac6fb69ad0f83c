// Goes through all that a folder holds. Each folder is entered from the one that holds it, and no link is followed.
import fs from 'node:fs';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import type { Rules, Verdict } from '../rules/verdict.js';
import type { FileType } from '../types.js';
import { enter, typeOf, type Entry, type Folder } from './folder.js';

/** How many entries are read between chances for the event loop. */
const BATCH_ENTRIES = 512;
/** How many are matched against a glob between such chances. */
const BATCH_MATCHES = 32;
const SMALL_FOLDER_BYTES = 32 * 1024;

/** An entry that the rules have judged. */
export interface JudgedEntry extends Entry {
  /** Below the root, with `/` between names. */
  relative: string;
  verdict: Verdict;
}

export interface TreeEntry extends JudgedEntry {
  type: FileType;
}

/** `enter` goes into the entry if it is a folder. */
export type TreeStep = 'enter' | 'next' | 'stop';

/** `State` is what a visitor knows about a folder, such as its ignore rules. */
export interface TreeVisitor<State> {
  /** Gives the state of a folder that has just been entered, from that of its parent. */
  open?(folder: Folder, relative: string, parent: State, children: readonly fs.Dirent[]): State | Promise<State>;
  /** Passes over an entry by its path, before the rules are asked about it. */
  wants?(relative: string, isFolder: boolean): boolean;
  visit(entry: TreeEntry, state: State): TreeStep | Promise<TreeStep>;
  /** Runs after all in an entered folder has been visited. */
  leave?(entry: TreeEntry): void | Promise<void>;
  /** Takes the place of the error when a folder cannot be read. */
  onUnreadable?(): void;
}

/** Visits what is below `top`, in the order of the names. Resolves to false if the visitor stopped. */
export async function walkTree<State>(
  rules: Rules,
  top: JudgedEntry,
  parentState: State,
  visitor: TreeVisitor<State>,
): Promise<boolean> {
  let folder: Folder | undefined;
  try {
    // Read to the end first: some disks skip entries when others are removed during a scan.
    const children: fs.Dirent[] = [];
    try {
      folder = enter(top);
      await scanFolder(folder, (child) => children.push(child));
    } catch (error) {
      if (!visitor.onUnreadable) throw error;
      visitor.onUnreadable();
      return true;
    }
    const state = visitor.open ? await visitor.open(folder, top.relative, parentState, children) : parentState;
    const prefix = top.relative && `${top.relative}/`;
    const wanted: fs.Dirent[] = [];
    for (let i = 0; i < children.length; i++) {
      if (i % BATCH_MATCHES === 0 && isTurnDue()) await nextTurn();
      const child = children[i]!;
      if (visitor.wants?.(prefix + child.name, child.isDirectory()) !== false) wanted.push(child);
    }
    for (const child of wanted.sort(byName)) {
      if (isTurnDue()) await nextTurn();
      const { name } = child;
      const verdict = rules.judgeChild(top.verdict, name);
      const entry = { folder, name, type: typeOf(child), relative: prefix + name, verdict };
      const step = await visitor.visit(entry, state);
      if (step === 'stop') return false;
      if (step === 'next' || entry.type !== 'directory') continue;
      if (!(await walkTree(rules, entry, state, visitor))) return false;
      if (!visitor.leave) continue;
      if (isTurnDue()) await nextTurn();
      await visitor.leave(entry);
    }
    return true;
  } finally {
    folder?.release();
  }
}

export function byName(one: fs.Dirent, other: fs.Dirent): number {
  return one.name < other.name ? -1 : 1;
}

export async function scanFolder(folder: Folder, visit: (entry: fs.Dirent) => unknown): Promise<void> {
  // OPTIMIZATION: a folder's size tells roughly how many names it has, and a few are read fastest in one call.
  if (fs.lstatSync(folder.pathOf('.')).size <= SMALL_FOLDER_BYTES) {
    for (const entry of fs.readdirSync(folder.pathOf('.'), { withFileTypes: true })) visit(entry);
    return;
  }
  const dir = fs.opendirSync(folder.pathOf('.'), { bufferSize: BATCH_ENTRIES });
  try {
    for (let count = 1, entry = dir.readSync(); entry; count++, entry = dir.readSync()) {
      visit(entry);
      if (count % BATCH_ENTRIES === 0 && isTurnDue()) await nextTurn();
    }
  } finally {
    dir.closeSync();
  }
}
