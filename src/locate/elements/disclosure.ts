import type { Element, RenderedPage } from '../../html/internal.js';
import { referencedBy } from './names.js';
import { oncePerPage, outlineOf } from './outline.js';

const NAMES_BY_ID = /^(?:aria-controls|popovertarget|commandfor)$/;
const NAMES_BY_SELECTOR = /^(?:href|data-target|data-bs-target)$/;

/** The blocks that the markup says this element shows and hides. */
export function blocksOpenedBy(page: RenderedPage, element: Element): Element[] {
  if (element.tag === 'summary') return element.parent?.tag === 'details' ? [element.parent] : [];
  const blocks: Element[] = [];
  for (const { name, value } of element.attrs) {
    if (NAMES_BY_ID.test(name)) blocks.push(...referencedBy(page, element, name));
    const block = value.startsWith('#') && NAMES_BY_SELECTOR.test(name) && outlineOf(page).byId(value.slice(1));
    if (block) blocks.push(block);
  }
  return blocks;
}

/** The visible elements that open each block. */
const openersByBlock = /* @__PURE__ */ oncePerPage((page) => {
  const openers = new Map<Element, Element[]>();
  for (const element of page.elements) {
    for (const block of blocksOpenedBy(page, element)) {
      if (!page.isVisible(element)) continue;
      if (!openers.has(block)) openers.set(block, []);
      openers.get(block)!.push(element);
    }
  }
  return openers;
});

/** Visible elements that are declared to open a closed block around `hidden`, innermost block first. */
export function declaredOpeners(page: RenderedPage, hidden: Element): Element[] {
  const openers: Element[] = [];
  for (let block = hidden.parent; block; block = block.parent) {
    openers.push(...(openersByBlock(page).get(block)?.slice(0, 4) ?? []));
    // Above the first block that shows, a link such as "skip to content" opens nothing.
    if (page.isVisible(block)) break;
  }
  return openers;
}
