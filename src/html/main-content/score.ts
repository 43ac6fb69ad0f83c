import type { Steps } from '../steps.js';
import { forEachSection, Holds, type Section } from './sections.js';

/** A line counts as prose from this length if it ends a sentence, and from four times this length if not. */
const MIN_SENTENCE_CHARS = 25;
/** A block with a greater share of its text in links is a way elsewhere. */
export const MAX_LINKED_SHARE = 0.7;
/** What a character costs that is not prose. One in a link costs 1. */
const SHORT_TEXT_COST = 0.1;
const FURNITURE_COST = 0.3;
/** The most text of one child that counts against its parent, so that a long menu cannot split an article. */
const MAX_COSTED_CHARS = 500;
/** A box that advertises something has fewer words under its heading than a chapter has, or more links. */
const MIN_CHAPTER_PROSE = 200;
const MAX_CHAPTER_LINKED_SHARE = 0.1;
const MAX_TEASER_CHARS = 600;
/** A section with the main heading and this much prose is the article, whatever it is called. */
const MIN_TITLED_PROSE = 1000;

/** Sets `prose`, `isFurniture` and `score` on a page's sections, which are in document order. */
export function* scoreSections(sections: readonly Section[]): Steps {
  const insideOut = sections.toReversed();
  const teaserCounts = new Map<Section | undefined, number>();
  yield* forEachSection(insideOut, (section) => {
    section.prose = isVerbatim(section) ? section.total - section.linked : section.prose + ownProse(section);
    if (section.parent && !isComments(section)) section.parent.prose += section.prose;
    if (isTeaser(section)) teaserCounts.set(section.parent, (teaserCounts.get(section.parent) ?? 0) + 1);
  });
  yield* forEachSection(sections, (section) => {
    const isOneOfTeasers = isTeaser(section) && teaserCounts.get(section.parent)! > 1;
    section.isFurniture = isOneOfTeasers || isNamedFurniture(section, sections[0]!.prose);
  });
  yield* forEachSection(insideOut, (section) => {
    const { own, ownLinked, total, parent } = section;
    section.score += ownProse(section) || -ownLinked - (own - ownLinked) * SHORT_TEXT_COST;
    if (isVerbatim(section)) section.score = section.prose;
    if (!parent) return;
    parent.score += section.isFurniture
      ? -Math.min(total, MAX_COSTED_CHARS) * FURNITURE_COST
      : Math.max(section.score, -MAX_COSTED_CHARS);
  });
}

/** Whether it is a code block or a table of data, which is kept whole or not at all. */
export function isVerbatim({ tag, holds }: Section): boolean {
  return tag === 'pre' || (tag === 'table' && (holds & Holds.table) !== 0);
}

/** Whether it reads like a part of a document: a subheading over text that leads nowhere else. */
export function isChapter({ holds, linked, total }: Section): boolean {
  return (holds & Holds.subheading) !== 0 && linked < total * MAX_CHAPTER_LINKED_SHARE;
}

function ownProse({ own, ownLinked, hasSentence }: Section): number {
  const plain = own - ownLinked;
  return ownLinked <= own * MAX_LINKED_SHARE && plain >= MIN_SENTENCE_CHARS * (hasSentence ? 1 : 4) ? plain : 0;
}

function isComments({ part, holds }: Section): boolean {
  return part === 'comments' && !(holds & Holds.title);
}

/** Wrappers of the whole layout borrow the names of furniture, so a name counts only against a small part. */
function isNamedFurniture(section: Section, pageProse: number): boolean {
  const { part, prose, holds } = section;
  if (part === 'comments') return isComments(section);
  if (part === undefined || part === 'content' || part === 'main' || holds & Holds.main) return false;
  // An embedded post is often called a "social widget", and is quoted by the article.
  if (part === 'extra' && holds & Holds.quotation) return false;
  // A document may have a chapter on "cookies" or "sharing", and name it so.
  if (part === 'extra' && section.tag !== 'aside' && prose >= MIN_CHAPTER_PROSE && isChapter(section)) return false;
  return prose <= pageProse / 2 && !(holds & Holds.title && prose > MIN_TITLED_PROSE);
}

/** Whether it looks like the card of another page: a heading that links there, and a few words. */
function isTeaser({ total, linked, holds }: Section): boolean {
  const kinds = holds & (Holds.code | Holds.table | Holds.linkedHeading);
  return kinds === Holds.linkedHeading && total > linked && total <= MAX_TEASER_CHARS;
}
