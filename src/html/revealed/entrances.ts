// Gathers from a page's styles and scripts what `ScrollReveals` decides by.
import { splitOnSpace } from '../parse/characters.js';
import { childText } from '../parse/traversal.js';
import type { NodeId } from '../parse/tree.js';
import { Item, ItemKind } from '../sheets/outline.js';
import { Cascade, INLINE, Origin, type Source } from '../style/cascade.js';
import type { Style } from '../style/computed.js';
import { splitOnCommas } from '../style/lexer.js';
import { evaluate, NUMBER } from '../style/math.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Rule } from '../style/rule-index.js';
import type { RuleSet } from '../style/rule-set.js';
import type { Styled, Styler } from '../style/styler.js';
import { onlyWord } from '../style/values.js';
import { isTransparent } from '../visibility/paint.js';
import { hidesItself } from '../visibility/shut-panels.js';
import { MIN_OPACITY } from '../visibility/thresholds.js';
import { SLIDERS } from './evidence.js';
import { ScrollReveals } from './reveal.js';

const SHOWN = 'opacity:1!important;visibility:inherit!important;animation-name:none!important;';
const IN_PLACE = 'transform:none!important;translate:none!important;scale:none!important;filter:none!important;';
const SHOWING_RULE =
  /opacity\s{0,9}:\s{0,9}(?:1|0?\.[5-9])|visibility\s{0,9}:\s{0,9}visible|animation(?:-name|-play-state)?\s{0,9}:/;
/** A library names itself at the start of its inline script. Further on there may be a visitor's words. */
const SCRIPT_HEAD_CHARS = 200;
const STEPS_PER_ELEMENT = 300;

/** Finds the elements that wait for a script to show them. */
export class Entrances {
  private readonly styler: Styler;
  private reveals: ScrollReveals | undefined = undefined;

  constructor(styler: Styler) {
    this.styler = styler;
  }

  /** The declarations that show the element as its script would, if one would. */
  endCss({ element, lineage, style }: Styled): string | undefined {
    const { index, budget } = this.styler;
    const { tree } = index;
    const isRemoved = style.display.outer === 'none';
    const isFaded = isTransparent(style);
    if (!(isRemoved || isFaded || hidesItself(style)) || index.textLength(element) === 0 || style.isRootOrBody)
      return undefined;
    const className = tree.attribute(element, 'class') ?? '';
    const inline = tree.attribute(element, 'style') ?? '';
    if (isRemoved && !SLIDERS.some((slider) => className.includes(slider.className))) return undefined;

    budget.spend(STEPS_PER_ELEMENT + 30 * className.length + 4 * inline.length);
    const reveals = (this.reveals ??= this.gatherEvidence(lineage.rules));
    const classes = splitOnSpace(className);
    const hiding = style.cascade.sources().filter((source) => this.hides(source, style));
    const rules = hiding.filter(isRule);
    const isInline = hiding.some(({ specificity }) => specificity === INLINE);
    if (rules.length + Number(isInline) < hiding.length) return undefined;
    const hidingSelectors = rules.map(({ selector }) => selector.text.trim());
    if (!isInline && reveals.startsSlider(classes, hidingSelectors))
      return `${isRemoved ? 'display:block!important;' : ''}${SHOWN}`;
    const isRevealed =
      !isRemoved &&
      reveals.reveals({
        classes,
        attributeNames: tree.attributeList(element).map(({ name }) => name),
        hidingStyle: isInline ? inline : undefined,
        hidingSelectors,
        isInFlow: !style.outOfFlow,
        isMoved: (style.groups & Group.transform) !== 0,
      });
    if (!isRevealed) return undefined;
    // A script that adds a class cannot undo a transform in the `style` attribute.
    return isInline || !/transform|translate|scale|filter/i.test(inline) ? SHOWN + IN_PLACE : SHOWN;
  }

  /** Whether a source of declarations, taken alone, hides in one of the ways in which the element is hidden. */
  private hides(source: Source, style: Style): boolean {
    if (source.origin === Origin.animation) return false;
    const alone = new Cascade(this.styler.budget).with(source);
    const valueOf = (longhand: typeof Css.opacity): ReturnType<Style['get']> => {
      const specified = alone.specified(longhand, style);
      return specified === 'inherit' ? undefined : specified;
    };
    if (style.display.outer === 'none' && onlyWord(valueOf(Css.display)) === 'none') return true;
    if (!style.visible && /hidden|collapse/.test(onlyWord(valueOf(Css.visibility)))) return true;
    if (!isTransparent(style)) return false;
    // An animation that is paused at its start hides as a declaration does.
    const isPaused = onlyWord(valueOf(Css.animationPlayState)) === 'paused';
    return isPaused || evaluate(valueOf(Css.opacity)?.[0], NUMBER, style, 1) < MIN_OPACITY;
  }

  private gatherEvidence(rules: RuleSet): ScrollReveals {
    const { index, budget } = this.styler;
    const { tree } = index;
    const inlineScripts = index.scripts
      .filter((script) => !tree.has(script, 'src'))
      .map((script) => childText(tree, script));
    const describe = (script: NodeId): string =>
      tree
        .attributeList(script)
        .map(({ name, value }) => (/^(?:src|id|type)$/.test(name) ? value.slice(0, 500) : name))
        .join(' ');
    const scriptNames = inlineScripts.map((text) => text.slice(0, SCRIPT_HEAD_CHARS));
    for (let node = 0; node < tree.size; node++) if (tree.tag(node) === 'script') scriptNames.push(describe(node));
    budget.spend(tree.size >> 2);
    return new ScrollReveals({ scriptNames, inlineScripts, showingSelectors: () => this.showingSelectors(rules) });
  }

  /** They are read from the sheets' text, since a rule for a class that only a script adds is never compiled. */
  private *showingSelectors({ sheets }: RuleSet): Iterable<string> {
    for (const [{ css }, items] of sheets) {
      this.styler.budget.spend(css.length >> 2);
      // The selectors of the rule whose children are being read, and where those end.
      let [outer, outerEnd] = ['', 0];
      for (let at = 0; at < items.length; at = items[at + Item.children]!) {
        const kind = items[at];
        const head = css.slice(items[at + Item.start], items[at + Item.headEnd]);
        if (at >= outerEnd) outer = '';
        if (kind === ItemKind.nesting && outer === '') [outer, outerEnd] = [head.slice(0, 200), items[at + Item.next]!];
        if (kind !== ItemKind.rule || !SHOWING_RULE.test(css.slice(items[at + Item.headEnd], items[at + Item.end])))
          continue;
        for (const selector of splitOnCommas(head)) yield outer + selector;
      }
    }
  }
}

function isRule(source: Source): source is Rule {
  return 'selector' in source;
}
