// Which entries ripgrep is sure to skip, after "Automatic filtering" in its guide. Any rule that might bring an entry
// back counts, and only the plainest rules count as hiding one. So this errs towards "it is read".
import fs from 'node:fs';
import path from 'node:path';
import { checkReadable, inspect, isInside, readSettings } from '../disk/paths.js';
import type { EntryFilter } from '../disk/tree.js';
import type { Scope } from '../findings.js';
import { expandBraces, MAX_PATTERN_CHARS, mayMatch, surelyMatches } from '../syntax/patterns.js';
import { hasOption, optionValues, type Invocation } from './options.js';

type NameTest = (name: string) => boolean;

/** The rules of the ignore files in one folder and all those above it. */
interface IgnoreRules {
  inRepository: boolean;
  /** Lines of a .gitignore that hold at any depth. */
  ignored: readonly IgnoreLine[];
  /** Lines that hold in this folder alone, such as `/dist`. */
  ignoredHere: readonly IgnoreLine[];
  /** Lines that start with `!`. */
  restored: readonly NameTest[];
}

interface IgnoreLine {
  matches: NameTest;
  foldersOnly: boolean;
}

const NO_RULES: IgnoreRules = { inRepository: false, ignored: [], ignoredHere: [], restored: [] };

export function ripgrepFilter(scope: Scope, invocation: Invocation): EntryFilter {
  const globs = optionValues(invocation, '-g --glob');
  const wanted = globs.filter((glob) => !glob.startsWith('!')).map(mayEndIn);
  const unwanted = globs.filter((glob) => glob.startsWith('!')).map((glob) => surelyMatches(glob.slice(1)));
  const showsHidden = hasOption(invocation, '-u. --hidden');
  const showsIgnored = hasOption(invocation, '-u --no-ignore --no-ignore-vcs');
  // A file of a chosen type is searched even if it is hidden, and the types differ between versions.
  const choosesType = hasOption(invocation, '-t --type');
  const known = new Map<string, IgnoreRules>();

  const rulesOf = (folder: string): IgnoreRules => {
    const parent = path.dirname(folder);
    const rules = known.get(folder) ?? addRules(scope, folder, parent === folder ? NO_RULES : rulesOf(parent));
    known.set(folder, rules);
    return rules;
  };

  return (folder) => {
    const { ignored, ignoredHere, restored } = rulesOf(folder);
    // Behind a link, ripgrep takes the rules from the folders on its way there, and not from the target's parents.
    const followsLinks = hasOption(invocation, '-L --follow');
    const lines = [...ignored, ...ignoredHere];
    return (name, isFolder) => {
      if (wanted.some((matches) => matches(name))) return false;
      if ((wanted.length > 0 && !isFolder) || unwanted.some((matches) => matches(name))) return true;
      if (followsLinks || restored.some((matches) => matches(name))) return false;
      if (name.startsWith('.') && !showsHidden && (isFolder || !choosesType)) return true;
      return !showsIgnored && lines.some(({ matches, foldersOnly }) => (isFolder || !foldersOnly) && matches(name));
    };
  };
}

function addRules(scope: Scope, folder: string, above: IgnoreRules): IgnoreRules {
  const linesOf = (name: string): string[] => {
    const file = path.join(folder, name);
    // ripgrep follows a link here, and prints the lines that it cannot parse.
    if (isInside(scope.workspace.root, folder) && fs.existsSync(file)) checkReadable(inspect(scope, file));
    return readSettings(scope, file)?.toString().split('\n') ?? [];
  };
  const isTop = fs.existsSync(path.join(folder, '.git'));
  const inRepository = isTop || above.inRepository;
  const gitLines = linesOf('.gitignore');
  const allLines = [gitLines, ...['.ignore', '.rgignore', ...(isTop ? ['.git/info/exclude'] : [])].map(linesOf)].flat();
  // ripgrep stops reading an ignore file at a line that is not UTF-8.
  const usable = inRepository && !gitLines.some((line) => line.includes('\ufffd')) ? gitLines : [];
  const plain = (form: RegExp): IgnoreLine[] =>
    usable.flatMap((line) => {
      const [, name, slash] = form.exec(line) ?? [];
      return name ? { matches: surelyMatches(name), foldersOnly: slash === '/' } : [];
    });
  return {
    inRepository,
    ignored: [...(isTop ? [] : above.ignored), ...plain(/^([^/\r]+)(\/?)\r?$/)],
    ignoredHere: plain(/^\/([^/\r]+)(\/?)\r?$/),
    restored: [
      ...above.restored,
      ...allLines.filter((line) => /^\ufeff?!/.test(line)).map((line) => mayEndIn(line.slice(line.indexOf('!') + 1))),
    ],
  };
}

/** Passes every name that could be the last one of a path that `glob` matches. */
function mayEndIn(glob: string): NameTest {
  const choices = glob.length <= MAX_PATTERN_CHARS && expandBraces(glob.trimEnd());
  if (!choices || choices.some((choice) => /^#|[{\\]|\[.*\//s.test(choice))) return () => true;
  const tests = choices.map((choice) => mayMatch(path.posix.basename(choice) || '*'));
  return (name) => tests.some((matches) => matches(name));
}
