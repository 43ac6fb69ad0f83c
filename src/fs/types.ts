import type { AuditEvent, OnAudit } from '../core/audit.js';
import type { CordonErrorCode } from '../core/codes.js';

/**
 * What holds while another process swaps folders for links. `race-free`: no operation can be led outside.
 * `best-effort`: every path is checked, but a well-timed swap can get past the check.
 */
export type Guarantee = 'race-free' | 'best-effort';

/** A change that would destroy something, put to the host before it is made. */
export interface ChangeRequest {
  /** What would be done. */
  action: 'overwrite' | 'delete';
  /** What would be lost, with links resolved, relative to the root. */
  path: string;
  /** What is there now. */
  stat: FileStat;
  /** Whether a folder would go with all that it holds. */
  recursive: boolean;
  /** A short diff for a person to read, when text takes the place of text. */
  diff?: string;
}

/** Decides one change, perhaps by asking a person. Only `true` allows it. */
export type ConfirmChange = (request: ChangeRequest) => boolean | Promise<boolean>;

/** Deny patterns that differ for reading and writing. */
export interface DenyPatterns {
  /** For reading. What cannot be read cannot be written either. */
  read?: readonly string[] | undefined;
  /** For writing, moving and deleting. */
  write?: readonly string[] | undefined;
}

/** Options of `openWorkspace`. */
export interface WorkspaceOptions {
  /** Allows new files and folders, and moves. Default: false. */
  write?: boolean | undefined;
  /** With `write`, allows an edit, and allows a write or a move to replace a file. Default: false. */
  overwrite?: boolean | ConfirmChange | undefined;
  /** Allows deleting. Default: false. */
  delete?: boolean | ConfirmChange | undefined;
  /** Patterns as in .gitignore, in any letter case. They follow the defaults, so `!.env` lifts one. */
  deny?: readonly string[] | DenyPatterns | undefined;
  /** The most that one read returns. Default: 512,000 (500 KB). */
  maxReadBytes?: number | undefined;
  /** The most results that one list, glob or search returns. Default: 200. */
  maxEntries?: number | undefined;
  /** Allows reading and replacing a file that has other names, which may be outside the root. Default: false. */
  allowHardLinks?: boolean | undefined;
  /** Puts new content on the disk before it replaces a file, so that a power cut cannot lose both. Default: true. */
  flush?: boolean | undefined;
  /** Refuses to open where the guarantee would be `best-effort`. Default: false. */
  requireRaceFree?: boolean | undefined;
  /** Receives one event for each call. A change is reported before it is made, and is not made if this throws. */
  onAudit?: OnAudit<WorkspaceAuditEvent> | undefined;
}

/** Options of every method of a workspace. */
export interface FileCallOptions {
  /** Stops the call, which then rejects with the signal's reason. A change that is stopped is not made. */
  signal?: AbortSignal | undefined;
}

/** Options of the methods that change a file. */
export interface FileChangeOptions extends FileCallOptions {
  /** Says that a person has agreed to this very change. A file that steers an agent needs that. Default: false. */
  approved?: boolean | undefined;
}

/** Options of `Workspace.read`. When a part is asked for, `maxReadBytes` limits the part and not the file. */
export interface ReadFileOptions extends FileCallOptions {
  /** A label of the Encoding Standard, such as `windows-1252`. A byte-order mark overrules it. Default: UTF-8. */
  encoding?: string | undefined;
  /** The first line to return, counted from 1. */
  startLine?: number | undefined;
  /** The last line to return. */
  endLine?: number | undefined;
  /** How many UTF-16 units to skip, of the file or of the range of lines. */
  offset?: number | undefined;
  /** The most UTF-16 units to return. */
  maxChars?: number | undefined;
}

/** Options of `Workspace.write`. */
export interface WriteFileOptions extends FileChangeOptions {
  /** How to encode text. Default: UTF-8. A replaced file that has a byte-order mark keeps it, and its encoding. */
  encoding?: string | undefined;
  /** Gives text the line ends of the file that it replaces, if those are CRLF or CR. Default: true. */
  keepLineEnds?: boolean | undefined;
}

/** One exact replacement in a file. */
export interface FileEdit {
  /** The text to replace, which must occur exactly once. A line feed in it matches any line end. */
  oldText: string;
  /** What takes its place. It is given the file's line ends. */
  newText: string;
  /** Replaces every occurrence, of which there must be at least one. Default: false. */
  replaceAll?: boolean | undefined;
}

/** Options of `Workspace.edit`. */
export interface EditFileOptions extends FileChangeOptions {
  /** The file's encoding, such as `windows-1252`. A byte-order mark overrules it. Default: UTF-8. */
  encoding?: string | undefined;
}

/** What an edit did. */
export interface EditResult {
  /** How many places were replaced, by all the edits together. */
  replacements: number;
}

/** Options of `Workspace.glob`. */
export interface GlobOptions extends FileCallOptions {
  /** The folder to look in, or a single file. Default: the root. */
  path?: string | undefined;
  /** Includes what git ignores. Default: false. */
  includeIgnored?: boolean | undefined;
  /** How many results to skip, as the `nextOffset` of the previous page gave it. Default: 0. */
  offset?: number | undefined;
}

/** Options of `Workspace.search`. */
export interface SearchOptions extends GlobOptions {
  /** Searches only the files that match this glob. */
  glob?: string | undefined;
  /** Takes the query as a regular expression in RE2's syntax, and matches it against each line. Default: false. */
  regex?: boolean | undefined;
  /** Matches in any letter case. Default: false. */
  ignoreCase?: boolean | undefined;
  /** The encoding of files that have no byte-order mark. Default: UTF-8. */
  encoding?: string | undefined;
}

/** How many entries a glob or a search passed over, up to where it stopped. A folder counts as one. */
export interface SkippedCounts {
  /** A deny rule covers them. */
  denied: number;
  /** Git ignores them. */
  ignored: number;
  /** They are not text. */
  binary: number;
  /** They are over 32 MiB, or have a line that is too long for the regular expression. */
  tooLarge: number;
  /** They are symbolic links, or files with other hard links. */
  links: number;
  /** The system refused them, or they are pipes, sockets or devices. */
  unreadable: number;
}

/** One page of the files that match a glob. */
export interface GlobResult {
  /** Relative to the root, with `/` between names, in the order of the names. */
  paths: string[];
  /** The `offset` of the next page. Undefined on the last. */
  nextOffset: number | undefined;
  /** What was left out. */
  skipped: SkippedCounts;
  /** Whether it gave up after 20 seconds, so that there may be more. */
  timedOut: boolean;
}

/** One line that matches a query. */
export interface SearchMatch {
  /** The file, relative to the root. */
  path: string;
  /** The line's number, counted from 1. */
  line: number;
  /** The line, without its end. */
  text: string;
  /** Whether `text` is only the 300 characters around the match. */
  truncated: boolean;
}

/** One page of the lines that match a query. */
export interface SearchResult extends Omit<GlobResult, 'paths'> {
  /** In the order of the files' names, and then of the lines. */
  matches: SearchMatch[];
  /** How many of the searched files have bytes that are not valid in the encoding. Only their valid text can match. */
  misdecoded: number;
}

/** Options of `Workspace.list`. */
export interface ListFolderOptions extends FileCallOptions {
  /** How many entries to skip. Default: 0. */
  offset?: number | undefined;
}

/** Options of `Workspace.delete`. */
export interface DeletePathOptions extends FileChangeOptions {
  /** Deletes a folder with all that it holds, unless any of that is denied. Default: false. */
  recursive?: boolean | undefined;
}

/** What a name in a folder is. `other` is a pipe, socket or device. */
export type FileType = 'file' | 'directory' | 'symlink' | 'other';

/** Facts about a file or folder. */
export interface FileStat {
  /** What it is. */
  type: FileType;
  /** Its size in bytes. */
  size: number;
  /** Its permission bits, such as `0o644`. */
  mode: number;
  /** When its content last changed, in milliseconds since 1970. */
  mtimeMs: number;
}

/** One name in a folder. */
export interface FolderEntry {
  /** The name alone. */
  name: string;
  /** What it is. A link is not followed. */
  type: FileType;
}

/** One page of a folder. */
export interface FolderListing {
  /** The entries, sorted by the code units of their names. */
  entries: FolderEntry[];
  /** How many more come after them. */
  omitted: number;
}

/** The record of one call. It never holds a file's content. */
export interface WorkspaceAuditEvent extends AuditEvent {
  /** The method that was called. */
  type: `fs.${'read' | 'readBytes' | 'stat' | 'list' | 'glob' | 'search' | 'write' | 'edit' | 'mkdir' | 'move' | 'delete'}`;
  /** The arguments as given. Of a write's data and a search's query there is only the `length`, and of `edits` the count. */
  args: Record<string, string | number | boolean>;
  /** Whether the call succeeded. A change that fails after it was reported gets a second event, with false. */
  ok: boolean;
  /** Why it was refused. Absent after a bad option or an abort. */
  code?: CordonErrorCode;
}

/**
 * A folder that calls cannot leave. Paths are relative to its root, or absolute and inside it. Calls on one path take
 * effect in the order they were made.
 *
 * Every method rejects with a `TypeError` for a bad option, and with a `CordonError` for a refusal. Any of them can
 * refuse a path with `outside_root`, `path_denied` or `invalid_path`.
 */
export interface Workspace {
  /** The root's canonical path. */
  readonly root: string;
  /** The source that the workspace's tools belong to in a gate. */
  readonly source: string;
  /** What holds here while links change. */
  readonly guarantee: Guarantee;
  /** Which switches are on. A callback counts as on. */
  readonly allows: Readonly<Record<'write' | 'overwrite' | 'delete', boolean>>;
  /**
   * Reads text, without its byte-order mark and with its line ends as they are.
   *
   * @throws A `CordonError`: `not_found`, `file_too_large`, `binary_file` or `bad_encoding`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * console.log(await workspace.read('build.log', { startLine: 9000, endLine: 9050 }));
   * ```
   */
  read(path: string, options?: ReadFileOptions): Promise<string>;
  /**
   * Reads a file as it is.
   *
   * @throws A `CordonError`: `not_found` or `file_too_large`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * console.log((await workspace.readBytes('logo.png')).length);
   * ```
   */
  readBytes(path: string, options?: FileCallOptions): Promise<Uint8Array>;
  /**
   * Describes what a path leads to.
   *
   * @throws A `CordonError`: `not_found`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * const { type, size } = await workspace.stat('README.md');
   * console.log(type, size);
   * ```
   */
  stat(path: string, options?: FileCallOptions): Promise<FileStat>;
  /**
   * Lists a folder; by default, the root.
   *
   * @throws A `CordonError`: `not_found` or `not_a_directory`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * const { entries, omitted } = await workspace.list('src');
   * console.log(entries.length + omitted);
   * ```
   */
  list(path?: string, options?: ListFolderOptions): Promise<FolderListing>;
  /**
   * Finds files by name, in any letter case. A pattern without a slash matches at any depth. Denied and git-ignored
   * files are skipped and counted.
   *
   * @throws A `CordonError`: `not_found` or `invalid_pattern`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * const { paths, skipped } = await workspace.glob('*.{ts,tsx}', { path: 'src' });
   * console.log(paths, skipped.ignored);
   * ```
   */
  glob(pattern: string, options?: GlobOptions): Promise<GlobResult>;
  /**
   * Finds the lines that hold a text, or that match a regular expression. Denied, binary and git-ignored files are
   * skipped and counted.
   *
   * @throws A `CordonError`: `not_found` or `invalid_pattern`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * const { matches } = await workspace.search('TODO', { glob: '*.ts' });
   * for (const { path, line, text } of matches) console.log(`${path}:${line}:${text}`);
   * ```
   */
  search(query: string, options?: SearchOptions): Promise<SearchResult>;
  /**
   * Writes a whole file atomically, and makes the folders that it needs.
   *
   * @throws A `CordonError`: `write_disabled`, `already_exists`, `change_declined`, `bad_encoding` or `disk_full`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * await workspace.write('notes/today.md', '# Today\n');
   * ```
   */
  write(path: string, data: string | Uint8Array, options?: WriteFileOptions): Promise<void>;
  /**
   * Replaces exact texts in a file, and keeps every other byte. Each edit applies to the result of the one before it.
   * Either all are made, or none.
   *
   * @throws A `CordonError`: `edit_no_match`, `edit_ambiguous`, `write_disabled`, `change_declined` or `bad_encoding`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * await workspace.edit('src/server.ts', [{ oldText: 'port = 80;', newText: 'port = 8080;' }]);
   * ```
   */
  edit(path: string, edits: FileEdit | readonly FileEdit[], options?: EditFileOptions): Promise<EditResult>;
  /**
   * Makes a folder and its parents. One that exists is no error.
   *
   * @throws A `CordonError`: `write_disabled` or `not_a_directory`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * await workspace.mkdir('reports/2027');
   * ```
   */
  mkdir(path: string, options?: FileCallOptions): Promise<void>;
  /**
   * Gives a file, folder or link the path `to`, and makes the folders that it needs.
   *
   * @throws A `CordonError`: `write_disabled`, `not_found`, `already_exists` or `change_declined`.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * await workspace.move('draft.md', 'posts/hello.md');
   * ```
   */
  move(path: string, to: string, options?: FileChangeOptions): Promise<void>;
  /**
   * Deletes a file, an empty folder, or a link itself.
   *
   * @throws A `CordonError`: `delete_disabled`, `delete_refused`, `directory_not_empty`, `change_declined`, or
   * `partly_deleted` if it is cancelled in the middle of a folder.
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * await workspace.delete('build', { recursive: true });
   * ```
   */
  delete(path: string, options?: DeletePathOptions): Promise<void>;
  /**
   * Refuses further calls, and lets go of the root once the running ones have ended.
   *
   * @example
   * ```ts
   * import type { Workspace } from 'agent-cordon/fs';
   *
   * declare const workspace: Workspace;
   *
   * await workspace.close();
   * ```
   */
  close(): Promise<void>;
}
