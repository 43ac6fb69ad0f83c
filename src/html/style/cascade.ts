import { Children } from '../collections.js';
import type { Budget } from '../limits.js';
import type { Block } from './block.js';
import { wideKeyword, type Declaration, type Meaning, type WideKeyword } from './declaration.js';
import type { Layer } from './layers.js';
import type { Longhand } from './properties/longhands.js';
import { positionOf } from './properties/registry.js';
import { countValues, type Values } from './values.js';

/** Where declarations come from, weakest first. The three kinds of sheet differ only across shadow trees. */
export const Origin = { browser: 0, attribute: 1, innerSheet: 2, sheet: 3, outerSheet: 4, animation: 5 } as const;

/** The specificity of a `style` attribute, which outranks every layer. */
export const INLINE = 2 ** 40;

/** Declarations that apply to an element, and how strong they are. */
export interface Source {
  readonly origin: number;
  readonly layer: Layer | undefined;
  readonly specificity: number;
  /** For a rule in `@scope`: how many generations up its root is. Nearer wins. */
  readonly distance?: number;
  readonly order: number;
  readonly declarations: { read(): Block };
}

interface Applied {
  readonly source: Source;
  readonly block: Block;
}

/** Sorts the strongest first. `!important` turns the order of origins and of layers round. */
function compare({ source: a }: Applied, { source: b }: Applied, turn: number): number {
  return (
    turn * (b.origin - a.origin) ||
    Number(b.specificity === INLINE) - Number(a.specificity === INLINE) ||
    turn * ((b.layer?.rank ?? 0) - (a.layer?.rank ?? 0)) ||
    b.specificity - a.specificity ||
    (a.distance ?? INLINE) - (b.distance ?? INLINE) ||
    b.order - a.order
  );
}

const byStrength = (a: Applied, b: Applied): number => compare(a, b, 1);
const byImportantStrength = (a: Applied, b: Applied): number => compare(a, b, -1);

/** The lists are short and mostly in order already, and for such `Array.sort` has a high fixed cost. */
function sortByStrength(list: Applied[]): Applied[] {
  if (list.length > 16) return list.sort(byStrength);
  for (let next = 1; next < list.length; next++) {
    const item = list[next]!;
    let at = next;
    for (; at > 0 && byStrength(list[at - 1]!, item) > 0; at--) list[at] = list[at - 1]!;
    list[at] = item;
  }
  return list;
}

/** Whether `revert` or `revert-layer`, found in `reverting`, rules `source` out. */
function isRolledBack(source: Source, reverting: Source, keyword: string): boolean {
  if (keyword === 'revert') return source.origin !== Origin.browser;
  if (source.origin === Origin.animation) return true;
  return source.origin === reverting.origin && (source.layer?.rank ?? INLINE) >= (reverting.layer?.rank ?? INLINE);
}

/** What the cascade needs to know about the element. */
export interface Subject {
  readonly rightToLeft: boolean;
  readonly variables: { meaningOf(declaration: Declaration): Meaning };
}

/** A specified value: undefined stands for the initial one. */
export type Specified = Values | 'inherit' | undefined;

/** What the first valid declaration for a longhand gives it. Null if there is none. */
function valueIn(
  declarations: readonly Declaration[],
  longhand: Longhand,
  subject: Subject,
): Values | WideKeyword | undefined | null {
  for (let next = 0; next < declarations.length; next++) {
    const declaration = declarations[next]!;
    if ((declaration.bits & longhand.bit) === 0) continue;
    const at = positionOf(longhand, declaration.property!, subject.rightToLeft);
    if (at < 0) continue;
    const meaning = declaration.needsSubstitution ? subject.variables.meaningOf(declaration) : declaration.meaning;
    if (meaning !== undefined) return typeof meaning === 'string' ? meaning : meaning[at];
  }
  return null;
}

const CASCADE_BYTES = 240;

/** A set of sources. Cascades form a tree, so that elements which match the same rules share one. */
export class Cascade {
  /** The property groups that anything here declares. */
  readonly groups: number;
  /** The bits of the longhands that it sets. */
  readonly bits: number;
  /** The families of `Declares` that it touches. */
  readonly declares: number;
  private readonly importantGroups: number;
  private readonly parent: Cascade | undefined;
  private readonly applied: Applied | undefined;
  private readonly budget: Budget;
  private children: Children<Source, Cascade> | undefined = undefined;
  private sorted: Applied[] | undefined = undefined;
  private sortedImportant: Applied[] | undefined = undefined;

  constructor(budget: Budget, parent?: Cascade, applied?: Applied) {
    this.budget = budget;
    this.parent = parent;
    this.applied = applied;
    this.importantGroups = (parent?.importantGroups ?? 0) | (applied?.block.importantGroups ?? 0);
    this.groups = (parent?.groups ?? 0) | (applied?.block.normalGroups ?? 0) | this.importantGroups;
    this.bits = (parent?.bits ?? 0) | (applied?.block.bits ?? 0);
    this.declares = (parent?.declares ?? 0) | (applied?.block.declares ?? 0);
  }

  with(source: Source): Cascade {
    let child = this.children?.get(source);
    if (child === undefined) {
      const block = source.declarations.read();
      if ((block.normalGroups | block.importantGroups) === 0) return this;
      this.budget.spend(8);
      child = new Cascade(this.budget, this, { source, block });
      if (this.budget.mayCache(CASCADE_BYTES)) (this.children ??= new Children()).set(source, child);
    }
    return child;
  }

  /** The winning value of a longhand. */
  specified(longhand: Longhand, subject: Subject): Specified {
    if (this.groups & longhand.group && this.bits & longhand.bit) return this.findWinner(longhand, subject);
    return longhand.inherited ? 'inherit' : undefined;
  }

  private findWinner(longhand: Longhand, subject: Subject): Specified {
    const { group, bit } = longhand;
    const unset = longhand.inherited ? 'inherit' : undefined;
    if ((this.importantGroups & group) === 0) {
      // Nearly always the strongest source that might set the longhand decides it, and nothing is sorted.
      const strongest = this.strongestFor(longhand);
      if (strongest === undefined) return unset;
      const found = valueIn(strongest.block.normal, longhand, subject);
      if (found !== null && found !== 'revert' && found !== 'revert-layer') return this.resolved(found, unset);
    }
    let reverting: Source | undefined;
    let keyword = '';
    for (let pass = this.importantGroups & group ? 0 : 1; pass < 2; pass++) {
      const important = pass === 0;
      const sources = this.strongestFirst(important);
      for (let at = 0; at < sources.length; at++) {
        const { source, block } = sources[at]!;
        if ((block.bits & bit) === 0 || ((important ? block.importantGroups : block.normalGroups) & group) === 0)
          continue;
        if (reverting !== undefined && isRolledBack(source, reverting, keyword)) continue;
        const declarations = important ? block.important : block.normal;
        this.budget.spend(declarations.length >> 3);
        const found = valueIn(declarations, longhand, subject);
        if (found === null) continue;
        if (found !== 'revert' && found !== 'revert-layer') return this.resolved(found, unset);
        reverting = source;
        keyword = found;
      }
    }
    return unset;
  }

  sources(): Source[] {
    return this.strongestFirst(false).map(({ source }) => source);
  }

  /** The winning declaration of a custom property. */
  variable(name: string): Declaration | undefined {
    let reverting: Source | undefined;
    for (const important of [true, false]) {
      for (const { source, block } of this.strongestFirst(important)) {
        const found = block.variables?.get(name)?.findLast((each) => each.important === important && each.values);
        if (found === undefined || (reverting && isRolledBack(source, reverting, 'revert-layer'))) continue;
        if (wideKeyword(found.values!) !== 'revert-layer') return found;
        reverting = source;
      }
    }
    return undefined;
  }

  /** Whoever asked for a value is about to read all of it. */
  charged(values: Values | undefined): Values | undefined {
    if (values !== undefined && (values.length > 1 || values[0]?.type === 'function'))
      this.budget.spend(8 * countValues(values));
    return values;
  }

  private resolved(found: Values | 'inherit' | 'initial' | 'unset' | undefined, unset: Specified): Specified {
    if (typeof found !== 'string') return this.charged(found);
    return found === 'unset' ? unset : found === 'inherit' ? 'inherit' : undefined;
  }

  private strongestFor({ group, bit }: Longhand): Applied | undefined {
    let strongest: Applied | undefined;
    let steps = 0;
    for (let at = this as Cascade | undefined; at !== undefined && at.bits & bit && at.groups & group; at = at.parent) {
      const applied = at.applied!;
      const { block } = applied;
      steps++;
      if ((block.bits & bit) === 0 || (block.normalGroups & group) === 0) continue;
      if (strongest === undefined || byStrength(strongest, applied) > 0) strongest = applied;
    }
    this.budget.spend((steps >> 1) + ((strongest?.block.normal.length ?? 0) >> 3));
    return strongest;
  }

  private strongestFirst(important: boolean): Applied[] {
    if (this.sorted === undefined) {
      const all: Applied[] = this.applied === undefined ? [] : [this.applied];
      for (let at = this.parent; at?.applied !== undefined; at = at.parent) all.push(at.applied);
      this.budget.spend(all.length * 4);
      this.sorted = sortByStrength(all);
    }
    this.budget.spend(this.sorted.length >> 2);
    if (!important) return this.sorted;
    return (this.sortedImportant ??= this.sorted
      .filter(({ block }) => block.importantGroups !== 0 || block.variables !== undefined)
      .sort(byImportantStrength));
  }
}
