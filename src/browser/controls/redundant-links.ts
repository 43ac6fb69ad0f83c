// A long document has hundreds of links that offer a model nothing: it has the whole text, and needs each address once.
import type { Box } from '../read/box.js';
import { attributeOf, closestFinder, idKey, isHeading } from './boxes.js';
import type { Candidate, Candidates } from './candidates.js';
import { joinPieces, type PageText } from './page-text.js';

/** A heading may begin with a word that its entry in the contents leaves out, such as "class" or "Chapter". */
const MAX_PREFIX_LETTERS = 20;

const lettersOf = (text: string): string => text.replace(/[^\p{L}]+/gu, '').toLowerCase();

/** Finds the links that only scroll to text on the page, and those in running text that repeat an earlier one. */
export function findRedundantLinks(
  { shown, nearest }: Candidates,
  boxes: readonly Box[],
  pageText: PageText,
): Set<Candidate> {
  let boxesById: Map<string, Box> | undefined;
  function boxWithId(link: Box, id: string): Box | undefined {
    boxesById ??= new Map(boxes.map((box) => [idKey(box, attributeOf(box, 'id') ?? attributeOf(box, 'name')), box]));
    return boxesById.get(idKey(link, id));
  }

  const headingOf = closestFinder(isHeading);

  /** A tab or an arrow of a carousel also links to an id, but not to its own words or its own line. */
  function onlyScrolls({ box, text }: Candidate, target: Box): boolean {
    const heading = headingOf(box);
    if (heading && heading === headingOf(target)) return true;
    const words = lettersOf(text);
    if (!words) return box.isInline && Math.abs(box.rect.top - target.rect.top) < 2 * box.style.fontPx;
    // An anchor may stand before its heading, or at the end of it. A panel with no visible text is still to be shown.
    const starts = target.isInline
      ? [target, target.block ?? target]
      : pageText.inside(target).length > 0
        ? [target]
        : [];
    const headings = starts.map((start) => lettersOf(joinPieces(pageText.from(start))));
    return (
      !isInside(box, target) &&
      headings.some((start) => start.slice(0, words.length + MAX_PREFIX_LETTERS).includes(words))
    );
  }

  const isInRunningText = ({ box, outer }: Candidate): boolean =>
    box.isInline &&
    pageText.inside(box.block ?? box).some((piece) => nearest.get(piece.box) === outer && /\p{L}/u.test(piece.text));

  const seen = new Set<string>();
  const redundant = new Set<Candidate>();
  for (const link of shown) {
    const { box, role, text } = link;
    const href = attributeOf(box, 'href');
    if (role !== 'link' || !href || /^(?:#$|javascript:)/.test(href) || isScripted(box)) continue;
    const id = idOnPage(href, box.sheet.capture.tree.url);
    const target = id === undefined ? undefined : boxWithId(box, id);
    // A script must be what shows a target that is not drawn.
    if (id !== undefined && !target) continue;
    const key = idKey(box, `${href} ${text.trim()}`);
    if ((target && onlyScrolls(link, target)) || (seen.has(key) && isInRunningText(link))) redundant.add(link);
    seen.add(key);
  }
  return redundant;
}

/** The id that an address names, if it is a place on this same page. */
function idOnPage(href: string, pageUrl: string): string | undefined {
  const [path, id] = href.split('#');
  return id !== undefined && (!path || URL.parse(path, pageUrl)?.href === pageUrl.split('#')[0]) ? id : undefined;
}

function isInside(box: Box | undefined, ancestor: Box): boolean {
  while (box && box !== ancestor) box = box.parent;
  return box !== undefined;
}

/** Whether a link has attributes for a script, which may do more than follow it. */
function isScripted({ sheet, node }: Box): boolean {
  return sheet.capture.tree.attributeNames(node).some((name) => /^(?:on|data-|aria-(?:controls|expanded))/.test(name));
}
