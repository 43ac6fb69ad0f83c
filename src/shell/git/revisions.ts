// What an operand of git names, after gitrevisions(7).
import fs from 'node:fs';
import path from 'node:path';
import { pause, readSettings } from '../disk/paths.js';
import { doubt, quote, type Scope } from '../findings.js';
import { ObjectStore, unreadable } from './objects.js';

export interface Commit {
  hash: string;
  tree: string;
  parents: string[];
}

/** Suffixes, ranges, the reflog, the output of `git describe`, and the refs of other working trees. */
const REVISION_SYNTAX = /[~^:]|^@$|@\{|[^/]\.\.|\.\.[^/]|-g[\da-f]{4,}$|^(?:main-worktree|worktrees)\//i;
const HASH = /^[\da-f]{4,40}$/i;
/** No part of a ref's name is empty or starts with a dot. */
const NO_REF = /(?:^|\/)(?:\.|$)/;
/** The forms that are followed: a name, and then steps to parents. */
const NAME_AND_STEPS = /^(?<name>@|[^~^:{]+)(?<steps>(?:[~^]\d*)*)$/;
const MAX_SYMBOLIC_REFS = 5;

/** The commits of one repository. */
export class Revisions {
  readonly objects: ObjectStore;
  readonly #scope: Scope;
  readonly #gitDir: string;
  readonly #packedRefs: string;
  /** The commits at which a shallow clone ends. git shows each as if it had added every file. */
  readonly #shallow: string;

  constructor(scope: Scope, gitDir: string) {
    this.objects = new ObjectStore(scope, gitDir);
    this.#scope = scope;
    this.#gitDir = gitDir;
    this.#packedRefs = this.#textOf('packed-refs');
    this.#shallow = this.#textOf('shallow');
    if (this.#packedRefs.includes(' refs/replace/')) doubt("The repository replaces parts of git's history.");
  }

  /** False only if git cannot take `operand` for a revision, so that it is a path. */
  mayName(operand: string): boolean {
    return REVISION_SYNTAX.test(operand) || HASH.test(operand) || this.#findRef(operand) !== undefined;
  }

  /** Throws a `Doubt` unless `revision` names one commit. A hash or a tag could also name the content of a file. */
  resolve(revision: string): Commit {
    const unclear = (): never => doubt(`It is unclear which commit ${quote(revision)} names.`);
    const { name = '', steps = '' } = NAME_AND_STEPS.exec(revision)?.groups ?? unclear();
    // A whole hash wins over a ref of that name, and a ref over a part of a hash.
    const ref = HASH.test(name) && name.length === 40 ? undefined : this.#findRef(name === '@' ? 'HEAD' : name);
    let hash = ref ?? (HASH.test(name) ? this.objects.complete(name.toLowerCase()) : undefined) ?? unclear();
    for (let object; (object = this.objects.read(hash)).type === 'tag';) {
      hash = /^object ([\da-f]{40})\n/.exec(object.content.toString('latin1'))?.[1] ?? unreadable();
    }
    if (this.objects.read(hash).type !== 'commit') unclear();

    let commit = this.commit(hash);
    for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
      const number = Number(digits || 1);
      const [generations, parent] = sign === '~' ? [number, 0] : [Math.min(number, 1), number - 1];
      for (let i = 0; i < generations; i++) commit = this.commit(commit.parents[parent] ?? unclear());
    }
    return commit;
  }

  commit(hash: string): Commit {
    const text = this.objects.read(hash).content.toString('latin1');
    const [, tree = '', lines = ''] = /^tree ([\da-f]{40})\n((?:parent [\da-f]{40}\n)*)/.exec(text) ?? unreadable();
    return { hash, tree, parents: this.#shallow.includes(hash) ? [] : (lines.match(/[\da-f]{40}/g) ?? []) };
  }

  /** These commits and their ancestors. It does not go past those in `ends`. */
  async *ancestry(commits: readonly Commit[], ends?: ReadonlySet<string>): AsyncGenerator<Commit> {
    // The set grows as parents are found.
    const hashes = new Set(commits.map(({ hash }) => hash));
    for (const hash of hashes) {
      await pause(this.#scope);
      const commit = this.commit(hash);
      yield commit;
      if (!ends?.has(hash)) for (const parent of commit.parents) hashes.add(parent);
    }
  }

  /** Tries the places that git tries, in its order. */
  #findRef(name: string): string | undefined {
    const refs = ['', 'refs/', 'refs/tags/', 'refs/heads/', 'refs/remotes/'].map((prefix) => prefix + name);
    return [...refs, `refs/remotes/${name}/HEAD`].map((ref) => this.#readRef(ref, 0)).find(Boolean);
  }

  #readRef(ref: string, depth: number): string | undefined {
    if (NO_REF.test(ref) || depth > MAX_SYMBOLIC_REFS) return undefined;
    const [, hash, target] = /^(?:([\da-f]{40})|ref:\s*(\S+))/.exec(this.#textOf(ref)) ?? [];
    if (target) return this.#readRef(target, depth + 1);
    const end = this.#packedRefs.indexOf(` ${ref}\n`);
    return hash ?? (end < 0 ? undefined : this.#packedRefs.slice(end - 40, end));
  }

  #textOf(name: string): string {
    const file = path.join(this.#gitDir, name);
    return fs.existsSync(`${file}/.`) ? '' : (readSettings(this.#scope, file)?.toString() ?? '');
  }
}
