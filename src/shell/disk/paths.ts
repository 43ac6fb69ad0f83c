// Applies the workspace's rules to the paths that a command names.
import fs from 'node:fs';
import path from 'node:path';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import { inspectPath, type PathFacts } from '../../fs/internal.js';
import { doubt, quote, type Scope } from '../findings.js';

/** A path, where it leads, and what the workspace says of it. */
export interface Place extends PathFacts {
  /** As the command has it. */
  given: string;
}

export interface ReadablePlace extends Place {
  real: string;
}

/** Enough for a large repository with its dependencies. It takes a few seconds to look at that many. */
const MAX_LOOKUPS = 250_000;
/** The index of a repository with half a million files. */
const MAX_SETTINGS_BYTES = 64 * 2 ** 20;
/** Reading this much takes about as long as looking at one file. */
const BYTES_PER_LOOKUP = 10_000;
/** Paths such as `/proc/self/cwd` lead somewhere else for each process. */
const PER_PROCESS = /^\/(?:proc|dev\/(?:fd|std\w+))(?:\/|$)/;
/** Where git keeps every version of every file, denied ones among them. */
const GIT_OBJECTS = /(?:^|\/)\.git\/(?:.*\/)?objects(?:\/|$)/i;
const NULL_DEVICE = '/dev/null';

const CHANGES = {
  write: ['write', 'writes to'],
  move: ['write', 'moves'],
  delete: ['destructive', 'deletes or empties'],
  deleteBelow: ['destructive', 'deletes files below'],
} as const;

export function isInside(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** Counts the results of braces and globs. These are made and checked without a pause, so only 10,000 are allowed. */
export function countExpansions(scope: Scope, count: number): void {
  countLookups(scope, count * (MAX_LOOKUPS / 10_000));
}

export function countLookups({ findings }: Scope, count: number): void {
  findings.lookups += count;
  if (findings.lookups > MAX_LOOKUPS) doubt('It reaches too many files to check them all.');
}

/** Lets the host's other tasks run during long work, and ends that work if the signal has aborted. */
export async function pause({ signal }: Scope): Promise<void> {
  if (isTurnDue()) await nextTurn();
  signal?.throwIfAborted();
}

export function inspect(scope: Scope, given: string): Place {
  countLookups(scope, 1);
  // Not `path.join`, which would drop `link/..` without following the link.
  const absolute = path.isAbsolute(given) ? given : scope.cwd + path.sep + given;
  const facts = inspectPath(scope.workspace, absolute);
  if (!PER_PROCESS.test(path.normalize(absolute))) return { ...facts, given };
  return { ...facts, given, real: undefined, outside: true, readDenied: true, writeDenied: true };
}

export function checkReadable(place: Place): ReadablePlace {
  const { real, given, outside, readDenied } = place;
  if (outside) doubt(`It reads ${quote(given)}, which is outside the workspace.`);
  if (real === undefined) doubt(`It is unclear where ${quote(given)} leads.`);
  if (readDenied) doubt(`It reads ${quote(given)}, which the workspace denies.`);
  return { ...place, real };
}

/** For a program that shows facts about a file, or lists a folder. */
export function checkName(scope: Scope, given: string): ReadablePlace {
  return checkReadable(record(scope, inspect(scope, given)));
}

/** For a program that shows what a file holds. Undefined for the null device. */
export function checkContents(scope: Scope, given: string): ReadablePlace | undefined {
  if (given === NULL_DEVICE) return undefined;
  const place = given === '-' ? checkReadable(inspect(scope, given)) : checkName(scope, given);
  checkNotGitObjects(place.relative);
  return place;
}

export function checkNotGitObjects(relative: string): void {
  if (GIT_OBJECTS.test(relative)) doubt("It reads git's objects, which may hold copies of denied files.");
}

/** For a file that is opened to take a program's output. */
export function recordOutput(scope: Scope, given: string): void {
  if (given !== NULL_DEVICE) recordChange(scope, 'write', given);
}

export function recordChange(scope: Scope, change: keyof typeof CHANGES, given: string): void {
  const { outside, writeDenied, steers, relative } = record(scope, inspect(scope, given));
  const [risk, verb] = CHANGES[change];
  let remark = '';
  if (outside) remark = ', which is outside the workspace';
  else if (writeDenied) remark = ', which the workspace protects';
  else if (steers) remark = ', which can run programs or steer an agent later';
  const reason = `It ${verb} ${quote(relative || given)}${remark}.`;
  scope.findings.effects.push({ risk, reason, protectedFile: remark !== '' });
}

function record({ findings, cwd }: Scope, place: Place): Place {
  findings.paths.add(place.real === undefined ? path.resolve(cwd, place.given) : place.relative || '.');
  return place;
}

export function listFolder(scope: Scope, folder: string): fs.Dirent[] {
  let entries: fs.Dirent[];
  try {
    entries = fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return doubt('A folder that it uses cannot be listed.');
  }
  countLookups(scope, entries.length);
  for (const { name } of entries) checkUtf8(name);
  return entries;
}

/** Node gives a name that is not UTF-8 with a replacement character, under which the file cannot be found again. */
export function checkUtf8(name: string): void {
  if (name.includes('\ufffd')) doubt('A folder that it uses holds a name that is not UTF-8.');
}

/** Reads up to `length` bytes of a file. */
export function readRange(file: string, start: number, length: number): Buffer {
  let fd: number | undefined;
  try {
    fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, fs.readSync(fd, bytes, 0, length, start));
  } catch {
    return doubt(`The file ${quote(path.basename(file))} cannot be checked.`);
  } finally {
    if (fd !== undefined) fs.closeSync(fd);
  }
}

/** Reads a file that tells git or ripgrep what to do. Undefined if it is not there. */
export function readSettings(scope: Scope, file: string): Buffer | undefined {
  if (!fs.existsSync(file)) return undefined;
  try {
    const stats = fs.statSync(file);
    scope.findings.lookups += stats.size / BYTES_PER_LOOKUP;
    if (stats.isFile() && stats.size <= MAX_SETTINGS_BYTES) return fs.readFileSync(file);
  } catch {
    // It is the same doubt as for a pipe or a huge file.
  }
  return doubt(`The file ${quote(path.basename(file))}, which decides what the command does, cannot be checked.`);
}
