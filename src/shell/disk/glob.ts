import type { Argument } from '../syntax/argument.js';
import { doubt, quote, type Scope } from '../findings.js';
import { hasWildcard, MAX_PATTERN_CHARS, mayMatch, unescape } from '../syntax/patterns.js';
import { checkName, countExpansions, listFolder } from './paths.js';

/** Every argument that a glob may become. Expanding it lists folders, so each of those must be readable. */
export function expandGlob(scope: Scope, pattern: string): Argument[] {
  if (pattern.includes('**')) doubt(`What ${quote(unescape(pattern))} matches depends on the shell's options.`);
  if (pattern.length > MAX_PATTERN_CHARS) doubt('It holds a pattern that is too long to expand.');
  let found = [''];
  const segments = pattern.split('/');
  for (const [i, segment] of segments.entries()) {
    const slash = i < segments.length - 1 ? '/' : '';
    found = found.flatMap((folder) => {
      const names = hasWildcard(segment) ? matchesIn(scope, folder, segment, slash !== '') : [unescape(segment)];
      return names.map((name) => folder + name + slash);
    });
  }
  const literal = unescape(pattern);
  if (found.length === 0) return [{ text: literal, fromGlob: false }];
  const option = found.find((text) => text.startsWith('-'));
  if (option) doubt(`The pattern ${quote(literal)} matches ${quote(option)}, which would be taken for an option.`);
  // Bash passes the pattern itself if nothing matches, and some of what was found here may not.
  return [...found, literal].map((text) => ({ text, fromGlob: true }));
}

function matchesIn(scope: Scope, folder: string, segment: string, wantsFolder: boolean): string[] {
  const place = checkName(scope, folder || '.');
  if (place.type !== 'directory') return [];
  const names = listFolder(scope, place.real)
    .filter((entry) => !wantsFolder || !entry.isFile())
    .map((entry) => entry.name);
  // Only a written dot matches a leading dot. Before version 5.2, bash then offers `.` and `..` too.
  const candidates = segment.startsWith('.') ? ['.', '..', ...names] : names.filter((name) => !name.startsWith('.'));
  const matches = candidates.filter(mayMatch(segment));
  countExpansions(scope, matches.length);
  return matches;
}
