import { checkKeys, checkString } from '../../core/options.js';
import { type RenderedPage, renderPage } from '../../html/internal.js';
import { checkHosts, isWithinHost, parseUrl } from '../../locate/internal.js';
import { hasCouponField, isEmptyShell } from './evidence.js';
import { splitName } from '../elements/markup.js';
import { PAYMENT_HOSTS } from './payment-hosts.js';
import { SIGNS } from './signs.js';
import { saysCartEmpty, saysOrderPlaced } from './wording.js';
import { CHECKOUT_URL, ORDER_PLACED_URL } from '../words/markup.js';

/** Options of {@link scoreCheckout}. */
export interface ScoreCheckoutOptions {
  /** Payment providers' hosts to add to the built-in list. Each covers its subdomains. */
  paymentHosts?: readonly string[] | undefined;
  /** The text of the page's linked stylesheets, by `href`. Without them, what they hide counts as visible. */
  stylesheets?: Readonly<Record<string, string>> | undefined;
}

/** What {@link scoreCheckout} found. */
export interface CheckoutScore {
  /** Whether the page is a cart or checkout that can be worked on now. */
  checkout: boolean;
  /** `not_ready` is an empty shell whose URL says checkout: ask again when it has rendered. */
  status: 'yes' | 'no' | 'not_ready';
  /** The weight of the evidence, from 0 to 1. From 0.5 up, the page is a checkout. It is not a probability. */
  score: number;
  /** The evidence, in phrases that hold none of the page's text. */
  reasons: string[];
}

const THRESHOLD = 50;
const URL_WEIGHT = 25;

export function checkPaymentHosts(extra: readonly string[] = []): string[] {
  return [...PAYMENT_HOSTS, ...checkHosts('paymentHosts', extra)];
}

/** The parts of a URL that name the page. OpenCart routes by query, and single-page shops by fragment. */
function routeOf(url: URL): string {
  const query = ['route', 'controller', 'page', 'main_page', 'dispatch', 'step'].map((key) =>
    url.searchParams.get(key),
  );
  const path = new URLSearchParams(`p=${url.pathname.replaceAll('&', '/')}`).get('p');
  const subdomain = /^(?:checkout|cart)\./.exec(url.hostname)?.[0];
  // A long slug is an article or a product: /how-to-fix-a-shopping-cart.
  const parts = [subdomain, path, ...query, url.hash].join('/').split('/').map(splitName);
  return parts.filter((part) => part.split(' ').length <= 4).join(' ');
}

/** Says why the page can never qualify, whatever else is on it. */
export function ruledOut(
  page: RenderedPage,
  url: URL | undefined,
  paymentHosts: readonly string[],
): string | undefined {
  if (url && paymentHosts.some((host) => isWithinHost(url, host))) return "the host is a payment provider's";
  return saysOrderPlaced(page) ? 'the page says that an order has been placed' : undefined;
}

export function scorePage(page: RenderedPage, url: URL | undefined, paymentHosts: readonly string[]): CheckoutScore {
  const no = (reason: string): CheckoutScore => ({ checkout: false, status: 'no', score: 0, reasons: [reason] });
  const bar = ruledOut(page, url, paymentHosts);
  if (bar) return no(bar);

  const route = url ? routeOf(url) : '';
  const afterOrder = ORDER_PLACED_URL.test(route);
  const byUrl = !afterOrder && CHECKOUT_URL.test(route);
  const signs = SIGNS.filter((sign) => sign.isOn(page));
  const reasons = signs.map(({ reason }) => reason);
  // An empty cart still shows a total of nothing and a way on, but takes no code.
  if (!hasCouponField(page) && saysCartEmpty(page)) return no('the page says that the cart is empty');

  let points = signs.reduce((sum, { weight }) => sum + weight, byUrl ? URL_WEIGHT : 0);
  if (byUrl) reasons.unshift('the URL says cart or checkout');
  // Some shops call their last step "confirmation", so the URL alone does not rule a page out.
  const open = signs.some(({ actionable, weight }) => actionable && (!afterOrder || weight >= 25));
  if (!open && !byUrl && points >= THRESHOLD) {
    points = THRESHOLD - 1;
    reasons.push('against: nothing is left to fill in or confirm');
  }
  const score = Math.min(100, Math.max(0, points)) / 100;
  if (points >= THRESHOLD) return { checkout: true, status: 'yes', score, reasons };
  if (!byUrl || !isEmptyShell(page) || signs.some(({ weight }) => weight < 0))
    return { checkout: false, status: 'no', score, reasons };
  return {
    checkout: false,
    status: 'not_ready',
    score,
    reasons: [...reasons, 'not ready: the page is an empty shell'],
  };
}

/**
 * Says whether a page is a cart or checkout. It weighs the URL, then visible evidence only: a coupon field, a total,
 * line items, card fields. A payment provider's page and a confirmation never qualify.
 *
 * @throws A `TypeError` for a bad argument, or a `CordonError` if the page is too large or too complex to read.
 *
 * @example
 * ```ts
 * import { scoreCheckout } from 'agent-cordon/checkout';
 *
 * const { checkout, status } = scoreCheckout('<div id="root"></div>', 'https://shop.example/checkout');
 * console.log(checkout, status); // false 'not_ready'
 * ```
 */
export function scoreCheckout(html: string, url: string | URL, options: ScoreCheckoutOptions = {}): CheckoutScore {
  checkKeys('options', options, ['paymentHosts', 'stylesheets']);
  const paymentHosts = checkPaymentHosts(options.paymentHosts);
  const address = parseUrl(url);
  const page = renderPage(checkString('html', html), { stylesheets: options.stylesheets, baseUrl: address?.href });
  return scorePage(page, address, paymentHosts);
}
