import { badOption } from '../core/options.js';
import { truncate } from '../text/index.js';

/** What came of a command. Other fields are ignored, so the result of a library such as execa fits. */
export interface CommandResult {
  /** What it printed, as text or as UTF-8. */
  stdout?: string | Uint8Array | null | undefined;
  /** What it printed as errors. */
  stderr?: string | Uint8Array | null | undefined;
  /** Its exit status. Absent if a signal ended it. */
  exitCode?: number | null | undefined;
  /** The signal that ended it, such as `SIGKILL`. */
  signal?: string | null | undefined;
}

const ERRORS_HEADING = '[stderr]\n';

/** Writes a result for the model. Each stream keeps its start and its end, and the exit status is never cut. */
export function formatResult(result: CommandResult | string, maxChars: number): string {
  if (typeof result === 'string') return keepEnds(result, maxChars) || '[no output]';
  if (!['stdout', 'stderr', 'exitCode'].some((field) => field in Object(result))) {
    badOption('the result of run', 'a string or { stdout, stderr, exitCode }', result);
  }
  const [stdout, stderr] = [toText(result.stdout), toText(result.stderr)];
  const status = result.signal ? `[ended by ${result.signal}]` : `[exit code ${result.exitCode ?? 'unknown'}]`;
  // Two line ends may be added.
  const room = maxChars - status.length - ERRORS_HEADING.length - 2;
  // Each stream gets half of the room, and whatever the other leaves.
  const errors = keepEnds(stderr, Math.max(Math.floor(room / 2), room - stdout.length));
  const output = keepEnds(stdout, room - errors.length);
  return endLine(output) + (errors && ERRORS_HEADING + endLine(errors)) + status;
}

function toText(stream: CommandResult['stdout']): string {
  return typeof stream === 'string' ? stream : new TextDecoder().decode(stream ?? undefined);
}

function keepEnds(text: string, maxChars: number): string {
  return truncate(text, { maxChars: Math.max(1, maxChars), keep: 'both' }).text;
}

function endLine(text: string): string {
  return text === '' || text.endsWith('\n') ? text : `${text}\n`;
}
