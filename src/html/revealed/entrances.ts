// Gathers from a page's styles and scripts what `ScrollReveals` decides by.
import type { Budget } from '../limits.js';
import { splitOnSpace } from '../parse/characters.js';
import { childText, childTextStart, nextInTree } from '../parse/traversal.js';
import { NONE, type NodeId } from '../parse/tree.js';
import { Cascade, INLINE, Origin, type Source } from '../style/cascade.js';
import type { Style } from '../style/computed.js';
import { evaluate, NUMBER } from '../style/math.js';
import { Css, Group, type Longhand } from '../style/properties/longhands.js';
import type { Rule } from '../style/rule-index.js';
import type { RuleSet } from '../style/rule-set.js';
import type { Styled, Styler } from '../style/styler.js';
import { onlyWord, toCssText, type Values } from '../style/values.js';
import { letterScale, transformOf } from '../visibility/matrix.js';
import { isTransparent } from '../visibility/paint.js';
import { hidesItself } from '../visibility/shut-panels.js';
import { MIN_OPACITY } from '../visibility/thresholds.js';
import { CLOAKS, CONDITIONAL_ATTRIBUTE, DATA_SCRIPT, ENTRANCE_NAME, SLIDERS } from './evidence.js';
import { inPlaceCss, valueFrom } from './offsets.js';
import { isPartOfEntrance, ScrollReveals } from './reveal.js';

const HIDING_GROUPS = Group.opacity | Group.visibility | Group.clip | Group.transform;
const SHOWN = 'opacity:1!important;visibility:inherit!important;animation-name:none!important;';
const SHOWING_RULE =
  /opacity\s{0,9}:\s{0,9}(?:1|0?\.[5-9])|visibility\s{0,9}:\s{0,9}visible|(?:animation(?:-name|-play-state)?|clip-path)\s{0,9}:|scale(?:\(|: ?)1\b|transform: ?none/;
/** A library names itself at the start of its inline script. Further on there may be a visitor's words. */
const SCRIPT_HEAD_CHARS = 200;
const MAX_MENTIONS = 200;
const MAX_RULE_CHARS = 800;
/** An entrance that starts at less than this share of its size is hidden by that alone. */
const MIN_SCALE = 0.3;
const STEPS_PER_ELEMENT = 300;

/** Finds the elements that wait for a script to show them. */
export class Entrances {
  private readonly styler: Styler;
  private reveals: ScrollReveals | undefined = undefined;

  constructor(styler: Styler) {
    this.styler = styler;
  }

  /** The declarations that show the element as its script would, if one would. */
  endCss(styled: Styled): string | undefined {
    const { style } = styled;
    const isRemoved = style.display.outer === 'none';
    if (!isRemoved && (style.groups & HIDING_GROUPS) === 0) return undefined;
    const { index } = this.styler;
    if (index.textLength(styled.element) === 0 || style.isRootOrBody) return undefined;
    const className = index.tree.attribute(styled.element, 'class') ?? '';
    const mayWait = isRemoved
      ? SLIDERS.some((slider) => className.includes(slider.className)) || this.isCloaked(styled.element)
      : hidesItself(style) || isTransparent(style);
    if (mayWait) return this.examine(styled, className, isRemoved);
    if (isRemoved || (style.groups & (Group.clip | Group.transform)) === 0) return undefined;
    if (!ENTRANCE_NAME.test(className.slice(0, 300))) return undefined;
    if (style.groups & Group.clip && this.entersBy([Css.clipPath], styled, className))
      return 'clip-path:none!important;';
    const isShrunk = letterScale(transformOf(style, 0, 0)) < MIN_SCALE;
    return isShrunk && this.entersBy([Css.transform, Css.scale], styled, className)
      ? 'transform:none!important;scale:none!important;'
      : undefined;
  }

  private isCloaked(element: NodeId): boolean {
    return CLOAKS.some(({ attribute }) => this.styler.index.tree.has(element, attribute));
  }

  /** Whether a framework decides if the element, or an uncloaked one inside it, is shown. */
  private hasConditions(element: NodeId): boolean {
    const { index, budget } = this.styler;
    const { tree } = index;
    for (let node = element; node !== NONE; node = nextInTree(tree, node, element)) {
      if (tree.isText(node)) continue;
      const names = tree.attributeNamesOf(node);
      budget.spend(4 + 4 * names.length);
      if (names.some((name) => CONDITIONAL_ATTRIBUTE.test(name)) && (node === element || !this.isCloaked(node)))
        return true;
    }
    return false;
  }

  /** Whether only the rules of an entrance set these properties of the element. */
  private entersBy(longhands: readonly Longhand[], { lineage, style }: Styled, className: string): boolean {
    const { budget } = this.styler;
    budget.spend(STEPS_PER_ELEMENT + 30 * className.length);
    const setting = style.cascade
      .sources()
      .filter((source) => longhands.some((longhand) => valueFrom(source, longhand, style, budget) !== undefined));
    return (
      setting.every(isRule) &&
      (this.reveals ??= this.gatherEvidence(lineage.rules)).reveals({
        classes: splitOnSpace(className),
        attributeNames: [],
        hidingStyle: undefined,
        hidingSelectors: setting.map(({ selector }) => selector.text.trim()),
        isInFlow: !style.outOfFlow,
        isMoved: false,
      })
    );
  }

  private examine({ element, lineage, style }: Styled, className: string, isRemoved: boolean): string | undefined {
    const { index, budget } = this.styler;
    const { tree } = index;
    const inline = tree.attribute(element, 'style') ?? '';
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
    if (isRemoved && !isInline && !style.outOfFlow && reveals.removesCloak(hidingSelectors)) {
      if (this.hasConditions(element)) return undefined;
      const others = style.cascade.sources().filter((source) => !hiding.includes(source));
      const display = others
        .reduce((cascade, source) => cascade.with(source), new Cascade(budget))
        .specified(Css.display, style);
      return `display:${typeof display === 'object' ? toCssText(display) : 'inline'}!important;`;
    }
    const isRevealed =
      !isRemoved &&
      reveals.reveals({
        classes,
        attributeNames: tree.attributeNamesOf(element),
        hidingStyle: isInline ? inline : undefined,
        hidingSelectors,
        isInFlow: !style.outOfFlow,
        isMoved: (style.groups & Group.transform) !== 0,
      });
    if (!isRevealed) return undefined;
    const hidingChars = hidingSelectors.reduce((sum, { length }) => sum + length, 0);
    const isOwn = (source: Source): boolean => {
      if (hiding.includes(source)) return true;
      if (!isRule(source)) return false;
      budget.spend(4 * (hidingChars + source.selector.text.length));
      return isPartOfEntrance(source.selector.text.trim(), hidingSelectors);
    };
    const inPlace = inPlaceCss(style, isOwn, budget);
    return inPlace === undefined ? undefined : SHOWN + inPlace;
  }

  /** Whether a source of declarations, taken alone, hides in one of the ways in which the element is hidden. */
  private hides(source: Source, style: Style): boolean {
    if (source.origin === Origin.animation) return false;
    const valueOf = (longhand: Longhand): Values | undefined => valueFrom(source, longhand, style, this.styler.budget);
    if (style.display.outer === 'none' && onlyWord(valueOf(Css.display)) === 'none') return true;
    if (!style.visible && /hidden|collapse/.test(onlyWord(valueOf(Css.visibility)))) return true;
    if (!isTransparent(style)) return false;
    // An animation that is paused at its start hides as a declaration does.
    const isPaused = onlyWord(valueOf(Css.animationPlayState)) === 'paused';
    return isPaused || evaluate(valueOf(Css.opacity)?.[0], NUMBER, style, 1) < MIN_OPACITY;
  }

  private gatherEvidence({ sheets }: RuleSet): ScrollReveals {
    const { index, budget } = this.styler;
    const { tree } = index;
    const inline = index.scripts.filter((script) => !tree.has(script, 'src'));
    const describe = (script: NodeId): string =>
      tree
        .attributeList(script)
        .map(({ name, value }) => (/^(?:src|id|type)$/.test(name) ? value.slice(0, 500) : name))
        .join(' ');
    return new ScrollReveals({
      inlineScripts: () => inline.map((script) => childText(tree, script)),
      scriptNames() {
        const names = inline
          .map((script) => childTextStart(tree, script, SCRIPT_HEAD_CHARS))
          .filter((head) => !DATA_SCRIPT.test(head));
        for (let node = 0; node < tree.size; node++) if (tree.tag(node) === 'script') names.push(describe(node));
        return names;
      },
      showingSelectors: (name) => [...sheets].flatMap(({ css }) => showingSelectors(css, name, budget)),
    });
  }
}

/** They are searched for in the sheet's text, since a rule for a class that only a script adds is never compiled. */
function showingSelectors(css: string, name: string, budget: Budget): string[] {
  const selectors: string[] = [];
  budget.spend(8 + (css.length >> 5));
  for (let at = css.indexOf(name), count = 0; at >= 0 && count < MAX_MENTIONS; at = css.indexOf(name, at + 1)) {
    if (!/[.[]/.test(css[at - 1] ?? '') || /[\w-]/.test(css[at + name.length] ?? '')) continue;
    count++;
    budget.spend(200);
    const [, end = '', body = ''] = /^([^,{};]*)(?:,[^{};]*)?\{([^}]*)/.exec(css.slice(at, at + MAX_RULE_CHARS)) ?? [];
    if (!SHOWING_RULE.test(body)) continue;
    const start = css
      .slice(Math.max(at - MAX_RULE_CHARS / 4, 0), at)
      .split(/[,{};/]/)
      .at(-1)!;
    // In a rule that has another inside, it is the inner one that shows.
    selectors.push(start + end + (/(?:^|;)[^&;]*(&[^{;]*)\{/.exec(body)?.[1] ?? ''));
  }
  return selectors;
}

function isRule(source: Source): source is Rule {
  return 'selector' in source;
}
