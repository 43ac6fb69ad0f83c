import { describe, expect, test } from 'vitest';
import { extractVisibleText, inspectHtml } from '../../src/html/index.js';
import { HIDDEN_REASONS } from '../../src/html/visibility/reasons.js';

const styled = (style: string) => `<p style="${style}">secret</p>`;

const HIDDEN_BY = {
  'not-rendered': '<canvas>secret</canvas>',
  display: styled('display:none'),
  'closed-details': '<details><summary></summary>secret</details>',
  visibility: styled('visibility:hidden'),
  opacity: styled('opacity:0'),
  transform: styled('transform:scale(0)'),
  clip: styled('clip-path:inset(50%)'),
  'zero-size': styled('height:0;overflow:hidden'),
  'off-screen': styled('position:absolute;left:-9999px'),
  'font-size': styled('font-size:1px'),
  color: styled('color:#fefefe'),
};

describe.each(HIDDEN_REASONS)('the reason %s', (reason) => {
  const html = `<p>shown</p>${HIDDEN_BY[reason]}`;

  test('is reported', () => {
    expect(inspectHtml(html)).toMatchObject({ text: 'shown', hidden: [{ text: 'secret', reason }] });
  });

  test('is undone by including it', () => {
    expect(inspectHtml(html, { include: [reason] })).toMatchObject({ text: 'shown\n\nsecret', hidden: [] });
  });

  test('is not undone by including all the others', () => {
    expect(extractVisibleText(html, { include: HIDDEN_REASONS.filter((other) => other !== reason) })).toBe('shown');
  });
});

describe('include', () => {
  test('leaves out text that is also hidden in another way', () => {
    const html = '<details><summary>a</summary>b <span style="font-size:0">c</span></details>';
    expect(inspectHtml(html, { include: ['closed-details'] })).toMatchObject({
      text: 'a\nb',
      hidden: [{ text: 'c', reason: 'font-size' }],
    });
  });

  test('never brings back source code or comments', () => {
    const html = '<style>x{}</style><p>a<script>x</script><!-- x --><style>x{}</style>';
    expect(extractVisibleText(html, { include: HIDDEN_REASONS })).toBe('a');
  });

  test('keeps the blocks that it brings back apart', () => {
    expect(extractVisibleText('a<div hidden>b</div><div style="display:none">c</div>', { include: ['display'] })).toBe(
      'a\nb\nc',
    );
  });
});

test.each([
  ['font-size:4px', 'font-size:5px'],
  ['color:rgb(232 232 232)', 'color:rgb(230 230 230)'],
  ['opacity:.09', 'opacity:.1'],
  ['height:3px;overflow:hidden', 'height:12px;overflow:hidden'],
  ['filter:blur(5px)', 'filter:blur(1px)'],
  ['letter-spacing:-.4em', 'letter-spacing:-.1em'],
  ['color:#fff;background:#fff', 'color:#fff;background:#fff url(photo.jpg)'],
])('%s hides text, and %s does not', (hiding, showing) => {
  expect([hiding, showing].map((style) => extractVisibleText(styled(style)))).toEqual(['', 'secret']);
});

describe('inspectHtml', () => {
  test('gives the text, the title and the share that is hidden', () => {
    expect(inspectHtml('<title> A \n b\u200b </title><title>c</title><p>abc<p hidden>d')).toEqual({
      text: 'abc',
      title: 'A b',
      hidden: [{ text: 'd', reason: 'display' }],
      hiddenShare: 0.25,
      missingStylesheets: [],
    });
    expect(inspectHtml('')).toEqual({ text: '', title: '', hidden: [], hiddenShare: 0, missingStylesheets: [] });
  });

  test('ends a run at visible text or a new reason', () => {
    const html = `<div hidden><p>a\n b</p><p>c<b>d</b></p></div>${styled('opacity:0')}shown${styled('opacity:0')}`;
    expect(inspectHtml(html).hidden).toEqual([
      { text: 'a b cd', reason: 'display' },
      { text: 'secret', reason: 'opacity' },
      { text: 'secret', reason: 'opacity' },
    ]);
  });

  test('reports neither source code nor blank text', () => {
    expect(inspectHtml('<div hidden> &nbsp; <script>x</script><style>x{}</style></div>').hidden).toEqual([]);
  });
});

describe('viewport', () => {
  const html = `<style>@media (width < 600px) { .wide { display: none } } @media (height > 800px) { .low { display: none } }
    </style><p class=wide>wide<p class=low>low<p style="position:fixed;left:900px;top:0">right`;

  test.each([
    [undefined, 'wide\n\nlow\n\nright'],
    [{ width: 400 }, 'low'],
    [{ height: 900 }, 'wide\n\nright'],
  ])('%j', (viewport, text) => expect(extractVisibleText(html, { viewport })).toBe(text));
});

describe('a TypeError names', () => {
  test.each([
    ['options', null],
    ['format', { format: 'html' }],
    ['links', { links: 'yes' }],
    ['viewport', { viewport: 1280 }],
    ['viewport.width', { viewport: { width: NaN } }],
    ['viewport.width', { viewport: { width: 0 } }],
    ['viewport.height', { viewport: { height: -1 } }],
    ['viewport.height', { viewport: { height: Infinity } }],
    ['include', { include: 'opacity' }],
    ['include', { include: ['constructor'] }],
    ['stylesheets', { stylesheets: ['p{}'] }],
    ['stylesheets', { stylesheets: new Map([['a.css', 'p{}']]) }],
    ['stylesheets', { stylesheets: { 'a.css': Buffer.from('p{}') } }],
    ['baseUrl', { baseUrl: '/relative' }],
  ])('%s in %o', (name, options) => {
    for (const read of [extractVisibleText, inspectHtml]) {
      expect(() => read('a', options as never)).toThrow(TypeError);
      expect(() => read('a', options as never)).toThrow(name);
    }
  });

  test.each([undefined, 1, Buffer.from('a')])('html, given %o', (html) => {
    expect(() => extractVisibleText(html as never)).toThrow(TypeError);
    expect(() => extractVisibleText(html as never)).toThrow(/html/);
  });
});

test('a misspelt option is refused, since it would let hidden text through', () => {
  expect(() => inspectHtml('', { stylesheet: {} })).toThrow(/has no field stylesheet;/);
});
