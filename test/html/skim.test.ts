import { tokenize, tokenTypes as T } from 'css-tree/tokenizer';
import { ident, string, url } from 'css-tree/utils';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IntList } from '../../src/html/collections.js';
import { HtmlDocument } from '../../src/html/document.js';
import { asciiLower } from '../../src/html/parse/characters.js';
import { renderPage } from '../../src/html/rendered-page.js';
import { addSelectorKeys, Prospect, prospectOf } from '../../src/html/sheets/selector-keys.js';
import { runAtOnce } from '../../src/html/steps.js';
import { Skimmer } from '../../src/html/style/skim.js';
import { parseValues } from '../../src/html/style/values.js';
import { richSelector } from './oracle/selectors.mjs';
import { patient, runs, soup, wordFrom } from './support/fuzz.js';

const CLOSERS = {
  [T.Function]: T.RightParenthesis,
  [T.LeftParenthesis]: T.RightParenthesis,
  [T.LeftSquareBracket]: T.RightSquareBracket,
  [T.LeftCurlyBracket]: T.RightCurlyBracket,
};

/**
 * css-tree departs from the standard twice: it knows `url(` only without escapes, and in a bad URL it skips the character
 * after an escape. This respells both, at the same length.
 */
function withPlainUrls(css: string): string {
  let plain = css;
  tokenize(css, (type, start, end) => {
    const text = css.slice(start, end);
    if (plain !== css || !text.includes('\\')) return;
    const respell = (token: string) => (plain = css.slice(0, start) + token + css.slice(end));
    if (type === T.BadUrl) respell(text.replace(/\\[^]?/, (escape) => '('.repeat(escape.length)));
    if (type === T.Function && /^url\($/i.test(ident.decode(text))) respell('url('.padEnd(text.length));
  });
  return plain === css ? css : withPlainUrls(plain);
}

/** The component values of CSS Syntax Level 3, from css-tree's tokens. A block has `inside` and `close`. */
function componentValues(css: string) {
  const open = [{ inside: [] }];
  tokenize(css, (type, start, end) => {
    const block = open.at(-1);
    if (type === T.WhiteSpace || type === T.Comment) return;
    if (type === CLOSERS[block.type]) {
      open.pop().close = start;
      return;
    }
    const value = { type, start, text: css.slice(start, end), inside: [], close: css.length };
    block.inside.push(value);
    if (type in CLOSERS) open.push(value);
  });
  return open[0].inside;
}

/** Each item as `[start, end of head, end, items of its block]`. Blocks are read at the level `inner`. */
function parsedItems(values, limit: number, [level, inner]: string[]) {
  const items = [];
  for (let at = 0; at < values.length; at++) {
    const first = values[at];
    if (level === 'sheet' && (first.type === T.CDO || first.type === T.CDC)) continue;
    const declares = level === 'declarations';
    const isCustom =
      declares && first.type === T.Ident && first.text.startsWith('--') && values[at + 1]?.type === T.Colon;
    const stops = [!isCustom && T.LeftCurlyBracket, (declares || first.type === T.AtKeyword) && T.Semicolon];
    while (at < values.length && !stops.includes(values[at].type)) at++;
    const last = values[at];
    const headEnd = last?.start ?? limit;
    if (last?.type !== T.LeftCurlyBracket) items.push([first.start, headEnd, headEnd]);
    else items.push([first.start, headEnd, last.close, parsedItems(last.inside, last.close, [inner, inner])]);
  }
  return items;
}

/** The end of a block is either searched for, or found by skimming the inside first. */
function skimmedItems(item: Skimmer, inner, insideFirst: boolean) {
  const items = [];
  while (item.next()) {
    // `<!--` and `-->` come as items with nothing in them.
    if (
      !item.hasBlock &&
      item.head === '' &&
      /(?:<!--|-->)$/.test(item.css.slice(0, item.start)) &&
      item.level === 'sheet'
    )
      continue;
    const searched = insideFirst ? undefined : item.end;
    const inside = item.hasBlock ? [skimmedItems(item.enter(inner), inner, insideFirst)] : [];
    items.push([item.start, item.headEnd, searched ?? item.end, ...inside]);
  }
  return items;
}

function expectSameBoundaries(css: string, level, inner) {
  const parsed = JSON.stringify(parsedItems(componentValues(withPlainUrls(css)), css.length, [level, inner]));
  for (const insideFirst of [false, true])
    expect(JSON.stringify(skimmedItems(new Skimmer(css, level), inner, insideFirst))).toBe(parsed);
}

const piece = fc.oneof(
  wordFrom('{ } { } ; ; : a .b color:red a{b:c} @media @x; --x: --x:{ ,'),
  wordFrom(`( ) [ ] " ' /* */ /**/ / * \\ \\\\ \\" \\) \\} \\7b "}" '{;' (a) f(`),
  wordFrom('url( URL( url(a) url("a") \\75rl( u\\72l( ur\\6c( ur\\l( xurl( url l u r 1 - -- # @ . + % é <!-- --> <'),
  fc.constantFrom(' ', ' ', '\n', '\r\n', '\f', '\t', '\\\n', '\\\r\n', '\\41 ', '\\41\n', '\\41\r\n', '\u00a0'),
);
const levels = [wordFrom('sheet declarations'), wordFrom('declarations rules')] as const;

test('the skimmer finds the boundaries that a full parse does', patient, () => {
  fc.assert(fc.property(soup(piece, 30), ...levels, expectSameBoundaries), runs(4000));
});

test.each([
  ['many brackets in one block', `a{b:${'f(1) '.repeat(200)}url(})}c{d:e}`],
  ['a URL that holds a quote and a comment', `a{b:url(it's/*)}c{d:e}`],
  ['an escaped URL after <!--', '<!--\\75rl((a){b:c}'],
  ['what only starts like a custom property', '-->--x:{a}b;--x.y:{a}b;c:d'],
  ['what only looks like <!--', '\\<!--url((){a:b}'],
  ['an escaped name after what only looks like <!--', '\\<!--ur\\l((){a:b}'],
  ['what only looks like an at-rule', '@\\\n;a{b:c}'],
  ['a comment before the colon of a custom property', '--x/* : */:{a}b;c:d'],
])('the skimmer agrees on %s', (_, css) => {
  for (const level of ['sheet', 'declarations']) expectSameBoundaries(css, level, 'declarations');
});

const BODY = `<div class="a md:flex w-1/2 1x" id=i data-k="v w"><span class="b é [x] a.b" id=j lang=de>x</span>
  <section class="c A hover a,b" data-k=".gone,:hover"><x-y class="a b c -" dir=rtl></x-y><a href=#>x</a></section></div>`;
const oddSelector = soup(
  fc.oneof(
    wordFrom(`.a .b .A #i #J .gone #gone div * , , > :not(.gone) :not(:hover) :is(.gone,.a) :hover :HOVER :link .hover
      .md\\:flex .w-1\\/2 .\\[x\\] .a\\.b .a\\,b .é .\\e9 .\\- [data-k=".gone,:hover"] [data-k*='.gone'] [data-k]
      /*.gone*/ /*,*/ :not([a="\\")"]) :not([a=\\)]) :-webkit-any-link :-webkit-any(.a) :nth-child(1) :where(`),
    fc.constantFrom(' ', '.\\31 x', '.\\61 '),
  ),
  4,
);

test.each(['<!doctype html>', ''])('the prefilter keeps every selector that matches, after %j', patient, (doctype) => {
  const { names } = runAtOnce(HtmlDocument.parse(doctype + BODY, {})).index;
  const seen = { matching: 0, dropped: 0 };
  const keepsMatches = fc.property(fc.oneof(oddSelector, oddSelector, richSelector), (selector) => {
    const keys = new IntList(4);
    addSelectorKeys(selector, 0, selector.length, keys);
    const prospect = prospectOf(keys.items, 0, keys.length, names);
    if (prospect === Prospect.nothing) seen.dropped++;
    // A page of its own, since a query spends from the page's budget.
    if (renderPage(doctype + BODY).select(selector).length === 0) return;
    seen.matching++;
    expect(prospect).toBe(Prospect.elements);
  });
  fc.assert(keepsMatches, runs(1000));
  expect(Math.min(seen.matching, seen.dropped)).toBeGreaterThan(20);
});

const TYPES = {
  word: [T.Ident],
  number: [T.Number, T.Percentage, T.Dimension],
  string: [T.String],
  hash: [T.Hash],
  url: [T.Url],
};
const BAD = [T.BadString, T.BadUrl, T.RightParenthesis, T.RightSquareBracket, T.RightCurlyBracket];

function stockValue({ type, text, inside }) {
  if (type === T.Function) return ['function', asciiLower(ident.decode(text.slice(0, -1))), inside.map(stockValue)];
  if (type in CLOSERS) return ['block', text, inside.map(stockValue)];
  if (BAD.includes(type)) return ['bad', '', []];
  const kind = Object.keys(TYPES).find((name) => TYPES[name].includes(type)) ?? 'mark';
  const decode = {
    word: ident.decode,
    string: string.decode,
    // css-tree leaves one space in an address that has nothing else.
    url: (token) => (/^url\([ \t\n\f\r]*\)$/i.test(token) ? '' : url.decode(token)),
    hash: (hash) => ident.decode(hash.slice(1)),
  };
  return [kind, decode[kind]?.(text) ?? text, []];
}

const ourValue = ({ type, text, args }) => [type, text, args.map(ourValue)];

test('values are those that css-tree finds', patient, () => {
  const number = wordFrom('0 1 .5 1.5 1e3 1e 1e+ 1e-2 +1 -.5 px em 1px 1\\70x');
  const agrees = fc.property(soup(fc.oneof(piece, piece, number), 12), (scrap) => {
    // The two differ only in what they make of a token that the end of the text cuts short.
    const css = `${scrap} ;\n)*/ x`;
    // css-tree trims an escaped space from the end of an address, and then takes the bracket for the escaped character.
    fc.pre(withPlainUrls(css) === css && !/\\[ \t]\s*\)/.test(css));
    expect(parseValues(css).map(ourValue)).toEqual(componentValues(css).map(stockValue));
  });
  fc.assert(agrees, runs(2000));
});

test('an address may end in an escaped space', () => {
  expect(parseValues('url(a\\ )').map(ourValue)).toEqual([['url', 'a ', []]]);
});
