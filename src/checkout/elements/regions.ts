import { type Element, nextInTree, type RenderedPage } from '../../html/internal.js';
import {
  controlsOf,
  hasOwnText,
  lineage,
  nearestMatching,
  oncePerPage,
  outlineOf,
  showsText,
} from '../../locate/internal.js';
import { captionOf } from './controls.js';
import { isNamed } from './markup.js';
import { CHECKOUT, covers, fold } from '../../text/internal.js';
import { REVEAL } from '../words/coupon.js';
import { CART, FILLER } from '../words/harmless.js';
import { HEADER_CLASS, SITE_CHROME_CLASS } from '../words/markup.js';
import { SUBTOTAL, TOTAL } from '../words/page.js';

const SECTION_TAG = /^(?:main|section|article|aside|form)$/;

/** Counting `html`, `body`, a wrapper and the header itself. */
const MAX_HEADER_DEPTH = 4;
const MAX_SMALL_CART_ELEMENTS = 150;
/** How many controls apart a menu or a small cart has its links to the cart and to the checkout. */
const LINK_REACH = 2;
/** A page has a few such pairs, one for each screen size. */
const MAX_LINK_PAIRS = 8;

/** A cart does not link to itself. So what links to both the cart and the checkout is a menu or a small cart. */
const cartMenusOf = /* @__PURE__ */ oncePerPage((page) => {
  const outline = outlineOf(page);
  const controls = controlsOf(page).filter((control) => page.isVisible(control));
  const captions = controls.map((control) => fold(captionOf(control)));
  const showsTotal = (block: Element): boolean =>
    outline
      .descendants(block)
      .some((inner) => hasOwnText(inner) && [TOTAL, SUBTOTAL].some((list) => list.isIn(fold(captionOf(inner)))));

  const menus = new Set<Element>();
  for (let index = 0; index < captions.length && menus.size < MAX_LINK_PAIRS; index++) {
    const caption = captions[index]!;
    if (!CART.isIn(caption) || !covers(caption, CART, REVEAL, FILLER)) continue;
    const start = Math.max(0, index - LINK_REACH);
    const other = captions.slice(start, index + LINK_REACH + 1).findIndex((words) => CHECKOUT.isIn(words));
    if (other < 0) continue;
    // "View cart" stands under a total of its own. A bare "Cart" may be a step of the real checkout, above its total.
    const pair = outline.commonAncestor(controls[index]!, controls[start + other]!);
    const blocks = lineage(pair, 2).filter((block) => outline.size(block) <= MAX_SMALL_CART_ELEMENTS);
    if (blocks.length === 0) continue;
    if (REVEAL.isIn(caption)) menus.add(blocks.find(showsTotal) ?? pair);
    else if (!showsTotal(pair)) menus.add(pair);
  }
  return menus;
});

function isChrome(page: RenderedPage, element: Element): boolean {
  const marked =
    element.tag === 'header' || element.tag === 'footer'
      ? !lineage(element, 8).some(({ tag }) => SECTION_TAG.test(tag))
      : element.tag === 'nav' ||
        cartMenusOf(page).has(element) ||
        isNamed(element, SITE_CHROME_CLASS) ||
        (element.tag === 'div' && isNamed(element, HEADER_CLASS) && lineage(element, 8).length <= MAX_HEADER_DEPTH);
  // Themes put such classes on the wrapper of the whole page too. A menu can be most of a page, but not all of it.
  const share = element.tag === 'nav' ? 0.9 : 0.6;
  return (
    marked && !/^(?:html|body|main)$/.test(element.tag) && outlineOf(page).size(element) < page.elements.length * share
  );
}

const chromeOf = /* @__PURE__ */ oncePerPage((page) => nearestMatching(page, (element) => isChrome(page, element)));

/** Whether it lies in the site's header, footer, menu or small cart, which every page has. */
export function inChrome(page: RenderedPage, element: Element): boolean {
  return chromeOf(page).has(element);
}

export function inContent(page: RenderedPage, element: Element): boolean {
  return page.isVisible(element) && !inChrome(page, element);
}

/** A stretch of visible text between two tags. */
export interface Run {
  text: string;
  parent: Element;
}

/** The page's visible text, in document order. */
export const runsOf = /* @__PURE__ */ oncePerPage((page) => {
  const runs: Run[] = [];
  for (let node = page.root.first; node; node = nextInTree(node, page.root)) {
    const { parent } = node;
    if (node.kind !== 'text' || !parent) continue;
    const text = node.text.trim();
    if (text && showsText(page, parent)) runs.push({ text: text.replace(/\s{2,}/g, ' '), parent });
  }
  return runs;
});
