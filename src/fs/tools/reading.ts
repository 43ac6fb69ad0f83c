// The tools that change nothing.
import { checkCount } from '../../core/options.js';
import { escapeHidden, splitsPair } from '../../text/internal.js';
import { runCall } from '../calls/run.js';
import { checkEncoding } from '../content/encoding.js';
import { checkExcerpt, readPart, withFileAt, type FilePart } from '../operations/read.js';
import type { FileType, GlobResult, SkippedCounts } from '../types.js';
import { ENCODING, flag, PATH, text, type Args, type FileTool } from './definition.js';
import { listPage, showName, textPage, type ListPage } from './pages.js';
import { versionOf } from './seen-files.js';

const OFFSET = { type: 'integer', minimum: 0, description: 'Where to go on, as the previous page gave it.' };
const FOLDER = { type: 'string', description: 'The folder to look in. By default, the whole workspace.' };
const INCLUDE_IGNORED = { type: 'boolean', description: 'True to include what git ignores.' };

/** As `ls -F` marks them. */
const SUFFIXES: Readonly<Record<FileType, string>> = { file: '', directory: '/', symlink: '@', other: '|' };

const SKIP_REASONS: Readonly<Record<keyof SkippedCounts, string>> = {
  denied: 'off limits',
  ignored: 'ignored by git (includeIgnored includes them)',
  binary: 'binary',
  tooLarge: 'too large',
  links: 'linked',
  unreadable: 'unreadable',
};

export const listFiles: FileTool = {
  name: 'list_files',
  description:
    'Lists a folder of the workspace, one name a line; by default, the root. A folder is marked with a final /, ' +
    'a link with @. Long lists come in pages.',
  type: 'fs.list',
  risk: 'read',
  showsFiles: true,
  required: {},
  optional: { path: PATH, offset: OFFSET },
  async execute({ path, offset = 0 }, { workspace, signal, maxChars }) {
    const { entries, omitted } = await workspace.list(path, { offset, signal });
    if (entries.length === 0) return offset === 0 ? '[The folder is empty.]' : '[There are no more entries.]';
    const lines = entries.map(({ name, type }) => showName(name) + SUFFIXES[type]);
    return listPage({ lines, offset, more: omitted }, maxChars);
  },
};

export const readFile: FileTool = {
  name: 'read_file',
  description:
    'Reads a text file of the workspace. Long files come in pages. A notice in square brackets at the end of a page ' +
    'is not part of the file, nor is the line break before it.',
  type: 'fs.read',
  risk: 'read',
  showsFiles: true,
  required: { path: PATH },
  optional: {
    offset: OFFSET,
    startLine: { type: 'integer', minimum: 1, description: 'The first line to read, counted from 1.' },
    endLine: { type: 'integer', minimum: 1, description: 'The last line to read.' },
    encoding: ENCODING,
  },
  execute: ({ path, offset, startLine, endLine, encoding }, { workspace, scope, seen, signal, maxChars }) =>
    runCall(scope, 'fs.read', { path, offset, startLine, endLine, encoding, signal }, () => {
      const wanted = checkCount('offset', offset ?? 0, 0);
      // One unit before the page shows whether the offset splits a character, and those after it whether more follows.
      const lead = wanted > 0 ? 1 : 0;
      const excerpt = checkExcerpt({ startLine, endLine, offset: wanted - lead, maxChars: maxChars + 2 })!;
      const label = checkEncoding(encoding);
      return (call) =>
        withFileAt(scope, path, async (file) => {
          // Taken first, so that a change during the read counts as a change since.
          const version = workspace.allows.overwrite && versionOf(file);
          const part = await readPart(call, file, label, excerpt);
          const skipped = splitsPair(part.text, lead) ? 0 : lead;
          const { page, length } = textPage(part.text.slice(skipped), wanted - lead + skipped, maxChars);
          const range = [part.start + skipped, part.start + skipped + length] as const;
          if (version) seen.noteRead(file.entry.relative, { version, encoding, range, length: part.fileLength });
          return page || explainEmpty(part, excerpt.startLine, wanted);
        });
    }),
};

function explainEmpty({ fileLines }: FilePart, startLine: number, offset: number): string {
  if (offset > 0) return '[That offset is past the end.]';
  if (startLine === 1) return '';
  return `[Line ${startLine} is past the end. The file has ${fileLines} ${fileLines === 1 ? 'line' : 'lines'}.]`;
}

export const searchFiles: FileTool = {
  name: 'search_files',
  description:
    'Searches the text files of the workspace, and gives each matching line as path:line:text. The query is plain ' +
    'text unless regex is true. Long results come in pages.',
  type: 'fs.search',
  risk: 'read',
  showsFiles: true,
  required: { query: text('The text to find.') },
  optional: {
    path: text('The folder or file to search. By default, the whole workspace.'),
    glob: text('Searches only the files that match, such as "*.ts" or "src/**/*.test.js".'),
    regex: flag('True if the query is a regular expression (RE2: no lookaround or backreferences).'),
    ignoreCase: flag('True to match in any letter case.'),
    includeIgnored: INCLUDE_IGNORED,
    encoding: ENCODING,
    offset: OFFSET,
  },
  async execute(args, { workspace, seen, signal, maxChars }) {
    const { query, path, glob, regex, ignoreCase, includeIgnored, encoding, offset } = args;
    const options = { path, glob, regex, ignoreCase, includeIgnored, encoding, offset, signal };
    const result = await workspace.search(query, options);
    const lines = result.matches.map((match) => {
      if (workspace.allows.overwrite) seen.noteFound(match.path, match.text);
      const mark = match.truncated ? ' [part of a long line]' : '';
      return `${showName(match.path)}:${match.line}:${escapeHidden(match.text)}${mark}`;
    });
    const notes: string[] = [];
    if (lines.length === 0 && !regex && /\||\.[*+]|\\[bdsw(.]|^\^|\$$/.test(query)) {
      notes.push('The query was taken as plain text. For a regular expression, set regex.');
    }
    if (result.misdecoded > 0)
      notes.push(`Files with bytes in another encoding, where a match can be missed: ${result.misdecoded}.`);
    return listPage(resultPage(lines, args, result, notes), maxChars);
  },
};

export const findFiles: FileTool = {
  name: 'find_files',
  description: 'Finds files of the workspace by name, and gives one path a line. Long lists come in pages.',
  type: 'fs.glob',
  risk: 'read',
  showsFiles: true,
  required: {
    glob: text('A pattern such as "src/**/*.ts". One without a slash, such as "*.md", matches at any depth.'),
  },
  optional: { path: FOLDER, includeIgnored: INCLUDE_IGNORED, offset: OFFSET },
  async execute(args, { workspace, signal, maxChars }) {
    const { glob = '*', path, includeIgnored, offset } = args;
    const result = await workspace.glob(glob, { path, includeIgnored, offset, signal });
    return listPage(resultPage(result.paths.map(showName), args, result, []), maxChars);
  },
};

function resultPage(
  lines: string[],
  { offset = 0 }: Args,
  result: Omit<GlobResult, 'paths'>,
  notes: string[],
): ListPage {
  if (lines.length === 0) notes.unshift(offset === 0 ? 'No matches.' : 'No more matches.');
  const skipped = (Object.keys(SKIP_REASONS) as (keyof SkippedCounts)[])
    .filter((reason) => result.skipped[reason] > 0)
    .map((reason) => `${result.skipped[reason]} ${SKIP_REASONS[reason]}`);
  if (skipped.length > 0) notes.push(`Skipped files or folders: ${skipped.join(', ')}.`);
  if (result.timedOut) notes.push('Time ran out before all files were seen. Look in a smaller folder.');
  return { lines, offset, more: result.nextOffset === undefined ? 0 : Infinity, notes };
}
