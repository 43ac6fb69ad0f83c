// What surrounds every call: it waits its turn, the root stays held, only refusals come out, and the log hears of it.
import { emitAudit } from '../../core/audit.js';
import { CordonError } from '../../core/errors.js';
import { pathsTouched, type Purpose } from '../paths/locate.js';
import { MAX_PATH_CHARS } from '../paths/request.js';
import { asRefusal } from '../refusals.js';
import { checkOpen, type Scope } from '../scope.js';
import type { WorkspaceAuditEvent } from '../types.js';

export type CallType = WorkspaceAuditEvent['type'];

/** A call's arguments, without any file content. */
export interface CallArgs extends Record<string, unknown> {
  path: string;
  to?: string;
  signal?: AbortSignal | undefined;
  approved?: boolean | undefined;
}

/** What an operation gets beside its arguments. */
export interface Call {
  scope: Scope;
  signal: AbortSignal | undefined;
  /** A person has said yes to this very change. */
  approved: boolean;
  /** Must be awaited just before a change is made. It logs the change, and throws if that fails or the call is cancelled. */
  beforeChange(): Promise<void>;
}

const PURPOSES: Readonly<Partial<Record<CallType, Purpose>>> = {
  'fs.write': 'write',
  'fs.edit': 'write',
  'fs.mkdir': 'write',
  'fs.move': 'entry',
  'fs.delete': 'entry',
};

/** The paths below the root that a call would read or change, as things stand. */
export function pathsOfCall(scope: Scope, type: CallType, { path, to }: Pick<CallArgs, 'path' | 'to'>): string[] {
  return (to === undefined ? [path] : [path, to]).flatMap((it) => pathsTouched(scope, it, PURPOSES[type] ?? 'read'));
}

/**
 * Runs one call. `prepare` checks the options and returns the work, so that a TypeError from a bad option stays a
 * TypeError, while whatever the work throws becomes a refusal.
 */
export async function runCall<Result>(
  scope: Scope,
  type: CallType,
  args: CallArgs,
  prepare: () => (call: Call) => Result | Promise<Result>,
): Promise<Result> {
  const { onAudit } = scope;
  const { signal } = args;
  let isLogged = false;
  const log = (outcome: Pick<WorkspaceAuditEvent, 'ok' | 'code'>): Promise<void> | undefined =>
    onAudit && emitAudit(onAudit, { v: 1, time: new Date().toISOString(), type, args: plain(args), ...outcome });
  const beforeChange = async (): Promise<void> => {
    signal?.throwIfAborted();
    if (!onAudit) return;
    isLogged = true;
    await scope.order.callHost(() => log({ ok: true }));
    signal?.throwIfAborted();
  };

  let result: Result;
  try {
    result = await runInOrder(type, args, { scope, signal, approved: args.approved === true, beforeChange }, prepare());
  } catch (error) {
    const code = error instanceof CordonError ? error.code : undefined;
    if (code !== 'audit_failed') await log(code ? { ok: false, code } : { ok: false });
    throw error;
  }
  if (onAudit && !isLogged) await log({ ok: true });
  return result;
}

async function runInOrder<Result>(
  type: CallType,
  args: CallArgs,
  call: Call,
  work: (call: Call) => Result | Promise<Result>,
): Promise<Result> {
  const { scope, signal } = call;
  checkOpen(scope);
  const kind = type === 'fs.move' ? 'move' : type in PURPOSES ? 'change' : 'read';
  const findPaths = (): string[] => pathsOfCall(scope, type, args);
  scope.held.retain();
  try {
    return await scope.order.run(kind, findPaths, signal, () => {
      signal?.throwIfAborted();
      return work(call);
    });
  } catch (error) {
    if (signal?.aborted && error === signal.reason) throw error;
    const refused = asRefusal(error);
    throw typeof args.path === 'string' ? Object.assign(refused, { path: refused.path ?? args.path }) : refused;
  } finally {
    scope.held.release();
  }
}

/** Bounded JSON, whatever was passed. */
function plain(args: CallArgs): WorkspaceAuditEvent['args'] {
  const kept: WorkspaceAuditEvent['args'] = {};
  for (const [name, value] of Object.entries<unknown>(args)) {
    if (typeof value === 'string') kept[name] = value.slice(0, MAX_PATH_CHARS);
    else if (typeof value === 'boolean') kept[name] = value;
    else if (typeof value === 'number') kept[name] = Number.isFinite(value) ? value : String(value);
    else if (value !== undefined && name !== 'signal') kept[name] = `[${typeof value}]`;
  }
  return kept;
}
