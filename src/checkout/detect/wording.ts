// What a page says of itself, in its title, headings and short sentences.
import { type Element, type RenderedPage, textContent } from '../../html/internal.js';
import { isDeclaredControl, lineage, navigates, oncePerPage } from '../../locate/internal.js';
import { isNamed } from '../elements/markup.js';
import { inChrome, runsOf } from '../elements/regions.js';
import { CHECKOUT, covers, fold, ORDER, type Vocabulary } from '../../text/internal.js';
import { CART, FILLER } from '../words/harmless.js';
import { KEPT_FOR_LATER_CLASS, PROGRESS_CLASS, SHOWN_CLASS, TITLE_CLASS } from '../words/markup.js';
import {
  CART_EMPTY,
  CART_OR_GOODS,
  CHECKOUT_STEP,
  CONDITIONAL,
  ORDER_PLACED,
  OTHER_PAGE,
  RECEIPT,
  THANKS,
} from '../words/page.js';

const MAX_SENTENCE_CHARS = 160;
export const MAX_HEADING_CHARS = 40;
/** A longer heading that mentions a cart is about something else: "Sign in for faster checkout". */
const MAX_NAME_WORDS = 4;

/** The short visible texts outside the site's chrome, folded. */
const sentencesOf = /* @__PURE__ */ oncePerPage((page) =>
  runsOf(page)
    .filter(({ text, parent }) => text.length <= MAX_SENTENCE_CHARS && !inChrome(page, parent))
    .map(({ text, parent }) => ({ words: fold(text), parent })),
);

/** Those that are short enough to head something, and are no link to elsewhere. */
const labelsOf = /* @__PURE__ */ oncePerPage((page) =>
  sentencesOf(page).filter(
    ({ words, parent }) => words && words.length <= MAX_HEADING_CHARS && !lineage(parent, 1).some(navigates),
  ),
);

/** What the page calls itself: its main headings, and each part of a title such as "Cart | Kettles". */
const headingsOf = /* @__PURE__ */ oncePerPage((page) => {
  const title = page.elements.find(({ tag, parent }) => tag === 'title' && parent?.tag !== 'svg');
  const parts = (title ? textContent(title) : '').slice(0, MAX_SENTENCE_CHARS).split(/[|:·•–—]| - /);
  const headings = labelsOf(page).filter(({ parent }) => lineage(parent, 1).some(({ tag }) => /^h[12]$/.test(tag)));
  return [...parts.map(fold).filter(Boolean), ...headings.map(({ words }) => words)];
});

/** Whether the page itself states the phrase, and not a progress bar, a link or a dialog that is kept for later. */
function announces(page: RenderedPage, phrases: Vocabulary): boolean {
  const sentences = sentencesOf(page);
  const aside = (element: Element): boolean =>
    /^(?:a|li|button)$/.test(element.tag) || isNamed(element, PROGRESS_CLASS);
  const forLater = (element: Element): boolean =>
    KEPT_FOR_LATER_CLASS.test(element.attribute('class') ?? '') && !isNamed(element, SHOWN_CLASS);
  // The joined text also catches a phrase that a tag splits.
  const text = sentences.map(({ words }) => words).join(' ');
  let index = 0;
  let end = sentences[0]?.words.length ?? 0;
  for (const match of text.matchAll(phrases.pattern)) {
    while (end <= match.index) end += sentences[++index]!.words.length + 1;
    const { words, parent } = sentences[index]!;
    const before = text.slice(end - words.length, match.index);
    if (!CONDITIONAL.isIn(before) && !lineage(parent, 3).some(aside) && !lineage(parent, 6).some(forLater)) return true;
  }
  return false;
}

export const saysOrderPlaced = (page: RenderedPage): boolean => announces(page, ORDER_PLACED);
export const saysCartEmpty = (page: RenderedPage): boolean => announces(page, CART_EMPTY);
export const isTitledThanks = (page: RenderedPage): boolean => headingsOf(page).some((words) => covers(words, THANKS));
export const isTitledOtherwise = (page: RenderedPage): boolean =>
  headingsOf(page).some((words) => OTHER_PAGE.isIn(words));

export const isTitledCheckout = /* @__PURE__ */ oncePerPage((page): boolean => {
  const mentions = (words: string): boolean => CART.isIn(words) || CHECKOUT.isIn(words);
  const saysOnly = (words: string): boolean => mentions(words) && covers(words, CART, CHECKOUT, FILLER);
  const names = (words: string): boolean =>
    saysOnly(words) || (mentions(words) && !CART_OR_GOODS.isIn(words) && words.split(' ').length <= MAX_NAME_WORDS);
  // A lesser heading counts only if it says nothing else.
  const isLesser = (element: Element): boolean =>
    !lineage(element, 2).some(isDeclaredControl) &&
    lineage(element, 2).some((block) => /^h[3-6]$/.test(block.tag) || isNamed(block, TITLE_CLASS));
  return (
    headingsOf(page).some(names) || labelsOf(page).some(({ words, parent }) => saysOnly(words) && isLesser(parent))
  );
});

/** How many different steps of a checkout the page names. */
export const countSteps = /* @__PURE__ */ oncePerPage((page) => {
  const names = [...headingsOf(page), ...labelsOf(page).map(({ words }) => words)];
  return new Set(names.filter((words) => CHECKOUT_STEP.isIn(words))).size;
});

/** "Order number: 7", "Order #7", "Invoice". */
export function showsOrderNumber(page: RenderedPage): boolean {
  return labelsOf(page).some(({ words, parent }) => {
    const name = words.replace(/[^ ]*\d.*/, '');
    const list = name !== words && !RECEIPT.isIn(name) ? ORDER : RECEIPT;
    return (
      list.isIn(name) && covers(name, list) && !lineage(parent, 1).some(({ tag }) => tag === 'a' || tag === 'label')
    );
  });
}
