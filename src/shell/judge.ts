import path from 'node:path';
import { badOption, checkKeys, checkString } from '../core/options.js';
import type { Workspace } from '../fs/index.js';
import { checkReadable, inspect } from './disk/paths.js';
import { COMMAND_RISKS, Doubt, type CommandRisk, type Effect, type Findings, type Scope } from './findings.js';
import type { CommandRule } from './rules.js';
import { ScriptJudge } from './script.js';
import { parseCommand } from './syntax/parse.js';

/** Options of `judgeCommand`. */
export interface JudgeCommandOptions {
  /** The workspace whose root and deny rules say what may be read. */
  workspace: Workspace;
  /** The folder in which the command starts: relative to the workspace's root, or absolute. Default: the root. */
  cwd?: string | undefined;
  /** Stops a long look through the disk. The call then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** What a command would do. */
export interface CommandVerdict {
  /** The gravest risk of any of its parts. Whatever cannot be worked out is `execute`. */
  risk: CommandRisk;
  /** Why, in sentences for a person, with the gravest first. There is always at least one. */
  reasons: string[];
  /** The paths that it is known to name, with links resolved: relative to the root, or absolute if they are outside. */
  paths: string[];
}

/** More than a person reads in a question. */
const MAX_REASONS = 10;

/**
 * Works out what a bash command would do, without running it. The risk is `read` only if the command changes nothing,
 * runs only programs that are known to be harmless, and reads only what the workspace would let a model read.
 *
 * This saves questions, and is no sandbox. The verdict holds for the files as they are now.
 *
 * @throws A `TypeError` for a bad option. No command makes it throw.
 * @example
 * ```ts
 * import { openWorkspace } from 'agent-cordon/fs';
 * import { judgeCommand } from 'agent-cordon/shell';
 *
 * const workspace = await openWorkspace('./project');
 * console.log((await judgeCommand('grep -n TODO README.md | head', { workspace })).risk); // read
 * console.log((await judgeCommand('cat .env', { workspace })).risk); // execute
 * await workspace.close();
 * ```
 */
export async function judgeCommand(command: string, options: JudgeCommandOptions): Promise<CommandVerdict> {
  checkString('command', command);
  checkKeys('options', options, ['workspace', 'cwd', 'signal']);
  checkWorkspace(options.workspace);
  checkString('cwd', options.cwd ?? '.');
  return toVerdict(await examine(command, options, []));
}

export function checkWorkspace(workspace: Workspace): Workspace {
  return workspace?.allows ? workspace : badOption('workspace', 'the awaited result of openWorkspace', workspace);
}

/** Finds everything that a command does beyond reading. */
export async function examine(
  command: string,
  { workspace, cwd = '.', signal }: JudgeCommandOptions,
  rules: readonly CommandRule[],
): Promise<Findings> {
  const findings: Findings = { effects: [], paths: new Set(), lookups: 0 };
  const scope: Scope = { workspace, cwd: workspace.root, findings, signal };
  try {
    const script = parseCommand(command);
    if (cwd !== '.') scope.cwd = checkReadable(inspect(scope, cwd)).real;
    await new ScriptJudge(scope, rules, scope.cwd !== path.resolve(workspace.root, cwd)).judge(script);
  } catch (error) {
    if (!(error instanceof Doubt)) throw error;
    findings.effects.push({ risk: 'execute', reason: error.message });
  }
  return findings;
}

export function toVerdict({ effects, paths }: Findings): CommandVerdict {
  const gravity = ({ risk }: Effect): number => COMMAND_RISKS.indexOf(risk);
  const sorted = effects.toSorted((one, other) => gravity(other) - gravity(one));
  const reasons = [...new Set(sorted.map(({ reason }) => reason))];
  if (reasons.length === 0) reasons.push('It only reads, and only inside the workspace.');
  if (reasons.length > MAX_REASONS) {
    reasons.splice(MAX_REASONS - 1, Infinity, `It does ${reasons.length - MAX_REASONS + 1} more things.`);
  }
  return { risk: sorted[0]?.risk ?? 'read', reasons, paths: [...paths] };
}
