// Finds the repository that git would use, and makes sure that it cannot make git run a program or read elsewhere.
import fs from 'node:fs';
import path from 'node:path';
import { inspect, listFolder, readSettings } from '../disk/paths.js';
import { doubt, quote, type Scope } from '../findings.js';
import { HARMLESS_SETTINGS } from './table.js';

export interface Repository {
  /** The top of the working tree. */
  top: string;
  gitDir: string;
  /** Every folder that hooks may be run from. */
  hookFolders: string[];
}

const HARMLESS = new Set(HARMLESS_SETTINGS.split(/\s+/));
const SECTION = /^\[([a-z]+)( "[^"\\]*")?\]$/i;
/** A line that ends in a backslash goes on in the next one, so it does not match. */
const SETTING = /^([a-z][a-z\d-]*)(?:[ \t]*=[ \t]*(.*))?(?<!\\)$/i;
/** Files through which git uses another repository's data, or other objects than those that a commit names. */
const POINTERS = /^(?:commondir|objects\/info\/alternates|info\/grafts|refs\/replace\/.*)$/is;
/** Folders that are large, and that hold no file which git would show if it were a link. */
const NOT_SEARCHED = /^(?:hooks|lfs|modules|worktrees|objects\/[\da-f]{2})$/;

/** Searches upwards from the working directory, as git does. Undefined if there is no repository. */
export function findRepository(scope: Scope): Repository | undefined {
  for (let top = scope.cwd; ; top = path.dirname(top)) {
    const gitDir = path.join(top, '.git');
    const has = (name: string): boolean => fs.existsSync(path.join(top, name));
    if (has('.git')) {
      const place = inspect(scope, gitDir);
      if (place.outside || place.type !== 'directory' || place.real !== gitDir) {
        doubt('The git repository is kept outside the workspace, or in another folder than its files.');
      }
      checkGitFolder(scope, gitDir, '');
      const hooks = ['.git/hooks', ...checkSettings(scope, gitDir)];
      const head = readSettings(scope, path.join(gitDir, 'HEAD'))?.toString() ?? '';
      // git passes over a folder that lacks these, and goes on searching.
      if (/^(?:ref: refs\/|[\da-f]{40})/.test(head) && has('.git/objects/.') && has('.git/refs/.')) {
        return { top, gitDir, hookFolders: hooks.map((folder) => path.resolve(top, folder)) };
      }
    }
    // Unlike `.git`, a bare repository and its settings can arrive as ordinary files in a clone.
    if (has('HEAD') && (has('objects') || has('commondir'))) doubt('git would use a bare repository and its settings.');
    if (top === path.dirname(top)) return undefined;
  }
}

function checkGitFolder(scope: Scope, gitDir: string, folder: string): void {
  for (const entry of listFolder(scope, path.join(gitDir, folder))) {
    const name = folder + entry.name;
    if (NOT_SEARCHED.test(name) && (entry.isDirectory() || name === 'hooks')) continue;
    if (entry.isSymbolicLink() || POINTERS.test(name)) {
      doubt(`The repository's ${quote(`.git/${name}`)} points to data elsewhere.`);
    }
    if (entry.isDirectory()) checkGitFolder(scope, gitDir, `${name}/`);
  }
}

/** Throws a `Doubt` unless every line of the configuration is known to be harmless. Returns its `core.hooksPath`. */
function checkSettings(scope: Scope, gitDir: string): string[] {
  const hooksPaths: string[] = [];
  let section = '';
  for (const raw of readSettings(scope, path.join(gitDir, 'config'))?.toString().split('\n') ?? []) {
    const line = raw.trim();
    if (line === '' || /^[#;]/.test(line)) continue;
    const header = SECTION.exec(line);
    if (header) {
      section = `${header[1]?.toLowerCase()}${header[2] ? '.*' : ''}`;
      continue;
    }
    const [, name, value = ''] = SETTING.exec(line) ?? doubt("The repository's settings have an unusual form.");
    const key = `${section}.${name?.toLowerCase()}`;
    const isHooksPath = key === 'core.hookspath';
    const isHarmless = key === 'core.bare' ? value === 'false' : HARMLESS.has(key) || HARMLESS.has(`${section}.*`);
    if (!isHarmless || (isHooksPath && !/^(?!.*\.\.)[\w./-]+$/.test(value))) {
      doubt(`The repository's setting ${quote(key)} is not known to be harmless, and some settings run programs.`);
    }
    if (isHooksPath) hooksPaths.push(value);
  }
  return hooksPaths;
}

/** Throws a `Doubt` if the repository has a hook whose name passes `mayRun`. */
export function checkHooks(scope: Scope, { hookFolders }: Repository, mayRun: (name: string) => boolean): void {
  for (const folder of hookFolders.filter((each) => fs.existsSync(`${each}/.`))) {
    const hook = listFolder(scope, folder).find(({ name }) => mayRun(name.toLowerCase()));
    if (hook) doubt(`git may run the repository's hook ${quote(hook.name)}.`);
  }
}
