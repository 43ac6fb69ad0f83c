import { type Element, type RenderedPage, renderPage } from '../../html/internal.js';
import { parseUrl, Search, selectorFor } from '../../locate/internal.js';
import type { Recipe } from '../../locate/index.js';
import { type DriverTarget, type PageSnapshot, REF_ATTRIBUTE } from '../drivers/driver.js';
import { allForms, formOf, riskOfSubmitting } from '../elements/forms.js';
import { couponGoals } from '../find/goals.js';
import { markupSaysCoupon } from '../elements/markup.js';
import { runsOf } from '../elements/regions.js';
import { ruledOut, scorePage } from '../detect/score.js';
import { amountIn } from '../elements/total.js';
import { fold } from '../../text/internal.js';
import { NOT_COMBINED, ONE_CODE_ONLY, REJECTED } from '../words/coupon.js';

const MAX_MESSAGE_CHARS = 200;

export interface ViewSettings {
  recipes: readonly Recipe[];
  paymentHosts: readonly string[];
  /** What the cache or the model said earlier in this run, by goal. It is checked anew on each snapshot. */
  learned: ReadonlyMap<string, string>;
}

/** One snapshot, understood. */
export class View {
  readonly snapshot: PageSnapshot;
  readonly url: URL | undefined;
  readonly page: RenderedPage;
  readonly search: Search;
  readonly isCheckout: boolean;
  /** Why waiting cannot turn this page into a checkout. */
  readonly ruledOut: string | undefined;

  constructor(snapshot: PageSnapshot, { recipes, paymentHosts, learned }: ViewSettings) {
    this.snapshot = snapshot;
    this.url = parseUrl(snapshot.url);
    this.page = renderPage(snapshot.html);
    this.isCheckout = scorePage(this.page, this.url, paymentHosts).checkout;
    this.ruledOut = this.isCheckout ? undefined : ruledOut(this.page, this.url, paymentHosts);
    this.search = new Search(this.page, this.url, couponGoals({ needsTotal: true }), recipes);
    this.search.run((goal) => {
      const selector = learned.get(goal.name);
      if (selector) this.search.propose(goal, this.page.select(selector), 'cache');
    });
  }

  get total(): number | null {
    const element = this.search.found('total');
    return element ? amountIn(this.page, element) : null;
  }

  /** The element, if a person could use it now. */
  usable(name: 'input' | 'apply'): Element | undefined {
    const element = this.search.found(name);
    if (!element || !this.page.isVisible(element)) return undefined;
    return element.has('disabled') || element.has('readonly') || element.attribute('aria-disabled') === 'true'
      ? undefined
      : element;
  }

  /** The visible messages that turn something down. */
  complaints(): string[] {
    const texts = runsOf(this.page).map(({ text }) => text);
    return texts.filter(
      (text) =>
        text.length <= MAX_MESSAGE_CHARS &&
        [REJECTED, ONE_CODE_ONLY, NOT_COMBINED].some((list) => list.isIn(fold(text))),
    );
  }

  targetFor(element: Element): DriverTarget {
    const { page } = this;
    const forms = allForms(page).filter(
      (form) => (form === formOf(page, element) || markupSaysCoupon(form)) && !riskOfSubmitting(page, form, element),
    );
    return { selector: this.#handle(element), forms: forms.map((form) => this.#handle(form)) };
  }

  /** A tree that scripts built can change shape when it is parsed again. An element's number cannot. */
  #handle(element: Element): string {
    const ref = element.attribute(REF_ATTRIBUTE) ?? '';
    return /^\d+$/.test(ref) ? `[${REF_ATTRIBUTE}="${ref}"]` : selectorFor(this.page, element);
  }
}
