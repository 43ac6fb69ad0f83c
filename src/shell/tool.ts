import { badOption, checkKeys, checkString } from '../core/options.js';
import type { Workspace } from '../fs/index.js';
import { escapeHidden } from '../text/internal.js';
import type { CallAssessment, Tool, ToolContext } from '../tools/index.js';
import type { Findings } from './findings.js';
import { checkWorkspace, examine, toVerdict } from './judge.js';
import { formatResult, type CommandResult } from './output.js';
import { resolveRules, type CommandRule } from './rules.js';

/** What `run` gets beside the command. */
export interface RunOptions {
  /** The folder in which the command must start: the workspace's root. */
  cwd: string;
  /** Aborts when the call runs out of time or is cancelled. `run` must then end the command. */
  signal: AbortSignal | undefined;
}

/** Runs one command in a new bash process, without a terminal and with its standard input closed. */
export type RunCommand = (
  command: string,
  options: RunOptions,
) => CommandResult | string | Promise<CommandResult | string>;

/** Options of `shellTool`. */
export interface ShellToolOptions {
  /** The workspace in which commands run, and whose deny rules say what they may read without a question. */
  workspace: Workspace;
  /** Runs a command. The library never starts a process itself. */
  run: RunCommand;
  /** Commands that run without a question until untrusted text has been read, such as `['npm', 'test']`. */
  allow?: readonly (readonly string[] | CommandRule)[] | undefined;
  /** The name that the model calls. Default: `shell`. */
  name?: string | undefined;
}

/** For calls that no gate sets a limit for. It is the size of a page of `read_file`. */
const DEFAULT_MAX_CHARS = 20_000;

const DESCRIPTION =
  'Runs a bash command. Each call starts a new shell in the workspace root. Commands that only read files in the ' +
  'workspace run at once: cat, nl, head, tail, sed -n, grep, rg, find, ls, wc, diff, git status, git diff and git log, ' +
  'also in pipes. Anything else may wait for approval, and so do variables, $(…), loops, xargs and find -exec. ' +
  'Long output is cut in the middle.';

/**
 * A tool that runs shell commands, and tells the gate the risk of each call. Behind a gate, commands that only read
 * inside the workspace run, and the rest ask. Without a gate it runs every command.
 *
 * This saves questions, and is no sandbox: let `run` start commands inside one.
 *
 * @throws A `TypeError` for a bad option.
 * @example
 * ```ts
 * import { spawnSync } from 'node:child_process';
 * import { openWorkspace } from 'agent-cordon/fs';
 * import { createGate } from 'agent-cordon/gate';
 * import { shellTool } from 'agent-cordon/shell';
 *
 * const workspace = await openWorkspace('./project');
 * const shell = shellTool({
 *   workspace,
 *   run(command, { cwd }) {
 *     const { stdout, stderr, status } = spawnSync('bash', ['-c', command], { cwd, timeout: 60_000 });
 *     return { stdout, stderr, exitCode: status };
 *   },
 * });
 * const session = await createGate({ tools: [shell] }).start('chat-1');
 * console.log(await session.call({ id: '1', name: 'shell', args: { command: 'ls' } }));
 * await workspace.close();
 * ```
 */
export function shellTool(options: ShellToolOptions): Tool<{ command: string }, string> {
  const { workspace, run } = checkKeys('options', options, ['workspace', 'run', 'allow', 'name']);
  checkWorkspace(workspace);
  if (typeof run !== 'function') badOption('run', 'a function', run);
  const rules = resolveRules(options.allow ?? []);
  const findingsOf = (command: string, context: ToolContext | undefined): Promise<Findings> =>
    examine(checkString('command', command), { workspace, signal: context?.signal }, rules);

  return {
    name: checkString('name', options.name ?? 'shell'),
    description: DESCRIPTION,
    inputSchema: {
      type: 'object',
      properties: { command: { type: 'string', description: 'The bash command line.' } },
      required: ['command'],
      additionalProperties: false,
    },
    risk: 'execute',
    untrustedOutput: true,
    privateOutput: true,
    source: workspace.source,
    // The queue of the workspace's own tools, so that a test run sees the edit that was asked for before it.
    queue: workspace.source,
    assess: async ({ command }, context) => toAssessment(await findingsOf(command, context)),
    async preview({ command }, context) {
      const { reasons } = toVerdict(await findingsOf(command, context));
      // Every line of the command is marked, so that none can pass for a reason.
      const lines = command.split('\n').map((line, i) => `${i === 0 ? '$' : '>'} ${line}`);
      return [...lines.map((line) => escapeHidden(line).replaceAll('\r', '⟦U+000D⟧')), ...reasons].join('\n');
    },
    async execute({ command }, context) {
      const result = await run(checkString('command', command), { cwd: workspace.root, signal: context?.signal });
      return formatResult(result, context?.maxChars ?? DEFAULT_MAX_CHARS);
    },
  };
}

function toAssessment(findings: Findings): CallAssessment {
  const { risk } = toVerdict(findings);
  if (risk === 'read') return { risk };
  const { effects } = findings;
  const unnamed = effects.filter(({ rule }) => !rule);
  // A rule that allows the library's own guarded web tools by their risk must not let an unguarded curl through.
  const needsPerson = unnamed.find((effect) => effect.protectedFile || effect.risk === 'network');
  return {
    risk,
    contained: false,
    reachesWeb: unnamed.some((effect) => effect.risk === 'network' || effect.risk === 'execute'),
    allowed: unnamed.length === 0,
    evenAfterUntrustedText: effects.every(({ rule }) => rule?.evenAfterUntrustedText),
    approvalReason: needsPerson?.reason,
  };
}
