import { checkCssDepth } from '../limits.js';
import { keepShape } from '../shapes.js';
import { parseImport } from '../sheets/imports.js';
import { Item, ItemKind } from '../sheets/outline.js';
import type { AppliedSheet, PageSheets } from '../sheets/page-sheets.js';
import { Prospect, prospectOf } from '../sheets/selector-keys.js';
import type { Steps } from '../steps.js';
import { LazyBlock } from './block.js';
import { isSupported, mediaMatches } from './conditions.js';
import { containerCondition } from './container-queries.js';
import type { DeclarationReader } from './declaration.js';
import type { Layer } from './layers.js';
import type { Viewport } from './math.js';
import { readRegistration } from './registration.js';
import type { Condition } from './rule-index.js';
import type { RuleBody, RuleSet } from './rule-set.js';
import { readScope, type Scope } from './scope-rule.js';
import { compileList, type Surroundings } from './selectors/compile.js';
import type { Matcher } from './selectors/match.js';
import type { Selector } from './selectors/selector.js';
import { Skimmer } from './skim.js';
import { parseValues, splitOn } from './values.js';
import type { Registration } from './variables.js';

/** What reading needs from the page. */
export interface ReadingContext {
  readonly matcher: Matcher;
  readonly viewport: Viewport;
  readonly sheets: PageSheets;
  readonly declarations: DeclarationReader;
  readonly registered: Map<string, Registration>;
}

/** A sheet that is being read into a rule set. */
interface OpenSheet {
  readonly applied: AppliedSheet;
  readonly css: string;
  readonly items: Int32Array;
  readonly rules: RuleSet;
  /** The addresses of the sheets that led here. */
  readonly importers: readonly string[];
}

/** What the rules of one block have in common. */
class Place implements Surroundings {
  readonly matcher: Matcher;
  readonly namespaces: Map<string, string>;
  layer: Layer;
  parent: readonly Selector[] | undefined;
  scopeRoot: readonly Selector[] | undefined;
  scope: Scope | undefined;
  condition: Condition | undefined;

  constructor(matcher: Matcher, layer: Layer, outer?: Place) {
    this.matcher = matcher;
    this.layer = layer;
    this.namespaces = outer?.namespaces ?? new Map<string, string>();
    this.parent = outer?.parent;
    this.scopeRoot = outer?.scopeRoot;
    this.scope = outer?.scope;
    this.condition = outer?.condition;
    keepShape(this);
  }

  inner(layer: Layer = this.layer): Place {
    return new Place(this.matcher, layer, this);
  }
}

/** A `content` value that might hold words or numbers, rather than an icon or nothing. */
const WORDY_CONTENT =
  /content\s{0,99}:(?:[^;"']{0,100}(?:attr|var)\(|[^;]{0,100}(?:counters?\(|["'][^"'\\;]{0,20}[\p{L}\p{N}]))/iu;

/** A `content` value that is a sign with a meaning: a currency, a plus or a minus, a decimal point, a tick or a cross. */
const SIGN_CONTENT =
  /content\s{0,9}:\s{0,9}["'] ?(?:[$£¥€₹%+−✓✔✗✘,-]|\\0{0,4}(?:a[35]|20ac|20b9|2212|271[3478])\b|\.(?!["'][^}]{0,200}(?:clear|hidden)))/i;

/** For each character of an at-rule's prelude, which is parsed in full. */
const STEPS_PER_PRELUDE_CHAR = 12;
const LAYER_BYTES = 300;

/** Reads the rules of compiled sheets that can match on one page into rule sets. */
export class SheetReader {
  private readonly context: ReadingContext;
  private readonly mediaVerdicts = new Map<string, boolean>();
  private order = 0;

  constructor(context: ReadingContext) {
    this.context = context;
    keepShape(this);
  }

  *read(
    applied: AppliedSheet,
    rules: RuleSet,
    layer: Layer = rules.rootLayer,
    importers: readonly string[] = [],
  ): Steps {
    const { matcher } = this.context;
    const items = yield* applied.sheet.compile();
    matcher.budget.spend(200);
    rules.sheets.add(applied.sheet);
    const sheet = { applied, css: applied.sheet.css, items, rules, importers };
    yield* this.readItems(sheet, 0, items.length, new Place(matcher, layer));
  }

  private *readItems(sheet: OpenSheet, start: number, end: number, place: Place): Steps {
    const { items } = sheet;
    const { budget } = this.context.matcher;
    for (let at = start; (at = this.readStyleRules(sheet, at, end, place)) < end; at = items[at + Item.next]!) {
      if (items[at] === ItemKind.import) yield* this.readImport(sheet, at, place);
      const inner = this.readItem(sheet, at, place);
      if (inner !== undefined) yield* this.readItems(sheet, items[at + Item.children]!, items[at + Item.next]!, inner);
      if (budget.isPauseDue()) yield;
    }
  }

  /** Reads a stretch of plain style rules, which are nearly all of a sheet. Returns the item after them. */
  private readStyleRules(sheet: OpenSheet, start: number, end: number, place: Place): number {
    const { items } = sheet;
    const { budget } = this.context.matcher;
    let at = start;
    for (; at < end && items[at] === ItemKind.rule && !budget.isStretchOver; at = items[at + Item.next]!) {
      this.readStyleRule(sheet, at, place);
    }
    return at;
  }

  private readStyleRule(sheet: OpenSheet, at: number, place: Place): void {
    const prospect = this.prospectOf(sheet, at);
    if (prospect === Prospect.nothing) return;
    const { rules } = sheet;
    const head = headOf(sheet, at);
    const css = bodyOf(sheet, at);
    const body = this.ruleBody(css, place);
    const hasPseudo = head.includes(':');
    const hasWords =
      hasPseudo &&
      /:(?:before|after)/i.test(head) &&
      (WORDY_CONTENT.test(css) || SIGN_CONTENT.test(css) || head.includes('mjx-'));
    rules.setsMarkers ||= hasPseudo && head.includes('::marker') && css.includes('content');
    // A selector makes an id matter when it is compiled, so one with an id cannot wait.
    if (prospect === Prospect.generated && !hasWords && !head.includes('#')) rules.postpone(head, place, body);
    else rules.add(compileList(head, place) ?? [], body, hasWords);
  }

  private prospectOf({ items }: OpenSheet, at: number): number {
    const { names, budget } = this.context.matcher;
    const keysEnd = items[at + Item.children]!;
    budget.spend(keysEnd - at - Item.keys + 2);
    return prospectOf(items, at + Item.keys, keysEnd, names);
  }

  private ruleBody(css: string, { layer, condition, scope }: Place): RuleBody {
    this.context.matcher.budget.spend(16 + (css.length >> 3));
    return {
      declarations: new LazyBlock(css, this.context.declarations),
      layer,
      order: this.order++,
      condition,
      scope,
    };
  }

  /** Returns the place inside the item, if it has children that apply. */
  private readItem(sheet: OpenSheet, at: number, place: Place): Place | undefined {
    const kind = sheet.items[at];
    if (kind === ItemKind.rule) {
      this.readStyleRule(sheet, at, place);
    } else if (kind === ItemKind.declarations) {
      const css = headOf(sheet, at);
      sheet.rules.add(place.parent!, this.ruleBody(css, place), WORDY_CONTENT.test(css));
    } else if (kind === ItemKind.nesting || kind === ItemKind.openNesting) {
      if (kind === ItemKind.nesting && this.prospectOf(sheet, at) === Prospect.nothing) return undefined;
      const inner = place.inner();
      inner.parent = compileList(headOf(sheet, at), place);
      return inner.parent && inner;
    } else if (kind === ItemKind.media) {
      return this.mediaMatches(headOf(sheet, at)) ? place : undefined;
    } else if (kind !== ItemKind.import) {
      return this.readAtRule(sheet, at, place);
    }
    return undefined;
  }

  private readAtRule(sheet: OpenSheet, at: number, place: Place): Place | undefined {
    const { budget } = this.context.matcher;
    const prelude = headOf(sheet, at);
    budget.spend(32 + STEPS_PER_PRELUDE_CHAR * prelude.length);
    const inner = place.inner();
    switch (sheet.items[at]) {
      case ItemKind.supports:
        return this.isSupported(prelude) ? place : undefined;
      case ItemKind.layerNames:
        for (const path of layerPaths(prelude)) this.sublayer(place, path);
        return undefined;
      case ItemKind.layer: {
        const [path, extra] = layerPaths(prelude);
        return extra === undefined ? place.inner(this.sublayer(place, path!)) : undefined;
      }
      case ItemKind.container:
        inner.condition = both(place.condition, containerCondition(parseValues(prelude), budget));
        return inner;
      case ItemKind.scope:
        inner.scope = readScope(prelude, place, place.scope, sheet.applied.owner);
        inner.parent = inner.scopeRoot = inner.scope?.root;
        return inner.scope && inner;
      default:
        this.readDefinition(sheet, at, place, prelude);
        return undefined;
    }
  }

  /** `@namespace`, `@property` and `@keyframes`. */
  private readDefinition(sheet: OpenSheet, at: number, place: Place, prelude: string): void {
    const { budget } = this.context.matcher;
    const kind = sheet.items[at];
    const parts = parseValues(prelude);
    const body = bodyOf(sheet, at);
    budget.retain(300);
    if (kind === ItemKind.namespace) {
      const target = parts.at(-1);
      place.namespaces.set(parts.length > 1 ? parts[0]!.text : '', (target?.args[0] ?? target)?.text ?? '');
    } else if (kind === ItemKind.property) {
      budget.spend(STEPS_PER_PRELUDE_CHAR * body.length);
      const registration = readRegistration(new Skimmer(body, 'declarations'));
      if (registration !== undefined) this.context.registered.set(prelude.trim(), registration);
    } else {
      const { keyframes, rootLayer } = sheet.rules;
      const name = parts[0]?.text ?? '';
      const layered = place.layer !== rootLayer;
      const earlier = keyframes.get(name);
      if (earlier === undefined || (kind === ItemKind.keyframes && (earlier.layered || !layered)))
        keyframes.set(name, { open: () => new Skimmer(body, 'rules'), layered });
    }
  }

  private *readImport(sheet: OpenSheet, at: number, place: Place): Steps {
    const { applied: from, rules, importers } = sheet;
    const prelude = headOf(sheet, at);
    this.context.matcher.budget.spend(
      200 + STEPS_PER_PRELUDE_CHAR * Math.min(prelude.length, 1000) + (prelude.length >> 2),
    );
    const found = parseImport(prelude);
    if (found === undefined || !this.mediaMatches(found.media)) return;
    if (found.supports !== undefined && !this.isSupported(`(${found.supports})`)) return;
    const layer = found.layer === undefined ? place.layer : this.sublayer(place, found.layer);
    const imported = this.context.sheets.importedBy(from, found.href);
    if (imported === undefined || imported.url === from.url || importers.includes(imported.url)) return;
    checkCssDepth(importers.length);
    yield* this.read(imported, rules, layer, [...importers, from.url]);
  }

  private sublayer({ layer }: Place, path: string): Layer {
    const sublayer = layer.sublayer(path);
    this.context.matcher.budget.retain(LAYER_BYTES * (sublayer.depth - layer.depth));
    return sublayer;
  }

  private mediaMatches(list: string): boolean {
    const { matcher, viewport } = this.context;
    let verdict = this.mediaVerdicts.get(list);
    matcher.budget.spend(8 + (verdict === undefined ? 2 * STEPS_PER_PRELUDE_CHAR * list.length : list.length >> 3));
    if (verdict === undefined) this.mediaVerdicts.set(list, (verdict = mediaMatches(list, viewport)));
    return verdict;
  }

  private isSupported(condition: string): boolean {
    const { matcher } = this.context;
    return isSupported(condition, (selector) => compileList(selector, { matcher })?.length === 1);
  }
}

/** A rule's selectors, an at-rule's prelude, or a run of declarations. */
function headOf({ css, items }: OpenSheet, at: number): string {
  return css.slice(items[at + Item.start], items[at + Item.headEnd]);
}

function bodyOf({ css, items }: OpenSheet, at: number): string {
  return css.slice(items[at + Item.headEnd]! + 1, items[at + Item.end]);
}

function layerPaths(prelude: string): string[] {
  return splitOn(parseValues(prelude), ',').map((parts) => parts.map((part) => part.text).join(''));
}

function both(first: Condition | undefined, second: Condition): Condition {
  return first === undefined ? second : (parent) => first(parent) && second(parent);
}
