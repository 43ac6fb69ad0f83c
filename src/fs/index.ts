/**
 * Keeps file operations inside one folder.
 *
 * @module agent-cordon/fs
 */
export type { WorkspaceErrorCode } from '../core/codes/fs.js';
export * from '../core/errors.js';
export { workspaceTools, type WorkspaceToolsOptions } from './tools/workspace-tools.js';
export type {
  ChangeRequest,
  ConfirmChange,
  DeletePathOptions,
  DenyPatterns,
  EditFileOptions,
  EditResult,
  FileCallOptions,
  FileChangeOptions,
  FileEdit,
  FileStat,
  FileType,
  FolderEntry,
  FolderListing,
  GlobOptions,
  GlobResult,
  Guarantee,
  ListFolderOptions,
  ReadFileOptions,
  SearchMatch,
  SearchOptions,
  SearchResult,
  SkippedCounts,
  Workspace,
  WorkspaceAuditEvent,
  WorkspaceOptions,
  WriteFileOptions,
} from './types.js';
export { isPathWithin, resolveWithin } from './within.js';
export { openWorkspace } from './workspace.js';
