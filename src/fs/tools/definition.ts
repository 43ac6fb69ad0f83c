// What the workspace's tools have in common.
import type { JsonSchema, Risk, ToolContext } from '../../tools/index.js';
import type { CallType } from '../calls/run.js';
import type { Scope } from '../scope.js';
import type { Workspace } from '../types.js';
import type { SeenFiles } from './seen-files.js';

/** The arguments of all the tools together, with hidden characters restored. Each schema says which are there. */
export interface Args {
  path: string;
  to: string;
  content: string;
  oldText: string;
  newText: string;
  query: string;
  glob?: string;
  offset?: number;
  startLine?: number;
  endLine?: number;
  encoding?: string;
  regex?: boolean;
  ignoreCase?: boolean;
  includeIgnored?: boolean;
  keepLineEnds?: boolean;
  replaceAll?: boolean;
  recursive?: boolean;
}

/** One call of a tool. */
export interface ToolCall {
  workspace: Workspace;
  scope: Scope;
  /** What this conversation has seen of the files. */
  seen: SeenFiles;
  signal: ToolContext['signal'];
  /** The longest that the output may be. */
  maxChars: number;
  /** A person has said yes to this call, knowing what it changes. */
  approved: true | undefined;
}

/** What a change would do to the files as they are now. */
export interface ChangeAssessment {
  risk: Risk;
  /** Whether it changes a file that steers an agent. */
  steers: boolean;
  /** The paths that it would change, with links resolved. */
  changed: string[];
}

/** A tool before it is bound to a workspace. */
export interface FileTool {
  name: string;
  description: string;
  type: CallType;
  /** The gravest risk that a call can have. */
  risk: Risk;
  /** Whether its output or its refusals can quote a file, or a name on the disk. */
  showsFiles: boolean;
  required: Partial<Record<keyof Args, JsonSchema>>;
  optional: Partial<Record<keyof Args, JsonSchema>>;
  execute(args: Args, call: ToolCall): Promise<string>;
  assess?(args: Args, call: ToolCall): Promise<ChangeAssessment>;
  preview?(args: Args, call: ToolCall): Promise<string>;
}

export const text = (description: string): JsonSchema => ({ type: 'string', description });
export const flag = (description: string): JsonSchema => ({ type: 'boolean', description });

export const PATH: JsonSchema = /* @__PURE__ */ text('A path relative to the workspace root.');
export const ENCODING: JsonSchema = /* @__PURE__ */ text('Only for text that is not UTF-8, such as "windows-1252".');
