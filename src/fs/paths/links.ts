// Projects keep `.env`, `CLAUDE.md` or a git hook as a link to a file with an ordinary name. That file then holds the
// secret or gives the orders, so it needs the same rules.
import fs from 'node:fs';
import type { Rules } from '../rules/verdict.js';
import type { Folder } from './folder.js';
import { splitNames } from './request.js';
import { walkAgain } from './walk.js';

/** Looks where such links are kept: in the root, in its hidden folders, and in `.git/hooks`. */
export function protectLinkTargets(
  rules: Rules,
  root: Folder,
  folder: Folder = root,
  above: readonly string[] = [],
): void {
  for (const entry of orNothing(() => fs.readdirSync(folder.pathOf('.'), { withFileTypes: true })) ?? []) {
    const { name } = entry;
    if (entry.isSymbolicLink()) {
      const real = orNothing(() => walkAgain(root, [...above, name]).real);
      const target = splitNames(real?.slice(root.path.length) ?? '');
      if (target.length > 0) rules.protectLinkTarget([...above, name], target);
    } else if (
      entry.isDirectory() &&
      (above.length === 0 ? name[0] === '.' : `${above.join()}/${name}` === '.git/hooks')
    ) {
      const child = orNothing(() => folder.tryEnter(name));
      if (child) protectLinkTargets(rules, root, child, [...above, name]);
      child?.release();
    }
  }
}

/** A folder that cannot be listed, or a link that leads outside, must not keep the workspace from opening. */
function orNothing<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
