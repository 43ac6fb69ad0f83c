import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CordonError } from '../../src/core/errors.js';
import { extractVisibleText, inspectHtml } from '../../src/html/index.js';
import { MAX_SOURCE_CHARS } from '../../src/html/limits.js';
import { HIDDEN_REASONS } from '../../src/html/visibility/reasons.js';
import { patient, runs, soup, wordFrom } from './support/fuzz.js';

const times = (count: number, piece: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => piece(i)).join('');
const nest = (count: number, open: string, core: string, close: string) =>
  open.repeat(count) + core + close.repeat(count);
const withCss = (css: string, body = '<p class=a>word') => `<!doctype html><style>${css}</style>${body}`;

/** The code of the refusal, or undefined if the page is read. Any other error fails the test. */
function refusalOf(html: string, options = {}) {
  try {
    inspectHtml(html, options);
    return undefined;
  } catch (error) {
    if (error instanceof CordonError) return error.code;
    throw error;
  }
}

test('many rules meet an element with as many classes, and the last one still hides it', () => {
  const css = times(100_000, (i) => `.c${i}{display:${i === 99_999 ? 'none' : 'block'}}`);
  const html = withCss(css, `<p class="${times(100_000, (i) => `c${i} `)}">secret</p>word`);
  expect(extractVisibleText(html)).toBe('word');
});

describe('refuses', () => {
  test('an oversized page or sheet', () => {
    const huge = ' '.repeat(MAX_SOURCE_CHARS + 1);
    expect(refusalOf(huge)).toBe('page_too_large');
    expect(refusalOf('<link rel=stylesheet href=a>', { stylesheets: { a: huge } })).toBe('page_too_large');
  });

  // The hash is blind to letter case.
  const caseVariant = (i: number) => times(13, (bit) => ((i >> bit) & 1 ? 'A' : 'a'));
  const doubling = times(40, (i) => `--v${i + 1}:var(--v${i}) var(--v${i});`);
  const uses = times(30, (i) => `<g id="g${i + 1}"><use href="#g${i}"/><use href="#g${i}"/></g>`);
  test.each([
    ['formatting tags that multiply', `<p>${times(1000, (i) => `<b id=${i}>`)}${'<p>x'.repeat(1000)}`],
    ['elements nested past any use', '<div>'.repeat(60_000)],
    ['a tag with endless attributes', `<p ${'a '.repeat(200_000)}>`],
    ['a huge tag that is opened again and again', `<p><b title="${'a'.repeat(100_000)}">${'<p>x'.repeat(1000)}`],
    ['names made to share a hash', withCss('', `<p class="${times(2 ** 13, (i) => `${caseVariant(i)} `)}">`)],
    ['an endless list of selectors', withCss(`${'p,'.repeat(400_000)}p{top:0}`)],
    ['more rules than memory should hold', withCss('p{top:0}'.repeat(400_000))],
    ['variables that multiply', withCss(`p{--v0:a;${doubling}display:var(--v40)}`)],
    [
      'a long chain of variables',
      withCss(`p{--v0:none;${times(5000, (i) => `--v${i + 1}:var(--v${i});`)}display:var(--v5000)}`),
    ],
    ['SVG definitions that multiply', `<svg><defs><text id=g0 y=20>x</text>${uses}</defs><use href="#g30"/></svg>`],
    [
      'long keyframes that every element stops in at a point of its own',
      withCss(
        `@keyframes k{from{${times(3000, (i) => `top:${i}px;`)}}}p{animation:k 3000s paused}`,
        times(3000, (i) => `<p style="animation-delay:-${i}s">a`),
      ),
    ],
    ['deeply nested rules', withCss(nest(5000, '@media all{', 'p{display:none}', '}'))],
    ['deeply nested selectors', withCss(`${nest(5000, ':is(', 'p', ')')}{display:none}`)],
    ['deeply nested values', withCss(`p{opacity:${nest(5000, 'calc(', '0', ')')}}`)],
  ])('%s', (_, html) => expect(refusalOf(html)).toBe('page_too_complex'));

  test('imports that multiply', () => {
    const sheets = Array.from({ length: 40 }, (_, i) => [`s${i}`, `@import "s${i + 1}";`.repeat(2) + ' '.repeat(2000)]);
    expect(refusalOf('<link rel=stylesheet href=s0>', { stylesheets: Object.fromEntries(sheets) })).toBe(
      'page_too_complex',
    );
  });
});

describe('reads', () => {
  test('many size containers, deep in a page', () => {
    const cards = times(30_000, (i) => `<p style="top:${i}px">a`);
    expect(refusalOf(withCss('p{container-type:inline-size}', '<div>'.repeat(400) + cards))).toBeUndefined();
  });

  test.each([
    '<div>',
    '<span>',
    '<ul><li>',
    '<blockquote>',
    '<table><tr><td>',
    '<svg><foreignObject>',
    '<p><template shadowrootmode=open>',
  ])('%s nested 10,000 deep', (opening) => {
    const html = `${opening.repeat(10_000)}word<i hidden>secret</i>`;
    for (const format of ['text', 'markdown'] as const) {
      expect(inspectHtml(html, { format })).toMatchObject({
        text: expect.stringContaining('word'),
        hidden: [{ text: 'secret' }],
      });
    }
  });

  test('the last of many rules', () => {
    const css = `${times(20_000, (i) => `p:not(.c${i}){display:block}`)}p.a{display:none}`;
    expect(extractVisibleText(withCss(css))).toBe('');
  });
});

// Long enough to overflow the stack by recursion or by spreading, and for a quadratic step to run out the test's time.
const LONG = 150_000;
const DEEP = 10_000;

describe('a hiding rule holds, or the page is refused, beside', () => {
  test.each([
    ['a long compound', () => withCss(`${'.a'.repeat(LONG)}{color:red}`)],
    ['a long selector list', () => withCss(`${'.a,'.repeat(LONG)}p{color:red}`)],
    ['a long chain of ancestors', () => withCss(`${'div '.repeat(DEEP)}{color:red}`, '<div>'.repeat(DEEP) + 'word')],
    ['a long chain of siblings', () => withCss(`${'p+'.repeat(DEEP)}p{color:red}`, '<p>a'.repeat(DEEP + 1))],
    ['a long chain in :has()', () => withCss(`:has(${'>div'.repeat(DEEP)}){color:red}`, '<div>'.repeat(DEEP) + 'word')],
    ['nested selectors that double', () => withCss(`p{${nest(40, '&&{', 'color:red', '}')}}`)],
    ['a long layer name', () => withCss(`@layer ${'a.'.repeat(LONG)}a{p{color:red}}`)],
    ['a long media query', () => withCss(`@media ${'(color) and '.repeat(LONG)}(color){p{color:red}}`)],
    ['a deep condition', () => withCss(`@supports ${nest(DEEP, '(', 'color:red', ')')}{p{color:red}}`)],
    ['a long sum', () => withCss(`p{opacity:calc(${'1 + '.repeat(LONG)}1)}`)],
    ['a long min()', () => withCss(`p{opacity:min(${'1,'.repeat(LONG)}1)}`)],
    ['a long hypot()', () => withCss(`p{opacity:hypot(${'1,'.repeat(LONG)}1)}`)],
    ['a long polygon', () => withCss(`p{clip-path:polygon(${'0 0,'.repeat(LONG)}9px 9px)}`)],
    ['a long path', () => withCss(`p{clip-path:path("M0 0${' L9 9'.repeat(LONG)}")}`)],
    ['a long gradient', () => withCss(`p{background:linear-gradient(${'red,'.repeat(LONG / 5)}red)}`)],
    ['long lists of transforms', () => withCss(`p{transform:${'scale(1) '.repeat(LONG / 5)}}`)],
    ['many animations', () => withCss(`@keyframes k{to{color:red}}p{animation:${'k 1s both,'.repeat(LONG / 5)}k}`)],
    ['many declarations', () => `<p style="${'margin:0;'.repeat(LONG)}">word`],
    ['many classes', () => withCss('.c1{color:red}', `<p class="${times(LONG, (i) => `c${i} `)}">word`)],
    [
      'a variable inherited from far above',
      () => withCss('html{--a:red}div{--b:0}p{color:var(--a)}', '<div>'.repeat(DEEP) + '<p>a'),
    ],
    [
      'a variable redefined at every level',
      () => withCss('div{--a:var(--b)}span{--b:var(--a)}p{color:var(--a)}', '<div><span>'.repeat(DEEP) + '<p>a'),
    ],
    [
      'a size inherited from far above',
      () =>
        withCss('div{width:inherit;all:inherit}', '<div>'.repeat(DEEP) + '<p style="width:inherit;overflow:hidden">a'),
    ],
    ['a long string in an import', () => withCss(`@import "${'a'.repeat(LONG * 100)}";`)],
    [
      'comments before an import',
      () => withCss(`@import ${'/**/'.repeat(200)}x;@import ${'/**/'.repeat(200)}url( "a");`),
    ],
    ['spaces in a script type', () => `<script type="${' '.repeat(LONG * 3)}x"></script>`],
    [
      'spaces in a selector',
      () => withCss(`p${' '.repeat(LONG * 3)}a,:nth-child(${' '.repeat(LONG * 3)}x){color:red}`),
    ],
    ['spaces in a value', () => withCss(`p{color:${' '.repeat(LONG * 3)}red${' '.repeat(LONG * 3)}!x}`)],
    [
      'digits in attributes',
      () =>
        `<table width="${'1'.repeat(LONG * 3)}x"><td><font size="${'1'.repeat(LONG * 3)}x" color="${'1'.repeat(LONG)}">a</table>`,
    ],
    [
      'long generated text on many elements',
      () => withCss(`i::before{content:"${'a'.repeat(LONG)}"}`, '<i></i>'.repeat(DEEP)),
    ],
    [
      'a long base under many links',
      () =>
        `<base href="https://example.com/${'a'.repeat(LONG * 10)}/">${'<a href=b>a</a><link rel=stylesheet href=c>'.repeat(DEEP)}`,
    ],
    [
      'many offsets among letters of no width',
      () => withCss('p{font-size:0}i{position:relative;left:99px}', `<p>${'<i>a</i> '.repeat(LONG / 2)}`),
    ],
    [
      'many texts after a long indented word',
      () => withCss('p{text-indent:99px}', `<p>${'a'.repeat(LONG * 3)}${'<i>a</i>'.repeat(LONG / 2)}`),
    ],
    [
      'many searches of a long attribute',
      () =>
        withCss(
          times(DEEP, (i) => `[k*="ab${i}" i],[k~="b${i}"]{color:red}`),
          `<p k="${'A '.repeat(LONG * 3)}">a`,
        ),
    ],
    [
      'a long value on many styles',
      () =>
        withCss(
          `p{transform:${'scale(1) '.repeat(DEEP * 3)};box-shadow:${'0 0 red,'.repeat(DEEP)}0 0}`,
          times(DEEP, (i) => `<p style="top:${i}px">a`),
        ),
    ],
    [
      'a long container query',
      () =>
        withCss(
          `body{container-type:size}@container ${'(width>0) and '.repeat(DEEP)}(width>0){p{color:red}}`,
          '<p>a'.repeat(DEEP * 3),
        ),
    ],
    ['nested SVG scripts', () => `<template id="B:0"></template><svg>${'<script>a'.repeat(LONG / 2)}</svg>`],
    [
      'segments that move again and again',
      () =>
        `<div hidden id="S:0">${'<br>'.repeat(LONG)}</div>${times(DEEP, (i) => `<div hidden id="S:${i + 1}"><template id="P:${i}"></template></div><script>$RS("S:${i}","P:${i}")</script>`)}`,
    ],
    ['many empty cells', () => `<table><tr>${'<td>'.repeat(LONG)}a</table>`],
  ])('%s', (_, build) => {
    const html = `${build()}<style>#last{display:none}</style><p id=last>secret`;
    if (refusalOf(html, { format: 'markdown', links: true }) === undefined)
      expect(extractVisibleText(html)).not.toContain('secret');
  });
});

test('odd names and numbers throw nothing but a refusal', patient, () => {
  const name = wordFrom('constructor __proto__ toString valueOf hasOwnProperty length a');
  const number = wordFrom('0 -0 1 -1 1e999 -1e999 1e-999 NaN infinity 99999999999999999999 .5 calc(0/0) calc(1px/0)');
  const atom = fc.oneof(
    name,
    fc.tuple(number, fc.oneof(wordFrom('px % em deg s fr'), fc.constant(''), name)).map((parts) => parts.join('')),
    wordFrom(
      `none auto inherit hidden absolute fixed grid flex red currentcolor from in srgb at to , , / + * "a" # #fff k both`,
    ),
  );
  const functionName =
    wordFrom(`calc min clamp round rgb oklch color color-mix light-dark var(--a, attr env if url rect inset
    circle ellipse polygon path xywh matrix matrix3d translate scale rotate rotate3d perspective blur linear-gradient`);
  const list = (item) => fc.array(item, { maxLength: 4 }).map((items) => items.join(' '));
  const call = (item) =>
    fc.tuple(fc.oneof(functionName, functionName, name), list(item)).map(([f, args]) => `${f}(${args})`);
  const value = fc.oneof(atom, call(atom), list(fc.oneof(atom, call(fc.oneof(atom, call(atom))))));
  const property =
    wordFrom(`display position color background opacity font font-size line-height clip clip-path mask filter
    transform transform-origin rotate scale translate zoom inset margin padding width height overflow flex grid-template
    text-indent text-shadow box-shadow animation content container fill all --a constructor __proto__`);
  const block = soup(
    fc.tuple(property, value).map(([key, text]) => `${key}:${text};`),
    5,
  );
  const selector = fc.tuple(wordFrom('* * * § .§ #§ [§] :§ ::§ :§(a) *::before §|a :lang(§) :nth-child(§)'), name);
  const prelude = fc.tuple(
    wordFrom('media supports container layer scope property keyframes constructor'),
    name,
    value,
  );
  const rule = fc.tuple(selector, block).map(([[shape, word], body]) => `${shape.replace('§', word)}{${body}}`);
  const group = fc
    .tuple(prelude, fc.boolean(), rule)
    .map(([[at, key, text], paren, inner]) => `@${at} ${paren ? `(${key}:${text})` : text}{${inner}}`);
  const frames = fc
    .tuple(fc.oneof(name, wordFrom('to')), block)
    .map(([stop, body]) => `@keyframes k{${stop}{${body}}}`);
  const tag = fc.oneof(
    name,
    wordFrom('div p table td ol li font body svg text use math select option input details img'),
  );
  const attribute = fc.oneof(
    name,
    wordFrom('class id size color bgcolor width start colspan viewBox x transform type dir align href'),
  );
  const element = fc.tuple(tag, attribute, value).map(([open, key, text]) => `<${open} ${key}='${text}'>word`);
  const options = fc.record({
    format: wordFrom('text markdown'),
    include: fc.subarray([...HIDDEN_REASONS], { maxLength: 2 }),
  });
  const survives = fc.property(
    soup(fc.oneof(rule, rule, group, frames), 5),
    soup(element, 6),
    options,
    (css, body, chosen) => {
      expect([undefined, 'page_too_complex']).toContain(refusalOf(withCss(css, body), chosen));
    },
  );
  fc.assert(survives, runs(600));
});

test.each([
  ['text', (html: string) => extractVisibleText(html)],
  ['Markdown', (html: string) => extractVisibleText(html, { format: 'markdown' })],
  ['an inspection', (html: string) => inspectHtml(html)],
])('%s does not keep the page alive', (_, read) => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const heapAfterCollecting = () => {
    collect();
    return process.memoryUsage().heapUsed;
  };
  const PAGE_BYTES = 1_000_000;
  const pageOf = (i: number) =>
    withCss(
      `.a-long-class-name-${i}{color:rgb(${i} 0 0 / 100%);display:inline-block}`,
      `<title>one-long-title-${i}</title><link rel=stylesheet href=a-long-sheet-name-${i}.css>
      <a-long-tag-name-${i} class=a-long-class-name-${i}>one-long-visible-word</a-long-tag-name-${i}><p hidden>one-long-hidden-word</p>
      <!--${'x'.repeat(PAGE_BYTES)}-->`,
    );
  read(pageOf(0));
  const before = heapAfterCollecting();
  const results = Array.from({ length: 20 }, (_, i) => read(pageOf(i + 1)));
  expect(heapAfterCollecting() - before).toBeLessThan(PAGE_BYTES * 5);
  expect(JSON.stringify(results)).toContain('one-long-visible-word');
});
