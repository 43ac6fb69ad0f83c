import type { Workspace } from '../fs/index.js';
import { escapeHidden } from '../text/internal.js';
import type { CommandRule } from './rules.js';

/** What a command can do. `execute` also stands for everything that could not be worked out. */
export type CommandRisk = 'read' | 'write' | 'network' | 'destructive' | 'execute';

/** From the mildest to the gravest. A command has the gravest risk of its parts. */
export const COMMAND_RISKS: readonly CommandRisk[] = ['read', 'write', 'network', 'destructive', 'execute'];

/** One thing that a command does beyond reading. */
export interface Effect {
  risk: Exclude<CommandRisk, 'read'>;
  /** One sentence for a person. */
  reason: string;
  /** It changes a file that the workspace protects, or one outside it. */
  protectedFile?: boolean;
  /** The `allow` rule that names the part of the command that does it. */
  rule?: CommandRule;
}

/** What has been found so far in one command line. */
export interface Findings {
  effects: Effect[];
  paths: Set<string>;
  /** How many folder entries and paths have been looked at. */
  lookups: number;
}

/** Where one program runs, and where what it does is recorded. */
export interface Scope {
  workspace: Workspace;
  /** The working directory: absolute, inside the workspace, with links resolved. */
  cwd: string;
  findings: Findings;
  signal: AbortSignal | undefined;
}

/** Ends the judging of one part of a command, which is then `execute`. The message is the reason. */
export class Doubt extends Error {}

export function doubt(reason: string): never {
  throw new Doubt(reason);
}

const MAX_QUOTED_CHARS = 80;

/** A piece of the command for use in a reason: short, on one line, and with hidden characters spelled out. */
export function quote(text: string): string {
  const short = text.length > MAX_QUOTED_CHARS ? `${text.slice(0, MAX_QUOTED_CHARS)}…` : text;
  return escapeHidden(JSON.stringify(short));
}
