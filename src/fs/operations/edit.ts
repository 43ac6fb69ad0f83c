import { CordonError } from '../../core/errors.js';
import { badOption, checkBoolean, checkKeys, checkString } from '../../core/options.js';
import { isTurnDue, nextTurn } from '../../core/turns.js';
import type { Call } from '../calls/run.js';
import { checkRoundTrip, decodeStrictly, encodeText } from '../content/encoding.js';
import { replaceIn } from '../content/replace.js';
import { withLocation, type Location } from '../paths/locate.js';
import type { Scope } from '../scope.js';
import type { EditResult, FileEdit } from '../types.js';
import { checkSwitchedOn } from './consent.js';
import { MAX_LOADED_BYTES, readAll, withFile } from './open-file.js';
import { save, type NewContent } from './save.js';

const MAX_EDITS = 1000;

export interface PlannedEdit extends NewContent, EditResult {
  before: string;
  after: string;
}

/** A copy, so that the edits cannot change while the call waits. */
export function checkEdits(edits: FileEdit | readonly FileEdit[]): FileEdit[] {
  const list = [edits].flat();
  if (list.length === 0 || list.length > MAX_EDITS) badOption('edits', `1 to ${MAX_EDITS} edits`, list.length);
  return list.map((edit) => {
    const { oldText, newText, replaceAll } = checkKeys('each of edits', edit, ['oldText', 'newText', 'replaceAll']);
    return {
      oldText: checkString('oldText', oldText),
      newText: checkString('newText', newText),
      replaceAll: checkBoolean('replaceAll', replaceAll ?? false),
    };
  });
}

function checkEditingOn(scope: Scope): void {
  checkSwitchedOn(scope, 'write');
  if (scope.overwrite) return;
  const message = 'Changing existing files is switched off in this workspace. Tell the user what you would change.';
  throw new CordonError('write_disabled', message, { hint: 'An edit needs overwrite as well as write.' });
}

export function edit(call: Call, path: string, edits: readonly FileEdit[], encoding: string): Promise<EditResult> {
  checkEditingOn(call.scope);
  return withLocation(call.scope, path, 'write', async (location) => {
    const plan = await planEdit(call.scope, location, edits, encoding);
    if (plan.after !== plan.before) await save(call, location, plan);
    return { replacements: plan.replacements };
  });
}

/** Works out what a file would hold after the edits, each made on the result of the last. It changes nothing. */
export async function planEdit(
  scope: Scope,
  location: Location,
  edits: readonly FileEdit[],
  encoding: string,
): Promise<PlannedEdit> {
  const bytes = await withFile(scope, location, (file) => readAll(file));
  const before = decodeStrictly(bytes, encoding);
  checkRoundTrip(bytes, before, encoding);
  let after = before;
  let replacements = 0;
  for (const [i, change] of edits.entries()) {
    if (isTurnDue()) await nextTurn();
    const label = edits.length > 1 ? `The old text of edit ${i + 1}` : 'The old text';
    const { text, count } = replaceIn(after, change, label, 2 * MAX_LOADED_BYTES);
    after = text;
    replacements += count;
  }
  return { chunks: encodeText(after, encoding, bytes), before, after, dependsOnOld: true, replacements };
}
