import { skipSpace, skipSpaceBack } from '../parse/characters.js';
import { childNodes, descendants } from '../parse/traversal.js';
import { HTML, NONE } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Styler } from '../style/styler.js';
import { STATE_STYLES } from '../style/user-agent.js';
import { BULLET } from '../write/counter-styles.js';
import { Counters } from '../write/counters.js';
import { CustomCounterStyles } from '../write/custom-counter-styles.js';
import type { Box } from './box.js';
import { allButSummary, controlText, optionText, shownOption } from './content.js';
import { Reason } from './reasons.js';
import type { TextRouter } from './text-router.js';

/** The text that a box shows and that is in no text node: list markers, pseudo-elements and the values of fields. */
export class GeneratedText {
  private readonly styler: Styler;
  private readonly texts: TextRouter;
  /** Undefined if such text is not wanted. It still takes the place of an element's children then. */
  private readonly counters: Counters<Box> | undefined;

  constructor(styler: Styler, texts: TextRouter, isWanted: boolean) {
    const { tree } = styler.index;
    this.styler = styler;
    this.texts = texts;
    const countItems = (list: Box): number =>
      childNodes(tree, list.element).filter((item) => {
        if (!tree.is(item, 'li')) return false;
        styler.budget.spend(24);
        return styler.styleOf(item, list).style.display.outer !== 'none';
      }).length;
    let custom: CustomCounterStyles | undefined;
    const customStyles = ({ lineage }: Box): CustomCounterStyles =>
      (custom ??= new CustomCounterStyles(lineage.rules.sheets, styler.budget));
    this.counters = isWanted ? new Counters(countItems, customStyles) : undefined;
  }

  /** To be told of every box that is laid out, seen or not. Gives the box its marker. */
  open(box: Box): void {
    const marker = this.counters?.open(box);
    if (marker !== undefined) box.marker = this.legibleMarker(box, marker);
  }

  close(): void {
    this.counters?.close();
  }

  addAfter(box: Box): void {
    if (box.after !== undefined) this.addPseudoElement('::after', box.after, box);
  }

  /** A marker can hold letters, so one that does has to be legible as any text has. */
  private legibleMarker(item: Box, marker: string): string {
    const { judge, counted } = this.texts;
    const style = item.lineage.rules.setsMarkers ? this.styler.pseudoStyleOf(item, 'marker') : undefined;
    if (style !== undefined) {
      const box = judge.createPseudoBox('::marker', style, item);
      const content = box.css('content');
      this.styler.budget.spend(32 + 8 * content.length);
      if (content !== '' && content !== 'normal')
        return judge.textReasons(box) & counted ? '' : this.counters!.textOf(content);
    }
    return marker !== BULLET && /\p{L}/u.test(marker) && judge.textReasons(item) & counted ? '' : marker;
  }

  showControl(box: Box): void {
    const control = controlText(box, this.styler.budget);
    if (control === undefined) return;
    box.next = NONE;
    if (!control.isPlaceholder) return this.add(control.text, box);
    const style = this.styler.pseudoStyleOf(box, 'placeholder', STATE_STYLES.placeholder)!;
    this.addPseudoElement('span', style, box, control.text);
  }

  showDropDown(box: Box): void {
    const { tree } = box;
    const shown = shownOption(box);
    if (shown === undefined || (this.texts.counted & Reason['not-rendered']) === 0) return;
    box.next = NONE;
    if (shown !== NONE) this.add(optionText(tree, shown), box);
    for (const option of descendants(tree, box.element)) {
      if (option !== shown && tree.is(option, 'option')) this.texts.withhold(option, Reason['not-rendered']);
    }
  }

  addPseudoElements(box: Box): void {
    const { styler } = this;
    const { element, tree } = box;
    box.firstLineStyle = styler.pseudoStyleOf(box, 'first-line');
    if (tree.is(element, 'details')) {
      const browserCss = tree.has(element, 'open') ? '' : STATE_STYLES.closedDetailsContent;
      const content = styler.pseudoStyleOf(box, 'details-content', browserCss);
      const closed =
        content?.word(Css.contentVisibility) === 'hidden' ||
        content?.display.outer === 'none' ||
        content?.pixels(Css.height, NaN) === 0;
      box.childReasons = closed ? allButSummary(box) : undefined;
    }
    if (box.style.namespace !== HTML || box.childReasons !== undefined || /^(?:input|img|br|textarea)$/.test(box.tag))
      return;
    const before = styler.pseudoStyleOf(box, 'before');
    if (before !== undefined) this.addPseudoElement('::before', before, box);
    box.after = styler.pseudoStyleOf(box, 'after');
  }

  /** The text is `fixedText`, or else what the style's `content` gives. */
  private addPseudoElement(tag: string, style: Style, parent: Box, fixedText?: string): void {
    const { counters } = this;
    const { judge, visitor, counted } = this.texts;
    if (counters === undefined || (style.display.outer === 'none' && counted & Reason.display)) return;
    if (fixedText === undefined && (style.groups & Group.content) === 0) return;
    const box = judge.createPseudoBox(tag, style, parent);
    const content = box.css('content');
    if (fixedText === undefined && /^(?:|none|normal)$/.test(content)) return;
    // The box's own counters come first, since its text may show them.
    box.marker = counters.open(box);
    const text = fixedText ?? counters.textOf(content);
    this.styler.budget.spend(32 + 4 * (content.length + text.length));
    box.textLength = text.length;
    if (text !== '' && (judge.judge(box, 0).reasons & counted) === 0) {
      box.visible = style.visible && box.placement === 0;
      visitor.open(box);
      this.add(text, box);
      visitor.close(box);
    }
    counters.close();
  }

  private add(text: string, box: Box): void {
    if (this.counters === undefined) return;
    const start = skipSpace(text, 0);
    this.texts.add(text, skipSpaceBack(text, start, text.length) - start, box, 0);
  }
}
