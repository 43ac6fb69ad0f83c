import type { Box } from '../read/box.js';
import { oneLine } from './boxes.js';
import { ICON_WORDS, NAME_ATTRIBUTES } from './words.js';

// An icon's name is text that no person sees, so a page gets little room for it: a few plain words for each icon, and
// a fixed total for the page.
const MAX_NAME_CHARS = 30;
const SHORT_NAME = /^[\p{L}\p{M}\p{N}'’&-]+(?: [\p{L}\p{M}\p{N}'’&-]+){0,3}$/u;
const MAX_PAGE_CHARS = 600;
/** How many of the nodes in a control are searched for its name. */
const MAX_NODES = 12;

/** What the markup of an element calls it, best first: its attributes and those inside it, then text kept for screen readers. */
function markupOf({ sheet, node: root }: Box): { names: string[]; classes: string } {
  const { tree } = sheet.capture;
  const names: string[] = [];
  const texts: string[] = [];
  let classes = '';
  for (let node = root; node < root + MAX_NODES && (node === root || tree.parent(node) >= root); node++) {
    if (tree.name(node) === '#text') {
      if (!/^(?:style|script|option|textarea)$/.test(tree.name(tree.parent(node)))) texts.push(tree.value(node));
      continue;
    }
    names.push(...NAME_ATTRIBUTES.map((name) => tree.attribute(node, name) ?? ''));
    if (/^(?:i|svg|span|use)$/.test(tree.name(node))) classes += ` ${tree.attribute(node, 'class') ?? ''}`;
  }
  return { names: [...names, ...texts].filter((name) => /[\p{L}\p{N}]/u.test(name)), classes };
}

/** Returns a function that names the controls of one page that show no words, or only the value `shown`. */
export function iconNamer(): (box: Box, shown: string) => string | undefined {
  const passed = new Set<string>();
  let room = MAX_PAGE_CHARS;
  return (box, shown) => {
    const { names, classes } = markupOf(box);
    const name = oneLine(names[0] ?? '', 4 * MAX_NAME_CHARS);
    const word = ICON_WORDS.exec(`${name} ${classes}`)?.[0].toLowerCase();
    if (shown && name === shown) return undefined;
    if (passed.has(name)) return name;
    if (word === name.toLowerCase() || name.length > Math.min(MAX_NAME_CHARS, room) || !SHORT_NAME.test(name)) {
      return word;
    }
    passed.add(name);
    room -= name.length;
    return name;
  };
}
