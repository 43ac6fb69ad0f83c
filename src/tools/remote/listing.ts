import { withDeadline } from '../../core/deadline.js';
import { CordonError } from '../../core/errors.js';
import { isRecord } from '../json-schema.js';
import type { ToolDefinition } from '../tool.js';
import { copyArguments } from '../run/arguments.js';

export const DEFAULT_LIST_TIMEOUT_MS = 60_000;
/** The largest servers have a few hundred. */
export const MAX_TOOLS = 10_000;

export function listFailed(hint: string, cause?: unknown): CordonError {
  return new CordonError('tool_list_failed', 'The list of tools could not be read. Tell the user.', { hint, cause });
}

function listTimedOut(): CordonError {
  return new CordonError('timeout', 'The list of tools did not arrive in time. Tell the user.', {
    hint: 'Raise timeoutMs.',
  });
}

/** Waits for a stranger's list, within limits. What it throws holds none of the stranger's words. */
export async function awaitList<Item>(
  list: (signal: AbortSignal) => Promise<Item[]>,
  timeoutMs: number,
  signal: AbortSignal | undefined,
): Promise<Item[]> {
  try {
    return await withDeadline(timeoutMs, signal, list, listTimedOut);
  } catch (cause) {
    signal?.throwIfAborted();
    throw cause instanceof CordonError ? cause : listFailed('Listing failed: see cause.', cause);
  }
}

/** A copy of a list that no one else holds, as plain JSON of a size and depth that are safe to walk. */
export function copyDefinitions(listed: readonly unknown[]): ToolDefinition[] {
  if (listed.length > MAX_TOOLS) throw listFailed(`It has more than ${MAX_TOOLS} tools.`);
  const copy = copyArguments(listed);
  if (!copy.ok) throw listFailed('It is not JSON, or is far larger or deeper than a model could be shown.');
  const definitions = copy.value as unknown[];
  if (definitions.every(isDefinition)) return definitions;
  throw listFailed('It holds something that is not a tool with a name.');
}

function isDefinition(value: unknown): value is ToolDefinition {
  return isRecord(value) && typeof value.name === 'string';
}
