import { checkName, recordChange } from '../disk/paths.js';
import { checkTree, deepest } from '../disk/tree.js';
import { doubt, quote, type Scope } from '../findings.js';
import type { Argument } from '../syntax/argument.js';
import { FIND_EXPRESSION } from './table.js';

const ALONE = new Set(FIND_EXPRESSION.alone.split(/\s+/));
const WITH_TEXT = new Set(FIND_EXPRESSION.withText.split(/\s+/));
const WITH_FILE = new Set(FIND_EXPRESSION.withFile.split(/\s+/));

/** `find` takes its starting points first, and then an expression. */
export async function judgeFind(scope: Scope, args: readonly Argument[]): Promise<void> {
  const found = args.findIndex(({ text }) => /^-|^[(!]$/.test(text));
  const split = found < 0 ? args.length : found;
  const starts = split === 0 ? ['.'] : args.slice(0, split).map(({ text }) => text);
  const pending = args.slice(split).reverse();
  if (pending.some(({ fromGlob }) => fromGlob)) doubt('The shell would expand a pattern before find sees it.');

  const depths: string[] = [];
  let deletes = false;
  for (let word = pending.pop()?.text; word !== undefined; word = pending.pop()?.text) {
    if (word === '-delete') deletes = true;
    if (ALONE.has(word)) continue;
    if (!WITH_TEXT.has(word) && !WITH_FILE.has(word)) doubt(`${quote(word)} in find is not known to be harmless.`);
    const value = pending.pop()?.text ?? doubt(`${quote(word)} in find has no value.`);
    if (word === '-maxdepth') depths.push(value);
    if (WITH_FILE.has(word)) checkName(scope, value);
  }
  // `-empty` opens the folders of the last level too.
  const maxDepth = deepest(depths) + (args.some(({ text }) => text === '-empty') ? 1 : 0);
  for (const start of starts) {
    if (deletes) recordChange(scope, 'deleteBelow', start);
    else await checkTree(scope, start, { reads: 'names', maxDepth });
  }
}
