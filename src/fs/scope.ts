// All that one workspace's operations work within: its root, its checked options and its running calls.
import type { OnAudit } from '../core/audit.js';
import { CordonError } from '../core/errors.js';
import { badOption, checkBoolean, checkCallback, checkCount, checkKeys, checkStrings } from '../core/options.js';
import { CallOrder } from './calls/order.js';
import type { Folder } from './paths/folder.js';
import { protectLinkTargets } from './paths/links.js';
import { holdRoot } from './paths/pinned-folder.js';
import { patternBelow, splitNames, type Root } from './paths/request.js';
import { findRoot } from './paths/root.js';
import { asRefusal } from './refusals.js';
import { Rules } from './rules/verdict.js';
import type { ConfirmChange, DenyPatterns, Workspace, WorkspaceAuditEvent, WorkspaceOptions } from './types.js';

// prettier-ignore
const OPTIONS = [
  'write', 'overwrite', 'delete', 'deny', 'maxReadBytes', 'maxEntries',
  'allowHardLinks', 'flush', 'requireRaceFree', 'onAudit',
];

const DEFAULT_MAX_READ_BYTES = 500 * 1024;
const DEFAULT_MAX_ENTRIES = 200;

export interface Scope {
  readonly write: boolean;
  readonly overwrite: boolean | ConfirmChange;
  readonly delete: boolean | ConfirmChange;
  readonly maxReadBytes: number;
  readonly maxEntries: number;
  readonly allowHardLinks: boolean;
  readonly flush: boolean;
  readonly onAudit: OnAudit<WorkspaceAuditEvent> | undefined;
  readonly rules: Rules;
  readonly root: Root;
  readonly held: Folder;
  readonly order: CallOrder;
  closed: boolean;
}

/** The scope of each open workspace, for the tools and the checks that are given only the workspace. */
export const scopes: WeakMap<Workspace, Scope> = /* @__PURE__ */ new WeakMap();

export function scopeOf(workspace: Workspace): Scope {
  return scopes.get(workspace) ?? badOption('workspace', 'the awaited result of openWorkspace', workspace);
}

export function openScope(rootPath: string, options: WorkspaceOptions): Scope {
  checkKeys('options', options, OPTIONS);
  const requireRaceFree = checkBoolean('requireRaceFree', options.requireRaceFree ?? false);
  const root = findRoot(rootPath);
  const scope: Scope = {
    write: checkBoolean('write', options.write ?? false),
    overwrite: checkSwitch('overwrite', options.overwrite ?? false),
    delete: checkSwitch('delete', options.delete ?? false),
    maxReadBytes: checkCount('maxReadBytes', options.maxReadBytes ?? DEFAULT_MAX_READ_BYTES),
    maxEntries: checkCount('maxEntries', options.maxEntries ?? DEFAULT_MAX_ENTRIES),
    allowHardLinks: checkBoolean('allowHardLinks', options.allowHardLinks ?? false),
    flush: checkBoolean('flush', options.flush ?? true),
    onAudit: checkCallback('onAudit', options.onAudit),
    rules: compileRules(root, options.deny ?? []),
    root,
    // After every check of an option, so that a TypeError leaves no descriptor open.
    held: hold(root.real),
    order: new CallOrder(),
    closed: false,
  };
  if (requireRaceFree && scope.held.guarantee !== 'race-free') {
    throw new CordonError('race_free_unavailable', 'Files cannot be used safely enough here. Tell the user.', {
      hint: 'requireRaceFree needs Linux with /proc, Deno with -A, and Node without --permission.',
    });
  }
  protectLinkTargets(scope.rules, scope.held);
  return scope;
}

export function checkOpen(scope: Scope): void {
  if (scope.closed) throw new CordonError('workspace_closed', 'The workspace has been closed. Tell the user.');
}

function hold(root: string): Folder {
  try {
    return holdRoot(root);
  } catch (cause) {
    throw new CordonError(asRefusal(cause).code, 'The workspace could not be opened. Tell the user.', {
      hint: 'root must be a folder that exists and that this process may use.',
      cause,
    });
  }
}

function checkSwitch(name: string, value: boolean | ConfirmChange): boolean | ConfirmChange {
  if (typeof value === 'boolean' || typeof value === 'function') return value;
  return badOption(name, 'true, false or a function', value);
}

function compileRules(root: Root, deny: readonly string[] | DenyPatterns): Rules {
  const { read = [], write = [] } = splitDeny(deny);
  const own = (patterns: readonly string[]): string[] =>
    checkStrings('deny', patterns).flatMap((pattern) => withRelativeForm(root, pattern));
  return new Rules(splitNames(root.real), { read: own(read), write: own(write) });
}

function splitDeny(deny: readonly string[] | DenyPatterns): DenyPatterns {
  if (Array.isArray(deny)) return { read: deny, write: deny };
  // A Set, a RegExp or a misspelt key would otherwise deny nothing, in silence.
  const isPlain = Object.prototype.toString.call(deny) === '[object Object]';
  if (isPlain && Object.keys(deny).every((key) => key === 'read' || key === 'write')) return deny as DenyPatterns;
  return badOption('deny', 'an array of patterns, or { read, write }', deny);
}

/** A leading slash stands for the root, but a host that writes out a path inside the root means that path. */
function withRelativeForm(root: Root, pattern: string): string[] {
  const sign = pattern.startsWith('!') ? '!' : '';
  const below = patternBelow(root, pattern.slice(sign.length));
  return below === undefined ? [pattern] : [pattern, sign + below];
}
