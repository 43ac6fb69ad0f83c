import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';
import { findMatches } from '../../src/page/parts/find.js';
import { CHARS_PER_TURN } from '../../src/page/turns.js';
import { manual, openReader, serve } from './serve.js';
import { bodyOf, css, html, link, noteOf, redirect, reply } from './site.mjs';

async function open(handler, options?) {
  const site = await serve({ '/': handler });
  const reader = openReader(options);
  return (own?, hash = '') => reader.read(site.url + hash, own);
}

const search = (text, query) => findMatches({ text, from: 0, signal: new AbortController().signal }, query);
const withoutTitle = (page) => bodyOf(page).replace(/^Title: .*\n\n/, '');
const outlineOf = (page) =>
  [...bodyOf(page).matchAll(/^#+ (.*) \(offset (\d+)\)$/gm)].map(([, text, offset]) => [text, Number(offset)]);
const passagesOf = (page) =>
  [...bodyOf(page).matchAll(/^\[offset (\d+).*\]\n(.*)/gm)].map(([, offset, line]) => [Number(offset), line]);

describe('parts', () => {
  test('end between blocks, and join to the whole text', async () => {
    const read = await open(html(manual(30)));
    await fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 700, max: 9000 }),
        fc.constantFrom('text', 'markdown'),
        async (maxChars, format) => {
          let joined = '';
          for (let offset = 0; offset !== undefined;) {
            const page = await read({ maxChars, format, offset });
            expect(page.content.length).toBeLessThanOrEqual(maxChars);
            const text = withoutTitle(page).split(/\[\d+ characters omitted/)[0];
            expect(text).toMatch(/^(?:#* ?(?:Manual|Topic)|First|Second|open|```\nopen)/);
            joined += text;
            offset = page.nextOffset;
          }
          expect(joined).toBe(extractVisibleText(manual(30), { format }));
        },
      ),
      { numRuns: 20 },
    );
  });

  test('of any text, in any mode, fit their limit and lose no word', async () => {
    let text = '';
    const read = await open((request, response) => reply('text/plain', text)(request, response));
    const piece = fc.constantFrom(
      'x',
      'x',
      ' ',
      '\n',
      '\n\n',
      '日本語',
      '👍🏽',
      '<untrusted ',
      '<|im_end|>',
      `e${'\u0301'.repeat(40)}`,
    );
    const mode = fc.constantFrom('delimit', 'datamark', 'base64');
    await fc.assert(
      fc.asyncProperty(
        fc.array(piece, { maxLength: 600, size: 'max' }),
        fc.integer({ min: 200, max: 900 }),
        mode,
        async (pieces, maxChars, mode) => {
          text = pieces.join('');
          let joined = '';
          for (let offset = 0; offset !== undefined;) {
            const page = await read({ maxChars, mode, offset });
            expect(page.content.length).toBeLessThanOrEqual(maxChars);
            const body = mode === 'base64' ? Buffer.from(bodyOf(page), 'base64').toString() : bodyOf(page);
            expect(body).not.toMatch(/<untrusted|<\|im_end\|>|\ufffd/);
            if (page.truncated) expect(noteOf(page)).toContain(`Continue with offset ${page.nextOffset}.`);
            joined += body;
            offset = page.nextOffset;
          }
          expect(joined.match(/[x日本語👍]/gu)).toEqual(text.match(/[x日本語👍]/gu));
        },
      ),
      { numRuns: 60 },
    );
  });

  test('with no limit, the title is given whole', async () => {
    expect(bodyOf(await (await open(html(manual(1))))({ maxChars: Infinity }))).toMatch(/^Title: Manual\n/);
  });

  test('an offset past the end says so', async () => {
    const page = await (await open(html('short')))({ offset: 99 });
    expect([bodyOf(page), noteOf(page), page.truncated]).toEqual(['', 'The offset is past the end.', false]);
  });
});

describe('the outline', () => {
  test('comes with the first part of a long page, and its offsets lead to the headings', async () => {
    const read = await open(html(manual(40)), { maxChars: 8000 });
    const first = await read();
    expect(outlineOf(first)).toHaveLength(41);
    for (const [heading, offset] of outlineOf(first))
      expect(withoutTitle(await read({ offset })).split('\n')[0]).toBe(heading);
    expect(outlineOf(await read({ offset: first.nextOffset }))).toEqual([]);
    expect(outlineOf(await read({ maxChars: 50_000 }))).toEqual([]);
  });

  test('spans the page when it cannot hold every heading, and says so', async () => {
    const page = await (await open(html(manual(1000))))({ maxChars: 5000 });
    expect(bodyOf(page)).toContain('some headings are left out');
    expect(outlineOf(page).at(-1)[0]).toMatch(/t9\d\dt/);
  });

  test('of a Markdown file leaves out comments in code', async () => {
    const read = await open(
      reply('text/markdown', `# One\n\n\`\`\`sh\n# comment\n\`\`\`\n${'word '.repeat(900)}\n## Get started\nhere`),
    );
    expect(outlineOf(await read({ maxChars: 2000 })).map(([text]) => text)).toEqual(['One', 'Get started']);
    expect(bodyOf(await read({}, '#get-started'))).toBe('## Get started\nhere');
  });
});

describe('a fragment', () => {
  const PAGE = html(
    '<p>top</p><h2 id="größe">Size</h2><p>a<p><a name="old"></a>b<p id="gone" hidden>marker<h2>Last words</h2>',
  );

  test.each([
    ['#größe', 'Size'],
    ['#old:~:text=b', 'b'],
    ['#last-words', 'Last words'],
    ['#top', 'top'],
  ])('%s starts at %s', async (hash, line) => {
    expect(bodyOf(await (await open(PAGE))({}, hash)).split('\n')[0]).toBe(line);
  });

  test('that names nothing is noted, and an offset overrules one', async () => {
    const read = await open(PAGE);
    expect(noteOf(await read({}, '#%zz'))).toContain('not found');
    expect(bodyOf(await read({ offset: 0 }, '#old'))).toMatch(/^top/);
  });

  test('of a long page brings whole sections, and not a whole part', async () => {
    const read = await open(html(manual(500)));
    const page = await read({}, '#s100');
    expect(withoutTitle(page)).toMatch(/^Topic t100t\n/);
    expect(page.content.length).toBeLessThan(7000);
    expect(bodyOf(await read({ offset: page.nextOffset }, '#s100'))).toMatch(/^Topic t1\d\dt\n/);
  });

  test('that names a term and not a heading ends at a heading too', async () => {
    const page = await (
      await open(html(`<p>top<dl><dt id="term">Term<dd>Its meaning</dl>${manual(500)}`))
    )({}, '#term');
    expect(withoutTitle(page)).toMatch(/^Term\n/);
    expect(page.content.length).toBeLessThan(7000);
  });

  test('may come from a redirect', async () => {
    const site = await serve({ '/': redirect('/page#old'), '/page': PAGE });
    expect(bodyOf(await site.read())).toMatch(/page\n\nb\n/);
  });
});

describe('find', () => {
  test('gives the passage with its offset and heading, and little else', async () => {
    const read = await open(html(manual(500)));
    const page = await read({ find: 'SECOND  b321b' });
    expect(bodyOf(page)).toMatch(/Topic t321t[^]*Second b321b dolor/);
    expect(page.content.length).toBeLessThan(1500);
    const [[offset, line]] = passagesOf(page);
    expect(bodyOf(await read({ offset })).startsWith(line)).toBe(true);
  });

  test('puts the definition of a term before mere mentions, though Markdown breaks it up', async () => {
    const mentions = `<p>See str.strip. ${'filler '.repeat(200)}</p>`.repeat(40);
    const definition = '<h2>Methods</h2><p>All of them.<dl><dt id="strip">str.<b>strip</b>()<dd>Trims.</dl>';
    const page = await (await open(html(mentions + definition), { format: 'markdown' }))({ find: 'str.strip' });
    expect(bodyOf(page)).toMatch(/^\[offset \d+, under: Methods\]\nstr\.\*\*strip\*\*\(\)\n+Trims/);
  });

  test('puts the section of that name before mere mentions', async () => {
    const mentions = `<p>See fs.watch. ${'filler '.repeat(200)}</p>`.repeat(40);
    const page = await (
      await open(html(`${mentions}<h3>fs.watch(path)</h3><p>Watches.</p><h3>Next</h3>`))
    )({ find: 'fs.watch' });
    expect(bodyOf(page)).toMatch(/^\[offset \d+\]\nfs\.watch\(path\)\n+Watches\.\n\n\[offset 0\]/);
  });

  test.each([
    ['C++', 'in C++ too', /These passages match/],
    ["don't", 'I don’t', /These passages match/],
    ['max_size is', 'the <b>max_size</b> is', /These passages match/],
    ['a[0]*', 'a[0]*2', /These passages match/],
    ['cafe creme', 'un Café crème', /These passages match/],
    ['Việt café', 'Vie\u0323\u0302t cafe\u0301', /These passages match/],
    ['istanbul', 'İstanbul', /These passages match/],
    ['οδος', 'Οδός', /These passages match/],
    ['한국 がく', '한국 がく', /These passages match/],
    ['東京', '明日は東京へ', /These passages match/],
    ['refund window', 'the window for a refund', /These passages match/],
    ['refund zebra', 'a refund', /No passage has all/],
    ['marker', '<span hidden>marker</span>', /not found/],
    ['""', 'nothing', /not found/],
  ])('%s in %s', async (find, markup, note) => {
    const read = await open(html(`<p>${'window cc '.repeat(300)}</p><p>${markup} END</p>`), { format: 'markdown' });
    const page = await read({ find });
    expect(noteOf(page)).toMatch(note);
    expect(bodyOf(page).includes('END')).toBe(!note.test('not found'));
  });

  test('reaches every match through its next offsets, under any limit', async () => {
    const read = await open(html(manual(60)));
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 500, max: 12_000 }), async (maxChars) => {
        const seen = new Set();
        for (let offset = 0; offset !== undefined;) {
          const page = await read({ find: 'second', offset, maxChars });
          expect(page.content.length).toBeLessThanOrEqual(maxChars);
          for (const [word] of page.content.matchAll(/Second b\d+b/g)) seen.add(word);
          offset = page.nextOffset;
        }
        expect(seen.size).toBe(60);
      }),
      { numRuns: 10, examples: [[500]] },
    );
  });

  test('ends on a query and a text that repeat the same marks', async () => {
    const unit = fc.string({ unit: fc.constantFrom(...'a.*_` \\'.split('')), minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(unit, fc.boolean(), async (marks, isEscaped) => {
        const text = (isEscaped ? marks.replace(/[.*_]/g, '\\$&') : marks).repeat(300);
        const { kind, offsets } = await search(text, `${marks.repeat(90 / marks.length)}z`);
        expect(kind === 'phrase' ? offsets : []).toEqual([]);
      }),
      {
        numRuns: 1000,
        examples: [
          ['* ', false],
          ['\\', false],
          ['a.', true],
        ],
      },
    );
  });

  test('finds a phrase once, wherever it lies across the windows of a long text', async () => {
    for (let at = CHARS_PER_TURN - 12; at <= CHARS_PER_TURN + 1; at++) {
      const text = `${'x'.repeat(at)}👍 ab ab ab${'x'.repeat(CHARS_PER_TURN)}`;
      expect((await search(text, 'ab ab')).offsets).toEqual([at + 3]);
      expect((await search(text, '👍')).offsets).toEqual([at]);
    }
  });

  test('takes any query', async () => {
    const read = await open(html(manual(3)));
    await fc.assert(
      fc.asyncProperty(
        fc.string({ unit: 'binary', maxLength: 120 }),
        fc.string(),
        async (one, other) => (await read({ find: one + other })).status === 200,
      ),
    );
  });
});

test('expand brings collapsed text from the snapshot, under the same sheets', async () => {
  const details = '<details><summary>More</summary><p>inner</p><p class="x">marker</p></details>';
  const site = await serve({ '/': html(link('/s') + details), '/s': css('.x { display: none }') });
  const reader = openReader();
  expect(bodyOf(await reader.read(site.url))).toMatch(/^More\s+\[collapsed\]$/);
  const expanded = bodyOf(await reader.read(site.url, { expand: true }));
  expect([expanded.includes('inner'), expanded.includes('marker')]).toEqual([true, false]);
  expect(site.paths()).toEqual(['/', '/s']);
});

test("content: 'main' says what it left out", async () => {
  const links = '<a href="/a">Home page</a> '.repeat(20);
  const article = `<p>${'The ferry leaves at nine, and calls at the north pier. '.repeat(8)}</p>`.repeat(4);
  const page = await (await open(html(`<nav>${links}</nav><article>${article}</article>`), { content: 'main' }))();
  expect(bodyOf(page)).not.toContain('Home');
  expect(noteOf(page)).toMatch(/^Only the main content is given: \d+% /);
});

test('a fragment that names a link on the second line of a heading starts at the heading', async () => {
  const site = await serve({
    '/': html('<p>Intro<h2>Usage<a id=u href=#u style="display:block">#</a></h2><p>Call it.'),
  });
  expect(bodyOf(await openReader().read(`${site.url}/#u`))).toMatch(/^Usage\n/);
});
