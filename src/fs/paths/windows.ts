// Windows reads some names as something other than what they spell. These rules are pure, so they run anywhere.
// See "Naming Files, Paths, and Namespaces" in Microsoft's Win32 documentation.
import { win32 } from 'node:path';
import { CordonError } from '../../core/errors.js';
import { refusal } from '../refusals.js';

const NAME_FAULTS: readonly (readonly [RegExp, string])[] = [
  [/:/, 'a colon, which names a stream'],
  [/[<>"|?*\0-\x1f]/, 'a reserved character'],
  [/[. ]$/, 'a trailing dot or space'],
  [/^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)/i, 'the name of a device'],
  // GIT~1 is another name of .git, which no deny rule would know.
  [/^(?=[^.]{3,8}(\.[^.]{1,3})?$)[^. ]+~\d+(\.|$)/, 'a short (8.3) name'],
];

/**
 * The names that lead from the root to `input`. Windows drops `..` before it looks at the disk, and so does this.
 * Another drive or share is refused unseen, since merely looking at a share sends it the user's credentials.
 */
export function windowsNames(rootSpellings: readonly string[], input: string): string[] {
  // `\\?\` and `\\.\` switch the usual parsing off, and `C:name` depends on that drive's current folder.
  if (/^([\\/]{2}[?.]|[\\/]\?\?)[\\/]|^[a-z]:(?![\\/])/i.test(input)) throw badName('a device or drive prefix');
  for (const root of rootSpellings) {
    const relative = win32.relative(root, win32.resolve(root, input));
    const names = relative.split('\\').filter(Boolean);
    if (names[0] === '..' || win32.isAbsolute(relative)) continue;
    const fault = NAME_FAULTS.find(([pattern]) => names.some((name) => pattern.test(name)));
    if (fault) throw badName(fault[1]);
    return names;
  }
  throw refusal('outside_root');
}

function badName(fault: string): CordonError {
  return new CordonError('invalid_path', `That path has ${fault}. Use a plain, full name on Windows.`);
}
