// Who must agree to a change: the three switches, the callbacks that may stand for two of them, and a person where the
// file steers an agent.
import { untilAborted } from '../../core/deadline.js';
import { CordonError } from '../../core/errors.js';
import type { Call } from '../calls/run.js';
import { checkNotJunk } from '../paths/as-typed.js';
import { isSameFile, type Stats } from '../paths/folder.js';
import { checkExists, namesToMake, type Location } from '../paths/locate.js';
import { walkAgain } from '../paths/walk.js';
import { refusal } from '../refusals.js';
import { checkOpen, type Scope } from '../scope.js';
import type { ChangeRequest } from '../types.js';
import { isDraftName } from './drafts.js';
import { describe } from './list.js';

const WHEN_OFF = {
  write: ['write_disabled', 'Writing is switched off in this workspace. Tell the user what you would change.'],
  overwrite: ['already_exists', 'That file exists, and overwriting is switched off. Choose another name.'],
  delete: ['delete_disabled', 'Deleting is switched off in this workspace. Tell the user what you would delete.'],
} as const;

export function checkSwitchedOn(scope: Scope, name: keyof typeof WHEN_OFF): void {
  if (scope[name]) return;
  const [code, message] = WHEN_OFF[name];
  throw new CordonError(code, message, { hint: `${name}: true allows it.` });
}

/** Refuses a change to a file that steers an agent, unless a person has agreed to it. */
export function checkApproved(call: Call, steers: boolean): void {
  if (!steers || call.approved) return;
  const message = 'That path runs commands or steers an agent later, so only a person can approve a change to it.';
  throw new CordonError('path_denied', `${message} Tell the user what you would change.`, {
    hint: 'A gate asks a person. Without one, pass approved: true after asking, or name the path with a ! in deny.',
  });
}

/** Refuses to make a name that nobody would mean, or that lists would hide. */
export function checkNewNames(location: Location): void {
  for (const name of namesToMake(location)) {
    checkNotJunk(name);
    if (isDraftName(name)) throw refusal('invalid_path');
  }
}

/** Returns once the host agrees to lose what is at a location, and that is still what is there. */
export async function confirm(
  { scope, signal }: Call,
  location: Location,
  change: Omit<ChangeRequest, 'path' | 'stat'>,
): Promise<void> {
  checkSwitchedOn(scope, change.action);
  const ask = scope[change.action];
  if (typeof ask !== 'function') return;
  const existing = checkExists(scope, location);
  const request = { ...change, path: location.relative, stat: describe(existing) };
  let answer: unknown;
  let cause: unknown;
  try {
    answer = await scope.order.callHost(() => untilAborted(Promise.resolve(ask(request)), signal));
  } catch (error) {
    cause = error;
  }
  signal?.throwIfAborted();
  if (answer !== true) {
    const hint = `The ${change.action} callback did not return true.`;
    throw new CordonError('change_declined', 'That change was not approved. Leave the path as it is.', { hint, cause });
  }
  // A person may take minutes, and agreed to lose only what was at that path then.
  checkOpen(scope);
  checkUnchanged(walkAgain(scope.held, location.names, { keepsLastLink: true }).stats, existing);
}

export function checkUnchanged(now: Stats | undefined, then: Stats): void {
  if (!now || !isSameFile(now, then) || now.ctimeNs !== then.ctimeNs || now.size !== then.size) {
    throw refusal('path_changed');
  }
}
