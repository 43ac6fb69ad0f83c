// The compiled form of a sheet: where its rules are, how they nest, and which names their selectors need.
import { IntList } from '../collections.js';
import { checkCssDepth, refuseAsTooComplex } from '../limits.js';
import { asciiLower } from '../parse/characters.js';
import { keepShape } from '../shapes.js';
import { decodeEscapes, nameEnd, splitOnCommas } from '../style/lexer.js';
import { isSoundSelector } from '../style/selectors/syntax.js';
import { Skimmer } from '../style/skim.js';
import { addSelectorKeys } from './selector-keys.js';

/** An item is these fields, then the keys of its selectors, then its children. */
export const Item = {
  kind: 0,
  /** The selectors, the prelude or the declarations run from `start` to `headEnd`, and the block from there to `end`. */
  start: 1,
  headEnd: 2,
  end: 3,
  /** The places in the outline of its first child and of the item after its last. */
  children: 4,
  next: 5,
  keys: 6,
} as const;

export const ItemKind = {
  rule: 0,
  /** A style rule with rules inside. */
  nesting: 1,
  /** The same, where those might match although it matches nothing itself, as `:not(&)` does. */
  openNesting: 2,
  /** Declarations between nested rules. */
  declarations: 3,
  media: 4,
  supports: 5,
  layer: 6,
  container: 7,
  scope: 8,
  keyframes: 9,
  prefixedKeyframes: 10,
  property: 11,
  layerNames: 12,
  import: 13,
  namespace: 14,
} as const;

const KINDS_WITH_BLOCK = /* @__PURE__ */ new Map<string, number>([
  ['media', ItemKind.media],
  ['supports', ItemKind.supports],
  ['layer', ItemKind.layer],
  ['container', ItemKind.container],
  ['scope', ItemKind.scope],
  ['keyframes', ItemKind.keyframes],
  ['-webkit-keyframes', ItemKind.prefixedKeyframes],
  ['property', ItemKind.property],
]);

/** The whole of Tailwind, with nothing left out, has about a tenth of this. */
const MAX_ITEMS = 500_000;
/** Only a `data:` URL makes an honest head this long. */
const MAX_HEAD_CHARS = 1_000_000;
/** About how much is skimmed in one go. */
const STRIDE_CHARS = 32_768;

/** A block that is being skimmed. */
interface OpenBlock {
  readonly skimmer: Skimmer;
  /** Its item's place in the outline, or -1 for the whole sheet. */
  readonly item: number;
  readonly takesDeclarations: boolean;
  /** The last item in it, if that is a run of declarations. Otherwise -1. */
  run: number;
}

export class OutlineBuilder {
  hasScope = false;
  private readonly css: string;
  private readonly list: IntList;
  private readonly open: OpenBlock[];
  private allowsImports = true;
  private count = 0;
  private position = 0;

  constructor(css: string) {
    this.css = css;
    this.list = new IntList(Math.min((css.length >> 3) + 16, 2 ** 18));
    this.open = [{ skimmer: new Skimmer(css, 'sheet'), item: -1, takesDeclarations: false, run: -1 }];
    keepShape(this);
  }

  /** Skims some more of the sheet. False at its end. */
  advance(): boolean {
    const { open } = this;
    for (const stop = this.position + STRIDE_CHARS; this.position < stop;) {
      const block = open[open.length - 1]!;
      if (block.skimmer.next()) this.addItem(block);
      else if (block.item < 0) return false;
      else this.list.items[open.pop()!.item + Item.next] = this.list.length;
    }
    return true;
  }

  finish(): Int32Array {
    const { items, length } = this.list;
    // A copy is worth making only if it frees much.
    return items.length - length > 4096 ? items.slice(0, length) : items.subarray(0, length);
  }

  private addItem(block: OpenBlock): void {
    const { skimmer } = block;
    this.position = skimmer.headEnd;
    if (!skimmer.hasBlock && !skimmer.isAtRule) {
      if (!block.takesDeclarations) return;
      if (block.run < 0) block.run = this.add(ItemKind.declarations, skimmer.start, 0, 0);
      this.list.items[block.run + Item.headEnd] = skimmer.headEnd;
      return;
    }
    block.run = -1;
    if (skimmer.headEnd - skimmer.start > MAX_HEAD_CHARS) refuseAsTooComplex('one of its CSS rules is too long');
    if (skimmer.isAtRule) this.addAtRule(block);
    else this.addStyleRule(block);
  }

  private addStyleRule({ skimmer, takesDeclarations: isNested }: OpenBlock): void {
    const { list } = this;
    // A rule that is invalid does not count against a later import.
    if (this.allowsImports) this.allowsImports = splitOnCommas(skimmer.head).some((each) => !isSoundSelector(each));
    if (isNested) this.noteNesting(skimmer.head);
    const nests = skimmer.holdsBlock();
    const at = this.add(
      nests ? ItemKind.nesting : ItemKind.rule,
      skimmer.start,
      skimmer.headEnd,
      nests ? 0 : skimmer.end,
    );
    addSelectorKeys(this.css, skimmer.start, skimmer.headEnd, list);
    list.items[at + Item.children] = list.items[at + Item.next] = list.length;
    if (nests) this.enter(skimmer, at, true);
  }

  private addAtRule({ skimmer, takesDeclarations, item }: OpenBlock): void {
    const { css } = this;
    const { headEnd } = skimmer;
    const start = nameEnd(css, skimmer.start + 1);
    const name = asciiLower(decodeEscapes(css.slice(skimmer.start + 1, start)));
    if (!skimmer.hasBlock) {
      if (name === 'layer') this.add(ItemKind.layerNames, start, headEnd, headEnd);
      else if (name === 'import' && this.allowsImports) this.add(ItemKind.import, start, headEnd, headEnd);
      else if (name === 'namespace' && item < 0) this.add(ItemKind.namespace, start, headEnd, headEnd);
      this.allowsImports &&= name !== 'namespace';
      return;
    }
    this.allowsImports = false;
    const kind = KINDS_WITH_BLOCK.get(name);
    if (kind === undefined) return;
    const isScope = kind === ItemKind.scope;
    this.hasScope ||= isScope;
    if (isScope) this.noteNesting(skimmer.head);
    if (kind > ItemKind.scope) this.add(kind, start, headEnd, skimmer.end);
    else this.enter(skimmer, this.add(kind, start, headEnd, 0), takesDeclarations || isScope);
  }

  /** An `&` inside brackets need not stand for an element that matches. */
  private noteNesting(head: string): void {
    if (!head.includes('(') || !head.includes('&', head.indexOf('('))) return;
    const { items } = this.list;
    for (const { item } of this.open)
      if (item >= 0 && items[item] === ItemKind.nesting) items[item] = ItemKind.openNesting;
  }

  private enter(outer: Skimmer, item: number, takesDeclarations: boolean): void {
    const skimmer = outer.enter(takesDeclarations ? 'declarations' : 'rules');
    this.allowsImports = false;
    checkCssDepth(2 * this.open.length);
    this.open.push({ skimmer, item, takesDeclarations, run: -1 });
  }

  private add(kind: number, start: number, headEnd: number, end: number): number {
    if (++this.count > MAX_ITEMS) refuseAsTooComplex('one of its stylesheets has too many rules');
    const at = this.list.extend(Item.keys);
    const { items, length } = this.list;
    items[at + Item.kind] = kind;
    items[at + Item.start] = start;
    items[at + Item.headEnd] = headEnd;
    items[at + Item.end] = end;
    items[at + Item.children] = items[at + Item.next] = length;
    return at;
  }
}
