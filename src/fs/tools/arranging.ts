// The tools that make, move and delete entries.
import { checkBoolean } from '../../core/options.js';
import { runCall } from '../calls/run.js';
import { formatDiff, LONG_DIFF } from '../content/diff.js';
import { decodeLeniently } from '../content/encoding.js';
import { deletePath, deletionSteers, planDeletion, withDeletion } from '../operations/delete.js';
import { move, moveSteers, withMoveEnds } from '../operations/move.js';
import { checkOrdinary, readAll, withFileIfReadable } from '../operations/open-file.js';
import { checkExists, withLocation, type Location } from '../paths/locate.js';
import { walkTree, type JudgedEntry } from '../paths/tree.js';
import type { Scope } from '../scope.js';
import { flag, PATH, text, type FileTool } from './definition.js';
import { showName } from './pages.js';
import { checkCurrent } from './writing.js';

export const makeFolder: FileTool = {
  name: 'create_directory',
  description: 'Makes a folder in the workspace, with its parents.',
  type: 'fs.mkdir',
  risk: 'write',
  showsFiles: false,
  required: { path: PATH },
  optional: {},
  preview: ({ path }, { scope }) =>
    withLocation(scope, path, 'write', ({ relative }) => `Create the folder ${showName(relative || '.')}`),
  execute: ({ path }, { workspace, signal }) => workspace.mkdir(path, { signal }).then(() => 'The folder is there.'),
};

export function moveFile(canReplace: boolean): FileTool {
  return {
    name: 'move_file',
    description: 'Moves or renames a file or folder within the workspace.',
    type: 'fs.move',
    risk: canReplace ? 'destructive' : 'write',
    showsFiles: false,
    required: { path: PATH, to: text('The whole new path, with the name.') },
    optional: {},
    assess: ({ path, to }, { scope }) =>
      withMoveEnds(scope, path, to, (source, destination) => ({
        risk: canReplace && destination.stats ? 'destructive' : 'write',
        steers: moveSteers(scope, source, destination),
        changed: [source.relative, destination.relative],
      })),
    preview: ({ path, to }, { scope, seen }) =>
      withMoveEnds(scope, path, to, async (source, destination) => {
        seen.noteAsked(destination);
        checkExists(scope, source);
        const loss = destination.stats ? `, in place of the ${destination.stats.size} bytes that are there` : '';
        const summary = `Move ${showName(source.relative)} to ${showName(destination.relative)}${loss}`;
        // Otherwise a harmless name would let a hook's content pass unseen.
        const bringsOrders =
          moveSteers(scope, source, destination) && (destination.verdict.steers || !source.verdict.steers);
        return bringsOrders ? [summary, ...(await describeContent(scope, source))].join('\n') : summary;
      }),
    execute({ path, to }, toolCall) {
      const { scope, seen, signal, approved } = toolCall;
      return runCall(
        scope,
        'fs.move',
        { path, to, signal, approved },
        () => (call) =>
          withMoveEnds(scope, path, to, async (source, destination) => {
            if (source.stats && destination.stats?.isFile() && destination.relative !== source.relative) {
              await checkCurrent(toolCall, destination);
              seen.checkSeenWhole(destination.relative);
            }
            seen.checkAsAsked(destination);
            await move(call, source, destination);
            seen.noteMoved(source.relative, destination.relative);
            return 'Moved.';
          }),
      );
    },
  };
}

/** What a file holds, or what each file in a folder holds, as far as a question has room. */
async function describeContent(scope: Scope, top: Location): Promise<string[]> {
  const parts: string[] = [];
  let room = LONG_DIFF.maxChars;
  const describeFile = (entry: JudgedEntry): Promise<void> =>
    withFileIfReadable(entry, async (file) => {
      checkOrdinary(scope, file.stats);
      const text = decodeLeniently(await readAll(file), 'utf-8');
      parts.push(text ? await formatDiff('', text, { ...LONG_DIFF, maxChars: room }) : '[It holds no text.]');
      room -= parts.at(-1)!.length;
    });
  if (top.stats?.isFile()) await describeFile(top);
  if (!top.stats?.isDirectory()) return parts;
  const isWhole = await walkTree(scope.rules, top, undefined, {
    async visit(entry) {
      if (entry.type === 'directory') return entry.verdict.denied ? 'next' : 'enter';
      if (room <= 0) return 'stop';
      parts.push(`It holds ${showName(entry.relative.slice(top.relative.length + 1))}`);
      room -= parts.at(-1)!.length;
      if (entry.type !== 'file' || entry.verdict.denied) return 'next';
      await describeFile(entry).catch(() => parts.push('[Its content cannot be shown.]'));
      return 'next';
    },
  });
  return isWhole ? parts : [...parts, '[It holds more files, which are not shown.]'];
}

export const deleteFile: FileTool = {
  name: 'delete_file',
  description: 'Deletes a file, a link or a folder of the workspace, for good.',
  type: 'fs.delete',
  risk: 'destructive',
  showsFiles: false,
  required: { path: PATH },
  optional: { recursive: flag('True to delete a folder with all in it.') },
  assess: ({ path }, { scope }) =>
    withDeletion(scope, path, (location) => ({
      risk: 'destructive',
      steers: deletionSteers(scope, location),
      changed: [location.relative],
    })),
  preview: ({ path, recursive = false }, call) =>
    withDeletion(call.scope, path, async (location) => {
      call.seen.noteAsked(location);
      const count = await planDeletion(call, location, recursive);
      const stats = checkExists(call.scope, location);
      const name = showName(location.relative);
      if (stats.isSymbolicLink()) return `Delete the link ${name}`;
      if (!stats.isDirectory()) return `Delete ${name} (${stats.size} bytes)`;
      return `Delete the folder ${name}${recursive ? ` and the ${count} files and folders in it` : ', if it is empty'}`;
    }),
  execute: ({ path, recursive }, { scope, seen, signal, approved }) =>
    runCall(scope, 'fs.delete', { path, recursive, signal, approved }, () => {
      const isRecursive = checkBoolean('recursive', recursive ?? false);
      return (call) =>
        withDeletion(scope, path, async (location) => {
          seen.checkAsAsked(location);
          await deletePath(call, location, isRecursive);
          seen.noteMoved(location.relative);
          return 'Deleted.';
        });
    }),
};
