// How markup names the parts of a page. Class names and ids are matched word by word.

/** What an element's tag, role or name says of it. */
export type Part =
  /** Readers' comments, which can be far longer than the article. */
  | 'comments'
  /** The ways to other pages, and the frame of the site. */
  | 'navigation'
  /** Advertising, sharing, teasers and the like. A manual may use the same words for its subject. */
  | 'extra'
  /** Says something about the content, as a caption or a byline does. */
  | 'label'
  /** Belongs to the content whatever its tag, as a warning or a footnote in an `aside` does. */
  | 'content'
  /** What the page itself calls its main part. */
  | 'main';

function parts(lists: Partial<Record<Part, string>>): ReadonlyMap<string, Part> {
  return new Map(
    Object.entries(lists).flatMap(([part, list]) => list.split(/\s+/).map((word) => [word, part as Part])),
  );
}

export const PART_BY_TAG = /* @__PURE__ */ parts({
  navigation: 'nav footer',
  extra: 'aside dialog select button',
  label: 'figcaption header time',
});

export const PART_BY_ROLE = /* @__PURE__ */ parts({
  navigation: 'navigation banner contentinfo search menu menubar toolbar',
  extra: 'complementary dialog alertdialog',
});

export const PART_BY_WORD = /* @__PURE__ */ parts({
  comments: 'comment comments commentlist disqus replies respond',
  navigation: 'nav navbar navigation breadcrumb breadcrumbs pagination pager masthead footer sidebar sphinxsidebar toc',
  extra: `ad ads advert advertisement advertising adsbygoogle banner sponsor sponsored promo promotion outbrain taboola
    menu toolbar skip rail widget related recommended recommendations popular trending teaser recirc readmore
    share sharing sharedaddy social follow newsletter subscribe subscription signup login cta donate
    cookie cookies consent gdpr modal popup overlay tags disclaimer copyright bio`,
  label: `caption credit credits attribution byline author dateline date timestamp published meta metadata
    gallery slideshow carousel slider kicker`,
  content: 'admonition callout note tip caution warning danger footnote footnotes',
});

/** In a class name these introduce a state or a topic, not the part: `has-sidebar`, `tag-social-media`. */
export const QUALIFIER = /^(?:has|with|without|no|is|tag|category|topic|language|lang|hljs|token)$/;
