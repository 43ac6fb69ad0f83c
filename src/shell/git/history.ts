// Applies the workspace's rules to the old versions of files that git would show: to their names and their content.
import path from 'node:path';
import { deniesContent, deniesName } from '../../fs/internal.js';
import { checkReadable, countLookups, inspect, isInside, pause } from '../disk/paths.js';
import { doubt, quote, type Scope } from '../findings.js';
import { HASH_BYTES, unreadable } from './objects.js';
import type { Repository } from './repository.js';
import type { Commit, Revisions } from './revisions.js';
import { fileType, stateOnDisk, trackedFiles, type FileVersion, type TrackedFile } from './tracked-files.js';

/** A path that git would take for a pattern, after "pathspec" in gitglossary(7). */
const PATHSPEC_PATTERN = /^:|[*?[\\]/;
/** Reading this many entries of a tree takes about as long as looking at one file. */
const ENTRIES_PER_LOOKUP = 20;

/** In any letter case and Unicode form, since git may be set to ignore both. */
const fold = (text: string): string => text.normalize().toLowerCase();

/** The versions of the files at and below some paths. Each check throws a `Doubt` at the first that is denied. */
export class History {
  readonly #scope: Scope;
  readonly #repository: Repository;
  readonly #revisions: Revisions;
  /** Absolute and folded. */
  readonly #paths: readonly string[];
  readonly #checked = new Set<string>();

  constructor(scope: Scope, repository: Repository, revisions: Revisions, pathspecs: readonly string[]) {
    this.#scope = scope;
    this.#repository = repository;
    this.#revisions = revisions;
    const narrows = pathspecs.length > 0 && !pathspecs.some((each) => PATHSPEC_PATTERN.test(each));
    this.#paths = (narrows ? pathspecs : [repository.top]).map((each) => fold(path.resolve(scope.cwd, each)));
  }

  /** Both versions of each file that differs between two commits. Without `other`, every file of the one commit. */
  async checkDifference(one: Commit, other?: Commit): Promise<void> {
    for (const version of this.#differences(one.tree, other?.tree, '')) await this.#check(version);
  }

  /** What one commit changed. */
  async checkCommit(commit: Commit): Promise<void> {
    if (commit.parents.length === 0) await this.checkDifference(commit);
    for (const parent of commit.parents) await this.checkDifference(commit, this.#revisions.commit(parent));
  }

  /** What these commits and all their ancestors changed. */
  async checkAncestry(commits: readonly Commit[]): Promise<void> {
    if (this.#paths.includes(fold(this.#repository.top))) unknownHistory();
    for await (const commit of this.#revisions.ancestry(commits)) await this.checkCommit(commit);
  }

  /** What `tip` has changed since it parted from `base`. Each commit at which the two lines meet may be git's choice. */
  async checkBranch(base: Commit, tip: Commit): Promise<void> {
    const shared = new Set<string>();
    for await (const { hash } of this.#revisions.ancestry([base])) shared.add(hash);
    for await (const commit of this.#revisions.ancestry([tip], shared)) {
      if (shared.has(commit.hash)) await this.checkDifference(tip, commit);
    }
  }

  /** Both versions of each file that differs between a commit and the index. */
  async checkStaged(commit: Commit): Promise<void> {
    const committed = [...this.#differences(commit.tree, undefined, '')];
    for (const version of unshared(committed, this.#tracked())) await this.#check(version);
  }

  /** Each tracked file by its name, and those that git `shows` by their content, on the disk and in the index. */
  async checkWorkTree(shows: 'all' | 'changed'): Promise<void> {
    for (const file of this.#tracked()) {
      await pause(this.#scope);
      const absolute = this.#absolute(file.name);
      const state = stateOnDisk(absolute, file);
      if (state === 'changed') await this.#check(file);
      else this.#checkName(file);
      if (file.type === 'file' && (state !== 'same' || shows === 'all')) {
        checkReadable({ ...inspect(this.#scope, absolute), given: file.name });
      }
    }
  }

  async #check(version: FileVersion): Promise<void> {
    if (this.#checked.has(keyOf(version))) return;
    this.#checked.add(keyOf(version));
    await pause(this.#scope);
    const relative = this.#checkName(version);
    if (version.type !== 'file') return;
    if (deniesContent(this.#scope.workspace, relative, this.#revisions.objects.read(version.hash).content)) {
      doubt(`git would show an old version of ${quote(relative)}, which holds a secret.`);
    }
  }

  /** Returns the file's path below the workspace's root. */
  #checkName({ name }: FileVersion): string {
    const { workspace } = this.#scope;
    const relative = this.#absolute(name).slice(workspace.root.length).replaceAll(path.sep, '/').replace(/^\//, '');
    if (deniesName(workspace, relative)) doubt(`git may show ${quote(relative)}, which the workspace denies.`);
    return relative;
  }

  *#differences(one: string | undefined, other: string | undefined, prefix: string): Generator<FileVersion> {
    if (one === other) return;
    const folders = new Map<string, string[]>();
    for (const entry of unshared(this.#entries(one, prefix), this.#entries(other, prefix))) {
      if (entry.type !== 'folder') yield entry;
      else folders.set(entry.name, [...(folders.get(entry.name) ?? []), entry.hash]);
    }
    for (const [name, [first, second]] of folders) yield* this.#differences(first, second, `${name}/`);
  }

  /** Each entry of a tree is a mode in octal, a space, a name, a zero byte and a hash. */
  #entries(tree: string | undefined, prefix: string): FileVersion[] {
    if (!tree) return [];
    const { content } = this.#revisions.objects.read(tree);
    const entries: FileVersion[] = [];
    for (let at = 0; at < content.length;) {
      const [space, end] = [content.indexOf(0x20, at), content.indexOf(0, at)];
      if (space < 0 || end < space) unreadable();
      const type = fileType(Number.parseInt(content.toString('latin1', at, space), 8)) ?? unreadable();
      at = end + 1 + HASH_BYTES;
      entries.push({
        name: prefix + content.toString('utf8', space + 1, end),
        type,
        hash: content.toString('hex', end + 1, at),
      });
    }
    countLookups(this.#scope, entries.length / ENTRIES_PER_LOOKUP);
    return entries.filter((entry) => this.#covers(entry));
  }

  #tracked(): TrackedFile[] {
    return trackedFiles(this.#scope, this.#repository).filter((file) => this.#covers(file));
  }

  #covers({ name }: FileVersion): boolean {
    const file = fold(this.#absolute(name));
    return this.#paths.some((each) => isInside(each, file) || isInside(file, each));
  }

  #absolute(name: string): string {
    return this.#repository.top + path.sep + name.replaceAll('/', path.sep);
  }
}

const keyOf = ({ name, type, hash }: FileVersion): string => `${hash} ${type} ${name}`;

/** The versions that are in only one of two lists. */
function unshared(one: readonly FileVersion[], other: readonly FileVersion[]): FileVersion[] {
  const [inOne, inOther] = [new Set(one.map(keyOf)), new Set(other.map(keyOf))];
  return [...one.filter((each) => !inOther.has(keyOf(each))), ...other.filter((each) => !inOne.has(keyOf(each)))];
}

export function unknownHistory(): never {
  return doubt("It shows too much of git's history to check it for denied files. Naming a file or folder may help.");
}
