// The one walker, which resolves every path. It goes a name at a time, as path_resolution(7) describes, and holds each
// folder that it enters. It follows links by reading them, so the system never follows one on its behalf.
import fs from 'node:fs';
import path from 'node:path';
import { asRefusal, notUtf8, refusal } from '../refusals.js';
import { lookAt, NamedFolder, pathOf, spellAsOnDisk, type Entry, type Folder, type Stats } from './folder.js';
import { childPath, contains, endsInSeparator, NOT_UTF8, splitNames, type PathRequest } from './request.js';

/** Linux's MAXSYMLINKS. */
const MAX_LINKS = 40;

/**
 * Where a path leads. `folder` is the last folder on the way that exists, and the caller must release it. `name` is
 * the next name in it, or `.` for that folder itself.
 */
export interface Destination extends Entry {
  /** The names that follow `name` when that is a folder yet to be made. */
  namesBelow: string[];
  /** Canonical and absolute. */
  real: string;
  /** Undefined if nothing is there. */
  stats: Stats | undefined;
  /** The canonical paths of the links that were followed. */
  links: string[];
  /** The path, or the link it ends in, ends in a separator. */
  wantsFolder: boolean;
  /** A `..` led back out of a folder that does not exist, where the kernel would have stopped. */
  leftMissingFolder: boolean;
}

export interface WalkOptions {
  /** Stops at a final link, even one with a slash after it, in order to move or delete the link itself. */
  keepsLastLink?: boolean | undefined;
  /** Gives the name that was meant by one in the request that is missing. */
  findMeantName?: ((missing: Entry) => string | undefined) | undefined;
}

/** The folders from where a walk began to where it is now. `..` goes back along them. */
class Trail {
  readonly #root: Folder;
  #folders: Folder[] = [];

  constructor(root: Folder) {
    this.#root = root;
  }

  get current(): Folder {
    return this.#folders.at(-1)!;
  }

  get isInside(): boolean {
    return contains(this.#root.path, this.current.path);
  }

  /** However a walk comes to the root, it goes on from the held one. So all inside is reached through that. */
  startAt(folderPath: string): void {
    this.release();
    const root = this.#root;
    this.#folders = [folderPath === root.path ? root.retain() : new NamedFolder(root.path, folderPath)];
  }

  tryEnter(name: string): boolean {
    const folder = this.current.tryEnter(name);
    if (folder?.path === this.#root.path) this.startAt(folder.path);
    else if (folder) this.#folders.push(folder);
    return folder !== undefined;
  }

  /** OPTIMIZATION: a long run of folders with no link among them takes two system calls, however long it is. */
  tryEnterAll(names: readonly string[]): boolean {
    const folder = names.length > 2 && !names.includes('..') ? this.current.tryEnterAll?.(names) : undefined;
    if (folder) this.#folders.push(folder);
    return folder !== undefined;
  }

  leave(): void {
    const parent = path.dirname(this.current.path);
    if (this.#folders.length === 1) return this.startAt(parent);
    this.#folders.pop()!.release();
    // The folders that `tryEnterAll` passed over are not held.
    for (const name of splitNames(parent.slice(this.current.path.length))) {
      if (!this.tryEnter(name)) throw refusal('path_changed');
    }
  }

  release(): void {
    for (const folder of this.#folders) folder.release();
  }
}

/** Follows a request, and refuses it unless it ends inside `root`. Unlike realpath, it goes on past a missing name. */
export function walk(root: Folder, request: PathRequest, options: WalkOptions = {}): Destination {
  const trail = new Trail(root);
  trail.startAt(request.from);
  try {
    const destination = follow(trail, root.path, request, options);
    if (!trail.isInside) throw refusal('outside_root');
    destination.folder.retain();
    return destination;
  } catch (error) {
    // How a lookup failed out there would tell the caller what is out there.
    throw trail.isInside ? asRefusal(error) : refusal('outside_root');
  } finally {
    trail.release();
  }
}

/** What the names below the root lead to now. No folder is held, so it is for comparing only. */
export function walkAgain(root: Folder, names: string[], options?: WalkOptions): Pick<Destination, 'real' | 'stats'> {
  const destination = walk(root, { from: root.path, names, wantsFolder: false }, options);
  destination.folder.release();
  return destination;
}

function follow(trail: Trail, root: string, request: PathRequest, options: WalkOptions): Destination {
  const pending = trail.tryEnterAll(request.names.slice(0, -1)) ? request.names.slice(-1) : request.names.toReversed();
  /** How many of the pending names are the request's own. Those of links lie on top of them. */
  let ownNames = pending.length;
  let { wantsFolder } = request;
  let leftMissingFolder = false;
  const links: string[] = [];
  /** The names after the current folder: the last one of the path, or all from the first that is missing. */
  const rest: string[] = [];
  let stats: Stats | undefined;

  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const isOwn = pending.length < ownNames;
    if (isOwn) ownNames = pending.length;
    const isLast = pending.length === 0;

    if (name === '..') {
      if (rest.pop() === undefined) trail.leave();
      // A caller that made the missing folders of such a path would make one outside.
      else if (!trail.isInside) throw refusal('outside_root');
      else leftMissingFolder = true;
      continue;
    }
    if (rest.length > 0) {
      rest.push(name);
      continue;
    }
    // A last name is entered only from outside, where it may be the root.
    if ((!isLast || !trail.isInside) && trail.tryEnter(name)) continue;

    const entry = { folder: trail.current, name };
    const found = lookAt(entry);
    if (!found) {
      const meant = isOwn && trail.isInside ? options.findMeantName?.(entry) : undefined;
      if (meant === undefined) rest.push(name);
      else pending.push(meant);
    } else if (isLast && options.keepsLastLink) {
      rest.push(name);
      stats = found;
    } else if (found.isSymbolicLink()) {
      if (links.push(childPath(entry.folder.path, name)) > MAX_LINKS) throw refusal('link_loop');
      const target = readLink(entry);
      const top = path.parse(target).root;
      // Another drive or share, on Windows.
      if (top && path.relative(top, path.parse(root).root)) throw refusal('outside_root');
      if (top) trail.startAt(path.parse(root).root);
      if (isLast) wantsFolder ||= endsInSeparator(target);
      pending.push(...splitNames(target.slice(top.length)).reverse());
    } else if (found.isDirectory() ? !isLast : !isLast || wantsFolder) {
      throw refusal(found.isDirectory() ? 'path_changed' : 'not_a_directory');
    } else {
      rest.push(path.basename(spellAsOnDisk(pathOf(entry))));
      stats = found;
    }
  }

  const folder = trail.current;
  const [name = '.', ...namesBelow] = rest;
  if (rest.length === 0) stats = lookAt({ folder, name });
  const real = rest.reduce(childPath, folder.path);
  return { folder, name, namesBelow, real, stats, links, wantsFolder, leftMissingFolder };
}

function readLink(link: Entry): string {
  let target: string;
  try {
    target = fs.readlinkSync(pathOf(link));
  } catch {
    throw refusal('path_changed');
  }
  if (target.includes(NOT_UTF8)) throw notUtf8();
  return target;
}
