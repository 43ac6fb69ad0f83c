import { detach } from '../../text/internal.js';
import { splitOnSpace } from '../parse/characters.js';
import { NONE, type NodeId, type Tree } from '../parse/tree.js';
import { firstReason, type HiddenReason } from '../visibility/reasons.js';

/** A stretch of text that a person would not see. */
export interface HiddenText {
  /** The text, with its white space collapsed. It is a stranger's, and not for the model. */
  text: string;
  /** Why it is hidden. Pass this in `include` to bring such text back. */
  reason: HiddenReason;
}

/** Gathers hidden text into runs. A run ends where visible text comes, or the reason changes. */
export class HiddenRuns {
  private readonly runs: HiddenText[] = [];
  private readonly tree: Tree;
  private lastPlace = -1;
  private lastParent = NONE;
  private endsInSpace = false;

  constructor(tree: Tree) {
    this.tree = tree;
  }

  finish(): HiddenText[] {
    return this.runs.map(({ text, reason }) => ({ text: detach(text), reason }));
  }

  /** `place` says how much visible text has come before. */
  add(source: string, reasons: number, parent: NodeId, place: number): void {
    const text = splitOnSpace(source).join(' ');
    const spaced = this.endsInSpace || source[0] !== text[0] || !sharesLine(this.tree, parent, this.lastParent);
    this.endsInSpace = source.at(-1) !== text.at(-1);
    // No-break spaces and the like say nothing.
    if (!/\S/.test(text)) return;

    const reason = firstReason(reasons);
    const last = this.runs.at(-1);
    if (last?.reason === reason && place === this.lastPlace) last.text += spaced ? ` ${text}` : text;
    else this.runs.push({ text, reason });
    this.lastPlace = place;
    this.lastParent = parent;
  }
}

const PHRASE = /^(?:a|b|i|u|s|em|strong|span|small|sub|sup|mark|code|font)$/;

/** Hidden elements have no computed style, so their tags must tell whether two texts touch. */
function sharesLine(tree: Tree, parent: NodeId, other: NodeId): boolean {
  const isPhraseIn = (inner: NodeId, outer: NodeId): boolean =>
    tree.parent(inner) === outer && PHRASE.test(tree.tag(inner));
  return isPhraseIn(parent, other) || isPhraseIn(other, parent);
}
