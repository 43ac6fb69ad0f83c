// What a workspace's rules say of paths that another program will use. The answers hold for this moment only.
import fs from 'node:fs';
import { kept } from '../core/maps.js';
import { badOption } from '../core/options.js';
import { checkNotKey, checkOrdinary, readHead } from './file.js';
import { typeOf } from './inspect.js';
import { checkRules, locate, type Scope } from './locate.js';
import { childPath, parseRequest, splitNames } from './request.js';
import { resolveRequest } from './resolve.js';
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

export const scopes: WeakMap<Workspace, Scope> = new WeakMap();
const scopeOf = (workspace: Workspace): Scope =>
  kept(scopes, workspace, () => badOption('workspace', 'open', workspace));

function fails(check: () => unknown): boolean {
  try {
    check();
    return false;
  } catch {
    return true;
  }
}

function deniesFile(scope: Scope, names: string[], real: string): boolean {
  return fails(() => {
    checkRules(scope, names, 'read');
    const stats = fs.lstatSync(real, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory() || stats.isSymbolicLink()) return;
    checkOrdinary(scope, stats);
    const fd = fs.openSync(real, 'r');
    try {
      checkNotKey(scope, names, 'read', readHead(fd));
    } finally {
      fs.closeSync(fd);
    }
  });
}

/** Follows a path exactly as the kernel would. It need not exist. */
export function inspectPath(workspace: Workspace, path: string): PathFacts {
  const scope = scopeOf(workspace);
  try {
    const real = resolveRequest(scope.root.real, parseRequest(scope.root, path)).path;
    const names = splitNames(real.slice(scope.root.real.length));
    const stats = fs.lstatSync(real, { throwIfNoEntry: false });
    const readDenied = fails(() => locate(scope, path, 'read')) || deniesFile(scope, names, real);
    const writeDenied = readDenied || fails(() => locate(scope, path, 'write'));
    const type = stats && typeOf(stats);
    return { real, relative: names.join('/'), outside: false, type, readDenied, writeDenied, steers: false };
  } catch (error) {
    const outside = (error as { code?: string }).code === 'outside_root';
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
}

/** Whether a path below the root is unreadable by its name alone. The disk is not touched. */
export function deniesName(workspace: Workspace, relative: string): boolean {
  return scopeOf(workspace).unreadable.denies(relative.split('/').filter(Boolean));
}

/** Whether a file of that name is refused when it holds a credential, as `.npmrc` is. */
export function mayHoldSecret(_workspace: Workspace, relative: string): boolean {
  return /(^|\/)\.npmrc$/.test(relative);
}

/** Visits all below a folder. Resolves to false if `visit` stopped the walk, or some part could not be read. */
export async function visitTree(
  workspace: Workspace,
  path: string,
  visit: (entry: TreeFacts) => 'skip' | 'stop' | undefined,
): Promise<boolean> {
  const scope = scopeOf(workspace);
  const below = (names: string[]): boolean =>
    fs.readdirSync(names.reduce(childPath, scope.root.real), { withFileTypes: true }).every((entry) => {
      const child = [...names, entry.name];
      const isReadDenied = (): boolean => deniesFile(scope, child, child.reduce(childPath, scope.root.real));
      const next = visit({
        relative: child.join('/'),
        name: entry.name,
        type: typeOf(entry),
        ignored: false,
        isReadDenied,
      });
      return next !== 'stop' && (next === 'skip' || !entry.isDirectory() || below(child));
    });
  let whole = false;
  return !fails(() => (whole = below(locate(scope, path, 'read').names))) && whole;
}
