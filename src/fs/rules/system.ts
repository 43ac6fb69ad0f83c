import { POSIX_SYSTEM_FOLDERS, POSIX_USER_FOLDERS, WINDOWS_SYSTEM_FOLDERS } from './system-folders.js';

/** The first name on a Windows drive, reached by its letter, its administrative share or its mount under WSL. */
const TOP_OF_DRIVE = /^(?:[a-z]:|\/\/[^/]+\/[a-z]\$|\/mnt\/[a-z])\/([^/]+)/i;
/** This share is the Windows folder itself. */
const ADMIN_SHARE = /^\/\/[^/]+\/admin\$(\/|$)/i;

/**
 * Whether a normalised absolute path is in a system folder, or has one below it and so would move it or delete it.
 * Pure, so that every platform's rules can be tested anywhere.
 */
export function isSystemPath(path: string, platform: string): boolean {
  const slashed = platform === 'win32' ? path.replaceAll('\\', '/') : path;
  const top = TOP_OF_DRIVE.exec(slashed)?.[1];
  if (top !== undefined) return WINDOWS_SYSTEM_FOLDERS.includes(top.toLowerCase());
  if (platform === 'win32') return ADMIN_SHARE.test(slashed);

  const spell = (text: string): string => (platform === 'darwin' ? text.toLowerCase() : text);
  const target = spell(path);
  if (POSIX_USER_FOLDERS.some((folder) => isBelow(folder, target))) return false;
  return POSIX_SYSTEM_FOLDERS.some((name) => {
    const folder = spell(name);
    return folder === target || isBelow(folder, target) || isBelow(target, folder);
  });
}

function isBelow(folder: string, path: string): boolean {
  return path[folder.length] === '/' && path.startsWith(folder);
}
