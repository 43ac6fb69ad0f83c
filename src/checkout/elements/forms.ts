import { kept } from '../../core/maps.js';
import type { Element, RenderedPage } from '../../html/internal.js';
import {
  hasButtonClass,
  hasOwnText,
  isControl,
  isDeclaredControl,
  isLeaf,
  isOfKind,
  navigates,
  nearestMatching,
  oncePerPage,
  outlineOf,
  typeOf,
} from '../../locate/internal.js';
import { NESTED_FORM_ATTRIBUTE } from '../drivers/driver.js';
import { captionOf, hasIntent, intentsOf } from './controls.js';
import { choosesPayment, purposeOf, takesCard } from './fields.js';
import { commandsOrder, intentOf } from './intent.js';
import { markupOf, splitName, urlSaysOrder } from './markup.js';
import {
  APPLY_MARKER,
  CARD_TOKEN_MARKER,
  CART_EDIT_MARKER,
  COUPON_MARKER,
  ORDER_MARKER,
  REMOVE_MARKER,
} from '../words/markup.js';

const SUBMITTING_SCRIPT = /\b(?:submit|requestSubmit|__doPostBack|WebForm_DoPostBack\w*)\s*\(|\btrigger\(\s*['"]submit/;
const CLICKING_SCRIPT = /\.click\(\s*\)|\btrigger\(\s*['"]click/;

const isForm = (element: Element): boolean => element.tag === 'form' || element.has(NESTED_FORM_ATTRIBUTE);

/** The form of each element that has one. */
const ownersOf = /* @__PURE__ */ oncePerPage((page) => {
  const outline = outlineOf(page);
  const owners = nearestMatching(page, isForm);
  // A form that starts between a table's rows stays empty, yet owns the controls that follow. Markup that a browser
  // wrote out again closes it at once, so the parser cannot say so.
  let stray: { form: Element; table: Element } | undefined;
  for (const element of page.elements) {
    const { parent } = element;
    if (element.tag === 'form' && parent && /^(?:table|tbody|thead|tfoot|tr)$/.test(parent.tag)) {
      let table = parent;
      while (table.tag !== 'table' && table.parent) table = table.parent;
      stray = { form: element, table };
    }
    const named = outline.byId(element.attribute('form') ?? '');
    if (named && isForm(named)) owners.set(element, named);
    else if (owners.get(element)?.has(NESTED_FORM_ATTRIBUTE)) continue;
    else if (element.form && element.tag !== 'form') owners.set(element, element.form);
    else if (stray && !owners.has(element) && outline.contains(stray.table, element)) owners.set(element, stray.form);
  }
  return owners;
});

export function formOf(page: RenderedPage, element: Element): Element | undefined {
  return ownersOf(page).get(element);
}

const membersByForm = /* @__PURE__ */ oncePerPage((page) => {
  const members = new Map<Element, Element[]>();
  for (const [element, form] of ownersOf(page)) {
    if (!members.has(form)) members.set(form, []);
    if (element !== form) members.get(form)!.push(element);
  }
  return members;
});

export function allForms(page: RenderedPage): Element[] {
  return [...membersByForm(page).keys()];
}

/** A `<button>` submits unless its type says otherwise, and a misspelt type does not. */
function isSubmitButton(element: Element): boolean {
  if (element.tag === 'button') return !/^(?:button|reset)$/.test(typeOf(element));
  return (element.tag === 'input' || element.tag.includes('-')) && /^(?:submit|image)$/.test(typeOf(element));
}

/** The words of the control's inline script, if it has one that matches. */
function scriptWords(control: Element, pattern: RegExp): Set<string> | undefined {
  const script = control.attrs.find(({ name, value }) => /^on|^href$|click/.test(name) && pattern.test(value));
  return script && new Set(script.value.match(/[\w-]+/g));
}

/** The elements that the control's inline script clicks by their ids. */
export function elementsClickedBy(page: RenderedPage, control: Element): Element[] {
  const named = [...(scriptWords(control, CLICKING_SCRIPT) ?? [])].flatMap((id) => outlineOf(page).byId(id) ?? []);
  return named.filter((element) => isOfKind(page, element, 'button'));
}

/** The forms that a click would submit, by the button's type or by an inline script. */
export function formsSubmittedBy(page: RenderedPage, control: Element): Element[] {
  const own = formOf(page, control);
  const forms = own && isSubmitButton(control) ? [own] : [];
  const words = scriptWords(control, SUBMITTING_SCRIPT);
  if (!words) return forms;
  const named = allForms(page).filter((form) => ['id', 'name'].some((name) => words.has(form.attribute(name) ?? '')));
  if (named.length > 0) return [...forms, ...named];
  // A script that names no form could mean any.
  return own && !words.has('document') ? [own] : allForms(page);
}

function isOrderControl(page: RenderedPage, element: Element): boolean {
  if (!isControl(element))
    return (
      hasOwnText(element) &&
      isLeaf(page, element) &&
      /^(?:div|span|p)$|-/.test(element.tag) &&
      commandsOrder(captionOf(element))
    );
  // A link to the terms of payment, or to a product called "Pay Day", orders nothing.
  if (navigates(element) || !(isDeclaredControl(element) || isLeaf(page, element))) {
    const caption = captionOf(element);
    const drawnAsButton = navigates(element) && hasButtonClass(element);
    return commandsOrder(caption) || (drawnAsButton && intentOf(caption) === 'order');
  }
  return hasIntent(page, element, 'order');
}

function namesHarmlessAction(markup: string): boolean {
  return [COUPON_MARKER, APPLY_MARKER, REMOVE_MARKER, CART_EDIT_MARKER].some((marker) => marker.test(markup));
}

/** It may be the order button, in a language or under a name that is not known here. */
function isUnexplainedButton(page: RenderedPage, element: Element): boolean {
  const submits = isSubmitButton(element);
  if (!submits && (!isDeclaredControl(element) || navigates(element))) return false;
  // A script can submit for any button, but most that do not submit are "Log in" and the like.
  const doubtful =
    hasIntent(page, element, 'advance', 'submit') ||
    (submits && hasIntent(page, element, 'unknown', 'mention')) ||
    (typeOf(element) === 'image' && intentsOf(page, element).length === 0);
  return doubtful && !namesHarmlessAction(markupOf(element));
}

interface FormFacts {
  card: boolean;
  orderControl: boolean;
  unexplained: Element[];
  /** It asks who the buyer is, or how they will pay. */
  buyerDetails: boolean;
}

function readForm(page: RenderedPage, form: Element): FormFacts {
  const members = membersByForm(page).get(form) ?? [];
  const inputs = members.filter(({ tag }) => tag === 'input' || tag === 'select');
  const hiddenOrder = (input: Element): boolean =>
    typeOf(input) === 'hidden' &&
    ['name', 'value'].some((name) => ORDER_MARKER.test(splitName(input.attribute(name) ?? '')));
  const standsForCard = (input: Element): boolean => CARD_TOKEN_MARKER.test(splitName(input.attribute('name') ?? ''));
  return {
    card: members.some((member) => takesCard(page, member)) || inputs.some(standsForCard),
    orderControl: members.some((member) => isOrderControl(page, member)) || inputs.some(hiddenOrder),
    unexplained: members.filter((member) => isUnexplainedButton(page, member)),
    buyerDetails: inputs.some((input) => purposeOf(page, input) === 'personal' || choosesPayment(input)),
  };
}

const knownFacts = /* @__PURE__ */ oncePerPage(() => new Map<Element, FormFacts>());

/** Whether the server can tell this button's submission from an order. */
function identifiesItself(control: Element): boolean {
  const sent = control.has('name')
    ? [control.attribute('name'), control.tag === 'button' && control.attribute('value')]
    : [];
  return namesHarmlessAction(splitName([...sent, control.attribute('formaction')].filter(Boolean).join(' ')));
}

/** Says why submitting the form by this control might place an order, or returns undefined. */
export function riskOfSubmitting(page: RenderedPage, form: Element, control: Element): string | undefined {
  const { card, orderControl, unexplained, buyerDetails } = kept(knownFacts(page), form, () => readForm(page, form));

  if (orderControl) return "It would submit the order's form: the same form holds an order button.";
  if (card) return "It would submit the order's form: the same form holds card fields.";
  if (ORDER_MARKER.test(markupOf(form))) return "It would submit the order's form: the form's markup says so.";
  if (unexplained.some((button) => button !== control)) {
    return 'It would submit a form with another button, which may be the order button.';
  }
  if (identifiesItself(control)) return undefined;
  const action = form.attribute('action') ?? '';
  if (urlSaysOrder(action, true)) return "It would submit the order's form: the form's address says so.";
  if (buyerDetails && !COUPON_MARKER.test(splitName(action))) {
    return "It would submit the buyer's details, with nothing to tell the shop that this is not an order.";
  }
  return undefined;
}
