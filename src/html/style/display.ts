import { HTML, SVG, type Namespace } from '../parse/tree.js';
import { WIDGET_TAGS } from './user-agent.js';
import { wordOf, type Values } from './values.js';

/** `display`, reduced to what matters here. */
export interface Display {
  /** How the box sits among its neighbours. `atomic` is an inline box with a size of its own. */
  readonly outer: 'none' | 'contents' | 'inline' | 'atomic' | 'block' | 'row' | 'cell';
  /** How it lays out its children. `contents` passes on its parent's. */
  readonly inner: 'flow' | 'flex' | 'grid' | 'table';
}

const NONE: Display = { outer: 'none', inner: 'flow' };
export const INLINE: Display = { outer: 'inline', inner: 'flow' };
const BLOCK: Display = { outer: 'block', inner: 'flow' };

/** `blockified` says that the box floats, is out of flow or is the root. */
export function displayOf(
  values: Values | undefined,
  parent: Display | undefined,
  blockified: boolean,
  tag: string,
  namespace: Namespace,
): Display {
  const words =
    values === undefined ? 'inline' : values.length === 1 ? wordOf(values[0]) : values.map(wordOf).join(' ');
  if (words === 'block' || words === 'list-item') return BLOCK;
  if (words === 'none' || words === 'table-column' || words === 'table-column-group') return NONE;
  const widget = namespace === HTML ? WIDGET_TAGS.has(tag) : namespace !== SVG || tag === 'svg';
  if (words === 'contents' && parent !== undefined) {
    const cannotUnbox = namespace === SVG ? !/^(?:g|use|tspan)$/.test(tag) : widget && tag !== 'button';
    return cannotUnbox ? NONE : { outer: 'contents', inner: parent.inner };
  }
  const block = blockified || parent?.inner === 'flex' || parent?.inner === 'grid';
  if (words === 'inline' && !widget) return block ? BLOCK : INLINE;
  if (words.startsWith('table-') && (block || words === 'table-caption')) return BLOCK;
  if (words === 'table-cell') return { outer: 'cell', inner: 'flow' };
  if (words.startsWith('table-')) return { outer: 'row', inner: 'table' };
  // The old -webkit-box is mostly used to clamp lines of running text.
  const inner = (/flex|grid|table/.exec(words)?.[0] ?? 'flow') as Display['inner'];
  if (block || words.startsWith('block') || !/inline|ruby|math/.test(words)) return { outer: 'block', inner };
  return widget || inner !== 'flow' || /block|root|box/.test(words) ? { outer: 'atomic', inner } : INLINE;
}
