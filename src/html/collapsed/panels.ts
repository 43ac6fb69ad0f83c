import type { PageBox } from '../write/box.js';
import {
  ACCORDION_CLASS,
  PANEL_CLASS,
  POPUP_CLASS,
  POPUP_ROLES,
  TAB_CLASS,
  TAB_TOGGLES,
  TARGET_ATTRIBUTES,
  TOGGLE_ATTRIBUTES,
} from './names.js';

/** The elements of a document, shown or not, by number. A missing one is undefined. */
export interface ElementTree {
  tag(node: number): string;
  attribute(node: number, name: string): string | undefined;
  parent(node: number): number | undefined;
  firstChild(node: number): number | undefined;
  nextSibling(node: number): number | undefined;
  byId(id: string): number | undefined;
  /** Whether there is any text inside. */
  hasText(node: number): boolean;
}

export interface Panel {
  readonly node: number;
  /** False for a section of an accordion. */
  readonly isTab: boolean;
}

/** Panels are looked for among this many siblings, and this many levels above and below the tabs. */
const MAX_SIBLINGS = 64;
const MAX_LEVELS = 3;
/** How many elements may be looked at for one strip of tabs. */
const MAX_SEARCH_STEPS = 400;
const MAX_STRIPS = 2000;

/** Finds the panel that a tab or the button of an accordion shows. */
export class PanelFinder {
  private readonly tree: ElementTree;
  /** For each strip that has been looked at, the panel of each of its tabs. */
  private readonly strips = new Map<number, ReadonlyMap<number, number>>();
  private steps = 0;

  constructor(tree: ElementTree) {
    this.tree = tree;
  }

  panelOf(control: PageBox): Panel | undefined {
    const { tag, node } = control;
    if (tag === 'label') return this.tab(this.panelOfLabel(node, control.attribute('for')));
    if (tag !== 'a' && tag !== 'button' && control.style.display.outer === 'inline') return undefined;
    const role = control.attribute('role');
    if (role === 'tab') return this.tab(this.namedPanel(control) ?? this.panelByPosition(node));
    if (tag !== 'a' && tag !== 'button' && role !== 'button') {
      const isHeading = tag === 'h3' || tag === 'h4' || tag === 'h5' || tag === 'dt';
      return isHeading && this.opensAccordion(node) ? this.section(control) : undefined;
    }
    const href = control.attribute('href');
    // A link to another page has no panel in this one.
    if (href !== undefined && !/^(?:#|javascript:|$)/.test(href)) return undefined;

    const toggle = control.attribute(TOGGLE_ATTRIBUTES[0]!) ?? control.attribute(TOGGLE_ATTRIBUTES[1]!) ?? '';
    if (toggle === 'collapse' || (toggle === '' && control.attribute('aria-expanded') !== undefined))
      return this.section(control);
    if (TAB_TOGGLES.includes(toggle)) return this.tab(this.namedPanel(control));
    if (tag === 'button' && this.opensAccordion(node)) return this.section(control);
    const strip = this.tree.parent(this.itemOf(node));
    if (!this.hasClass(node, TAB_CLASS) && (strip === undefined || !this.hasClass(strip, TAB_CLASS))) return undefined;
    return this.tab(this.namedPanel(control) ?? this.panelByPosition(node));
  }

  private tab(node: number | undefined): Panel | undefined {
    return node === undefined || this.isPopup(node, false) ? undefined : { node, isTab: true };
  }

  private section(control: PageBox): Panel | undefined {
    const node = this.namedPanel(control) ?? this.panelAfter(control.node);
    const opensPopup = (control.attribute('aria-haspopup') ?? 'false') !== 'false';
    return node === undefined || opensPopup || this.isPopup(node, true) ? undefined : { node, isTab: false };
  }

  /** A button or a link inside it would be the control instead. */
  private opensAccordion(node: number): boolean {
    if (!this.hasClass(node, ACCORDION_CLASS)) return false;
    const child = this.tree.firstChild(node);
    return child === undefined || !/^(?:a|button)$/.test(this.tree.tag(child));
  }

  /** What follows a control that names no panel, or follows the heading around it. A list there is a submenu. */
  private panelAfter(control: number): number | undefined {
    const { tree } = this;
    const parent = tree.parent(control);
    const next = tree.nextSibling(parent !== undefined && /^(?:h\d|dt)$/.test(tree.tag(parent)) ? parent : control);
    return next !== undefined && /^(?:div|section|p|dd)$/.test(tree.tag(next)) ? next : undefined;
  }

  private isPopup(node: number, byClass: boolean): boolean {
    const { tree } = this;
    const tag = tree.tag(node);
    if (tag === 'dialog' || tag === 'nav' || tag === 'template' || tree.attribute(node, 'popover') !== undefined)
      return true;
    return POPUP_ROLES.includes(tree.attribute(node, 'role') ?? '') || (byClass && this.hasClass(node, POPUP_CLASS));
  }

  private namedPanel(control: PageBox): number | undefined {
    const controlled = this.tree.byId(control.attribute('aria-controls') ?? '');
    if (controlled !== undefined) return controlled;
    for (const name of TARGET_ATTRIBUTES) {
      const target = this.tree.byId(control.attribute(name)?.replace(/^#/, '') ?? '');
      if (target !== undefined) return target;
    }
    return undefined;
  }

  /** Tabs made without a script are the labels of radio buttons. Each stands before its panel, or all before theirs. */
  private panelOfLabel(label: number, id: string | undefined): number | undefined {
    const { tree } = this;
    const input = id === undefined ? undefined : tree.byId(id);
    if (input === undefined || tree.attribute(input, 'type') !== 'radio') return undefined;
    const next = tree.nextSibling(label);
    return this.panelByPosition(label) ?? (next !== undefined && this.isPanel(next) ? next : undefined);
  }

  private panelByPosition(control: number): number | undefined {
    const item = this.itemOf(control);
    const strip = this.tree.parent(item);
    if (strip === undefined) return undefined;
    let panels = this.strips.get(strip);
    if (panels === undefined) {
      if (this.strips.size >= MAX_STRIPS) return undefined;
      const tag = this.tree.tag(item);
      const items = this.siblingsFrom(this.tree.firstChild(strip)).filter(
        (each) => this.tree.tag(each) === tag && !this.isPanel(each),
      );
      const found = items.length > 1 ? this.panelsAfter(items) : undefined;
      panels = new Map(found?.map((panel, at) => [items[at]!, panel]));
      this.strips.set(strip, panels);
    }
    return panels.get(item);
  }

  /** The nearest row of as many panels as there are tabs. */
  private panelsAfter(items: readonly number[]): number[] | undefined {
    this.steps = MAX_SEARCH_STEPS;
    let from = items.at(-1);
    for (let level = 0; level <= MAX_LEVELS && from !== undefined; level++, from = this.tree.parent(from)) {
      const panels = this.panelsAmong(this.tree.nextSibling(from), items.length, MAX_LEVELS);
      if (panels !== undefined) return panels;
    }
    return undefined;
  }

  private panelsAmong(first: number | undefined, count: number, levels: number): number[] | undefined {
    if (this.steps <= 0) return undefined;
    const siblings = this.siblingsFrom(first);
    this.steps -= siblings.length;
    const start = siblings.findIndex((node) => this.isPanel(node));
    const panels = start < 0 ? [] : siblings.slice(start, start + count);
    if (panels.length === count && panels.every((node) => this.isPanel(node))) return panels;
    for (const holder of levels > 0 ? siblings.slice(0, 2) : []) {
      const child = this.tree.firstChild(holder);
      const inner = this.panelsAmong(child, count, levels - 1);
      if (inner !== undefined) return inner;
      const children = this.hasClass(holder, TAB_CLASS) ? this.siblingsFrom(child) : [];
      if (children.length === count) return children;
    }
    return undefined;
  }

  /** A tab in a list is counted by its item. */
  private itemOf(control: number): number {
    const parent = this.tree.parent(control);
    return parent !== undefined && this.tree.tag(parent) === 'li' ? parent : control;
  }

  private siblingsFrom(first: number | undefined): number[] {
    const siblings: number[] = [];
    for (let node = first; node !== undefined && siblings.length < MAX_SIBLINGS; node = this.tree.nextSibling(node))
      siblings.push(node);
    return siblings;
  }

  private isPanel(node: number): boolean {
    return this.tree.attribute(node, 'role') === 'tabpanel' || this.hasClass(node, PANEL_CLASS);
  }

  private hasClass(node: number, pattern: RegExp): boolean {
    return pattern.test(this.tree.attribute(node, 'class')?.slice(0, 200) ?? '');
  }
}
