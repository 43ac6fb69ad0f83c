import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';

const main = (html) => extractVisibleText(html, { content: 'main' });
const paragraphs = (word, count = 6) =>
  `<p>The ${word} goes on for a while here, in whole sentences, as an article's paragraphs usually do.</p>`.repeat(
    count,
  );
const links = (word) => `<ul>${`<li><a href="/elsewhere">A ${word} link</a></li>`.repeat(5)}</ul>`;
const site = (body, title = 'A site') =>
  `<title>${title}</title><header><nav>${links('MENU')}</nav></header>${body}<footer>${links('FOOTER')}</footer>`;
const TABLE = '<table><tr><th>Option<th>Default<tr><td>CELL<td>5</table>';

test('an article loses its furniture, outside and inside', () => {
  const text = main(
    site(`<div><article><h1>HEADLINE</h1><p class="byline">By BYLINE</p>${paragraphs('STORY')}
      <div class="shareButtons">SHARE this</div>${links('RELATED')}${paragraphs('ENDING')}</article>
      <aside>${paragraphs('SIDEBAR', 2)}</aside><div id="comments">${paragraphs('COMMENT', 40)}</div></div>`),
  );
  expect(new Set(text.match(/[A-Z]{4,}/g))).toEqual(new Set(['HEADLINE', 'STORY', 'ENDING']));
});

test('a headline that stands apart is kept unless the title holds it', () => {
  const body = `<div><h1>Big news</h1></div><div>${paragraphs('STORY')}</div>`;
  expect(main(site(body))).toMatch(/^Big news\s+The STORY/);
  expect(main(site(body, 'Big News | A site'))).toMatch(/^The STORY/);
});

test.each(['has-sidebar', 'sidebar-layout', 'tag-comments', 'widget'])(
  'a wrapper named %s is not furniture',
  (name) => {
    expect(main(site(`<div class="${name}">${paragraphs('STORY')}</div>`))).toContain('STORY');
  },
);

test('a document keeps a chapter that is named like furniture, but not a box of a few words', () => {
  const text = main(
    site(`<main>${paragraphs('STORY', 12)}<div id="cookies"><h2>Cookies</h2>${paragraphs('CHAPTER', 3)}</div>
      <div id="newsletter"><h2>News</h2>${paragraphs('SIGNUP', 1)}</div></main>`),
  );
  expect(new Set(text.match(/[A-Z]{4,}/g))).toEqual(new Set(['STORY', 'CHAPTER']));
});

test('a list under a heading after the prose is kept, and so is a price in a form', () => {
  const list = '<div><h2>Ingredients</h2><ul><li>2 ONIONS<li>salt</ul></div>';
  expect(main(site(`<main><div>${paragraphs('STORY', 12)}</div>${list}</main>`))).toContain('ONIONS');
  expect(main(site(`<main>${paragraphs('STORY')}<form><p>$20</p><button>Add</button></form></main>`))).toContain('$20');
});

test('a sentence keeps its links and its dates', () => {
  const sentence = '<p>It was <a href="/a">signed</a> on <time>3 May</time> by both sides, after a year of talks.</p>';
  expect(main(site(`<div>${paragraphs('STORY')}${sentence}</div>`))).toContain('It was signed on 3 May by both');
});

test('a manual keeps its code, tables, warnings and lists of links, whatever they are called', () => {
  const text = main(
    site(`<div><h1>Guide</h1><div>${paragraphs('INTRO')}</div><aside>A WARNING</aside>${links('SEEALSO')}
      <div class="navbar-example"><pre><span class="comment">// CODE</span></pre></div>
      <div class="sidebar">${TABLE}</div></div>`),
  );
  for (const word of ['Guide', 'INTRO', 'WARNING', 'SEEALSO', 'CODE', 'CELL']) expect(text).toContain(word);
  expect(text).not.toMatch(/MENU|FOOTER/);
});

test('a page with no article keeps all but its navigation', () => {
  const cards = ['ONE', 'TWO'].map((word) => `<div><h2><a href="/${word}">${word}</a></h2><p>$5</p></div>`).join('');
  expect(main(site(cards)).match(/[A-Z]{3,}/g)).toEqual(['ONE', 'TWO']);
  expect(main(site(`<h1>Question</h1><div class="comments">${paragraphs('ANSWER')}</div>`))).toContain('ANSWER');
  expect(main('')).toBe('');
});

test('it only ever leaves words out, and never code', () => {
  const { block } = fc.letrec((tie) => ({
    block: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(
        paragraphs('STORY', 3),
        links('LINK'),
        TABLE,
        '<pre>CODE</pre>',
        '<p hidden>HIDDEN</p>',
        ' word ',
      ),
      fc
        .tuple(
          fc.constantFrom('div', 'nav', 'aside', 'main', 'article', 'footer'),
          fc.constantFrom('', 'sidebar', 'share', 'caption'),
          fc.array(tie('block'), { maxLength: 4 }),
        )
        .map(([tag, name, children]) => `<${tag} class="${name}">${children.join('')}</${tag}>`),
    ),
  }));
  fc.assert(
    fc.property(fc.array(block, { maxLength: 5 }), (blocks) => {
      const html = blocks.join('');
      const [kept, all] = [main(html), extractVisibleText(html)].map((text) => text.match(/[A-Za-z]+/g) ?? []);
      expect(all.reduce((found, word) => found + Number(word === kept[found]), 0)).toBe(kept.length);
      expect(kept.filter((word) => word === 'CODE')).toEqual(all.filter((word) => word === 'CODE'));
    }),
  );
});
