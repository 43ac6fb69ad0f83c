// What a workspace's rules say of paths that another program will use. The answers hold for this moment only.
import fs from 'node:fs';
import { CordonError } from '../core/errors.js';
import { ignoreRulesAbove, ignoreRulesIn, isIgnored, type IgnoreRules } from './operations/git-ignore.js';
import { checkContent, openFile } from './operations/open-file.js';
import { holding, typeOf } from './paths/folder.js';
import { locateRequest, type Purpose } from './paths/locate.js';
import { NOT_UTF8, parseRequest, splitNames } from './paths/request.js';
import { walkTree, type TreeEntry } from './paths/tree.js';
import { walk, type Destination } from './paths/walk.js';
import { notUtf8, refusal } from './refusals.js';
import { holdsKey, settingsHoldSecret } from './rules/contents.js';
import type { Verdict } from './rules/verdict.js';
import { checkOpen, scopeOf, type Scope } from './scope.js';
import type { FileType, Workspace } from './types.js';

/** Where a path leads, and what the rules say of it. */
export interface PathFacts {
  /** Canonical and absolute. Undefined if the path leads outside, or cannot be followed. */
  real: string | undefined;
  /** Below the root, with `/` between names. Empty for the root, and where `real` is undefined. */
  relative: string;
  outside: boolean;
  /** Undefined if nothing is there. */
  type: FileType | undefined;
  /** By name or by content. Also true where `real` is undefined. */
  readDenied: boolean;
  writeDenied: boolean;
  /** A change to it needs a person's yes. */
  steers: boolean;
}

/** One entry of a tree. A link is not followed. */
export interface TreeFacts {
  relative: string;
  name: string;
  type: FileType;
  /** Whether git ignores it, or a folder that it is in. */
  ignored: boolean;
  /** Opens a file to look at its content. Call it during the visit only. */
  isReadDenied(): boolean;
}

/** Follows a path exactly as the kernel would. It need not exist. */
export function inspectPath(workspace: Workspace, path: string): PathFacts {
  const scope = scopeOf(workspace);
  let destination: Destination;
  try {
    checkOpen(scope);
    destination = walk(scope.held, parseRequest(scope.root, path));
    destination.folder.release();
    // Such a link leads somewhere else for each process that follows it.
    if (destination.links.some((link) => link.startsWith('/proc/'))) throw refusal('outside_root');
  } catch (error) {
    const outside = error instanceof CordonError && error.code === 'outside_root';
    return {
      real: undefined,
      relative: '',
      outside,
      type: undefined,
      readDenied: true,
      writeDenied: true,
      steers: false,
    };
  }
  const { real, stats } = destination;
  const forWriting = verdictIfAllowed(scope, path, 'write');
  return {
    real,
    relative: splitNames(real.slice(scope.root.real.length)).join('/'),
    outside: false,
    type: stats && typeOf(stats),
    readDenied: !forWriting && !verdictIfAllowed(scope, path, 'read'),
    writeDenied: !forWriting,
    steers: forWriting?.steers === true,
  };
}

function verdictIfAllowed(scope: Scope, path: string, purpose: Purpose): Verdict | undefined {
  try {
    const location = locateRequest(scope, parseRequest(scope.root, path), purpose);
    const isRefused = location.stats && isDenied(scope, { ...location, type: typeOf(location.stats) });
    location.folder.release();
    return isRefused ? undefined : location.verdict;
  } catch {
    return undefined;
  }
}

function isDenied(scope: Scope, entry: TreeEntry): boolean {
  if (entry.verdict.denied || entry.type === 'other') return true;
  if (entry.type !== 'file') return false;
  let fd: number | undefined;
  try {
    const file = openFile(scope, entry);
    fd = file.fd;
    checkContent(file);
    return false;
  } catch {
    return true;
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

function judgeName(workspace: Workspace, relative: string): Verdict {
  const names = relative.split('/').filter((name) => name !== '' && name !== '.');
  return scopeOf(workspace).rules.judge(names, 'read');
}

/** Whether a path below the root is unreadable by its name alone. The disk is not touched. */
export function deniesName(workspace: Workspace, relative: string): boolean {
  return judgeName(workspace, relative).denied !== undefined;
}

/** Whether a file at that path would be refused for holding these bytes. The disk is not touched. */
export function deniesContent(workspace: Workspace, relative: string, content: Buffer): boolean {
  const verdict = judgeName(workspace, relative);
  return !verdict.lifted && (holdsKey(relative, content) || settingsHoldSecret(verdict, content));
}

/** Visits all below a folder. Resolves to false if `visit` stopped the walk, or some part could not be read. */
export async function visitTree(
  workspace: Workspace,
  path: string,
  visit: (entry: TreeFacts) => 'skip' | 'stop' | undefined,
): Promise<boolean> {
  const scope = scopeOf(workspace);
  try {
    checkOpen(scope);
    const top = locateRequest(scope, parseRequest(scope.root, path), 'read');
    return await holding(top.folder, async () =>
      walkTree<IgnoreRules | undefined>(scope.rules, top, await ignoreRulesAbove(scope, top.names), {
        // Inside a folder that is ignored there are no rules, since nothing can be let back in.
        open: (folder, relative, outer, children) =>
          outer && (relative === top.relative || !isIgnored(outer, { relative, type: 'directory' }))
            ? ignoreRulesIn(folder, relative, outer, children)
            : undefined,
        visit(entry, rules) {
          const { relative, name, type } = entry;
          if (name.includes(NOT_UTF8)) throw notUtf8();
          const ignored = !rules || isIgnored(rules, entry);
          const next = visit({ relative, name, type, ignored, isReadDenied: () => isDenied(scope, entry) });
          return next === 'skip' ? 'next' : (next ?? 'enter');
        },
      }),
    );
  } catch {
    return false;
  }
}
