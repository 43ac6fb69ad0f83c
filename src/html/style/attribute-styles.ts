// The styles that attributes other than `style` give an element.
import { asciiLower } from '../parse/characters.js';
import { inputType } from '../parse/controls.js';
import { HTML, MATHML, SVG, type NodeId, type Tree } from '../parse/tree.js';
import { toColor } from './color.js';
import { FONT_SIZE_KEYWORDS, STATE_STYLES, SYSTEM_COLORS } from './user-agent.js';
import { makeValue, wordSet } from './values.js';

/** The browser's own declarations for an element in its present state, or ''. */
export function stateStyle(tree: Tree, element: NodeId): string {
  if (tree.namespace(element) !== HTML) return '';
  const tag = tree.tag(element);
  if (tag === 'dialog') return tree.has(element, 'open') ? '' : STATE_STYLES.closed;
  if (tag === 'input' && inputType(tree, element) === 'hidden') return STATE_STYLES.neverShown;
  if (tree.has(element, 'popover')) return CLOSED_POPOVER;
  if (tag === 'a' && tree.has(element, 'href')) return STATE_STYLES.link;
  return tree.quirks && tag === 'table' ? STATE_STYLES.quirksTable : '';
}

const CLOSED_POPOVER = `${STATE_STYLES.popover};${STATE_STYLES.closed}`;

/** Whether an element without `popover` can have a {@link stateStyle}. */
export function hasStates(tag: string): boolean {
  return tag === 'a' || tag === 'input' || tag === 'dialog' || tag === 'table';
}

const SVG_PROPERTIES = wordSet(`display visibility opacity color font-size fill fill-opacity stroke stroke-opacity
  stroke-width overflow clip-path mask filter`);
const BACKGROUND_TAGS = wordSet('body table thead tbody tfoot tr td th marquee');

const OTHER_ATTRIBUTES = wordSet(`transform width height mathcolor mathbackground mathsize hidden dir text bgcolor
  background size`);

/** Whether {@link attributeStyle} gives anything for this attribute on some element. */
export function isPresentational(name: string): boolean {
  return SVG_PROPERTIES.has(name) || OTHER_ATTRIBUTES.has(name);
}

/** The declaration that one presentational attribute stands for, or undefined. */
export function attributeStyle(tree: Tree, element: NodeId, name: string, value: string): string | undefined {
  const tag = tree.tag(element);
  if (tree.namespace(element) === SVG) {
    if (name === 'transform') return `transform:${svgTransform(value)}`;
    const sized = (name === 'width' || name === 'height') && (tag === 'svg' || tag === 'foreignObject');
    if (!sized && !SVG_PROPERTIES.has(name)) return undefined;
    return `${name}:${value}${(sized || name === 'font-size') && Number.isFinite(Number(value)) ? 'px' : ''}`;
  }
  if (tree.namespace(element) === MATHML) {
    if (name === 'display') return tag === 'math' && asciiLower(value) === 'block' ? 'display:block' : undefined;
    if (name === 'mathcolor') return `color:${value}`;
    if (name === 'mathbackground') return `background-color:${value}`;
    return name === 'mathsize' ? `font-size:${value}` : undefined;
  }
  switch (name) {
    case 'hidden':
      return asciiLower(value) === 'until-found' ? 'content-visibility:hidden' : 'display:none';
    case 'dir':
      return `direction:${value}`;
    case 'color':
      return tag === 'font' ? `color:${legacyColor(value)}` : undefined;
    case 'text':
      return tag === 'body' ? `color:${legacyColor(value)}` : undefined;
    case 'bgcolor':
      return BACKGROUND_TAGS.has(tag) ? `background-color:${legacyColor(value)}` : undefined;
    case 'background':
      return BACKGROUND_TAGS.has(tag) && value !== '' ? 'background-image:url(image)' : undefined;
    case 'size':
      return tag === 'font' ? `font-size:${legacyFontSize(value)}` : undefined;
    case 'width':
    case 'height':
      return tag === 'marquee' ? `${name}:${Number(value)}px` : undefined;
    default:
      return undefined;
  }
}

/** HTML's "rules for parsing a legacy colour value", which make a colour of almost anything. */
export function legacyColor(attribute: string): string {
  const text = asciiLower(attribute.trim());
  if (text === '' || text === 'transparent') return '';
  const named = text !== 'currentcolor' && !Object.hasOwn(SYSTEM_COLORS, text) && toColor(makeValue('word', text));
  if (named || /^#[\da-f]{3}$/.test(text)) return text;
  const digits = text
    .slice(0, 128)
    .replace(/^#/, '')
    .replace(/[^\da-f]/g, '0');
  const size = Math.max(1, Math.ceil(digits.length / 3));
  let parts = [0, 1, 2].map((at) =>
    digits
      .substr(at * size, size)
      .padEnd(size, '0')
      .slice(-8),
  );
  while (parts.every((part) => part.length > 2 && part.startsWith('0'))) parts = parts.map((part) => part.slice(1));
  return `#${parts.map((part) => part.slice(0, 2).padStart(2, '0')).join('')}`;
}

function legacyFontSize(attribute: string): string {
  const size = Number.parseInt(attribute, 10) + (/^\s*[+-]/.test(attribute) ? 3 : 0);
  return Object.keys(FONT_SIZE_KEYWORDS)[Math.min(Math.max(size, 1), 7)] ?? '';
}

/** The attribute has no units and optional commas. A rotation's centre is left out: it changes no size. */
function svgTransform(attribute: string): string {
  return Array.from(attribute.slice(0, 1000).matchAll(/\b(\w+)\s*\(([^()]*)\)/g), ([, name, list]) => {
    const unit = name === 'translate' ? 'px' : /^(?:rotate|skew)/.test(name!) ? 'deg' : '';
    const args = list!.match(/[+-]?[\d.]+(?:e[+-]?\d+)?/gi) ?? [];
    return `${name}(${args.slice(0, unit === 'deg' ? 1 : 6).join(`${unit},`)}${unit})`;
  }).join(' ');
}
