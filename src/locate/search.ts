import type { Element, RenderedPage } from '../html/internal.js';
import { declaredOpeners } from './elements/disclosure.js';
import { isOfKind } from './elements/kinds.js';
import { appliesTo } from './recipes.js';
import type { Recipe, TargetKind, Tier } from './types.js';

/** A target as the search sees it: over the page's own elements, and able to build on the targets before it. */
export interface Goal {
  name: string;
  kind: TargetKind;
  description: string;
  optional: boolean;
  /** Each entry is all that one piece of standard markup matched. */
  standard(search: Search): Iterable<readonly Element[]>;
  /** Guesses, best first. */
  guesses(search: Search): readonly Element[];
  /** What to offer the model, most likely first. */
  candidates(search: Search): readonly Element[];
  /** Says why the element is refused, or returns undefined. */
  veto(element: Element, search: Search): string | undefined;
  /** Present if the element may be in a collapsed block. */
  opener?:
    | {
        guesses(hidden: Element, search: Search): readonly Element[];
        veto(opener: Element, hidden: Element, search: Search): string | undefined;
      }
    | undefined;
}

export interface Answer {
  element: Element;
  tier: Tier;
}

const TIERS: readonly Tier[] = ['recipe', 'standard', 'heuristic', 'cache', 'model'];
/** A page with more refused look-alikes than this is not one to act on. */
const MAX_PROPOSALS = 16;

/** The state of one search of one page. Every tier's answer passes through `propose`. */
export class Search {
  readonly page: RenderedPage;
  readonly goals: readonly Goal[];
  readonly answers = new Map<string, Answer>();
  /** For each goal, the first veto that each tier met. */
  readonly vetoes = new Map<string, Partial<Record<Tier, string>>>();
  /** The control that opens the collapsed block, if an answer is in one. */
  opener: Element | undefined;
  readonly #recipes: readonly Recipe[];

  constructor(page: RenderedPage, url: URL | undefined, goals: readonly Goal[], recipes: readonly Recipe[]) {
    this.page = page;
    this.goals = goals;
    this.#recipes = recipes.filter((recipe) => appliesTo(recipe, page, url));
  }

  found(name: string): Element | undefined {
    return this.answers.get(name)?.element;
  }

  /** The required goals that have no answer yet. */
  missing(): Goal[] {
    return this.goals.filter(({ name, optional }) => !optional && !this.answers.has(name));
  }

  /** The costliest tier that a required goal needed. */
  tier(): Tier {
    const required = this.goals.filter(({ optional }) => !optional);
    const used = (required.length > 0 ? required : this.goals).map(({ name }) => this.answers.get(name)?.tier);
    return TIERS.findLast((tier) => used.includes(tier)) ?? 'heuristic';
  }

  /** Tries the three tiers that need only the page for each open goal in order, and then `fallback`. */
  run(fallback?: (goal: Goal) => void): this {
    for (const goal of this.goals) {
      if (!this.answers.has(goal.name) && !this.#tryPage(goal)) fallback?.(goal);
    }
    return this;
  }

  /** Accepts the answer if it is one element, visible or with an opener, of the right kind and not vetoed. */
  propose(goal: Goal, matches: readonly Element[], tier: Tier): boolean {
    const element = this.#single(matches);
    if (!element || !isOfKind(this.page, element, goal.kind)) return false;
    if ([...this.answers.values()].some((answer) => answer.element === element)) return false;

    const hidden = !this.page.isVisible(element);
    const opener = hidden ? this.#openerFor(goal, element) : undefined;
    if (hidden && !opener) return false;

    const veto = goal.veto(element, this);
    if (veto !== undefined) {
      this.vetoes.set(goal.name, { [tier]: veto, ...this.vetoes.get(goal.name) });
      return false;
    }
    this.answers.set(goal.name, { element, tier });
    this.opener ??= opener;
    return true;
  }

  /** What each recipe for this page matches under the name. */
  recipeMatches(name: string): Element[][] {
    return this.#recipes.flatMap(({ selectors }) =>
      Object.hasOwn(selectors, name) ? [this.page.select(selectors[name]!)] : [],
    );
  }

  #tryPage(goal: Goal): boolean {
    if (this.recipeMatches(goal.name).some((matches) => this.propose(goal, matches, 'recipe'))) return true;
    for (const matches of goal.standard(this)) if (this.propose(goal, matches, 'standard')) return true;
    const guesses = goal.guesses(this).slice(0, MAX_PROPOSALS);
    return guesses.some((element) => this.propose(goal, [element], 'heuristic'));
  }

  /** Pages often hold a hidden copy for another screen size, which does not make a selector ambiguous. */
  #single(matches: readonly Element[]): Element | undefined {
    const shown = matches.length === 1 ? matches : matches.filter((element) => this.page.isVisible(element));
    return shown.length === 1 ? shown[0] : undefined;
  }

  #openerFor({ opener }: Goal, hidden: Element): Element | undefined {
    if (!opener) return undefined;
    const proposals = [
      ...this.recipeMatches('opener').flatMap((matches) => this.#single(matches) ?? []),
      ...declaredOpeners(this.page, hidden),
      ...opener.guesses(hidden, this),
    ];
    // A result has one opener, so a second hidden answer must share the first one's.
    return proposals
      .filter((element) => element === (this.opener ?? element))
      .slice(0, MAX_PROPOSALS)
      .find(
        (element) =>
          this.page.isVisible(element) &&
          isOfKind(this.page, element, 'button') &&
          opener.veto(element, hidden, this) === undefined,
      );
  }
}

/** The items that score above zero, highest first. Ties keep their order. */
export function bestFirst<Item>(items: readonly Item[], score: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, score: score(item) }))
    .filter((rated) => rated.score > 0)
    .sort((one, other) => other.score - one.score)
    .map((rated) => rated.item);
}
