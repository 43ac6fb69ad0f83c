// A code that changes nothing may be worthless, or may have been kept out by the code that is already applied.
import { fold, type Vocabulary } from '../../text/internal.js';
import { findAppliedCode } from '../find/applied-code.js';
import { NOT_COMBINED, ONE_CODE_ONLY } from '../words/coupon.js';
import type { Outcome } from './steps.js';
import type { View } from './view.js';

export interface Circumstances {
  /** The page after the trial. */
  view: View;
  codes: readonly string[];
  /** Whether a code of this run was lowering the total when the trial began. */
  hadSaving: boolean;
  /** Whether the shop has taken an earlier code while another was applied. */
  takesSecondCode: boolean;
}

function anySays(messages: readonly string[], list: Vocabulary): boolean {
  return messages.some((message) => list.isIn(fold(message)));
}

/** Whether there is a sign that the trial did not show what its code is worth. */
export function wasKeptOut(
  { total, totalBefore, refusals, isButtonOff }: Outcome,
  { view, codes, hadSaving, takesSecondCode }: Circumstances,
): boolean {
  if (total !== totalBefore) return false;
  if (refusals.length > 0) return anySays(refusals, ONE_CODE_ONLY) || (hadSaving && anySays(refusals, NOT_COMBINED));
  if (takesSecondCode) return false;
  // The shop said nothing. A code with a way to take it off, or a standing notice, shows that it takes one at a time.
  const isStuck = findAppliedCode(view.page, codes) !== undefined;
  if (isButtonOff) return hadSaving || isStuck;
  return hadSaving && (isStuck || anySays(view.complaints(), ONE_CODE_ONLY));
}
