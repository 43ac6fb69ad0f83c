// Every operation takes the same steps. Judge the path as it reads. Walk it. Judge the names that it led to. Then act
// on one name in the folder that the walk still holds, following no link.
import path from 'node:path';
import { CordonError } from '../../core/errors.js';
import { escapeHidden } from '../../text/internal.js';
import { denied, notUtf8, refusal } from '../refusals.js';
import { isSystemPath } from '../rules/system.js';
import type { Access, Verdict } from '../rules/verdict.js';
import type { Scope } from '../scope.js';
import { findForeignStart, expandPath, findLookAlike, findNearName } from './as-typed.js';
import { enterOrMake, holding, type Entry, type Stats } from './folder.js';
import { childPath, contains, NOT_UTF8, parseRequest, splitNames, type PathRequest } from './request.js';
import { walk, type Destination } from './walk.js';

/** No common disk takes a longer name. */
const MAX_NAME_CHARS = 255;

/** A place inside the root that the rules allow. */
export interface Location extends Destination {
  /** Below the root, with links resolved. Empty for the root. */
  names: string[];
  /** The same, with `/` between them. */
  relative: string;
  verdict: Verdict;
}

/** `entry` is for moving or deleting what a path names: a final link is then not followed. */
export type Purpose = Access | 'entry';

/** Holds the place that a path leads to while `use` runs. */
export async function withLocation<Result>(
  scope: Scope,
  input: string,
  purpose: Purpose,
  use: (location: Location) => Result | Promise<Result>,
): Promise<Result> {
  const location = locate(scope, input, purpose);
  try {
    return await use(location);
  } finally {
    location.folder.release();
  }
}

/** Where a path leads, read as a model would mean it. The caller must release the folder. */
export function locate(scope: Scope, input: string, purpose: Purpose): Location {
  const spelling = typeof input === 'string' ? respell(scope, expandPath(input)) : input;
  const location = locateRequest(scope, parseRequest(scope.root, spelling), purpose, findLookAlike);
  const fault = location.stats ? undefined : findForeignStart(spelling);
  if (!fault) return location;
  location.folder.release();
  throw fault;
}

/** A backslash is a separator on any system, unless it is in a name that exists. */
function respell(scope: Scope, input: string): string {
  if (path.sep !== '/' || !input.includes('\\')) return input;
  try {
    const literal = walk(scope.held, parseRequest(scope.root, input), { keepsLastLink: true });
    literal.folder.release();
    if (!namesToMake(literal).join().includes('\\')) return input;
  } catch {
    // As it is spelled, it leads nowhere.
  }
  return input.replaceAll('\\', '/');
}

/** Where a request leads. Without `findMeantName`, that is exactly where the kernel would take it. */
export function locateRequest(
  scope: Scope,
  request: PathRequest,
  purpose: Purpose,
  findMeantName?: (missing: Entry) => string | undefined,
): Location {
  const access = purpose === 'read' ? 'read' : 'write';
  if (purpose === 'entry' && (request.names.at(-1) ?? '..') === '..') throw namesNoEntry();
  const askedNames = namesAsRead(scope, request);
  const asked = askedNames && checkRules(scope, askedNames, access);
  const destination = walk(scope.held, request, { keepsLastLink: purpose === 'entry', findMeantName });
  try {
    if (destination.leftMissingFolder) throw refusal('not_found');
    const below = destination.real.slice(scope.root.real.length);
    const isAsAsked = askedNames !== undefined && asked !== undefined && below === path.sep + askedNames.join(path.sep);
    const names = isAsAsked ? askedNames : splitNames(below);
    if (purpose === 'entry' && names.length === 0) throw namesNoEntry();
    let verdict = isAsAsked ? asked : checkRules(scope, names, access);
    // A link called `.npmrc` or `AGENTS.md` makes its target serve as that file.
    if (asked?.steers) verdict = { ...verdict, steers: true };
    if (asked?.mayHoldSecret && !asked.lifted) verdict = { ...verdict, mayHoldSecret: true };
    if (asked?.isToolSettings && !asked.lifted) verdict = { ...verdict, isToolSettings: true };
    return Object.assign(destination, { names, relative: names.join('/'), verdict });
  } catch (error) {
    destination.folder.release();
    throw error;
  }
}

function namesNoEntry(): CordonError {
  return new CordonError('invalid_path', 'That path must end in the name of something inside the workspace.');
}

/** The names below the root that a path seems to have. One that reads as outside is left to the walk. */
function namesAsRead({ root }: Scope, { from, names }: PathRequest): string[] | undefined {
  if (from === root.real && !names.includes('..')) return names;
  const absolute = path.join(from, ...names);
  const spelling = root.spellings.find((folder) => contains(folder, absolute));
  return spelling === undefined ? undefined : splitNames(absolute.slice(spelling.length));
}

function checkRules(scope: Scope, names: readonly string[], access: Access): Verdict {
  // Before any pattern sees it, and before the folders that lead to it are made.
  if (names.some((name) => name.length > MAX_NAME_CHARS)) throw refusal('invalid_path');
  if (access === 'write' && isSystemPath(names.reduce(childPath, scope.root.real), process.platform)) {
    throw new CordonError('system_path', 'System folders can never be changed. Work in another folder.');
  }
  return checkVerdict(scope.rules.judge(names, access));
}

export function checkVerdict(verdict: Verdict): Verdict {
  if (verdict.denied === 'secret') throw denied('That path is off limits, as it may hold secrets.');
  if (verdict.denied === 'protected') throw denied('That path is protected from changes.');
  return verdict;
}

/** What is at a location. If nothing is, the refusal gives the likely reason. */
export function checkExists(scope: Scope, location: Location): Stats {
  if (location.stats) return location.stats;
  const { folder, name } = location;
  if (name.includes(NOT_UTF8)) throw notUtf8();
  const near = findNearName(location);
  const repeatsRoot = folder === scope.held && scope.root.spellings.some((it) => path.basename(it) === name);
  if (near === undefined && !repeatsRoot) throw refusal('not_found');
  const reason =
    near === undefined
      ? `The path starts with ${JSON.stringify(name)}, the name of the workspace root itself. Paths are already ` +
        'relative to the root, so leave that prefix out.'
      : `There is one called "${escapeHidden(near)}". Names must be spelled exactly, in the same letter case.`;
  throw new CordonError('not_found', `There is no such file or folder. ${reason}`);
}

/** The names that would be new if something were made at a location. */
export function namesToMake({ stats, name, namesBelow }: Destination): string[] {
  return stats ? [] : [name, ...namesBelow];
}

/** Makes the folders that lead to a location, and holds the last while `use` runs. */
export function withParentsMade<Result>(
  location: Location,
  use: (entry: Entry) => Result | Promise<Result>,
): Promise<Result> {
  let entry: Entry = { folder: location.folder.retain(), name: location.name };
  for (const name of location.namesBelow) {
    const parent = entry;
    try {
      entry = { folder: enterOrMake(parent), name };
    } finally {
      parent.folder.release();
    }
  }
  return holding(entry.folder, () => use(entry));
}

/** The paths below the root that a call on `input` depends on: where it leads, and the links on its way. */
export function pathsTouched(scope: Scope, input: string, purpose: Purpose): string[] {
  try {
    const { folder, relative, links } = locate(scope, input, purpose);
    folder.release();
    const inside = links.filter((link) => contains(scope.root.real, link));
    return [relative, ...inside.map((link) => splitNames(link.slice(scope.root.real.length)).join('/'))];
  } catch {
    // Any earlier call might yet make this path lead somewhere.
    return [''];
  }
}
