import type { OnAudit } from '../../core/audit.js';
import { badOption } from '../../core/options.js';
import { toVisibleJson } from '../../tools/internal.js';

/**
 * Makes an `onAudit` that writes each event as one line of JSON. Line breaks of every kind, terminal escapes and
 * invisible characters are written as JSON escapes, so no argument can forge a line or hide in one.
 *
 * @param write - Gets each line, with its newline. It must throw or reject when the line is not written.
 *
 * @throws A `TypeError` if `write` is not a function.
 *
 * @example
 * ```ts
 * import { appendFile } from 'node:fs/promises';
 * import { auditToJsonLines, createGate, pageTool } from 'agent-cordon';
 *
 * const gate = createGate({
 *   tools: [pageTool()],
 *   onAudit: auditToJsonLines((line) => appendFile('audit.jsonl', line, { mode: 0o600 })),
 * });
 * ```
 */
export function auditToJsonLines(write: (line: string) => unknown): OnAudit {
  if (typeof write !== 'function') badOption('write', 'a function', write);
  return (event) => write(`${toVisibleJson(event)}\n`);
}
