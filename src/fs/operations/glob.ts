// Finds the files below a path that a glob and the rules let through, for listing them or for searching them.
import type { Call } from '../calls/run.js';
import { typeOf } from '../paths/folder.js';
import { checkExists, withLocation } from '../paths/locate.js';
import { walkTree, type TreeEntry, type TreeStep } from '../paths/tree.js';
import type { GlobResult, SkippedCounts } from '../types.js';
import { isDraftName } from './drafts.js';
import { ignoreRulesAbove, ignoreRulesIn, isIgnored, type IgnoreRules } from './git-ignore.js';
import { compileGlob } from './glob-pattern.js';

/** Shorter than a gate waits for a tool, so that the model gets what was found. */
const MAX_WALK_MS = 20_000;

export interface FileSelection {
  path: string;
  glob: string | undefined;
  includeIgnored: boolean;
  /** How many results to pass over. */
  offset: number;
}

/** One page of the results of a walk, and the account of what it left out. */
export class ResultPage<Item> {
  readonly items: Item[] = [];
  readonly skipped: SkippedCounts = { denied: 0, ignored: 0, binary: 0, tooLarge: 0, links: 0, unreadable: 0 };
  nextOffset: number | undefined;
  timedOut = false;
  readonly #call: Call;
  readonly #offset: number;
  readonly #deadline = performance.now() + MAX_WALK_MS;
  #found = 0;

  constructor(call: Call, offset: number) {
    this.#call = call;
    this.#offset = offset;
  }

  /** Whether the walk should end. It throws if the call is cancelled. */
  get isDone(): boolean {
    this.#call.signal?.throwIfAborted();
    if (this.nextOffset !== undefined) return true;
    return (this.timedOut ||= performance.now() > this.#deadline);
  }

  /** Counts a result, and makes it only if it is on this page. */
  add(make: () => Item): void {
    if (this.items.length >= this.#call.scope.maxEntries) this.nextOffset ??= this.#found;
    else if (this.#found++ >= this.#offset) this.items.push(make());
  }
}

export async function glob(call: Call, selection: FileSelection): Promise<GlobResult> {
  const page = new ResultPage<string>(call, selection.offset);
  await visitFiles(call, selection, page, ({ relative }) => page.add(() => relative));
  return { paths: page.items, nextOffset: page.nextOffset, skipped: page.skipped, timedOut: page.timedOut };
}

/** Visits all but the folders, in the order of their names, until the page is done. */
export function visitFiles(
  { scope }: Call,
  { path, glob: pattern, includeIgnored }: FileSelection,
  page: ResultPage<unknown>,
  visit: (entry: TreeEntry) => void | Promise<void>,
): Promise<void> {
  return withLocation(scope, path, 'read', async (top) => {
    const type = typeOf(checkExists(scope, top));
    const wanted = pattern === undefined ? undefined : await compileGlob(scope.root, top.relative, pattern);
    if (type !== 'directory') {
      if (wanted?.matches(top.relative) !== false) await visit({ ...top, type });
      return;
    }
    const { skipped } = page;
    await walkTree<IgnoreRules>(scope.rules, top, includeIgnored ? [] : await ignoreRulesAbove(scope, top.names), {
      ...(includeIgnored ? {} : { open: ignoreRulesIn }),
      wants: (relative, isFolder) => !wanted || (isFolder ? wanted.reachesInto(relative) : wanted.matches(relative)),
      onUnreadable: () => {
        skipped.unreadable++;
      },
      visit(entry, ignoreRules): TreeStep | Promise<TreeStep> {
        if (page.isDone) return 'stop';
        const isFolder = entry.type === 'directory';
        if (entry.name === '.git' || isDraftName(entry.name)) return 'next';
        if (entry.verdict.denied) skipped.denied++;
        else if (isIgnored(ignoreRules, entry)) skipped.ignored++;
        else if (isFolder) return 'enter';
        else return visit(entry)?.then(() => 'next') ?? 'next';
        return 'next';
      },
    });
  });
}
