import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildTree } from '../../src/html/parse/parse.js';
import { FlatParser } from '../../src/html/parse/parser.js';
import { TreeBuilder } from '../../src/html/parse/tree-builder.js';
import { runAtOnce } from '../../src/html/steps.js';
import { patient, runs, soup, wordFrom } from './support/fuzz.js';
import { ourOutline, stockOutline } from './support/trees.mjs';

/** In SVG, parse5 takes NULs that only these part for one run, and writes one U+FFFD where the standard has two. */
const PARTED_NULS = /\0(?:<!\[CDATA\[|\]\]>|<\/>)+\0/;

function expectStockTree(html: string) {
  fc.pre(!PARTED_NULS.test(html));
  const builder = new TreeBuilder(html);
  runAtOnce(buildTree(new FlatParser(builder)));
  runAtOnce(builder.tree.source.prepare());
  expect(ourOutline(builder).join('\n')).toBe(stockOutline(html).join('\n'));
}

const tagName = wordFrom(`p div b a i span table tbody tr td th caption colgroup col pre listing textarea title script
  style xmp iframe noscript noembed noframes plaintext select option optgroup template svg math mi foreignObject desc
  annotation-xml html head body frameset frame form button input img image br hr li ul dd h1 nobr font object ruby rt
  meta link x-y DIV sCript STYLE \u212Abd é a=b a"b a<b constructor __proto__ 0`);
const space = fc.constantFrom(' ', '\n', '\t', '\f', '\r', '\r\n', '  ');
const reference =
  wordFrom(`&amp; &amp &ampx &amp= &lt &notit; &notin; &nbsp; &#32; &#10; &#13; &#9 &#x0; &#x80; &#xD800;
  &#x110000; &#99999999999; &# &#x &#; & &; &Tab; &NewLine; &NotEqualTilde; &copy=1`);
const mark = wordFrom(`< > / = " ' \` - -- ! ? ] ]]> </ /> <! <? x Y é 😀 \ud83d \ude00`);
const characters = soup(fc.oneof(space, reference, mark, fc.constantFrom('word', '\u00a0', '\ufeff', '\x0b', '\0')), 4);

const attributeName = wordFrom('id class ID type color encoding xlink:href viewbox definitionurl = "a a\' < __proto__');
const value = fc.oneof(characters, wordFrom('hidden text/html a/'));
const attribute = fc
  .tuple(
    fc.oneof(space, wordFrom('/')),
    attributeName,
    fc.constantFrom('=', ' = ', ''),
    fc.constantFrom('"', "'", ''),
    value,
  )
  .map(([before, name, equals, quote, text]) => before + name + (equals && equals + quote + text + quote));
const tag = fc
  .tuple(wordFrom('< < </'), tagName, soup(attribute, 3), fc.constantFrom('>', '>', '>', '/>', ' >', '/ >', ''))
  .map((parts) => parts.join(''));
const plainTag = fc.tuple(wordFrom('< < </'), tagName).map(([open, name]) => `${open}${name}>`);
const declaration = wordFrom(`<!-- --> --!> <!--> <!---> <!--x--> <!--$--> <!--/$--> <!--<!-- <![CDATA[ <!doctype>
  </> <?x?> <script><!-- <!--<script> </script <script </SCRIPT/ <!$> <!DOCTYPE <!x <svg><![CDATA[`);
const doctype = fc.constantFrom(
  '',
  '<!doctype html>',
  '<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
);
const markup = (...pieces: fc.Arbitrary<string>[]) =>
  fc.tuple(doctype, soup(fc.oneof(...pieces), 30)).map((parts) => parts.join(''));

describe("the tree equals stock parse5's", () => {
  test('on the common tags of a body, for which parse5 is passed by', patient, () => {
    const name =
      wordFrom(`span label sup sub x-y img br input div p ul ol section article nav header footer figure li dd
      h1 h2 h4 h5 button a b nobr table td caption pre template svg foreignObject math mi object form select option`);
    const common = fc.tuple(wordFrom('< < </'), name).map(([open, tagged]) => `${open}${tagged}>`);
    const element = name.map((tagged) => `<${tagged}>\nx</${tagged}>`);
    const body = soup(fc.oneof(common, common, common, element, fc.constantFrom('x', '\n', '&lt;')), 30);
    fc.assert(
      fc.property(body, (inside) => expectStockTree(`x${inside}`)),
      runs(2000),
    );
  });

  test('on well-formed tags in any order', patient, () => {
    fc.assert(fc.property(markup(plainTag, plainTag, space, characters), expectStockTree), runs(1000));
  });

  test('on broken tags, comments and references', patient, () => {
    fc.assert(fc.property(markup(tag, plainTag, characters, declaration), expectStockTree), runs(1000));
  });

  test.each([
    ['NUL', '<p a="\0">x\0y<svg>\0</svg>'],
    ['a long list of attributes', `<p ${Array.from({ length: 200 }, (_, i) => `a${i % 150}=${i}`).join(' ')}>x`],
    ['a long name', `<${'Ab'.repeat(100)} ${'Cd'.repeat(100)}=1>x`],
    ['names whose hashes collide', '<a[ a{=1 a[=2><a{ a[=1>x</a{></a[>'],
    ['formatting tags that differ only in attributes', `<p>${'<b a=1><b a=&#49;><b a=2>'.repeat(3)}<p>x`],
    ['a long text with line ends', `<pre>${'a\r\n'.repeat(20_000)}</pre><table>${'b'.repeat(40_000)} c<tr>`],
    ['a doctype that ends in the middle of a word', '<!DOCTYPE a pub><p>&amp;'],
    ['a long text with no spaces', `<p>a${'😀'.repeat(70_000)}<xmp>${'\u200b'.repeat(140_000)}</xmp>`],
    ['a huge value', `<p a="${'&amp;\r\n&copy= b\0'.repeat(20_000)}">x`],
    ['a huge script', `<script>${'a &amp;\r\n\0'.repeat(30_000)}</script>x`],
    ['a long CDATA section', `<svg><![CDATA[${'a\r\n&amp; '.repeat(9000)}]]>x<![CDATA[]]>y`],
    ['a long plain text', `<p><b><plaintext>${'a\r\n&amp; '.repeat(9000)}`],
    ['a second body', '<body a=1 b=&lt;><body c=2 a=3><html d=4>'],
    ['text longer than the buffer', `<p>${'word &amp; '.repeat(20_000)}<textarea>${'x&lt;'.repeat(20_000)}</textarea>`],
  ])('on %s', (_, html) => expectStockTree(html));
});
