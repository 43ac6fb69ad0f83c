import type { OuterDisplay, PageBox } from '../write/box.js';

/** A box that the page does not lay out, such as the line of a note. It belongs to the element that it is about. */
export class AddedBox implements PageBox {
  node = 0;
  readonly tag: string;
  readonly style: PageBox['style'];
  readonly declares: number = 0;
  readonly visible: boolean = true;
  private readonly attributes: Readonly<Record<string, string>>;

  constructor(tag: string, outer: OuterDisplay, attributes: Readonly<Record<string, string>> = {}) {
    this.tag = tag;
    this.style = { display: { outer, inner: 'flow' }, spacing: 'collapse', fontSize: 16 };
    this.attributes = attributes;
  }

  attribute(name: string): string | undefined {
    return this.attributes[name];
  }

  css(): string {
    return '';
  }

  pixels(): number {
    return NaN;
  }
}
