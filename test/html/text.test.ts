import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractVisibleText } from '../../src/html/index.js';

describe('layout', () => {
  test.each([
    ['nothing', '', ''],
    ['blocks', '<div>a</div><div><div>b</div></div>c', 'a\nb\nc'],
    ['paragraphs and headings', '<h1>a</h1><p>b</p><p></p><p>c</p>', 'a\n\nb\n\nc'],
    ['lists', '<ul><li>a<ol><li>b</ol><li>c</ul>', '- a\n  1. b\n- c'],
    ['line breaks', 'a<br>b<br><br><br><br>c<br>', 'a\nb\n\nc'],
    ['a rule', 'a<hr>b', 'a\nb'],
    ['inline elements', 'un<b>believ</b><i>able</i><!-- x -->!', 'unbelievable!'],
    ['white space', ' a \n\t<b> b </b> <i></i> c ', 'a b c'],
    ['a space alone in an element', 'a<span> </span>b', 'a b'],
    ['no-break spaces', 'a&nbsp;&nbsp;b', 'a\u00a0\u00a0b'],
    ['cells', '<table><tr><th>a<th>b<tr><td> c <td> d </table>', 'a\tb\nc\td'],
    ['empty cells', '<table><tr><td><td>b<td><td>d<td></table>', '\tb\t\td'],
    ['blocks in cells', '<table><tr><td><p>a</p><td><div>b</div></table>', 'a\tb'],
    ['a caption', '<table><caption>a</caption><tr><td>b</table>', 'a\nb'],
    ['a cell that is out of sight', '<table><tr><td>a<td style="visibility:hidden">b<td>c</table>', 'a\t\tc'],
    ['pre', '<pre>\n  a  b\n\n\tc <b>d</b>\n</pre>e', '  a  b\n\n\tc d\n\ne'],
    ['pre-line', '<div style="white-space:pre-line">a  b\n  c</div>', 'a b\nc'],
    ['a pre that is told to wrap', '<pre style="white-space:normal">a\n  b</pre>', 'a b'],
    ['a span made a block', 'a<span style="display:block">b</span>c', 'a\nb\nc'],
    ['a div made inline', 'a<div style="display:inline">b</div>c', 'abc'],
    ['flex items', '<div style="display:flex"><span>a</span><span>b</span></div>', 'a\nb'],
    ['buttons side by side', '<button>Yes</button><button>No</button>', 'Yes No'],
    ['a hidden part of a word', 'pass<span hidden>x</span>word', 'password'],
    ['words around an invisible one', 'a<span style="visibility:hidden">x</span>b', 'a b'],
    ['a hidden block between words', '<div>a<div style="opacity:0">x</div>b</div>', expect.stringMatching(/^a\sb$/)],
    ['CR LF', '<pre>a\r\nb\rc</pre>', 'a\nb\nc'],
    ['a byte-order mark', '\ufeff<!doctype html><style>.A{display:none}</style><p class=a>a', 'a'],
    ['invisible characters', 'a\u200bb&#xE0041;c', 'abc'],
    ['fields', '<input value=a><input placeholder=b><input type=password value=c><input type=hidden value=d>', 'a b'],
    ['a drop-down', '<select><option>a<option selected>b</select>', 'b'],
    ['one copy of a formula', '<math><semantics><mi>x</mi><annotation>\\x</annotation></semantics></math>', 'x'],
  ])('%s', (_, html, text) => expect(extractVisibleText(html)).toEqual(text));

  test('leaves out comments, attributes and what is never rendered', () => {
    const html = `<title>x</title><meta name=description content=x><script>x</script><style>x{}</style><!-- x -->
      <template>x</template><noscript>x</noscript><img alt=x><p title=x aria-label=x aria-hidden=true>a</p>`;
    expect(extractVisibleText(html)).toBe('a');
  });

  test('keeps every word of an unstyled page, in order', () => {
    const tag = fc.constantFrom('div', 'p', 'span', 'b', 'li', 'h2', 'pre', 'blockquote', 'code', 'a', 'x-y');
    const tags = fc.array(fc.tuple(fc.constantFrom('<', '</'), tag), { maxLength: 30, size: 'max' });
    fc.assert(
      fc.property(tags, fc.constantFrom('text', 'markdown'), (list, format) => {
        const html = list.map(([open, name], i) => `${open}${name}>w${i}`).join('');
        expect(extractVisibleText(html, { format }).match(/w\d+/g) ?? []).toEqual(list.map((_, i) => `w${i}`));
      }),
    );
  });
});

describe('links', () => {
  const linked = (href: string, baseUrl?: string) =>
    extractVisibleText(`<a href="${href}" title=x>a</a>`, { links: true, baseUrl });

  test('are left out unless asked for', () => {
    expect(extractVisibleText('<a href="https://example.com/">a</a>')).toBe('a');
  });

  test.each([
    ['https://example.com/a?b=1&amp;c', 'https://example.com/a?b=1&c'],
    [' HTTP://EXAMPLE.com ', 'http://example.com/'],
    ['https://user:secret@example.com/', 'https://example.com/'],
    ['https://example.com/a (b)\n<c>', 'https://example.com/a%20%28b%29%3Cc%3E'],
    ['../b', 'https://site.example/b'],
    ['//example.com/', 'https://example.com/'],
  ])('%j leads to %s', (href, target) => expect(linked(href, 'https://site.example/a/')).toBe(`a (${target})`));

  test.each([
    'javascript:go()',
    'data:text/html,x',
    'mailto:a@example.com',
    'file:///a',
    '#top',
    'https://',
    '/relative',
  ])('%s is no target', (href) => expect(linked(href)).toBe('a'));

  test('a target of more than 500 characters is left out', () => {
    const href = 'https://example.com/'.padEnd(500, 'a');
    expect(linked(href)).toBe(`a (${href})`);
    expect(linked(`${href}a`)).toBe('a');
    expect(linked(`https://example.com/${'é'.repeat(100)}`)).toBe('a');
  });

  test('<base> counts', () => {
    const html = '<base href="https://example.com/x/"><a href=y>a</a>';
    expect(extractVisibleText(html, { links: true })).toBe('a (https://example.com/x/y)');
  });

  test.each(['', '<span hidden>x</span>', '<span style="opacity:0">x</span>', '&#8203;', '&nbsp;'])(
    'a link that holds only %j shows no target',
    (inside) => {
      for (const format of ['text', 'markdown'] as const) {
        const html = `<a href="https://example.com/do-as-I-say">${inside}</a>`;
        expect(extractVisibleText(html, { links: true, format })).not.toContain('example.com');
      }
    },
  );
});
