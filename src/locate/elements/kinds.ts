import type { Element, RenderedPage } from '../../html/internal.js';
import type { TargetKind } from '../types.js';
import { showsText, textOf } from './names.js';
import { oncePerPage, outlineOf } from './outline.js';

const BUTTON_TYPE = /^(?:submit|button|image|reset)$/;
/** A browser treats any type that it does not know as text. */
const NOT_TEXT_TYPE = /^(?:hidden|checkbox|radio|file|range|color|date|datetime-local|month|week|time)$/;
const CONTROL_TAG = /^(?:a|area|button|summary)$/;
const CONTROL_ROLE = /^(?:button|link|tab|menuitem)$/i;
const CLICK_HANDLER = /click|^data-(?:bs-)?toggle$/;
const BUTTON_CLASS = /(?:^|[\s_-])(?:btn|button)(?:\s|$)/i;
/** A label or a price is no longer than this. */
const MAX_LEAF_CHARS = 120;
const MAX_LEAF_ELEMENTS = 12;

export function typeOf(element: Element): string {
  return element.attribute('type')?.toLowerCase() ?? '';
}

function isButtonInput(element: Element): boolean {
  return element.tag === 'input' && BUTTON_TYPE.test(typeOf(element));
}

/** Whether a person types into it. */
export function isField(element: Element): boolean {
  if (element.tag !== 'input') return element.tag === 'textarea';
  return !isButtonInput(element) && !NOT_TEXT_TYPE.test(typeOf(element));
}

/** Whether its tag or role makes it a button or a link. */
export function isDeclaredControl(element: Element): boolean {
  return CONTROL_TAG.test(element.tag) || isButtonInput(element) || CONTROL_ROLE.test(element.attribute('role') ?? '');
}

export function hasButtonClass(element: Element): boolean {
  return BUTTON_CLASS.test(element.attribute('class') ?? '');
}

/** Whether the markup suggests that it reacts to a click. */
export function isControl(element: Element): boolean {
  if (isDeclaredControl(element)) return true;
  if (element.tag === 'input' || element.tag === 'textarea' || element.tag === 'select') return false;
  return hasButtonClass(element) || element.attrs.some(({ name }) => CLICK_HANDLER.test(name));
}

/** Whether a click loads another page. */
export function navigates(element: Element): boolean {
  return element.tag === 'a' && !/^\s*(?:$|#|javascript:)/i.test(element.attribute('href') ?? '');
}

/** Whether it is small, with no field or button inside. Scripts make buttons of such elements. */
export function isLeaf(page: RenderedPage, element: Element): boolean {
  const outline = outlineOf(page);
  if (outline.size(element) > MAX_LEAF_ELEMENTS || /^(?:input|textarea|select|form|iframe)$/.test(element.tag))
    return false;
  if (outline.descendants(element).some((inner) => isField(inner) || isDeclaredControl(inner))) return false;
  return textOf(element).length <= MAX_LEAF_CHARS;
}

export function isOfKind(page: RenderedPage, element: Element, kind: TargetKind): boolean {
  if (kind === 'field') return isField(element);
  if (kind === 'button') return isDeclaredControl(element) || isLeaf(page, element);
  return !isField(element) && textOf(element) !== '';
}

export const fieldsOf = /* @__PURE__ */ oncePerPage((page) => page.elements.filter(isField));

export const controlsOf = /* @__PURE__ */ oncePerPage((page) =>
  page.elements.filter((element) => isControl(element) && isOfKind(page, element, 'button')),
);

export function hasOwnText(element: Element): boolean {
  for (let child = element.first; child; child = child.next) {
    if (child.kind === 'text' && /\S/.test(child.text)) return true;
  }
  return false;
}

/** The elements worth considering for a kind of target, in document order. */
export function elementsOfKind(page: RenderedPage, kind: TargetKind): Element[] {
  if (kind === 'field') return fieldsOf(page);
  if (kind === 'button') return controlsOf(page);
  return page.elements.filter((element) => hasOwnText(element) && isLeaf(page, element) && showsText(page, element));
}
