import type { Element, RenderedPage } from '../../html/internal.js';
import {
  bestFirst,
  controlsOf,
  isControl,
  navigates,
  oncePerPage,
  outlineOf,
  type Search,
} from '../../locate/internal.js';
import { riskOfClick } from '../click/check-click.js';
import { captionOf, clickablesAmong, hasIntent } from '../elements/controls.js';
import { speaksOfCoupons } from '../elements/intent.js';
import { markupSaysCoupon } from '../elements/markup.js';
import { around, distance } from '../elements/pairing.js';
import { inChrome } from '../elements/regions.js';
import { fold } from '../../text/internal.js';
import { APPLY, REVEAL } from '../words/coupon.js';

/** How far from a hidden field, in elements, its opener's caption is looked for. */
const OPENER_REACH = 25;

export function vetoOpener(page: RenderedPage, opener: Element, field: Element | undefined): string | undefined {
  if (navigates(opener)) return 'It leads to another page.';
  if (hasIntent(page, opener, 'remove', 'harmless')) return 'It does something else.';
  return riskOfClick(page, opener, { field });
}

function mayOpen(page: RenderedPage, element: Element): boolean {
  if (navigates(element) || !page.isVisible(element)) return false;
  const caption = fold(captionOf(element));
  return (
    speaksOfCoupons(caption) ||
    markupSaysCoupon(element) ||
    (REVEAL.isIn(caption) && hasIntent(page, element, 'reveal'))
  );
}

/** More than this is a list of offers, and each hidden field would pay for rating all of them. */
const MAX_OPENERS_RATED = 100;

const couponControlsOf = /* @__PURE__ */ oncePerPage((page) =>
  controlsOf(page)
    .filter((control) => mayOpen(page, control))
    .slice(0, MAX_OPENERS_RATED),
);

/** Visible controls that speak of coupons, likeliest first. */
export function guessOpeners(page: RenderedPage, hidden: Element | undefined): Element[] {
  const nearby = hidden ? clickablesAmong(page, around(page, hidden, OPENER_REACH)) : [];
  return bestFirst([...new Set([...couponControlsOf(page), ...nearby])], (element) => {
    if (!mayOpen(page, element)) return 0;
    const caption = fold(captionOf(element));
    // Plain text must invite a click, and what says Apply after the field is its button.
    const invites = hasIntent(page, element, 'reveal', 'apply') || REVEAL.isIn(caption);
    if (!isControl(element) && !invites && !markupSaysCoupon(element)) return 0;
    if (hidden && APPLY.isIn(caption) && outlineOf(page).position(element) > outlineOf(page).position(hidden)) return 0;
    const closeness = hidden ? 1 / (1 + distance(page, element, hidden)) : 0;
    return 1 + Number(isControl(element)) * 2 + Number(!inChrome(page, element)) * 4 + closeness;
  });
}

/** The opener of a coupon block whose field does not exist until it opens. */
export function findBareOpener(search: Search): Element | undefined {
  const { page } = search;
  return [...search.recipeMatches('opener').flat(), ...guessOpeners(page, undefined)]
    .slice(0, 16)
    .find(
      (element) =>
        page.isVisible(element) &&
        element.attribute('aria-expanded') !== 'true' &&
        !vetoOpener(page, element, undefined),
    );
}
