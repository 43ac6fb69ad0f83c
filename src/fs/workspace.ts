import { createHash } from 'node:crypto';
import { types } from 'node:util';
import { CordonError } from '../core/errors.js';
import { badOption, checkBoolean, checkCallback, checkCount, checkKeys } from '../core/options.js';
import { createRunner, type CallArgs, type RunCall } from './calls.js';
import { deletePath } from './delete.js';
import { checkEncoding } from './encoding.js';
import type { Excerpt } from './excerpt.js';
import { scopes } from './facts.js';
import { holdRoot, type Folder } from './folder.js';
import { list, stat } from './inspect.js';
import type { Scope } from './locate.js';
import { move } from './move.js';
import { readBytes, readText } from './read.js';
import { asRefusal } from './refusals.js';
import { findRoot } from './resolve.js';
import { settle, WORKSPACE_OPTIONS } from './settings.js';
import type { ReadFileOptions, Workspace, WorkspaceOptions } from './types.js';
import { mkdir, write } from './write.js';

/**
 * Opens a folder that calls cannot leave. The workspace does each operation itself, so there is no gap between check
 * and use. It is read-only unless `write`, `overwrite` or `delete` says otherwise.
 *
 * Not prevented: reaching a disk that is mounted inside the root, and a well-timed swap of a folder for a link where
 * `guarantee` is `best-effort`, as on macOS and Windows.
 *
 * @example
 * ```ts
 * import { openWorkspace } from 'agent-cordon/fs';
 *
 * const workspace = await openWorkspace('./project', { write: true, deny: ['*.sqlite'] });
 * try {
 *   const { entries, omitted } = await workspace.list('src');
 *   await workspace.write('notes/count.md', `src has ${entries.length + omitted} entries.\n`);
 *   console.log(await workspace.read('notes/count.md'));
 * } finally {
 *   await workspace.close();
 * }
 * ```
 */
export async function openWorkspace(root: string, options: WorkspaceOptions = {}): Promise<Workspace> {
  checkKeys('options', options, WORKSPACE_OPTIONS);
  const onAudit = checkCallback('onAudit', options.onAudit);
  const requireRaceFree = checkBoolean('requireRaceFree', options.requireRaceFree ?? false);
  const found = findRoot(root);
  const scope: Scope = { ...settle(found, options), root: found, held: hold(found.real), closed: false };
  if (requireRaceFree && scope.held.guarantee !== 'race-free') {
    throw new CordonError('race_free_unavailable', 'Files cannot be used safely enough here. Tell the user.', {
      hint: 'requireRaceFree needs Linux with /proc, Deno with -A, and Node without --permission.',
    });
  }
  const workspace = methodsOf(scope, createRunner(scope, onAudit));
  scopes.set(workspace, scope);
  return workspace;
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

function methodsOf(scope: Scope, run: RunCall): Workspace {
  return {
    root: scope.root.real,
    source: `workspace-${createHash('sha256').update(scope.root.real).digest('hex').slice(0, 8)}`,
    guarantee: scope.held.guarantee,
    allows: { write: scope.write, overwrite: scope.write && scope.overwrite !== false, delete: scope.delete !== false },

    read: (path, options = {}) =>
      run('fs.read', readArgs(path, options), () => {
        checkKeys('options', options, ['encoding', 'startLine', 'endLine', 'offset', 'maxChars', 'signal']);
        const excerpt = checkExcerpt(options);
        const request = { encoding: checkEncoding(options.encoding), excerpt, signal: options.signal };
        return () => readText(scope, path, request);
      }),

    readBytes: (path) => run('fs.readBytes', { path }, () => () => readBytes(scope, path)),

    stat: (path) => run('fs.stat', { path }, () => () => stat(scope, path)),

    list: (path = '.', options = {}) =>
      run('fs.list', { path, offset: options.offset }, () => {
        const { offset } = checkKeys('options', options, ['offset']);
        const skipped = checkCount('offset', offset ?? 0, 0);
        return () => list(scope, path, skipped);
      }),

    write: (path, data, options = {}) =>
      run('fs.write', { path, length: data?.length, encoding: options.encoding }, () => {
        if (typeof data !== 'string' && !types.isUint8Array(data)) badOption('data', 'a string or a Uint8Array', data);
        const checked = checkEncoding(checkKeys('options', options, ['encoding']).encoding);
        return () => write(scope, path, data, checked);
      }),

    mkdir: (path) => run('fs.mkdir', { path }, () => () => mkdir(scope, path)),

    move: (path, to) => run('fs.move', { path, to }, () => () => move(scope, path, to)),

    delete: (path, options = {}) =>
      run('fs.delete', { path, recursive: options.recursive }, () => {
        const { recursive } = checkKeys('options', options, ['recursive']);
        const checked = checkBoolean('recursive', recursive ?? false);
        return () => deletePath(scope, path, checked);
      }),

    async close() {
      if (scope.closed) return;
      scope.closed = true;
      scope.held.release();
    },
  };
}

function readArgs(path: string, { encoding, signal, startLine, endLine, offset, maxChars }: ReadFileOptions): CallArgs {
  return { path, encoding, signal, startLine, endLine, offset, maxChars };
}

function checkExcerpt({ startLine, endLine, offset, maxChars }: ReadFileOptions): Excerpt | undefined {
  if ((startLine ?? endLine ?? offset ?? maxChars) === undefined) return undefined;
  return {
    startLine: checkCount('startLine', startLine ?? 1),
    endLine: checkCount('endLine', endLine ?? Infinity, startLine ?? 1),
    offset: checkCount('offset', offset ?? 0, 0),
    maxChars: checkCount('maxChars', maxChars ?? Infinity),
  };
}
