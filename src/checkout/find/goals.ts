import type { Element, RenderedPage } from '../../html/internal.js';
import {
  bestFirst,
  fieldsOf,
  type Goal,
  isControl,
  isOfKind,
  navigates,
  outlineOf,
  type Search,
  textOf,
} from '../../locate/internal.js';
import { riskOfClick, riskOfElement } from '../click/check-click.js';
import { captionOf, clickablesAmong, enclosingControl, hasIntent, intentsOf } from '../elements/controls.js';
import { purposeOf, readingsOf } from '../elements/fields.js';
import { formOf, formsSubmittedBy } from '../elements/forms.js';
import { speaksOfCoupons } from '../elements/intent.js';
import { markupOf, markupSaysCoupon } from '../elements/markup.js';
import { guessOpeners, vetoOpener } from './opener.js';
import { around, distance, fieldServedBy, MAX_DISTANCE } from '../elements/pairing.js';
import { inChrome } from '../elements/regions.js';
import { amountIn, amountsOf, guessTotals } from '../elements/total.js';
import { fold } from '../../text/internal.js';
import { APPLY_MARKER, REMOVE_MARKER } from '../words/markup.js';

/** The names that most shops give the field, without case or punctuation. */
const STANDARD_FIELD_NAME = /^(?:coupon|promo|(?:coupon|promo|promotion|discount|voucher)code)$/;
/** How many of each kind the model is shown. */
const MAX_FIELDS_LISTED = 10;
const MAX_BUTTONS_LISTED = 12;
const MAX_AMOUNTS_LISTED = 8;

function mayTakeCode(page: RenderedPage, field: Element): boolean {
  const purpose = purposeOf(page, field);
  return purpose === 'coupon' || purpose === 'unknown';
}

/** The coupon field, unless it is only a guess, which cannot vouch for a button. */
export function knownFieldOf({ answers }: Search): Element | undefined {
  const answer = answers.get('input');
  return answer?.tier === 'heuristic' ? undefined : answer?.element;
}

function possibleFields(page: RenderedPage): Element[] {
  return bestFirst(fieldsOf(page), (field) => {
    if (!mayTakeCode(page, field) || !page.isVisible(field)) return 0;
    return inChrome(page, field) ? 1 : 2;
  }).slice(0, MAX_FIELDS_LISTED);
}

const INPUT: Goal = {
  name: 'input',
  kind: 'field',
  description: 'the coupon field',
  optional: false,
  standard({ page }) {
    const named = fieldsOf(page).filter((field) =>
      ['name', 'id'].some((name) => STANDARD_FIELD_NAME.test(fold(field.attribute(name) ?? '').replaceAll(' ', ''))),
    );
    // A usual name does not outrank a likelier field, such as one that is not in the site's small cart.
    return named.includes(guessFields(page)[0]!) ? [named] : [];
  },
  guesses: ({ page }) => guessFields(page),
  candidates: ({ page }) => possibleFields(page),
  veto: (field, { page }) => (mayTakeCode(page, field) ? undefined : 'It asks for something else.'),
  opener: {
    guesses: (hidden, { page }) => guessOpeners(page, hidden),
    veto: (opener, hidden, { page }) => vetoOpener(page, opener, hidden),
  },
};

function guessFields(page: RenderedPage): Element[] {
  return bestFirst(fieldsOf(page), (field) => {
    const { strength } = readingsOf(page).get(field)!;
    return strength && strength + (page.isVisible(field) ? 3 : 0) + (inChrome(page, field) ? 0 : 4);
  });
}

/** Whether the button acts on this field, and not on the gift card's or the postcode's. */
function belongsTo(page: RenderedPage, control: Element, field: Element): boolean {
  if (fieldServedBy(page, control) === field) return true;
  const form = formOf(page, field);
  const near = distance(page, control, field) <= MAX_DISTANCE || (form !== undefined && form === formOf(page, control));
  return near && (speaksOfCoupons(fold(captionOf(control))) || markupSaysCoupon(control));
}

/** Before the field, or as plain text, "Enter your coupon" is a caption or an opener. */
function mayApply(page: RenderedPage, control: Element, follows: boolean): boolean {
  if (hasIntent(page, control, 'order', 'checkout', 'advance', 'remove', 'harmless', 'reveal')) return false;
  if (intentsOf(page, control).length === 0 && REMOVE_MARKER.test(markupOf(control))) return false;
  if (!isControl(control)) return follows && control.tag !== 'label' && hasIntent(page, control, 'apply', 'use');
  return follows || !(control.has('aria-expanded') || control.tag === 'summary' || hasIntent(page, control, 'coupon'));
}

function scoreApply(page: RenderedPage, control: Element, field: Element): number {
  const outline = outlineOf(page);
  const follows = outline.position(control) > outline.position(field);
  if (!belongsTo(page, control, field) || !mayApply(page, control, follows)) return 0;

  const intents = intentsOf(page, control);
  const byLabel = intents.includes('apply') ? 6 : intents.includes('unknown') ? 0 : intents.length === 0 ? 1 : 3;
  const submits = formsSubmittedBy(page, control).length > 0;
  const bonuses = [isControl(control), submits, APPLY_MARKER.test(markupOf(control)), page.isVisible(control)];
  const shared = outline.size(outline.commonAncestor(control, field));
  const closeness = 12 / (4 + Math.sqrt(shared)) + 1 / distance(page, control, field);
  return byLabel + (follows ? 3 : 0) + bonuses.filter(Boolean).length + closeness;
}

function guessApply(search: Search): Element[] {
  const { page } = search;
  const field = search.found('input');
  return field
    ? bestFirst(clickablesAmong(page, around(page, field)), (control) => scoreApply(page, control, field))
    : [];
}

const APPLY: Goal = {
  name: 'apply',
  kind: 'button',
  description: 'its Apply button',
  optional: false,
  // The standard way to tie a button to a field is a form that they share.
  standard(search) {
    const [best] = guessApply(search);
    const form = best && formOf(search.page, best);
    return best && form && form === formOf(search.page, search.found('input')!) ? [[best]] : [];
  },
  guesses: guessApply,
  candidates(search) {
    const { page } = search;
    const known = search.found('input');
    const fields = known ? [known] : possibleFields(page);
    const near = [...new Set(fields.flatMap((field) => around(page, field, 20)))];
    const controls = near.filter(
      (element) => isControl(element) && !navigates(element) && isOfKind(page, element, 'button'),
    );
    const closeness = (control: Element): number =>
      1 / Math.min(...fields.map((field) => distance(page, control, field)));
    return bestFirst(
      [...new Set(controls.map(enclosingControl))].filter((control) => page.isVisible(control)),
      closeness,
    ).slice(0, MAX_BUTTONS_LISTED);
  },
  veto(control, search) {
    const { page } = search;
    const field = search.found('input');
    if (!field) return 'There is no coupon field.';
    // A button that plainly says Apply is the answer, even where its form forbids pressing it. No other gets that far.
    const risk = (hasIntent(page, control, 'apply') ? riskOfElement : riskOfClick)(page, control, {
      field: knownFieldOf(search),
    });
    if (risk) return risk;
    return hasIntent(page, control, 'remove', 'harmless') ||
      control === search.opener ||
      !belongsTo(page, control, field)
      ? 'It does not apply the coupon.'
      : undefined;
  },
  // It may be hidden along with the field, and in no other way.
  opener: {
    guesses: (_, { opener }) => (opener ? [opener] : []),
    veto: (opener, _, search) => (opener === search.opener ? undefined : 'The field is not hidden with it.'),
  },
};

function totalGoal(optional: boolean): Goal {
  return {
    name: 'total',
    kind: 'text',
    description: "the order's total",
    optional,
    standard: ({ page }) => [
      page.elements.filter((element) => /^total(?:Price|PaymentDue)$/.test(element.attribute('itemprop') ?? '')),
    ],
    guesses: ({ page }) => guessTotals(page),
    candidates: ({ page }) =>
      amountsOf(page)
        .map(({ element }) => element)
        .filter((element) => !inChrome(page, element))
        .slice(-MAX_AMOUNTS_LISTED),
    veto: (element, { page }) =>
      textOf(element).length <= 120 && amountIn(page, element) !== null ? undefined : 'It holds no price.',
  };
}

export function couponGoals({ needsTotal }: { needsTotal: boolean }): Goal[] {
  return [INPUT, APPLY, totalGoal(!needsTotal)];
}
