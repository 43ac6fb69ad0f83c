import { createHash } from 'node:crypto';
import { types } from 'node:util';
import { badOption, checkBoolean, checkCount, checkKeys, checkString } from '../core/options.js';
import { runCall } from './calls/run.js';
import { checkEncoding } from './content/encoding.js';
import { deletePath, withDeletion } from './operations/delete.js';
import { checkEdits, edit } from './operations/edit.js';
import { glob, type FileSelection } from './operations/glob.js';
import { list, stat } from './operations/list.js';
import { move, withMoveEnds } from './operations/move.js';
import { checkExcerpt, readBytes, readText } from './operations/read.js';
import { search } from './operations/search.js';
import { mkdir, write } from './operations/write.js';
import { openScope, scopes, type Scope } from './scope.js';
import type { FileChangeOptions, SearchOptions, Workspace, WorkspaceOptions } from './types.js';

/**
 * Opens a folder that calls cannot leave. The workspace does each operation itself, so there is no gap between check
 * and use. It is read-only unless `write`, `overwrite` or `delete` says otherwise.
 *
 * Not prevented: reaching a disk that is mounted inside the root, and a well-timed swap of a folder for a link where
 * `guarantee` is `best-effort`, as on macOS and Windows.
 *
 * @throws A `TypeError` for a bad option. A `CordonError` if the root is not a folder that can be used, or if
 * `requireRaceFree` cannot be met.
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
  const scope = openScope(root, options);
  const { real } = scope.root;
  const workspace: Workspace = {
    root: real,
    // The same in every process, since stored sessions hold it. A model may see it, so it does not spell the path.
    source: `workspace:${createHash('sha256').update(real).digest('hex').slice(0, 8)}`,
    guarantee: scope.held.guarantee,
    allows: { write: scope.write, overwrite: scope.write && scope.overwrite !== false, delete: scope.delete !== false },
    ...readingMethods(scope),
    ...changingMethods(scope),
    async close() {
      if (scope.closed) return;
      scope.closed = true;
      scope.held.release();
    },
  };
  scopes.set(workspace, scope);
  return workspace;
}

function readingMethods(scope: Scope): Pick<Workspace, 'read' | 'readBytes' | 'stat' | 'list' | 'glob' | 'search'> {
  return {
    read: (path, options = {}) =>
      runCall(scope, 'fs.read', { path, ...options }, () => {
        checkOptions(options, ['encoding', 'startLine', 'endLine', 'offset', 'maxChars']);
        const excerpt = checkExcerpt(options);
        const encoding = checkEncoding(options.encoding);
        return (call) => readText(call, path, encoding, excerpt);
      }),

    readBytes: (path, options = {}) =>
      runCall(scope, 'fs.readBytes', { path, ...options }, () => {
        checkOptions(options, []);
        return (call) => readBytes(call, path);
      }),

    stat: (path, options = {}) =>
      runCall(scope, 'fs.stat', { path, ...options }, () => {
        checkOptions(options, []);
        return (call) => stat(call, path);
      }),

    list: (path = '.', options = {}) =>
      runCall(scope, 'fs.list', { path, ...options }, () => {
        checkOptions(options, ['offset']);
        const offset = checkCount('offset', options.offset ?? 0, 0);
        return (call) => list(call, path, offset);
      }),

    glob: (pattern, options = {}) =>
      runCall(scope, 'fs.glob', { ...options, path: options?.path ?? '.', glob: pattern }, () => {
        checkOptions(options, ['path', 'includeIgnored', 'offset']);
        const selection = checkSelection({ ...options, glob: checkString('pattern', pattern) });
        return (call) => glob(call, selection);
      }),

    search: (query, options = {}) =>
      runCall(scope, 'fs.search', { ...options, path: options?.path ?? '.', length: query?.length }, () => {
        checkOptions(options, ['path', 'glob', 'regex', 'ignoreCase', 'includeIgnored', 'encoding', 'offset']);
        const request = {
          ...checkSelection(options),
          query: checkString('query', query),
          regex: checkBoolean('regex', options.regex ?? false),
          ignoreCase: checkBoolean('ignoreCase', options.ignoreCase ?? false),
          encoding: checkEncoding(options.encoding),
        };
        return (call) => search(call, request);
      }),
  };
}

function changingMethods(scope: Scope): Pick<Workspace, 'write' | 'edit' | 'mkdir' | 'move' | 'delete'> {
  return {
    write: (path, data, options = {}) =>
      runCall(scope, 'fs.write', { path, length: data?.length, ...options }, () => {
        checkOptions(options, ['encoding', 'keepLineEnds', 'approved']);
        if (typeof data !== 'string' && !types.isUint8Array(data)) badOption('data', 'a string or a Uint8Array', data);
        const keepLineEnds = checkBoolean('keepLineEnds', options.keepLineEnds ?? true);
        const request = { data, encoding: checkEncoding(options.encoding), keepLineEnds };
        return (call) => write(call, path, request);
      }),

    edit: (path, edits, options = {}) =>
      runCall(scope, 'fs.edit', { path, edits: [edits].flat().length, ...options }, () => {
        checkOptions(options, ['encoding', 'approved']);
        const checked = checkEdits(edits);
        const encoding = checkEncoding(options.encoding);
        return (call) => edit(call, path, checked, encoding);
      }),

    mkdir: (path, options = {}) =>
      runCall(scope, 'fs.mkdir', { path, ...options }, () => {
        checkOptions(options, []);
        return (call) => mkdir(call, path);
      }),

    move: (path, to, options = {}) =>
      runCall(scope, 'fs.move', { path, to, ...options }, () => {
        checkOptions(options, ['approved']);
        return (call) => withMoveEnds(scope, path, to, (source, destination) => move(call, source, destination));
      }),

    delete: (path, options = {}) =>
      runCall(scope, 'fs.delete', { path, ...options }, () => {
        checkOptions(options, ['recursive', 'approved']);
        const recursive = checkBoolean('recursive', options.recursive ?? false);
        return (call) => withDeletion(scope, path, (location) => deletePath(call, location, recursive));
      }),
  };
}

function checkOptions(options: FileChangeOptions, known: readonly string[]): void {
  const { signal, approved } = checkKeys('options', options, [...known, 'signal']);
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function')
    badOption('signal', 'an AbortSignal', signal);
  checkBoolean('approved', approved ?? false);
}

function checkSelection(options: SearchOptions): FileSelection {
  return {
    path: options.path ?? '.',
    glob: options.glob === undefined ? undefined : checkString('glob', options.glob),
    includeIgnored: checkBoolean('includeIgnored', options.includeIgnored ?? false),
    offset: checkCount('offset', options.offset ?? 0, 0),
  };
}
