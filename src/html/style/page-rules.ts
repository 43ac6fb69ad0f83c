import { Budget } from '../limits.js';
import type { DocumentIndex } from '../parse/document-index.js';
import { DOCUMENT, type NodeId } from '../parse/tree.js';
import { notePageStyled } from '../shapes.js';
import type { AppliedSheet, PageSheets } from '../sheets/page-sheets.js';
import type { Stylesheet } from '../sheets/stylesheet.js';
import type { Steps } from '../steps.js';
import { DeclarationReader } from './declaration.js';
import type { Viewport } from './math.js';
import { RuleSet } from './rule-set.js';
import { Matcher } from './selectors/match.js';
import { SheetReader } from './sheet-reader.js';
import { VariableContext } from './variables.js';

/** The rules that can match on one page, with what they were read with. */
export interface PageRules {
  readonly matcher: Matcher;
  readonly declarations: DeclarationReader;
  readonly variables: VariableContext;
  /** For the document and each shadow root. */
  readonly byRoot: ReadonlyMap<NodeId, RuleSet>;
}

const RULE_SET_BYTES = 2000;
const STEPS_PER_NAME = 24;

/** Applies a page's sheets to its names. Shadow trees with the same sheets share one rule set. */
export function* readPageRules(index: DocumentIndex, sheets: PageSheets, viewport: Viewport): Steps<PageRules> {
  const budget = new Budget(index.tree.elementCount);
  // Filing a million different names has taken a good share of the time that a page may have.
  budget.spend(STEPS_PER_NAME * index.names.count);
  budget.startStretch();
  const matcher = new Matcher(index, budget);
  const declarations = new DeclarationReader(index.tree.quirks, budget);
  const variables = new VariableContext(index.tree, budget, viewport);
  const reader = new SheetReader({ matcher, viewport, sheets, declarations, registered: variables.registered });
  const byRoot = new Map<NodeId, RuleSet>();
  const bySheets = new Map<string, RuleSet>();
  const numbers = new Map<Stylesheet, number>();
  const numberOf = ({ sheet }: AppliedSheet): number => numbers.get(sheet) ?? numbers.set(sheet, numbers.size).size - 1;
  for (const root of index.sheetOwners.keys()) {
    const applied = yield* sheets.appliedTo(root);
    const key = root === DOCUMENT ? 'document' : applied.map(numberOf).join();
    let rules = bySheets.get(key);
    if (rules === undefined) {
      budget.retain(RULE_SET_BYTES);
      rules = new RuleSet(budget);
      for (const each of withoutRepeats(applied)) yield* reader.read(each, rules);
      rules.rootLayer.assignRanks();
      bySheets.set(key, rules);
    }
    byRoot.set(root, rules);
    yield;
  }
  yield* matcher.prepareRelatives();
  notePageStyled();
  return { matcher, declarations, variables, byRoot };
}

/**
 * Of a sheet that is there many times, the last copy outranks the others, and the first fixes the order of layers.
 * Those between change nothing, unless `@scope` ties each copy to its own place in the page.
 */
function withoutRepeats(applied: readonly AppliedSheet[]): AppliedSheet[] {
  const first = new Map(applied.toReversed().map((each) => [each.sheet, each]));
  const last = new Map(applied.map((each) => [each.sheet, each]));
  return applied.filter(
    (each) => each.sheet.hasScope || each === first.get(each.sheet) || each === last.get(each.sheet),
  );
}
