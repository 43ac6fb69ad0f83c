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
  /** Allows a write or a move to replace a file. Default: false. */
  overwrite?: boolean | ConfirmChange | undefined;
  /** Allows deleting. Default: false. */
  delete?: boolean | ConfirmChange | undefined;
  /** Patterns as in .gitignore, in any letter case. They follow the defaults, so `!.env` lifts one. */
  deny?: readonly string[] | DenyPatterns | undefined;
  /** The most that one read returns. Default: 512,000 (500 KB). */
  maxReadBytes?: number | undefined;
  /** The most entries that one list returns. Default: 200. */
  maxEntries?: number | undefined;
  /** Allows reading and replacing a file that has other names, which may be outside the root. Default: false. */
  allowHardLinks?: boolean | undefined;
  /** Puts new content on the disk before it replaces a file, so that a power cut cannot lose both. Default: true. */
  flush?: boolean | undefined;
  /** Refuses to open where the guarantee would be `best-effort`. Default: false. */
  requireRaceFree?: boolean | undefined;
  /** Receives one event for each call, when it has ended. */
  onAudit?: OnAudit<WorkspaceAuditEvent> | undefined;
}

/** Options of `Workspace.read`. When a part is asked for, `maxReadBytes` limits the part and not the file. */
export interface ReadFileOptions {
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
  /** Stops the read, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** Options of `Workspace.write`. */
export interface WriteFileOptions {
  /** How to encode text. Default: UTF-8. A replaced file that has a byte-order mark keeps it, and its encoding. */
  encoding?: string | undefined;
}

/** Options of `Workspace.list`. */
export interface ListFolderOptions {
  /** How many entries to skip. Default: 0. */
  offset?: number | undefined;
}

/** Options of `Workspace.delete`. */
export interface DeletePathOptions {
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
  type: 'fs.read' | 'fs.readBytes' | 'fs.stat' | 'fs.list' | 'fs.write' | 'fs.mkdir' | 'fs.move' | 'fs.delete';
  /** The arguments as given: `path`, a move's `to`, the options, and the `length` of a write's data. */
  args: Record<string, string | number | boolean>;
  /** Whether the call succeeded. */
  ok: boolean;
  /** Why it was refused. Absent after a bad option or an abort. */
  code?: CordonErrorCode;
}

/** A folder that calls cannot leave. Paths are relative to its root, or absolute and inside it. */
export interface Workspace {
  /** The root's canonical path. */
  readonly root: string;
  /** The source that the workspace's tools belong to in a gate. */
  readonly source: string;
  /** What holds here while links change. */
  readonly guarantee: Guarantee;
  /** Which switches are on. A callback counts as on. */
  readonly allows: Readonly<Record<'write' | 'overwrite' | 'delete', boolean>>;
  /** Reads text, without its byte-order mark and with its line ends as they are. */
  read(path: string, options?: ReadFileOptions): Promise<string>;
  /** Reads a file as it is. */
  readBytes(path: string, options?: { signal?: AbortSignal | undefined }): Promise<Uint8Array>;
  /** Describes what a path leads to. */
  stat(path: string): Promise<FileStat>;
  /** Lists a folder; by default, the root. */
  list(path?: string, options?: ListFolderOptions): Promise<FolderListing>;
  /** Writes a whole file atomically, and makes the folders that it needs. */
  write(path: string, data: string | Uint8Array, options?: WriteFileOptions): Promise<void>;
  /** Makes a folder and its parents. One that exists is no error. */
  mkdir(path: string): Promise<void>;
  /** Gives a file, folder or link the path `to`, and makes the folders that it needs. */
  move(path: string, to: string): Promise<void>;
  /** Deletes a file, an empty folder, or a link itself. */
  delete(path: string, options?: DeletePathOptions): Promise<void>;
  /** Refuses further calls, and lets go of the root once the running ones have ended. */
  close(): Promise<void>;
}
