// Long blocks are written in pieces. They must read as short ones do, and cost no more than the page has paid for.
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';
import { parseHtml } from '../../src/html/internal.js';
import { runs, soup, wordFrom } from './support/fuzz.js';

const times = (count: number, piece: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => piece(i)).join('');
const markdownOf = (html: string) => extractVisibleText(html, { format: 'markdown' });

describe('long code', () => {
  test('keeps the mark of its quotation on every line', () => {
    const text = extractVisibleText(`<blockquote><pre>${'ab😀\n'.repeat(30_000)}`);
    expect(text === '> ab😀\n'.repeat(30_000).trimEnd()).toBe(true);
  });

  test('has one fence, longer than any run of backticks in it', () => {
    const code = `${'a\n'.repeat(30_000)}\`\`\`\`\`\nb`;
    expect(markdownOf(`<pre>${code}`) === `\`\`\`\`\`\`\n${code}\n\`\`\`\`\`\``).toBe(true);
  });
});

test('a long line of Markdown stays one line, and shows its own marks as text', () => {
  const renderer = new MarkdownIt({ html: true });
  const piece = wordFrom('* ** _ ` [ ] ]( ) &lt;a &gt; ! # - \\ word');
  const words = fc.array(soup(piece, 3), { minLength: 1, maxLength: 4 }).map((list) => list.join(' '));
  const staysText = fc.property(words, (unit) => {
    const html = `<p>${`${unit} <b>bold and more</b> `.repeat(1500)}`;
    const markdown = markdownOf(html);
    expect(markdown).not.toContain('\n');
    const shown = renderer.utils.unescapeAll(renderer.render(markdown).replaceAll('\\', '\\\\'));
    expect(shown.replace(/<\/?(?:p|strong)>/g, '').trim() === extractVisibleText(html)).toBe(true);
  });
  fc.assert(staysText, runs(12));
});

test('a long line of Markdown is not cut inside a span', () => {
  const code = '*a* '.repeat(10_000).trim();
  expect(markdownOf(`<p>see <code>${code}</code> here`) === `see \`${code}\` here`).toBe(true);
});

test('a table with more lines in one row than are held is written line by line', () => {
  const text = extractVisibleText(`<table><tr><th>a<th>b<tr><td>c<td>${'x<br>'.repeat(200_500)}`);
  expect(text === `a\nb\nc\n${'x\n'.repeat(200_500)}`.trimEnd()).toBe(true);
});

test('a table of data stays a grid, however many lines the layout table around it holds', () => {
  const grid = `<table><tr><th>a<th>b${'<tr><td>1<td>2'.repeat(3000)}</table>`;
  const text = extractVisibleText(`<table><tr><td>menu<td>${'x<br>'.repeat(199_000)}${grid}end`);
  expect(text === `menu\n${'x\n'.repeat(199_000)}\na\tb\n${'1\t2\n'.repeat(3000)}\nend`).toBe(true);
});

describe('text in the colour of the page', () => {
  test('does not get a long page refused', () => {
    const text = extractVisibleText(`<table><td style="color:#fff">secret${'<tr><td>a<td>b<td>c'.repeat(40_000)}`);
    expect([text.includes('secret'), text.split('\n').length]).toEqual([false, 40_000]);
  });

  test.each([
    ['very many siblings', '<p>a'.repeat(200_000)],
    ['many full wrappers', `<div>a${'<b></b>'.repeat(150)}</div>`.repeat(1900)],
  ])('does not get a page with %s refused, and stays hidden', (_, body) => {
    expect(extractVisibleText(`<p style="color:#fff">secret</p>${body}`).includes('secret')).toBe(false);
  });

  const cover = '<img style="position:absolute;inset:0;width:100%">';
  const lines = '<p>a'.repeat(5000);
  test.each([
    ['first', `${cover}${lines}</p>`],
    ['last', `${lines}</p>${cover}`],
  ])('is kept over a picture that is the %s of many children', (_, children) => {
    expect(extractVisibleText(`<div style="position:relative">${children}<p style="color:#fff">word`)).toMatch(/word$/);
  });
});

test('a page of too many elements to be an article is given whole', () => {
  const html = `<nav><a href=/>Home</a></nav><main>${'<p>A sentence that is long enough to be prose.'.repeat(20)}`;
  expect(extractVisibleText(html, { content: 'main' })).not.toContain('Home');
  expect(extractVisibleText(html + '<i></i>'.repeat(400_000), { content: 'main' })).toContain('Home');
});

test('an outline cuts a long heading short, and is bounded', async () => {
  const document = await parseHtml(`<h1>${'a '.repeat(9000)}</h1>${times(50_000, (i) => `<h2 id=${i}>b`)}`, {});
  const { outline } = await document.read({ source: { load: () => Promise.reject() }, outline: true });
  expect([outline.headings[0].text.length, outline.headings.length, outline.anchors.size]).toEqual([
    1999, 50_000, 50_000,
  ]);
});

test('a long table inside a layout table keeps every row, with a small table in each', () => {
  const row = '<tr><td>a<td><table><tr><td>b<td>c</table>';
  const text = extractVisibleText(`<table><tr><td>menu<td><table><tr><th>x<th>y${row.repeat(110_000)}`);
  expect(new Set(text.split('\n'))).toEqual(new Set(['menu', '', 'x\ty', 'a\tb, c']));
}, 60_000);

test('an outline leaves out huge anchor names, and those past its limit', async () => {
  const html = `<p id=${'a'.repeat(2001)}>a${times(250_001, (i) => `<i id=${i}></i>`)}b`;
  const { outline } = await (
    await parseHtml(html, {})
  ).read({ source: { load: () => Promise.reject() }, outline: true });
  expect([outline.anchors.size, outline.anchors.has('249999')]).toEqual([250_000, true]);
}, 60_000);

test('a nested rule shows an entrance, after a declaration that has an ampersand', () => {
  const css = '.card{opacity:0;background:url(a?b&c);&.in-view{opacity:1}}';
  expect(extractVisibleText(`<style>${css}</style><script src=a.js></script><p class=card>word`)).toBe('word');
});

describe('reads', () => {
  const line = 'const total = items.reduce((sum, item) => sum + item, 0);\n';
  const icon = `<symbol id=u><title>Logo</title><path d="${'M1 1'.repeat(20_000)}"/></symbol>`;
  test.each([
    ['a long file that is deleted in a diff', `<pre><del>${line.repeat(40_000)}</del>word`],
    ['a long file beside a header cell', `<table><tr><td><pre>${line.repeat(60_000)}</pre><th>word<tr><td>a<td>b`],
    ['a long reversed list', `<ol reversed>${'<li>word</li>\n'.repeat(100_000)}`],
    ['a large icon that is used often', `<svg>${icon}<text y=20>word</text>${'<use href=#u />'.repeat(2000)}`],
    ['a megabyte of JSON without spaces', JSON.stringify(Array.from({ length: 60_000 }, () => ({ a_b: ['word'] })))],
  ])('%s', (_, html) => expect(markdownOf(html).includes('word')).toBe(true));
});

describe('refuses', () => {
  test('a text that is many times as long as its markup', () => {
    expect(() => extractVisibleText(`${'<blockquote>'.repeat(12)}<pre>${'a\n'.repeat(800_000)}`)).toThrow(
      expect.objectContaining({ code: 'page_too_large' }),
    );
  });

  test('a sheet that is all NULs', () => {
    const stylesheets = { s: '\0'.repeat(1_000_001) };
    expect(() => extractVisibleText('<link rel=stylesheet href=s>', { stylesheets })).toThrow(/not text/);
  });

  test('many links under a long international host', () => {
    const baseUrl = `https://${'xn--fiq228c.'.repeat(100)}example/`;
    expect(() => extractVisibleText('<a href=/>a</a> '.repeat(8000), { baseUrl, links: true })).toThrow(
      /too much work/,
    );
  });

  const uses = '<use href=#u />'.repeat(200);
  test.each([
    ['a huge block of code that is struck out', `<pre><s>${'a\n'.repeat(800_000)}`],
    ['a huge value of a field', `<input value="${'a'.repeat(2e6)}">`],
    [
      'a long list of rotations on many boxes',
      `<style>p{transform:${'rotate(1deg) '.repeat(1500)}}</style>${'<p>a'.repeat(400)}`,
    ],
    ['a huge formula', `<math><mi>${'a'.repeat(7e6)}`],
    ['a formula of endless parts', `<math>${'<mi>x</mi>'.repeat(100_001)}`],
    ['a huge rel attribute', `<link rel="${'a '.repeat(6000)}" href=s>`],
    ['a huge line in many spans', `${'<q>'.repeat(12)}${'a '.repeat(6e6)}`],
    ['a huge script that is shown', `x<script style="display:block">${'a '.repeat(1e6)}</script>`],
    ['a huge reversed list', `<ol reversed>${'<li>a'.repeat(300_000)}`],
    ['a huge shadow host', `<div><template shadowrootmode=open><slot></slot></template>${'<br>'.repeat(800_000)}`],
    ['a huge cell of tabs', `<table><tr><th>a<th>b<tr><td>c<td style="white-space:pre">${'a\t'.repeat(800_000)}`],
    ['a huge class attribute', `<p class="${'a '.repeat(600_000)}">`],
    ['a huge word to escape', `<p>${'*a'.repeat(600_000)}`],
    ['a long attribute that is drawn again and again', `<svg><text id=u x="${' '.repeat(1e6)}">x</text>${uses}`],
    [
      'a shadow tree that is drawn again and again',
      `<svg><foreignObject id=u><p>x<template shadowrootmode=open>${'<i></i>'.repeat(5000)}</template></p></foreignObject>${uses}`,
    ],
  ])('%s', (_, html) => {
    expect(() => markdownOf(html)).toThrow(expect.objectContaining({ code: 'page_too_complex' }));
  });
});
