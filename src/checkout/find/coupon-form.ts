import { checkKeys, checkString } from '../../core/options.js';
import { renderPage } from '../../html/internal.js';
import {
  checkFallbacks,
  checkRecipes,
  tryFallbacks,
  parseUrl,
  Search,
  selectorFor,
  selectorOrNull,
  SOURCE_OPTIONS,
} from '../../locate/internal.js';
import type { LocateOptions, LocatorSources, Recipe, Tier } from '../../locate/index.js';
import { riskOfClick } from '../click/check-click.js';
import { couponGoals, knownFieldOf } from './goals.js';
import { PLATFORM_RECIPES } from './recipes.js';

/** Options of {@link locateCouponForm}. A recipe's selectors are named `opener`, `input`, `apply` and `total`. */
export interface LocateCouponFormOptions extends LocatorSources, LocateOptions {}

/** A coupon form, as CSS selectors that each match one element. */
export interface CouponForm {
  /** The control to click first, if the block is collapsed. */
  opener: string | null;
  /** The field for the code. */
  input: string;
  /** The button that applies it. It is never an order button, but press it only if `refused` is null. */
  apply: string | null;
  /** The order's total, if the page shows one. */
  total: string | null;
  /** The costliest tier that the field or the button needed. */
  tier: Tier;
  /** Why `apply` must not be pressed, or why a button was passed over and `apply` is null. */
  refused: string | null;
}

/** The host's recipes come before the built-in ones. */
export function withPlatformRecipes(recipes: readonly Recipe[] = []): Recipe[] {
  return [...checkRecipes(recipes, ['input', 'apply', 'total']), ...PLATFORM_RECIPES];
}

/** Why the Apply button was refused. What the page's own structure suggested explains more than a wrong recipe. */
export function refusalOfApply(search: Search): string | undefined {
  const apply = search.found('apply');
  if (apply) return riskOfClick(search.page, apply, { field: knownFieldOf(search) });
  const { standard, heuristic, recipe, cache, model } = search.vetoes.get('apply') ?? {};
  return standard ?? heuristic ?? recipe ?? cache ?? model;
}

/**
 * Finds a page's coupon field, its Apply button and the total. Resolves to null if there is no coupon field. The
 * opener has passed the checks of {@link checkClick}, whichever tier named it. So has the button, unless `refused` says
 * that it would submit the order's form.
 *
 * @throws A `TypeError` for a bad argument, the reason of an aborted `signal`, or a `CordonError` if the page is too
 * large or too complex to read.
 *
 * @example
 * ```ts
 * import { locateCouponForm } from 'agent-cordon/checkout';
 *
 * const html = '<form><input name="coupon"><button id="apply">Apply</button></form>';
 * const form = await locateCouponForm(html, 'https://shop.example/cart');
 * console.log(form?.input, form?.apply, form?.tier); // input[name="coupon"] #apply standard
 * ```
 */
export async function locateCouponForm(
  html: string,
  url: string | URL,
  options: LocateCouponFormOptions = {},
): Promise<CouponForm | null> {
  checkKeys('options', options, [...SOURCE_OPTIONS, 'stylesheets', 'signal']);
  const recipes = withPlatformRecipes(options.recipes);
  const fallbacks = checkFallbacks(options);
  const address = parseUrl(url);
  const page = renderPage(checkString('html', html), { stylesheets: options.stylesheets, baseUrl: address?.href });
  const search = new Search(page, address, couponGoals({ needsTotal: false }), recipes).run();
  await tryFallbacks(search, address, fallbacks, options.signal);

  const input = search.found('input');
  if (!input) return null;
  return {
    opener: selectorOrNull(page, search.opener),
    input: selectorFor(page, input),
    apply: selectorOrNull(page, search.found('apply')),
    total: selectorOrNull(page, search.found('total')),
    tier: search.tier(),
    refused: refusalOfApply(search) ?? null,
  };
}
