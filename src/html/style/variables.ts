import { checkCssDepth, MAX_EXPANDED_VALUES, refuseAsTooComplex, type Budget } from '../limits.js';
import { NONE, type NodeId, type Tree } from '../parse/tree.js';
import type { Cascade } from './cascade.js';
import { isSubstitution, wideKeyword, type Declaration, type Meaning } from './declaration.js';
import type { Viewport } from './math.js';
import { replacementFor, type Environment } from './substitutions.js';
import { makeValue, type Value, type Values } from './values.js';

/** What `@property` says of a custom property. */
export interface Registration {
  readonly inherits: boolean;
  readonly initial: Values | undefined;
  readonly accepts: (values: Values) => boolean;
}

interface Pending {
  readonly owner: Variables;
  readonly name: string;
  cyclic: boolean;
}

/** What all the variables of a page share. */
export class VariableContext {
  readonly registered: Map<string, Registration> = new Map();
  /** The variables now being resolved, outermost first. */
  readonly pending: Pending[] = [];
  readonly budget: Budget;
  readonly viewport: Viewport;
  readonly tree: Tree;

  constructor(tree: Tree, budget: Budget, viewport: Viewport) {
    this.tree = tree;
    this.viewport = viewport;
    this.budget = budget;
  }
}

/** The custom properties in force on an element. Each is resolved when first asked for. */
export class Variables implements Environment {
  /** For `attr()`. */
  private readonly element: NodeId;
  private readonly context: VariableContext;
  private readonly parent: Variables | undefined;
  private readonly cascade: Cascade | undefined;
  /** Null for a variable that has no value. */
  private resolved: Map<string, Values | null> | undefined = undefined;
  private meanings: Map<Declaration, Meaning> | undefined = undefined;
  private emptyChild: Variables | undefined = undefined;

  constructor(context: VariableContext, parent?: Variables, cascade?: Cascade, element: NodeId = NONE) {
    this.element = element;
    this.context = context;
    this.parent = parent;
    this.cascade = cascade;
  }

  get viewport(): Viewport {
    return this.context.viewport;
  }

  attribute(name: string): string | undefined {
    const value = this.context.tree.attribute(this.element, name);
    this.context.budget.spend(4 * (value?.length ?? 0));
    return value;
  }

  /** The variables of a child element. `cascade` is its own, if it declares any. */
  child(cascade: Cascade | undefined, element: NodeId): Variables {
    if (cascade !== undefined) return new Variables(this.context, this, cascade, element);
    // Not `this`, because a registered property may refuse to be inherited.
    return this.cascade === undefined ? this : (this.emptyChild ??= new Variables(this.context, this));
  }

  /** What a declaration with `var()` in it means here. */
  meaningOf(declaration: Declaration): Meaning {
    let meaning = this.meanings?.get(declaration);
    if (meaning === undefined) {
      this.context.budget.spend(32);
      const values = this.substitute(declaration.values!);
      // A value that turns out invalid only now is too late to give way to another.
      meaning = (values && declaration.interpret(values)) ?? 'unset';
      (this.meanings ??= new Map()).set(declaration, meaning);
    }
    return meaning;
  }

  /** Replaces every `var()`. Undefined if one has neither a value nor a fallback. */
  private substitute(values: Values): Values | undefined {
    return this.expand(values, { left: MAX_EXPANDED_VALUES }, 0);
  }

  get(name: string): Values | undefined {
    const known = this.resolved?.get(name);
    if (known !== undefined) return known ?? undefined;
    this.context.budget.spend(16);
    const registration = this.context.registered.get(name);
    let value = this.own(name, registration);
    for (let at = this.parent; value === 'inherit' && at !== undefined; at = at.parent) {
      this.context.budget.spend(1);
      value = at.own(name, registration);
    }
    const result = value === 'inherit' || value === null ? registration?.initial : value;
    if (!this.isPending(name)) (this.resolved ??= new Map()).set(name, result ?? null);
    return result;
  }

  private isPending(name: string): boolean {
    return this.context.pending.some((pending) => pending.owner === this && pending.name === name);
  }

  private own(name: string, registration: Registration | undefined): Values | 'inherit' | null {
    const known = this.resolved?.get(name);
    if (known !== undefined) return known;
    const unset = registration?.inherits === false ? null : 'inherit';
    const declaration = this.cascade?.variable(name);
    if (declaration === undefined) return unset;
    const keyword = wideKeyword(declaration.values!);
    if (keyword !== undefined) return keyword === 'initial' ? null : keyword === 'inherit' ? keyword : unset;
    const value = declaration.needsSubstitution ? this.resolve(name, declaration.values!) : declaration.values!;
    if (registration !== undefined && (value === null || !registration.accepts(value))) return unset;
    if (!this.isPending(name)) (this.resolved ??= new Map()).set(name, value);
    return value;
  }

  /** Every variable on a cycle is invalid, whatever fallbacks it has. */
  private resolve(name: string, values: Values): Values | null {
    const { pending } = this.context;
    const loopStart = pending.findIndex((each) => each.owner === this && each.name === name);
    if (loopStart >= 0) {
      for (const each of pending.slice(loopStart)) each.cyclic = true;
      return null;
    }
    const entry = { owner: this, name, cyclic: false };
    checkCssDepth(pending.push(entry));
    const value = this.substitute(values);
    pending.pop();
    return entry.cyclic ? null : (value ?? null);
  }

  private expand(values: Values, room: { left: number }, depth: number): Values | undefined {
    checkCssDepth(depth);
    this.context.budget.spend(8 * values.length);
    if ((room.left -= values.length) < 0) refuseAsTooComplex('its CSS variables expand without bound');
    const result: Value[] = [];
    for (const value of values) {
      if (value.args.length === 0) {
        result.push(value);
        continue;
      }
      const substitutes = isSubstitution(value);
      const source = substitutes ? replacementFor(value, this) : value.args;
      // A variable's value is walked again, so that its whole size and depth count against the limits.
      const inner = source && this.expand(source, room, depth + 1);
      if (inner === undefined) return undefined;
      if (substitutes) for (const part of inner) result.push(part);
      else result.push(makeValue(value.type, value.name, value.text, 0, inner));
    }
    return result;
  }
}
