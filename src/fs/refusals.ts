// The refusals that more than one file gives. No message quotes a path: it may be the host's, or a stranger's prose.
import type { WorkspaceErrorCode } from '../core/codes/fs.js';
import { CordonError } from '../core/errors.js';

const MESSAGES = {
  outside_root: 'That path leads outside the workspace. Use a path inside it, relative to its root.',
  link_loop: 'That path goes through a loop of links, or too many links. Use another path.',
  path_changed: 'That path changed while it was being used, so the call was stopped. Try again.',
  not_found: 'There is no such file or folder. List the folder to see what is there.',
  not_a_directory: 'That path treats a file as a folder. Check the path.',
  is_a_directory: 'That path names a folder, not a file. List it, or name a file in it.',
  directory_not_empty: 'That folder is not empty. Empty it first, or delete it with recursive.',
  already_exists: 'Something already has that name. Choose another.',
  special_file: 'That is a pipe, socket or device. Only ordinary files can be used.',
  invalid_path: 'That name is too long or not valid on this disk. Choose another.',
  permission_denied: 'The operating system denies access to that path. Tell the user.',
  disk_full: 'The disk is full. No existing file was changed. Tell the user.',
  io_failed: 'The file system reported an error. Tell the user.',
} as const satisfies Partial<Record<WorkspaceErrorCode, string>>;

type SharedCode = keyof typeof MESSAGES;

const CODE_OF_ERRNO: Readonly<Record<string, SharedCode>> = {
  ENOENT: 'not_found',
  ENOTDIR: 'not_a_directory',
  EISDIR: 'is_a_directory',
  ENOTEMPTY: 'directory_not_empty',
  EEXIST: 'already_exists',
  // Links are resolved before anything is opened, so this one has appeared since.
  ELOOP: 'path_changed',
  ENAMETOOLONG: 'invalid_path',
  EILSEQ: 'invalid_path',
  EACCES: 'permission_denied',
  EPERM: 'permission_denied',
  EROFS: 'permission_denied',
  ENOSPC: 'disk_full',
  EDQUOT: 'disk_full',
  EFBIG: 'disk_full',
};

/** Failures of the file system whose cause is worth naming, though a caller can do nothing about them. */
const MESSAGE_OF_ERRNO: Readonly<Record<string, string>> = {
  EXDEV: 'The two paths are on different disks or mounts, and a move cannot cross them. Write a copy, then delete.',
  EBUSY: 'That path is a mount point or is locked by a program, so it cannot be replaced or removed. Tell the user.',
  EMFILE: 'The program has too many files open. Try again later.',
};

export function refusal(code: SharedCode): CordonError {
  return new CordonError(code, MESSAGES[code]);
}

export function denied(reason: string): CordonError {
  return new CordonError('path_denied', `${reason} Go on without it, or ask the user.`, {
    hint: 'A pattern that starts with ! in the deny option lifts a rule.',
  });
}

export function notUtf8(): CordonError {
  return new CordonError(
    'invalid_path',
    'A name there is not UTF-8, so no path can spell it. Ask the user to rename it.',
  );
}

export function errnoOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code);
}

/** Whether Deno's permissions, or Node's permission model, stopped a call. */
function lacksRuntimePermission(error: unknown): boolean {
  const name = (error as Error | undefined)?.name;
  return name === 'NotCapable' || errnoOf(error) === 'ERR_ACCESS_DENIED';
}

/** The system's errors name host paths, so they travel only as the `cause` of a refusal. */
export function asRefusal(error: unknown): CordonError {
  if (error instanceof CordonError) return error;
  if (lacksRuntimePermission(error)) {
    return new CordonError(
      'permission_denied',
      'This program was started without a permission that the call needs. Tell the user.',
      {
        hint:
          'Node needs --allow-fs-read and --allow-fs-write for the root. Deno needs --allow-read and --allow-write, and ' +
          'for a glob --allow-env=__MINIMATCH_TESTING_PLATFORM__.',
        cause: error,
      },
    );
  }
  const code = CODE_OF_ERRNO[errnoOf(error)] ?? 'io_failed';
  return new CordonError(code, MESSAGE_OF_ERRNO[errnoOf(error)] ?? MESSAGES[code], { cause: error });
}
