import { badOption, checkKeys, checkList, checkObject, checkString, checkStrings } from '../core/options.js';
import { isWellFormedSelector, type RenderedPage } from '../html/internal.js';
import { isWithinHost, normalHost } from './site.js';
import type { Recipe } from './types.js';

export function checkSelector(name: string, selector: string): string {
  return isWellFormedSelector(checkString(name, selector)) ? selector : badOption(name, 'a CSS selector', selector);
}

function checkRecipe(recipe: Recipe, targetNames: readonly string[]): Recipe {
  const { name, hosts, when, selectors } = checkObject('each of recipes', recipe);
  const label = `recipe ${JSON.stringify(checkString('the name of a recipe', name))}`;
  checkKeys(label, recipe, ['name', 'hosts', 'when', 'selectors']);
  if (hosts === undefined && when === undefined) throw new TypeError(`${label} needs hosts or when`);

  const entries = Object.entries(checkObject(`selectors of ${label}`, selectors));
  if (entries.length === 0) badOption(`selectors of ${label}`, 'an object with a selector', selectors);
  for (const [target, selector] of entries) {
    if (target !== 'opener' && !targetNames.includes(target)) {
      throw new TypeError(`${label} names ${JSON.stringify(target)}, which is not one of ${targetNames.join(', ')}`);
    }
    checkSelector(`selectors.${target} of ${label}`, selector);
  }
  return {
    name,
    hosts: hosts === undefined ? undefined : checkHosts(`hosts of ${label}`, hosts),
    when: when === undefined ? undefined : checkSelector(`when of ${label}`, when),
    selectors: Object.fromEntries(entries),
  };
}

/** Returns the names as a URL would spell them. */
export function checkHosts(name: string, hosts: readonly string[]): string[] {
  return checkStrings(name, hosts).map((host) => normalHost(host) ?? badOption(`each of ${name}`, 'a host name', host));
}

/** Returns checked copies, so that a later change to the originals has no effect. */
export function checkRecipes(recipes: readonly Recipe[], targetNames: readonly string[]): Recipe[] {
  return checkList('recipes', recipes).map((recipe) => checkRecipe(recipe, targetNames));
}

export function appliesTo({ hosts, when }: Recipe, page: RenderedPage, url: URL | undefined): boolean {
  if (hosts && !hosts.some((host) => url && isWithinHost(url, host))) return false;
  return when === undefined || page.select(when).length > 0;
}
