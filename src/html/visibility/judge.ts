import { NONE, SVG } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Styled, Styler } from '../style/styler.js';
import { Box, type Appearance } from './box.js';
import { either } from './color-range.js';
import { containsFixed, displaces, isClippedAway } from './displacement.js';
import { frameOf } from './geometry.js';
import { hasLargeIndent, isIndentedAway } from './indent.js';
import { inkReasons } from './ink.js';
import { paintedBehind } from './layers-behind.js';
import { canvasPaint, paintOf } from './paint.js';
import { Reason } from './reasons.js';
import { refersToNothing } from './references.js';
import { placeInSvg } from './svg.js';

const STEPS_PER_MEASURE = 100;

/** The groups that can make a box look other than its parent. */
const APPEARANCE_GROUPS = ~(
  Group.display |
  Group.typography |
  Group.margin |
  Group.padding |
  Group.size |
  Group.flex |
  Group.position |
  Group.whiteSpace |
  Group.lineHeight |
  Group.align |
  Group.content |
  Group.pseudoElements
);

/** Says why a box, or text inside one, cannot be seen. */
export class Judge {
  private readonly styler: Styler;
  /** By style id. */
  private readonly appearances: (Appearance | undefined)[] = [];

  constructor(styler: Styler) {
    this.styler = styler;
  }

  /** `reasons` are those that the parent gives for not showing the element. */
  createBox({ element, lineage, style }: Styled, parent: Box | undefined, reasons: number): Box {
    return this.judge(this.boxIn(parent).reset(element, lineage, style, this.appearanceOf(style, parent)), reasons);
  }

  /** The box of a `::before` or its like. It is to be judged once the length of its text is known. */
  createPseudoBox(name: string, style: Style, parent: Box): Box {
    const box = this.boxIn(parent).reset(NONE, parent.lineage, style, this.appearanceOf(style, parent));
    box.tag = name;
    return box;
  }

  /** Works out why a new box cannot be seen. */
  judge(box: Box, reasons: number): Box {
    const { style, parent } = box;
    box.reasons |= reasons;
    if (style.display.outer === 'none') box.reasons |= Reason.display;
    if (box.checked) {
      this.styler.budget.spend(STEPS_PER_MEASURE);
      const frame = frameOf(box);
      box.placement = frame.reasons;
      box.reasons |= frame.clipped;
    }
    if (style.namespace === SVG) placeInSvg(box);
    else if (style.display.outer === 'atomic' && parent !== undefined && this.isIndented(parent))
      box.placement |= Reason['off-screen'];
    return box;
  }

  /** Why nothing inside a box is drawn, although the box itself is. */
  contentReasons({ style }: Box): number {
    if ((style.groups & Group.containment) === 0 || style.word(Css.contentVisibility) !== 'hidden') return 0;
    const { outer, inner } = style.display;
    return outer === 'inline' || outer === 'contents' || inner === 'table' ? 0 : Reason.visibility;
  }

  /** Why text that stands directly in a box cannot be read, or 0. */
  textReasons(box: Box): number {
    const { style, appearance, view, block } = box;
    const lineStyle = block === box && box.onFirstLine ? box.firstLineStyle : undefined;
    const paint = lineStyle === undefined ? appearance.paint : paintOf(lineStyle, appearance.paint, false);
    let ink =
      view === undefined && lineStyle === undefined
        ? (appearance.ink ??= inkReasons(style, paint, paint.backdrop, 1))
        : inkReasons(lineStyle ?? style, paint, paint.backdrop, view?.zoom ?? 1);
    if (ink & Reason.color) {
      const behind = paintedBehind(box, this.styler);
      if (behind !== null) ink = inkReasons(lineStyle ?? style, paint, either(paint.backdrop, behind), view?.zoom ?? 1);
    }
    return box.reasons | box.placement | ink | (this.isIndented(box) ? Reason['off-screen'] : 0);
  }

  private boxIn(parent: Box | undefined): Box {
    const { index } = this.styler;
    return parent === undefined ? new Box(index, parent) : (parent.child ??= new Box(index, parent));
  }

  private isIndented({ block }: Box): boolean {
    return block.appearance.indents && isIndentedAway(block);
  }

  private appearanceOf(style: Style, parent: Box | undefined): Appearance {
    const { appearances } = this;
    if (style.id < 0) return this.createAppearance(style, parent);
    while (appearances.length <= style.id) appearances.push(undefined);
    return (appearances[style.id] ??= this.createAppearance(style, parent));
  }

  private createAppearance(style: Style, parent: Box | undefined): Appearance {
    const { index, budget } = this.styler;
    const outer = parent?.appearance;
    // A script is taken to reveal a page that starts out hidden.
    const revealed = style.isRootOrBody && index.hasScripts;
    if (revealed) style.reveal();
    const paint = paintOf(style, outer?.paint ?? canvasPaint(style), revealed);
    const isAlike =
      (style.groups & APPEARANCE_GROUPS) === 0 && paint === outer?.paint && style.namespace === parent!.style.namespace;
    if (isAlike && !revealed && !outer.displaces && !outer.containsFixed && outer.reasons === paint.reasons)
      return outer;
    budget.spend(24);
    const mayClip = (style.groups & (Group.clip | Group.effects)) !== 0;
    const clipped = mayClip && (isClippedAway(style) || refersToNothing(style, index));
    return {
      paint,
      reasons: paint.reasons | (clipped ? Reason.clip : 0),
      displaces: !clipped && displaces(style),
      containsFixed: containsFixed(style),
      indents: style.groups & Group.indent ? hasLargeIndent(style) : outer?.indents === true,
      ink: undefined,
    };
  }
}
