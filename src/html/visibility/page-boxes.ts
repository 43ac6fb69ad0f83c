import { childElements } from '../parse/tree.js';
import { Css } from '../style/properties/longhands.js';
import { Declares, type BoxVisitor, type PageBox, type WriterProperty } from '../write/box.js';
import { Counters } from '../write/counters.js';
import type { Box } from './box.js';
import type { Visitor } from './walk.js';

const LENGTHS = {
  'margin-left': Css.marginLeft,
  'margin-right': Css.marginRight,
  'padding-left': Css.paddingLeft,
  'padding-right': Css.paddingRight,
};

/** Shows the walk's boxes to a writer. */
export class PageBoxes implements Visitor, PageBox {
  readonly node = 0;
  readonly declares: number = Declares.spacing;
  marker: string | undefined = undefined;
  private box!: Box;
  private readonly writer: BoxVisitor;
  private readonly counters = new Counters(() => childElements(this.box.element).length);

  constructor(writer: BoxVisitor) {
    this.writer = writer;
  }

  get tag(): string {
    return this.box.element.tag;
  }

  get style(): PageBox['style'] {
    return this.box.style;
  }

  get visible(): boolean {
    return this.box.style.visible && this.box.placement === 0;
  }

  attribute(name: string): string | undefined {
    return this.box.element.attribute(name);
  }

  css(): string {
    return '';
  }

  pixels(property: WriterProperty): number {
    return property in LENGTHS ? this.box.style.pixels(LENGTHS[property as keyof typeof LENGTHS], 0) : NaN;
  }

  open(box: Box): void {
    this.box = box;
    this.marker = this.counters.open(this);
    this.writer.open(this);
  }

  close(box: Box): void {
    this.box = box;
    this.counters.close();
    this.writer.close(this);
  }

  text(text: string, box: Box): void {
    this.box = box;
    this.writer.text(text, this);
  }

  gap(): void {
    this.writer.gap();
  }

  ignoresEmpty(): boolean {
    return false;
  }
}
