import type { Steps } from '../steps.js';
import { isChapter, isVerbatim, MAX_LINKED_SHARE } from './score.js';
import { forEachSection, Holds, type Section } from './sections.js';

/** A child with this share of its parent's score is the content, and the rest of the parent is trimmings. */
const DOMINANT_SHARE = 0.85;
/** With less prose than this there is no article. A short one has this much for each of its headings. */
const MIN_ARTICLE_CHARS = 200;
/** An article holds half of the page's unlinked text, or a quarter of it if the article has this much prose. */
const LONG_ARTICLE_CHARS = 1500;
/** A landing page or a listing has more headings, labels and prices among its prose than an article has. */
const MIN_PROSE_SHARE = 0.75;
/** A card's footer holds prose, whereas the site's holds links. */
const MIN_NAVIGATION_LINKED_SHARE = 0.2;
/** A shorter inline label, such as a date, is part of its sentence. */
const MAX_INLINE_CHARS = 40;

/** The main content of a page. */
export interface Choice {
  /** The sections whose text is kept. */
  roots: Section[];
  /** Whether a section inside one of them is left out all the same. */
  isLeftOut: (section: Section) => boolean;
}

/**
 * Finds the main content of a page whose sections have been scored. An article is trimmed closely. A manual,
 * a listing or any page in doubt loses only its navigation and what lies outside its main part.
 */
export function* chooseContent(page: Section, title: string): Steps<Choice> {
  const candidates = yield* within(page, (section) => section.isFurniture);
  const best = bestSection(candidates);
  const hasArticle = yield* isArticle(best, candidates);
  // Code counts wherever it is, but for an article's comments: a manual's examples bear any name.
  const everything = yield* within(page, ({ part, isFurniture }) => hasArticle && isFurniture && part === 'comments');
  const code = everything.filter(({ tag, total }) => tag === 'pre' && total > 0);
  yield;
  const isManual = code.length > 0 || (best.holds & Holds.permalink) !== 0;
  const tables = (isManual ? everything : candidates).filter(isVerbatim);
  const root = commonAncestor([best, ...code, ...tables.filter(({ prose, total }) => prose > total / 2)]);
  yield;
  const headline = headlineOf(root, everything);
  if (hasArticle && !isManual) {
    // A headline that stands apart from the article usually repeats the title, which is given separately.
    const untold = headline.filter((heading) => !lettersOf(title).includes(lettersOf(heading.headline)));
    return { roots: [root, ...untold], isLeftOut: unlessVerbatim(isBesideArticle) };
  }

  const main = candidates.find(({ part }) => part === 'main') ?? (isManual ? root : page);
  const isLaterComments = ({ part, index }: Section): boolean => part === 'comments' && index > root.lastIndex;
  return {
    roots: [commonAncestor([root, main, ...headline])],
    isLeftOut: unlessVerbatim((section) => isNavigation(section) || (hasArticle && isLaterComments(section))),
  };
}

/** A section and all inside it, parents first, without the branches that are `skipped`. */
function* within(root: Section, skipped: (section: Section) => boolean): Steps<Section[]> {
  const found = [root];
  yield* forEachSection(found, (section) => {
    if (!isVerbatim(section)) for (const child of section.children) if (!skipped(child)) found.push(child);
  });
  return found;
}

function bestSection(candidates: readonly Section[]): Section {
  let best = candidates.reduce((one, other) => (other.score > one.score ? other : one));
  const least = best.score * DOMINANT_SHARE;
  const dominates = (child: Section): boolean =>
    !child.isFurniture &&
    !isVerbatim(child) &&
    child.score >= least &&
    child.children.some(({ isBlock, tag }) => isBlock || tag === 'br');
  for (let child = best.children.find(dominates); child; child = best.children.find(dominates)) best = child;
  // A chapter that follows belongs to the content even if it has no prose, as a recipe's ingredients do.
  const follows = (each: Section): boolean =>
    each.index > best.index && !each.isFurniture && each.children.length > 1 && isChapter(each);
  return best.parent?.children.some(follows) ? best.parent : best;
}

function* isArticle(best: Section, candidates: readonly Section[]): Steps<boolean> {
  const unlinked = (sections: readonly Section[]): number =>
    sections.reduce((sum, section) => sum + (isVerbatim(section) ? section.prose : section.own - section.ownLinked), 0);
  const parts = yield* within(best, (section) => section.isFurniture);
  const inside = unlinked(parts);
  yield;
  const headings = parts.filter(({ tag }) => /^h[1-6]$/.test(tag)).length;
  yield;
  return (
    best.score >= MIN_ARTICLE_CHARS &&
    (best.prose >= LONG_ARTICLE_CHARS || best.prose >= headings * MIN_ARTICLE_CHARS) &&
    inside >= unlinked(candidates) / (best.prose >= LONG_ARTICLE_CHARS ? 4 : 2) &&
    best.prose >= inside * MIN_PROSE_SHARE
  );
}

/** The first main heading in `root`, or else the last before it. One that is only a link is the name of the site. */
function headlineOf(root: Section, sections: readonly Section[]): Section[] {
  const headings = sections
    .filter(({ tag, total, holds }) => tag === 'h1' && total > 0 && !(holds & Holds.linkedHeading))
    .sort((one, other) => one.index - other.index);
  const headline =
    headings.find((heading) => root.contains(heading)) ?? headings.findLast(({ index }) => index < root.index);
  return headline ? [headline] : [];
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, '').toLowerCase();
}

function commonAncestor([first, ...others]: readonly Section[]): Section {
  let ancestor = first!;
  for (const other of others) while (!ancestor.contains(other)) ancestor = ancestor.parent!;
  return ancestor;
}

/** No code block or table of data inside the content is lost. */
function unlessVerbatim(isLeftOut: Choice['isLeftOut']): Choice['isLeftOut'] {
  return (section) => !(section.holds & (Holds.code | Holds.table)) && isLeftOut(section);
}

function isNavigation({ isFurniture, part, isBlock, linked, total }: Section): boolean {
  return isFurniture && isBlock && part === 'navigation' && linked >= total * MIN_NAVIGATION_LINKED_SHARE;
}

function isBesideArticle({ isFurniture, isBlock, tag, prose, linked, total, parent }: Section): boolean {
  if (isFurniture) return isBlock || total > Math.min(MAX_INLINE_CHARS, parent!.total / 2);
  // A list goes as a whole, since one item fewer would change its meaning, and a heading may link to itself.
  return (
    isBlock && !/^(?:li|dt|dd|t[rdh]|h[1-6])$/.test(tag) && prose < total / 10 && linked > total * MAX_LINKED_SHARE
  );
}
