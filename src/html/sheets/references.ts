// Which of a tree's <link> and <style> elements bring in a sheet.
import { refuseAsTooComplex } from '../limits.js';
import { asciiLower, splitOnSpace } from '../parse/characters.js';
import { childText } from '../parse/traversal.js';
import type { NodeId, Tree } from '../parse/tree.js';
import type { Steps } from '../steps.js';
import { mediaMatches } from '../style/conditions.js';
import type { Viewport } from '../style/math.js';

const MAX_REL_CHARS = 10_000;

/** A <style> element's text, or a <link> element's address. */
export type SheetReference = { readonly owner: NodeId } & ({ readonly css: string } | { readonly href: string });

/** The sheets that apply to one tree, in order. */
export function* findReferences(tree: Tree, owners: readonly NodeId[], viewport: Viewport): Steps<SheetReference[]> {
  const references: SheetReference[] = [];
  let preferredTitle: string | undefined;
  for (const owner of owners) {
    const attribute = (name: string): string => tree.attribute(owner, name) ?? '';
    const isLink = tree.tag(owner) === 'link';
    yield;
    if (isLink && !linksSheet(tree, owner)) continue;
    const type = asciiLower(attribute('type'));
    if (!/^(?:text\/css)?$/.test(isLink ? type.split(';', 1)[0]!.trim() : type)) continue;
    const title = attribute('title');
    if (title && title !== (preferredTitle ??= title)) continue;
    // A common way to load a sheet late is to call it one for print, until `onload` changes that.
    const media = /\bmedia\s*=\s*["']([^"']*)/.exec(attribute('onload'))?.[1] ?? attribute('media');
    if (media && !mediaMatches(media, viewport)) continue;
    references.push(isLink ? { owner, href: attribute('href').trim() } : { owner, css: childText(tree, owner) });
  }
  return references;
}

function linksSheet(tree: Tree, link: NodeId): boolean {
  const types = tree.attribute(link, 'rel') ?? '';
  if (types.length > MAX_REL_CHARS) refuseAsTooComplex('one of its <link> elements is too long');
  const rel = splitOnSpace(asciiLower(types));
  // Another way to load one late is as a preload, until `onload` makes it a sheet.
  const isLate = rel.includes('preload') && tree.attribute(link, 'onload')?.includes('stylesheet');
  if ((!isLate && !rel.includes('stylesheet')) || rel.includes('alternate') || tree.has(link, 'disabled')) return false;
  return Boolean(tree.attribute(link, 'href')?.trim());
}
