// Paths as models type them. Each is taken to mean what it plainly means, or is refused. None becomes a junk name.
import fs from 'node:fs';
import os from 'node:os';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CordonError } from '../../core/errors.js';
import { refusal } from '../refusals.js';
import { fold } from '../rules/patterns.js';
import type { Entry, Folder } from './folder.js';

/** First names that only another program can make sense of. With `./` before it, such a name is taken as it is. */
const FOREIGN_STARTS: readonly (readonly [RegExp, string])[] = [
  [/^[a-z][a-z\d+.-]+:\/\//i, 'is a URL'],
  [/^(?:\$[A-Z][A-Z\d_]+|\$\{\w+\}|\$env:\w+|%\w+%)(?:[\\/]|$)/, 'starts with a variable, which nothing expands here'],
  [/^~[a-z][\w.-]*[\\/]/i, "starts with another user's home folder"],
  [/^(["'`]).*\1$/s, 'is in quotes'],
];

const JUNK_NAMES: readonly (readonly [RegExp, string])[] = [
  [/^\s|\s$/, 'starts or ends with a space'],
  [/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/u, 'has a line break or a control character'],
  [/\*/, 'has a wildcard'],
];

/** Expands a `file:` URL or a leading `~`. */
export function expandPath(input: string): string {
  if (/^~(?:[\\/]|$)/.test(input)) return os.homedir() + input.slice(1);
  if (!/^file:\//i.test(input)) return input;
  try {
    return fileURLToPath(input);
  } catch (cause) {
    throw new CordonError('invalid_path', 'That file URL names no path here. Use a plain path.', { cause });
  }
}

/** The refusal for a path that leads to nothing because it was written for a shell, a browser or another system. */
export function findForeignStart(input: string): CordonError | undefined {
  if (sep === '/' && /^[a-z]:\//i.test(input)) return refusal('outside_root');
  const fault = FOREIGN_STARTS.find(([pattern]) => pattern.test(input));
  return fault && new CordonError('invalid_path', `That path ${fault[1]}. Use a plain path, relative to the root.`);
}

/** Refuses to make a name that nobody would mean. */
export function checkNotJunk(name: string): void {
  const fault = JUNK_NAMES.find(([pattern]) => pattern.test(name));
  if (fault) throw new CordonError('invalid_path', `A new name in that path ${fault[1]}. Use a plain name.`);
}

/** Text as it would be typed on a keyboard: with plain spaces, quotes and dashes, and with accents composed. */
export function plainSpelling(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return text
    .normalize('NFC')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[‘’ʼ′]/g, "'")
    .replace(/[“”″]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, '-');
}

/** The one name in the folder that looks like the missing one, as macOS's screenshots have U+202F for a space. */
export function findLookAlike({ folder, name }: Entry): string | undefined {
  // A name like `file-1.ts` hardly has a twin, and making many such files must not list the folder for each.
  if (!/[^!#-&(-~]/.test(name)) return undefined;
  const wanted = plainSpelling(name);
  const [match, another] = namesIn(folder).filter((it) => plainSpelling(it) === wanted);
  if (another === undefined) return match;
  throw new CordonError('invalid_path', 'Several names there look like that one. List the folder, and copy the name.');
}

/** A name in the folder that differs from the missing one only in letter case or punctuation. */
export function findNearName({ folder, name }: Entry): string | undefined {
  const wanted = fold(plainSpelling(name.trim()));
  return namesIn(folder).find((it) => it !== name && fold(plainSpelling(it)) === wanted);
}

function namesIn(folder: Folder): string[] {
  try {
    return fs.readdirSync(folder.pathOf('.'));
  } catch {
    // A folder may be open to new files without being open to listing.
    return [];
  }
}
