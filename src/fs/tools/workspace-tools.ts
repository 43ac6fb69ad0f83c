import { kept, setLatest } from '../../core/maps.js';
import { checkKeys, checkString } from '../../core/options.js';
import { truncateJson } from '../../text/index.js';
import { escapeHidden } from '../../text/internal.js';
import type { CallAssessment, JsonSchema, Tool, ToolContext } from '../../tools/index.js';
import { pathsOfCall } from '../calls/run.js';
import { holding } from '../paths/folder.js';
import { asRefusal } from '../refusals.js';
import { checkOpen, scopeOf, type Scope } from '../scope.js';
import type { Workspace } from '../types.js';
import { deleteFile, makeFolder, moveFile } from './arranging.js';
import type { Args, FileTool, ToolCall } from './definition.js';
import { MAX_PAGE_CHARS, restoreHidden } from './pages.js';
import { findFiles, listFiles, readFile, searchFiles } from './reading.js';
import { SeenFiles } from './seen-files.js';
import { editFile, writeFile } from './writing.js';

/** Options of `workspaceTools`. */
export interface WorkspaceToolsOptions {
  /** Goes before each name, to tell two workspaces apart: `docs` and `docs_` both give `docs_read_file`. */
  prefix?: string | undefined;
}

const MAX_CONVERSATIONS = 1000;
const MAX_SHOWN_ARGUMENT_CHARS = 1500;
const STEERING_REASON = 'This file runs commands or steers an agent later.';

/** Kept with the workspace, since a host may make the tools anew for each request. */
const conversationsOf = /* @__PURE__ */ new WeakMap<Scope, Map<string, SeenFiles>>();

/**
 * The tools `list_files`, `read_file`, `search_files` and `find_files`, and those that the workspace has switched on:
 * `write_file`, `edit_file`, `create_directory`, `move_file` and `delete_file`. In a gate they are one source. The text
 * of files is untrusted and private, and changes are contained.
 *
 * @throws A `TypeError` if `workspace` is not the awaited result of `openWorkspace`, or for a bad option.
 * @example
 * ```ts
 * import { createGate, openWorkspace, workspaceTools } from 'agent-cordon';
 *
 * const workspace = await openWorkspace('./project');
 * const session = await createGate({ tools: workspaceTools(workspace) }).start('chat-1');
 * console.log(await session.call({ id: '1', name: 'read_file', args: { path: 'README.md' } }));
 * await workspace.close();
 * ```
 */
export function workspaceTools(workspace: Workspace, options: WorkspaceToolsOptions = {}): Tool<unknown, string>[] {
  const scope = scopeOf(workspace);
  checkKeys('options', options, ['prefix']);
  const prefix = checkString('prefix', options.prefix ?? '').replace(/[a-z\d]$/i, '$&_');
  const { write, overwrite } = workspace.allows;
  const tools = [listFiles, readFile];
  if (write) tools.push(writeFile(overwrite), makeFolder, moveFile(overwrite));
  if (workspace.allows.delete) tools.push(deleteFile);
  if (overwrite) tools.push(editFile);
  tools.push(searchFiles, findFiles);

  const conversations = kept(conversationsOf, scope, () => new Map<string, SeenFiles>());
  const seenWithoutGate = new SeenFiles();
  const callFor = ({ conversationId, signal, maxChars = Infinity }: ToolContext = {}): ToolCall => {
    const seen =
      conversationId === undefined ? seenWithoutGate : (conversations.get(conversationId) ?? new SeenFiles());
    if (conversationId !== undefined) setLatest(conversations, conversationId, seen, MAX_CONVERSATIONS);
    return { workspace, scope, seen, signal, maxChars: Math.min(maxChars, MAX_PAGE_CHARS), approved: undefined };
  };

  return tools.map((tool) => ({
    name: prefix + tool.name,
    description: tool.description,
    inputSchema: schemaOf(tool),
    annotations: {
      readOnlyHint: tool.risk === 'read',
      destructiveHint: tool.risk === 'destructive',
      openWorldHint: false,
    },
    risk: tool.risk,
    untrustedOutput: tool.showsFiles,
    privateOutput: true,
    source: workspace.source,
    contained: tool.risk !== 'read',
    queue: workspace.source,
    onSessionEnd: (conversationId) => void conversations.delete(conversationId),
    assess: (args, context) => assess(tool, readArgs(tool, args), callFor(context)),
    ...(tool.preview && { preview: (args, context) => preview(tool, readArgs(tool, args), callFor(context)) }),
    // The workspace checks every value again, so a tool is safe without a gate too.
    execute: async (args, context) =>
      tool.execute(readArgs(tool, args), { ...callFor(context), approved: isApproved(context) }),
  }));
}

/** An optional argument may be null, which is how strict function calling leaves one out. */
function schemaOf({ required, optional }: FileTool): JsonSchema {
  const nullable = Object.entries(optional).map(([name, schema]) => [
    name,
    { ...schema, type: [schema['type'], 'null'] },
  ]);
  const properties = { ...required, ...Object.fromEntries(nullable) };
  return { type: 'object', properties, required: Object.keys(required), additionalProperties: false };
}

/** Drops the optional arguments that are null or empty, and restores what pages showed as escapes. */
function readArgs(tool: FileTool, given: unknown): Args {
  const entries = Object.entries(given ?? {})
    .filter(([name, value]) => name in tool.required || (name in tool.optional && value !== null && value !== ''))
    .map(([name, value]) => [name, typeof value === 'string' ? restoreHidden(value) : value]);
  return Object.fromEntries(entries) as Args;
}

/** A yes counts for a file that steers an agent only if the question said that it was one. */
function isApproved({ approved, assessment }: ToolContext = {}): true | undefined {
  return (approved === true && (!assessment || assessment.approvalReason !== undefined)) || undefined;
}

async function assess(tool: FileTool, args: Args, call: ToolCall): Promise<CallAssessment> {
  try {
    return await whileOpen(call.scope, async () => {
      const paths = pathsOfCall(call.scope, tool.type, { ...args, path: args.path ?? '.' });
      const change = await tool.assess?.(args, call);
      if (!change) return { paths };
      const { risk, steers, changed } = change;
      return { paths, risk, fingerprint: changed.join('\0'), ...(steers && { approvalReason: STEERING_REASON }) };
    });
  } catch {
    // The call keeps the tool's gravest risk, and will meet the same refusal when it runs.
    return {};
  }
}

async function preview(tool: FileTool, args: Args, call: ToolCall): Promise<string> {
  try {
    return await whileOpen(call.scope, () => tool.preview!(args, call));
  } catch (error) {
    // An earlier call that has not run yet may still clear the way, so the person must see what was asked for.
    const [reason] = asRefusal(error).message.split(/(?<=\.) /);
    const asked = escapeHidden(truncateJson(args, { maxChars: MAX_SHOWN_ARGUMENT_CHARS }).text);
    return `${asked}\nAs the files are now, this would be refused. ${reason}`;
  }
}

/** Keeps the root held while `use` runs. */
function whileOpen<Result>(scope: Scope, use: () => Promise<Result>): Promise<Result> {
  checkOpen(scope);
  return holding(scope.held.retain(), use);
}
