// grep and ripgrep choose for themselves which files below a folder they read.
import { requiredTexts } from '../disk/object-search.js';
import { checkContents } from '../disk/paths.js';
import { checkTree, deepest, type EntryFilter } from '../disk/tree.js';
import type { Scope } from '../findings.js';
import { mayMatch, surelyMatches } from '../syntax/patterns.js';
import type { Argument } from '../syntax/argument.js';
import { hasOption, optionValues, parseArguments, takeFirstOperand, type Invocation } from './options.js';
import { ripgrepFilter } from './ripgrep-filter.js';
import { GREP_OPTIONS, RIPGREP_OPTIONS } from './table.js';

export async function judgeGrep(scope: Scope, args: readonly Argument[]): Promise<void> {
  const invocation = parseArguments('grep', GREP_OPTIONS, args);
  const { patterns, paths } = splitOperands(scope, 'grep', invocation);
  if (!hasOption(invocation, '-rR --recursive --dereference-recursive')) {
    for (const path of paths) checkContents(scope, path);
    return;
  }
  const showsBinary =
    hasOption(invocation, '-az --text') ||
    optionValues(invocation, '--binary-files').some((mode) => mode !== 'without-match');
  const walk = {
    reads: 'bytes',
    searchesFor: showsBinary ? undefined : searchedTexts(invocation, patterns),
    followsLinks: hasOption(invocation, '-R --dereference-recursive'),
    filter: grepFilter(invocation),
  } as const;
  for (const path of paths.length > 0 ? paths : ['.']) await checkTree(scope, path, walk);
}

export async function judgeRipgrep(scope: Scope, args: readonly Argument[], piped: boolean): Promise<void> {
  const invocation = parseArguments('rg', RIPGREP_OPTIONS, args);
  const { patterns, paths } = splitOperands(scope, 'rg', invocation);
  const listsFiles = hasOption(invocation, '--files');
  if (paths.length === 0 && piped && !listsFiles && !hasOption(invocation, '-f --file')) return;
  const walk = {
    reads: listsFiles ? 'names' : 'bytes',
    searchesFor: hasOption(invocation, '-a --text --json') ? undefined : searchedTexts(invocation, patterns),
    followsLinks: hasOption(invocation, '-L --follow'),
    maxDepth: deepest(optionValues(invocation, '--max-depth')),
    filter: ripgrepFilter(scope, invocation),
  } as const;
  for (const path of paths.length > 0 ? paths : ['.']) await checkTree(scope, path, walk);
}

/** The pattern comes first among the operands, unless an option gives it. */
function splitOperands(scope: Scope, program: string, invocation: Invocation): { patterns: string[]; paths: string[] } {
  for (const file of optionValues(invocation, '-f --file')) checkContents(scope, file);
  const patterns = hasOption(invocation, '-ef --regexp --file --files')
    ? optionValues(invocation, '-e --regexp')
    : [takeFirstOperand(program, invocation)];
  return { patterns, paths: invocation.operands.map(({ text }) => text) };
}

/** Some texts, one of which is in each line that the search selects. Undefined if none are known. */
function searchedTexts(invocation: Invocation, patterns: readonly string[]): string[] | undefined {
  return hasOption(invocation, '-fv --file --invert-match') ? undefined : requiredTexts(patterns.join('\n'));
}

function grepFilter(invocation: Invocation): EntryFilter {
  // Only the ending counts, since BSD grep matches these against the whole path.
  const included = optionValues(invocation, '--include').map((glob) =>
    mayMatch(`*${/[\w.-]*$/.exec(glob.slice(-64))?.[0]}`),
  );
  const excluded = optionValues(invocation, '--exclude').map(surelyMatches);
  const excludedFolders = optionValues(invocation, '--exclude-dir').map(surelyMatches);
  // From grep's manual: the last option to match decides, and if none does, a file is read unless the first is --include.
  const includeIsFirst = invocation.options.find(({ name }) => /^--(?:in|ex)clude$/.test(name))?.name === '--include';
  const skips = (name: string, isFolder: boolean): boolean => {
    if (isFolder) return excludedFolders.some((matches) => matches(name));
    if (included.some((matches) => matches(name))) return false;
    return includeIsFirst || excluded.some((matches) => matches(name));
  };
  return () => skips;
}
