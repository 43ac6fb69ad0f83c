// A text search of a whole project also opens the files of `.git/objects`, which hold denied files in compressed form.
// grep and ripgrep print no line of a file with a zero byte near its start, as every pack and all but the smallest
// objects have. So it is enough that the pattern cannot match in those smallest ones.
import path from 'node:path';
import { listFolder, pause, readRange } from './paths.js';
import { doubt, type Scope } from '../findings.js';

/** Less than any of these programs reads before it decides whether a file is binary. */
const HEAD_BYTES = 4096;

const PATTERN_TOKEN = new RegExp(
  [
    String.raw`(?<alternative>\\?\||\n)`,
    // A character that may be repeated may also be left out.
    String.raw`(?<literal>[^\\.[\]()*+?{}|^$](?!\\?[*+?{]))`,
    String.raw`\\?\{[\d, ]*\\?\}`,
    String.raw`\[\^?(?:\[:[a-z]+:\]|\\[sdw]|[^\][\\\n|])+\]`,
    // A group that may be left out is not understood, and nor is one with flags, or a character given by its number.
    String.raw`\\?\((?![?*])|\\?\)(?!\\?(?:[*+?]|\{[\d, ]+\\?\}))|\\[bBdDsSwW]|\\[^\w()\n]|[^\\[()]`,
  ].join('|'),
  'guy',
);

/**
 * Some texts in lower case, one of which is in every match of `pattern`: the longest of each alternative. This holds
 * for fixed strings and for each dialect of regular expression. Undefined if there are none, or if it is unclear.
 */
export function requiredTexts(pattern: string): string[] | undefined {
  const texts: string[] = [];
  let [longest, current, reached] = ['', '', 0];
  for (const { 0: token, groups } of pattern.matchAll(PATTERN_TOKEN)) {
    reached += token.length;
    current = groups?.literal ? current + token : '';
    if (current.length > longest.length) longest = current;
    if (!groups?.alternative) continue;
    texts.push(longest);
    longest = '';
  }
  texts.push(longest);
  return reached === pattern.length && !texts.includes('') ? texts.map((text) => text.toLowerCase()) : undefined;
}

/** Throws a `Doubt` if a search for any of `texts` could print a line of one of the objects in `folder`. */
export async function checkObjectSearch(scope: Scope, folder: string, texts: readonly string[]): Promise<void> {
  for (const group of listFolder(scope, folder)) {
    if (!group.isDirectory() || group.name === 'info') continue;
    for (const entry of listFolder(scope, path.join(folder, group.name))) {
      await pause(scope);
      const head = entry.isFile() ? readRange(path.join(folder, group.name, entry.name), 0, HEAD_BYTES) : undefined;
      if (head?.includes(0)) continue;
      const text = head && head.length < HEAD_BYTES ? head.toString().toLowerCase() : undefined;
      if (text === undefined || texts.some((each) => text.includes(each))) {
        doubt("It could print some of git's objects, which may hold copies of denied files.");
      }
    }
  }
}
