import { checkKeys, checkString } from '../../core/options.js';
import { CordonError } from '../../core/errors.js';
import { type Element, type RenderedPage, renderPage } from '../../html/internal.js';
import {
  blocksOpenedBy,
  controlsOf,
  hasOwnText,
  isControl,
  isDeclaredControl,
  isField,
  isLeaf,
  lineage,
  namesOf,
  navigates,
  outlineOf,
  textOf,
} from '../../locate/internal.js';
import { codeInChipOf } from '../elements/chips.js';
import { hasIntent, hintsAtPaying, intentsOf, MAX_CONTROL_ELEMENTS } from '../elements/controls.js';
import { fieldsFor, purposeOf } from '../elements/fields.js';
import { elementsClickedBy, formsSubmittedBy, riskOfSubmitting } from '../elements/forms.js';
import { type Intent, isForeignLabel, speaksOfCoupons } from '../elements/intent.js';
import { markupOf, markupSaysCoupon, markupSaysOrder, splitName } from '../elements/markup.js';
import { fieldServedBy, holdsOnly, isSideBlock } from '../elements/pairing.js';
import { BUY, fold } from '../../text/internal.js';
import { ADD_MARKER, APPLY_MARKER, COUPON_MARKER, REMOVE_MARKER } from '../words/markup.js';

/** What {@link checkClick} decided. */
export interface ClickVerdict {
  /** True only on positive evidence that the click neither orders nor pays. */
  safe: boolean;
  /** Why, in a sentence that holds none of the page's text. */
  reason: string;
}

/** What the caller knows of a page beyond its markup. */
export interface KnownParts {
  /** A coupon field that a recipe or the model named, and that its markup does not give away. */
  field?: Element | undefined;
  /** The codes that may be applied. */
  codes?: readonly string[] | undefined;
}

/** Options of {@link checkClick}. */
export interface CheckClickOptions {
  /** The text of the page's linked stylesheets, by `href`. Without them, what they hide counts as visible. */
  stylesheets?: Readonly<Record<string, string>> | undefined;
}

const refuse = (reason: string): ClickVerdict => ({ safe: false, reason });
const ORDERS = 'It is an order or payment control.';

/** Every control that a click on the element would set off: clicks bubble, and a label or a script passes them on. */
function controlsReachedBy(page: RenderedPage, element: Element): Element[] {
  const outline = outlineOf(page);
  const line = lineage(element);
  const reached = line.filter(
    (ancestor) => isDeclaredControl(ancestor) || (isControl(ancestor) && isLeaf(page, ancestor)),
  );
  // A click on a wrapper lands on whatever is in the middle of it.
  reached.push(...outline.descendants(element).filter(isDeclaredControl));
  const label = line.find(({ tag }) => tag === 'label');
  if (label && !reached.some((control) => outline.contains(control, element) && outline.contains(label, control))) {
    const named = outline.byId(label.attribute('for') ?? '');
    reached.push(...(named ? [named] : outline.descendants(label)).filter(isDeclaredControl));
  }
  const enclosed = reached.some((control) => outline.contains(control, element));
  const controls = enclosed ? reached : [element, ...reached];
  return [...new Set([...controls, ...controls.flatMap((control) => elementsClickedBy(page, control))])];
}

/** What a control's surroundings prove, for labels that prove too little. */
function evidenceFor(page: RenderedPage, control: Element, known: KnownParts): (intent: Intent) => boolean {
  const { field: knownField, codes = [] } = known;
  const outline = outlineOf(page);
  const forms = formsSubmittedBy(page, control);
  const inert = forms.length === 0 && !navigates(control);

  const servesCouponField = (also: Element[] = markedAsCoupon() ? [] : forms): boolean => {
    const field = fieldServedBy(page, control);
    if (!field || (field !== knownField && purposeOf(page, field) !== 'coupon') || navigates(control)) return false;
    return [outline.commonAncestor(field, control), ...also].every((block) => holdsOnly(page, block, field, control));
  };
  const couponBlocksOpened = (): Element[] => {
    const fields = [...fieldsFor(page, 'coupon'), ...(knownField ? [knownField] : [])];
    const blocks = inert ? blocksOpenedBy(page, control) : [];
    return blocks.filter((block) => fields.some((field) => outline.contains(block, field)));
  };
  // An order button may point at the whole checkout, which holds the coupon field too.
  const opensCouponBlock = (): boolean => couponBlocksOpened().some((block) => isSideBlock(page, block));
  const markedAsCoupon = (): boolean =>
    APPLY_MARKER.test(markupOf(control)) || [...lineage(control, 3), ...forms].some(markupSaysCoupon);
  const inCouponBlock = (): boolean =>
    inert && lineage(control, 3).some((block) => markupSaysCoupon(block) && isSideBlock(page, block));
  const anotherMovesOn = (): boolean =>
    controlsOf(page).some((other) => page.isVisible(other) && hasIntent(page, other, 'order', 'checkout'));
  const inCouponSentence = (): boolean => inert && speaksOfCoupons(fold(textOf(control.parent ?? control)));
  const toggles = (): boolean =>
    inert && (control.has('aria-expanded') || control.tag === 'summary' || /[?？؟]/.test(textOf(control)));
  // A platform names its Apply button the same in every language.
  const isPlatformApply = (): boolean => {
    const saysApplyCoupon = (name: string): boolean => {
      const words = splitName(control.attribute(name) ?? '');
      return COUPON_MARKER.test(words) && ADD_MARKER.test(words);
    };
    if (!namesOf(page, control).every(isForeignLabel) || intentsOf(page, control).length !== 1) return false;
    // The shop's server sees a `name`, so with one the form may hold more than the coupon.
    if (saysApplyCoupon('name')) return servesCouponField([]);
    const inCouponForm = forms.some(markupSaysCoupon) && APPLY_MARKER.test(markupOf(control));
    return (saysApplyCoupon('id') || inCouponForm) && servesCouponField(forms);
  };
  const takesCodeOff = (): boolean => codeInChipOf(page, control, codes) !== undefined;

  return (intent) => {
    switch (intent) {
      case 'apply':
      case 'coupon':
      case 'remove':
      case 'harmless':
        return true;
      case 'mention':
        // The word that is not known may be "buy".
        if (takesCodeOff() || toggles() || inCouponBlock() || opensCouponBlock()) return true;
        return servesCouponField() && (markedAsCoupon() || anotherMovesOn());
      case 'use':
        return servesCouponField() || opensCouponBlock() || (inert && markupSaysCoupon(control));
      case 'submit':
        return servesCouponField(forms) && (markedAsCoupon() || anotherMovesOn());
      case 'reveal':
        return couponBlocksOpened().length > 0 || inCouponSentence();
      case 'blank':
        if (takesCodeOff()) return true;
        return servesCouponField() || opensCouponBlock() || (REMOVE_MARKER.test(markupOf(control)) && markedAsCoupon());
      case 'unknown':
        return opensCouponBlock() || isPlatformApply() || takesCodeOff();
      default:
        return false;
    }
  };
}

function riskOfControl(page: RenderedPage, control: Element, known: KnownParts): string | undefined {
  if (hasIntent(page, control, 'order')) return ORDERS;
  if (hasIntent(page, control, 'checkout', 'advance')) return 'It moves the purchase on, and may be its last step.';
  const intents = intentsOf(page, control);
  const saysLittle = intents.every((intent) => intent === 'use' || intent === 'submit' || intent === 'unknown');
  if (saysLittle && hintsAtPaying(page, control)) return 'Its markup suggests that it orders or pays.';
  const proves = evidenceFor(page, control, known);
  if (intents.length === 0) return proves('blank') ? undefined : 'It has no label, so what it does is not known.';
  return intents.every(proves) ? undefined : 'Its label does not show that it is harmless.';
}

function firstRisk<Item>(items: readonly Item[], riskOf: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const risk = riskOf(item);
    if (risk) return risk;
  }
  return undefined;
}

/** Says why the element is not known to be harmless in itself, whatever form it submits. */
export function riskOfElement(page: RenderedPage, element: Element, known: KnownParts = {}): string | undefined {
  const outline = outlineOf(page);
  if (outline.size(element) > MAX_CONTROL_ELEMENTS || [element, ...outline.descendants(element)].some(isField)) {
    return 'It is not a button or a link.';
  }
  // A script may listen on an ancestor, or on a part of the button.
  const listeners = [...lineage(element).filter(isControl), ...outline.descendants(element)];
  if (listeners.some(markupSaysOrder)) return ORDERS;
  // Plain text may be one word of a button that only a script knows of.
  const phrase = isControl(element) ? undefined : element.parent;
  if (phrase && hasOwnText(phrase) && isLeaf(page, phrase) && BUY.isIn(fold(textOf(phrase)))) return ORDERS;
  return firstRisk(controlsReachedBy(page, element), (control) => riskOfControl(page, control, known));
}

/** Says why the click is not safe, or returns undefined. */
export function riskOfClick(page: RenderedPage, element: Element, known: KnownParts = {}): string | undefined {
  const risk = riskOfElement(page, element, known);
  if (risk) return risk;
  return firstRisk([...controlsReachedBy(page, element), ...lineage(element).filter(isControl)], (control) =>
    firstRisk(formsSubmittedBy(page, control), (form) => riskOfSubmitting(page, form, control)),
  );
}

/**
 * Says whether clicking an element is known not to order or pay. It reads the whole accessible name, the markup and the
 * form that the click would submit. Unsure is not safe, and neither is a selector that matches no element or several.
 *
 * @throws TypeError for an argument of the wrong type or an unknown option.
 * @example
 * ```ts
 * import { checkClick } from 'agent-cordon/checkout';
 *
 * const html = '<form><input name="coupon"><button id="apply">Apply</button><button>Place order</button></form>';
 * console.log(checkClick(html, '#apply')); // { safe: false, reason: "It would submit the order's form: ..." }
 * ```
 */
export function checkClick(html: string, selector: string, options: CheckClickOptions = {}): ClickVerdict {
  checkKeys('options', options, ['stylesheets']);
  checkString('html', html);
  checkString('selector', selector);
  try {
    const page = renderPage(html, { stylesheets: options.stylesheets });
    const [element, another] = page.select(selector);
    if (!element) return refuse('The selector matches no element.');
    const risk = another ? 'The selector matches more than one element.' : riskOfClick(page, element);
    return risk
      ? refuse(risk)
      : { safe: true, reason: 'It is known to be harmless, and it submits no form that could order.' };
  } catch (error) {
    if (error instanceof CordonError) return refuse(error.message);
    throw error;
  }
}
