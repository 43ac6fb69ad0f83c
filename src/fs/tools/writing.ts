// The tools that change what a file holds. Each works out its change in one function, for the preview and for the change itself.
import { checkBoolean, checkString } from '../../core/options.js';
import { runCall } from '../calls/run.js';
import { formatDiff, LONG_DIFF, SHORT_DIFF } from '../content/diff.js';
import { checkEncoding } from '../content/encoding.js';
import { checkEdits, planEdit, type PlannedEdit } from '../operations/edit.js';
import { withFile } from '../operations/open-file.js';
import { withFileAt } from '../operations/read.js';
import { save, type NewContent } from '../operations/save.js';
import { planWrite } from '../operations/write.js';
import { withLocation, type Location } from '../paths/locate.js';
import type { Scope } from '../scope.js';
import type { FileEdit } from '../types.js';
import { ENCODING, flag, PATH, text, type Args, type FileTool, type ToolCall } from './definition.js';
import { checkNoNotice, showName } from './pages.js';
import { versionOf } from './seen-files.js';

/** Refuses a file that has changed since this conversation saw it. */
export async function checkCurrent({ scope, seen }: ToolCall, location: Location): Promise<void> {
  if (!location.stats || !seen.has(location.relative)) return;
  seen.checkCurrent(location.relative, await withFile(scope, location, versionOf));
}

/** The version of a file that has just been saved. If it cannot be opened, no later version will match. */
function savedVersion(scope: Scope, { relative }: Location): Promise<string> {
  return withFileAt(scope, `./${relative}`, versionOf).catch(() => '');
}

async function describeChange(verb: string, { relative, verdict }: Location, content: NewContent): Promise<string> {
  const diff = await formatDiff(content.before ?? '', content.after ?? '', verdict.steers ? LONG_DIFF : SHORT_DIFF);
  return `${verb} ${showName(relative)}\n${diff}`;
}

async function planWriteFile(args: Args, call: ToolCall, location: Location): Promise<NewContent> {
  const { content, keepLineEnds = true } = args;
  const encoding = checkEncoding(args.encoding ?? call.seen.encodingOf(location.relative));
  const plan = await planWrite(call.scope, location, { data: content, encoding, keepLineEnds, wantsOldText: true });
  checkNoNotice(content, plan.before);
  await checkCurrent(call, location);
  if (location.stats) call.seen.checkSeenWhole(location.relative, plan.before, plan.after);
  return { ...plan, dependsOnOld: true };
}

export function writeFile(canReplace: boolean): FileTool {
  return {
    name: 'write_file',
    description:
      'Writes a whole text file in the workspace, and makes the folders that it needs. ' +
      (canReplace
        ? 'It replaces all of a file that exists. To change a part of one, edit it instead.'
        : 'It cannot replace a file that exists.'),
    type: 'fs.write',
    risk: canReplace ? 'destructive' : 'write',
    showsFiles: false,
    required: { path: PATH, content: text('The whole text.') },
    optional: {
      encoding: ENCODING,
      ...(canReplace && { keepLineEnds: flag("False to write the line ends as given, and not as the old file's.") }),
    },
    // Replacing a file is as good as deleting it, unless the model has read what it held.
    assess: ({ path }, { scope, seen }) =>
      withLocation(scope, path, 'write', ({ stats, relative, verdict }) => {
        const risk = canReplace && stats?.size && !seen.has(relative) ? 'destructive' : 'write';
        return { risk, steers: verdict.steers, changed: [relative] };
      }),
    preview: (args, call) =>
      withLocation(call.scope, args.path, 'write', async (location) => {
        call.seen.noteAsked(location);
        const plan = await planWriteFile(args, call, location);
        if (!location.stats) return describeChange('Create', location, plan);
        const verb = plan.before === undefined ? `Replace the ${location.stats.size} bytes of` : 'Replace';
        return describeChange(verb, location, plan);
      }),
    execute(args, toolCall) {
      const { path, content, encoding } = args;
      const { scope, seen, signal, approved } = toolCall;
      return runCall(scope, 'fs.write', { path, length: content?.length, encoding, signal, approved }, () => {
        checkString('content', content);
        checkBoolean('keepLineEnds', args.keepLineEnds ?? true);
        checkEncoding(encoding);
        return (call) =>
          withLocation(scope, path, 'write', async (location) => {
            const plan = await planWriteFile(args, toolCall, location);
            seen.checkAsAsked(location);
            await save(call, location, plan);
            const { relative } = location;
            if (canReplace)
              seen.noteWritten(relative, await savedVersion(scope, location), encoding ?? seen.encodingOf(relative));
            return `Wrote ${content.length} characters${plan.after === content ? '' : ", with the file's own line ends"}.`;
          });
      });
    },
  };
}

const editsOf = ({ oldText, newText, replaceAll }: Args): FileEdit[] => checkEdits({ oldText, newText, replaceAll });

async function planEditFile(args: Args, call: ToolCall, location: Location): Promise<PlannedEdit> {
  await checkCurrent(call, location);
  const encoding = checkEncoding(args.encoding ?? call.seen.encodingOf(location.relative));
  return planEdit(call.scope, location, editsOf(args), encoding);
}

export const editFile: FileTool = {
  name: 'edit_file',
  description:
    'Replaces one exact piece of text in a file of the workspace, and leaves the rest as it is. The old text must ' +
    'occur exactly once, so include enough of the lines around it.',
  type: 'fs.edit',
  risk: 'write',
  showsFiles: true,
  required: {
    path: PATH,
    oldText: text('The text to replace, exactly as it is in the file, with its indentation.'),
    newText: text('The text to put in its place.'),
  },
  optional: { replaceAll: flag('True to replace every occurrence.'), encoding: ENCODING },
  assess: ({ path }, { scope }) =>
    withLocation(scope, path, 'write', ({ relative, verdict }) => ({
      risk: 'write',
      steers: verdict.steers,
      changed: [relative],
    })),
  preview: (args, call) =>
    withLocation(call.scope, args.path, 'write', async (location) =>
      describeChange('Edit', location, await planEditFile(args, call, location)),
    ),
  execute(args, toolCall) {
    const { path, encoding } = args;
    const { scope, seen, signal, approved } = toolCall;
    return runCall(scope, 'fs.edit', { path, edits: 1, encoding, signal, approved }, () => {
      editsOf(args);
      checkEncoding(encoding);
      return (call) =>
        withLocation(scope, path, 'write', async (location) => {
          const plan = await planEditFile(args, toolCall, location);
          if (plan.after === plan.before) return 'The new text is the same as the old, so nothing was changed.';
          await save(call, location, plan);
          seen.noteEdited(location.relative, seen.has(location.relative) ? await savedVersion(scope, location) : '');
          return plan.replacements === 1 ? 'Edited.' : `Edited in ${plan.replacements} places.`;
        });
    });
  },
};
