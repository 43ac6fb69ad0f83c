// What can be said of a path from its text alone.
import { sep } from 'node:path';
import { CordonError } from '../../core/errors.js';
import { windowsNames } from './windows.js';

/** Linux's PATH_MAX. */
export const MAX_PATH_CHARS = 4096;
/** What a byte that is not UTF-8 arrives as. Looked up again, it would be another name than the kernel follows. */
export const NOT_UTF8 = '\uFFFD';

/** The folder that paths must stay in. */
export interface Root {
  /** Its canonical path. */
  real: string;
  /** Its canonical path, then the one the host gave if that differs. */
  spellings: readonly string[];
}

/** A path as it was asked for. */
export interface PathRequest {
  /** Where `names` start: the root, or `/` for an absolute path that does not begin with the root. */
  from: string;
  /** May hold `..`, whose meaning depends on the links before it. */
  names: string[];
  /** The path ends in `/` or `/.`, so only a folder will do. */
  wantsFolder: boolean;
}

export function parseRequest(root: Root, input: string): PathRequest {
  // Runtimes differ in the bytes they make of half a surrogate pair.
  if (typeof input !== 'string' || input.length > MAX_PATH_CHARS || /[\0\p{Surrogate}]/u.test(input)) {
    throw new CordonError('invalid_path', `A path is text of at most ${MAX_PATH_CHARS} characters, with no NUL byte.`);
  }
  const wantsFolder = endsInSeparator(input);
  if (sep === '\\') return { from: root.real, names: windowsNames(root.spellings, input), wantsFolder };
  if (input[0] !== '/') return { from: root.real, names: splitNames(input), wantsFolder };
  const spelling = root.spellings.find((folder) => contains(folder, input));
  return { from: spelling ? root.real : '/', names: splitNames(input.slice(spelling?.length)), wantsFolder };
}

/** What follows the root in a pattern that starts with its absolute path, from the slash on. */
export function patternBelow(root: Root, pattern: string): string | undefined {
  // Windows takes either separator, and any letter case.
  const spell = (text: string): string => (sep === '\\' ? text.replaceAll('/', sep).toLowerCase() : text);
  const spelling = root.spellings.find((folder) => contains(spell(folder), spell(pattern)));
  return spelling && pattern.slice(spelling.length).replaceAll(sep, '/').replace(/^\/?/, '/');
}

export function splitNames(path: string): string[] {
  return path.split(sep).filter((name) => name !== '' && name !== '.');
}

export function endsInSeparator(path: string): boolean {
  return path.endsWith(sep) || /\/\.?$/.test(path);
}

/** Whether `path` is spelled as `folder` or something below it. `/work-old` is not below `/work`. */
export function contains(folder: string, path: string): boolean {
  return path === folder || path.startsWith(childPath(folder, ''));
}

/** Unlike `path.join`, this leaves `.` and `..` alone. */
export function childPath(folder: string, name: string): string {
  return folder.endsWith(sep) ? folder + name : folder + sep + name;
}
