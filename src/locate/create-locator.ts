import {
  badOption,
  checkBoolean,
  checkCallback,
  checkChoice,
  checkKeys,
  checkList,
  checkString,
} from '../core/options.js';
import { type Element, type RenderedPage, renderPage } from '../html/internal.js';
import { checkFallbacks, tryFallbacks, SOURCE_OPTIONS } from './fallbacks.js';
import { elementsOfKind } from './elements/kinds.js';
import { namesOf } from './elements/names.js';
import { selectorFor, selectorOrNull } from './elements/selector.js';
import { checkRecipes, checkSelector } from './recipes.js';
import { bestFirst, type Goal, Search } from './search.js';
import { parseUrl } from './site.js';
import type { Candidate, LocateOptions, LocatorSources, Target, Tier, Veto } from './types.js';

/** Options of {@link createLocator}. */
export interface LocatorOptions<Name extends string = string> extends LocatorSources {
  /** The elements to find, by name. At most 12. */
  targets: Readonly<Record<Name, Target>>;
}

/** What a locator found. */
export interface Located<Name extends string = string> {
  /** For each target, a CSS selector that matches it alone. Null for an optional target that was not found. */
  selectors: Record<Name, string | null>;
  /** The control to click first, if a target is in a collapsed block. */
  opener: string | null;
  /** The costliest tier that a required target needed. */
  tier: Tier;
}

/** Finds the same targets on page after page. */
export interface Locator<Name extends string = string> {
  /**
   * Searches one page. Resolves to null if a required target was not found.
   *
   * @throws CordonError `page_too_large`, `page_too_complex` or `store_failed`, or the reason of an aborted signal.
   * @example
   * ```ts
   * import type { Locator } from 'agent-cordon/locate';
   *
   * declare const locator: Locator<'query'>;
   *
   * const found = await locator.locate('<input type="search" id="q">', 'https://example.com/');
   * console.log(found?.selectors.query); // '#q'
   * ```
   */
  locate(html: string, url: string | URL, options?: LocateOptions): Promise<Located<Name> | null>;
}

/** With these bounds, the request leaves over half of the prompt for the list. */
const MAX_TARGETS = 12;
const MAX_DESCRIPTION_CHARS = 120;

function checkTarget(name: string, target: Target): Target {
  const label = `targets.${name}`;
  if (name === 'opener') throw new TypeError(`${label} is reserved for the control that opens a collapsed block`);
  checkKeys(label, target, ['kind', 'description', 'standard', 'heuristic', 'veto', 'opener', 'optional']);
  if (target.opener) checkKeys(`${label}.opener`, target.opener, ['veto']);
  if (checkString(`${label}.description`, target.description).length > MAX_DESCRIPTION_CHARS) {
    badOption(`${label}.description`, `at most ${MAX_DESCRIPTION_CHARS} characters`, target.description.length);
  }
  return {
    kind: checkChoice(`${label}.kind`, target.kind, ['field', 'button', 'text']),
    description: target.description,
    standard: checkList(`${label}.standard`, target.standard ?? []).map((selector) =>
      checkSelector(`each of ${label}.standard`, selector),
    ),
    heuristic: checkCallback(`${label}.heuristic`, target.heuristic),
    veto: checkCallback(`${label}.veto`, target.veto),
    opener: target.opener && { veto: checkCallback(`${label}.opener.veto`, target.opener.veto) },
    optional: checkBoolean(`${label}.optional`, target.optional ?? false),
  };
}

function candidateFor(page: RenderedPage, element: Element): Candidate {
  return {
    tag: element.tag,
    get name() {
      return namesOf(page, element).join(' ');
    },
    get selector() {
      return selectorFor(page, element);
    },
    attribute: (name) => element.attribute(name),
  };
}

function goalFor(name: string, target: Target, page: RenderedPage, source: { html: string; url: string }): Goal {
  const { kind, description, heuristic, standard = [], optional = false } = target;
  const judge = (veto: Veto | undefined, element: Element): string | undefined =>
    veto?.(candidateFor(page, element), source) ? 'The veto refused it.' : undefined;
  const reachable = (): Element[] =>
    elementsOfKind(page, kind).filter((element) => target.opener || page.isVisible(element));
  return {
    name,
    kind,
    description,
    optional,
    *standard() {
      for (const selector of standard) yield page.select(selector);
    },
    guesses: () => (heuristic ? bestFirst(reachable(), (element) => heuristic(candidateFor(page, element))) : []),
    candidates: reachable,
    veto: (element) => judge(target.veto, element),
    opener: target.opener && { guesses: () => [], veto: (opener) => judge(target.opener?.veto, opener) },
  };
}

/**
 * Makes a locator, which finds elements in HTML by five tiers, cheapest first: a recipe, standard markup, a heuristic,
 * the site's cached answer and the model. The model can only pick numbers from a list, and every tier's answer passes
 * the same checks.
 *
 * @throws TypeError for an unknown option, or for a malformed target, recipe or selector.
 * @example
 * ```ts
 * import { createLocator } from 'agent-cordon/locate';
 *
 * declare const html: string;
 * declare function complete(prompt: string): Promise<string>;
 *
 * const locator = createLocator({
 *   targets: { query: { kind: 'field', description: 'the search field', standard: ['input[type=search]'] } },
 *   askModel: complete,
 * });
 * const found = await locator.locate(html, 'https://example.com/');
 * console.log(found?.selectors.query, found?.tier);
 * ```
 */
export function createLocator<Name extends string>(options: LocatorOptions<Name>): Locator<Name> {
  checkKeys('options', options, ['targets', ...SOURCE_OPTIONS]);
  const entries = Object.entries<Target>(options.targets ?? {});
  if (entries.length === 0 || entries.length > MAX_TARGETS) {
    badOption('targets', `an object with 1 to ${MAX_TARGETS} targets`, entries.length);
  }
  const targets = entries.map(([name, target]) => [name, checkTarget(name, target)] as const);
  const names = targets.map(([name]) => name);
  const recipes = checkRecipes(options.recipes ?? [], names);
  const fallbacks = checkFallbacks(options);

  return {
    async locate(html, url, pageOptions = {}) {
      const { stylesheets, signal } = checkKeys('options', pageOptions, ['stylesheets', 'signal']);
      const address = parseUrl(url);
      const page = renderPage(checkString('html', html), { stylesheets, baseUrl: address?.href });
      const goals = targets.map(([name, target]) => goalFor(name, target, page, { html, url: String(url) }));
      const search = new Search(page, address, goals, recipes).run();
      await tryFallbacks(search, address, fallbacks, signal);
      if (search.answers.size === 0 || search.missing().length > 0) return null;

      const selectors = Object.fromEntries(names.map((name) => [name, selectorOrNull(page, search.found(name))]));
      return {
        selectors: selectors as Located<Name>['selectors'],
        opener: selectorOrNull(page, search.opener),
        tier: search.tier(),
      };
    },
  };
}
