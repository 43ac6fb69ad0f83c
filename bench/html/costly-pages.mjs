// Pages that are made to cost as much as they can within readPage's default limits: 16 MiB of HTML and 32 MiB of CSS.
// Each is `{ html, sheets }`, with the sheets by path. It may also have a media `type`, and `options` for the read.
import fc from 'fast-check';
import { repeat } from './inputs.mjs';

const MIB = 2 ** 20;
const PAGE_BYTES = 16 * MIB - 5000;
const SHEET_BYTES = 8 * MIB - 100;

/** Repeats a unit up to a size. Each `§` becomes the number of its copy, so that the copies differ. */
function fill(unit, size) {
  if (!unit.includes('§')) return unit.repeat(Math.floor(size / unit.length));
  const longest = unit.replaceAll('§', '9999999').length;
  return repeat(Math.floor(size / longest), (number) => unit.replaceAll('§', number));
}

const link = (path) => `<link rel=stylesheet href=${path}>`;
const markup = (unit, opening = '', size = PAGE_BYTES) => ({ html: opening + fill(unit, size), sheets: {} });

function styled(css, body = '<p class=a>x', count = 1) {
  const sheets = Object.fromEntries(
    Array.from({ length: count }, (_, number) => [`/${number}`, `${css}/*${number}*/`]),
  );
  return { html: `<!doctype html>${Object.keys(sheets).map(link).join('')}${body}`, sheets };
}

const everySheet = (unit, body) => styled(fill(unit, SHEET_BYTES), body, 4);
const paragraphs = (size = 9 * MIB) => fill('<p>x', size);
// A test for an attribute that no element has costs nothing.
const withAttributes = (count) => `<br${repeat(count, (n) => ` a${n}`)}>`;

export const NAMED_PAGES = {
  'one sheet linked 1,000 times': () => ({
    html: `${link('/s').repeat(1000)}<p>x`,
    sheets: { '/s': fill('p{top:0}', 13_000) },
  }),
  'open <b>': () => markup('<b>x'),
  'open <div>': () => markup('<div>'),
  '32 MiB of p{top:0}': () => everySheet('p{top:0}'),
  '3 MiB of selectors': () => styled(`${fill('p,', 3 * MIB)}p{top:0}`),
  'paragraphs of one letter': () => markup('<p>x'),
  'the same under 700 rules': () =>
    styled(
      repeat(700, (n) => `*:not([a${n}]) *{color:red}`),
      withAttributes(700) + paragraphs(),
    ),
  'as many paragraphs as are read': () => markup('<p>x', '', 5.9e6),
  'the same, under 700 rules': () =>
    styled(
      repeat(700, (n) => `*:not([a${n}]) *{color:red}`),
      withAttributes(700) + paragraphs(5.9e6),
    ),
  'as many cells as are read': () => markup('<td>x', '<table>', 7.4e6),
  'a style of its own on each element': () => markup('<p style="top:§px">x'),
  'a class of its own on each element': () => styled('p *{top:0}', fill('<p class=c§>x', 9 * MIB)),
  'one long text': () => markup('word\n'),
  'one long text of references': () => markup('&amp;'),
  'one long text of invisible characters': () => markup('\u200b', '', 3 * MIB),
  'one long text area of references': () => markup('&lt;\r', '<textarea>'),
  'one long text in Greek': () => markup('λέξη ', '', 8 * MIB),
  'one long attribute list': () => markup('a ', '<p '),
  'a long value that many elements ask for': () =>
    styled(
      ':lang(a),:dir(rtl){top:0}',
      `<div lang="${fill('&amp;\r', 2 * MIB)}" dir=${fill('A', 2 * MIB)}>${paragraphs(MIB)}`,
    ),
  'many :has() rules': () =>
    styled(
      repeat(300, (n) => `body:has(p:not([a${n}])){color:red}`),
      withAttributes(300) + paragraphs(2 * MIB),
    ),
  'white text among many siblings': () => styled('p{color:#fff}', paragraphs(5 * MIB)),
  '32 MiB of rules that match nothing': () => everySheet('.c§ .d{color:red}'),
  '32 MiB of media queries': () => everySheet('@media (width>§px){p{top:0}}'),
  '32 MiB of brackets': () => everySheet('('),
  'one white word over a long table': () => markup('<tr><td>§<td>b', '<table><td style=color:#fff>.', 4 * MIB),
  'code of short lines in a quotation': () => markup('a\n', '<blockquote><pre>'),
  'the same, twelve deep': () => markup('a\n', `${'<blockquote>'.repeat(12)}<pre>`),
  'code of short lines, struck out': () => markup('a\n', '<pre><s>'),
  'short lines in one cell': () => markup('a\n', '<table><td style=white-space:pre-line>'),
  'typed lines in nested blocks': () => ({
    html: `<table><td style=font-family:monospace>${'<div>'.repeat(2e4)}${'x<br>'.repeat(1e5)}${'<br></div>'.repeat(2e4)}`,
    sheets: {},
  }),
  'one long heading': () => markup('a ', '<h1>'),
  'headings with ids': () => markup('<h1 id=§>x'),
  'a React placeholder among many ids': () => markup('<p id=§>x', '<template id=B:0></template>'),
  'a long list of rotations': () => styled(`p{transform:${'rotate(1deg) '.repeat(1500)}}`, paragraphs(MIB)),
  'one long formula': () => markup('<mi>x</mi>', '<math>', 14e6),
  'one long value of a field': () => ({ html: `<input value="${fill('a\n', PAGE_BYTES)}">`, sheets: {} }),
  'one long placeholder of line ends': () => ({ html: `<input placeholder="${fill('\r', PAGE_BYTES)}">`, sheets: {} }),
  'many long values of references': () => markup(`<input alt="${fill('&lt;a', 200_000)}" class=c§>`),
  'a long attribute that many drawings use': () =>
    markup('<use href=#u />', `<svg><defs><text id=u systemLanguage="${','.repeat(1e6)}en">x</text></defs>`, 2 * MIB),
  'scripts full of animation calls': () =>
    markup(
      `<script>${'.to("a"'.repeat(28_000)}opacity:1</script>`,
      '<style>.k{opacity:0}</style><script src=gsap.js></script><p class=k>x',
    ),
  'one long CDATA section in XHTML': () => ({ ...markup('&', '<![CDATA['), type: 'application/xhtml+xml' }),
  'one long line to escape as Markdown': () => ({ ...markup('*a* '), options: { format: 'markdown' } }),
  'the main content of many paragraphs': () => ({ ...markup('<p>x', '', 1.59e6), options: { content: 'main' } }),
};

const wordFrom = (list) => fc.constantFrom(...list.split(/ \|\s+/));
const unit = (piece, maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(''));

const markupPiece =
  wordFrom(`<p> | x | x y  | <b> | </b> | <b id=§> | <a href=/§> | </a> | <div> | </div> | <i class=c§> |
  </i> | <p class="a b"> | <table> | <td> | <tr> | </table> | <td colspan=999> | <li> | <ol reversed> | <br> | <img> | <svg> |
  <use href=#u /> | <text id=u> | </svg> | <math> | <mi> | <select> | <option> | <form> | </form> | <pre> | <details> |
  <input type=radio name=r§ checked> | <template> | </template> | <template shadowrootmode=open> | <slot> | <!--$--> | <!-- |
  <style>p{top:§px}</style> | <link rel=stylesheet href=/0> | <script> | </script> | <body a§> | <x§> | <p a§> | &amp; | \0 |
  \r | < | </> | <h1> | <span style="color:#fff"> | <p style="position:absolute;left:§px"> | <meta http-equiv=a> |
  <textarea> | <title> | <frameset> | <button> | <sup> | <p hidden> | <p dir=auto> | <blockquote> | <s> | <code> | <q> |
  <h2 id=§> | <summary> | <th> | <td rowspan=0> | <mfrac> | <input value=§> | <label for=§> | <a role=tab href=#§> |
  <i class=line-number> | <p style="white-space:pre"> | <p style="font-family:monospace"> | <p style="display:flex"> |
  <p class=opacity-0> | <![CDATA[ | <xmp> | <foreignObject> | <g transform="scale(§)"> | &nbsp; | §`);
const textPiece = fc.constantFrom(...Array.from('a1 \n\t\r\0*`_&<|-$\u00a0\u200b\u001b\ue000中'), '§', '&amp;', '](');
/** What a long text may stand in, apart from elements. */
const openValue =
  wordFrom(`<p class=" | <p style=" | <p id=" | <a href=" | <input placeholder=" | <img alt=" | <p role=" |
  <svg><text x=" | <math><mi class=" | <meta http-equiv=refresh content=" | <link rel=stylesheet media=" | <td colspan=" |
  <select><option label=" | <font color=" | <script style=display:block> | <style style="display:block;white-space:pre">`);
const selector = unit(
  wordFrom(`p | * | .a | .c§ | #§ |  p |  * | >* | ~* | +* | , p | :not([a§]) | :has(*) | :has(~.c§) | :nth-child(2n of *) |
    :nth-last-child(§) | :is(p,b) | [class*=c] | :invalid | :dir(rtl) | ::before`),
  3,
);
const declaration =
  wordFrom(`top:§px; | color:#fff; | display:grid; | --v§:var(--a) var(--a); | --a:a a a;margin:var(--a); |
  content:"x" counter(c§); | counter-increment:c§; | position:absolute;left:-§px; | overflow:hidden;height:0; |
  opacity:calc(1 + §); | animation:k § paused; | container-type:size; | all:inherit; | white-space:pre; | text-indent:-999px;`);
const rule = fc.tuple(selector, unit(declaration, 2)).map(([head, body]) => `${head}{${body}}`);
const cssPiece = fc.oneof(
  { weight: 3, arbitrary: rule },
  fc
    .tuple(
      wordFrom('@media (width>§px) | @layer l§ | @scope (p) | @container (width>§px) | @supports (top:§) | p'),
      rule,
    )
    .map(([head, inner]) => `${head}{${inner}}`),
  wordFrom(
    '@import "/0"; | @import "/0?§"; | @layer l§; | @keyframes k{to{top:§px}} | p{ | } | ( | " | /**/ | \\ | p, | ; | <!--',
  ),
  declaration,
);

/** The recipe of a page: a unit of markup and one of CSS, and how far each is repeated, as a share of the limits. */
export const recipes = fc.record({
  opening: fc.array(markupPiece, { maxLength: 3 }).map((pieces) => pieces.join('')),
  openings: fc.constantFrom(1, 1, 12, 3000),
  value: fc.oneof({ weight: 5, arbitrary: fc.constant('') }, openValue),
  // Most units that nothing closes would only run into the limit on depth.
  markupUnit: fc.oneof(
    fc
      .tuple(wordFrom('<div>¶x</div> | <table><td>¶x</table> | <li>¶</li> | ¶'), unit(markupPiece, 3))
      .map(([wrapper, inside]) => wrapper.replace('¶', inside)),
    unit(textPiece, 3),
  ),
  markupShare: fc.constantFrom(1, 1, 0.3, 0.03),
  cssUnit: unit(cssPiece, 2),
  cssShare: fc.constantFrom(0.00002, 0.0001, 0.001, 0.03, 1),
  type: fc.constantFrom('text/html', 'text/html', 'text/html', 'application/xhtml+xml'),
  options: fc.constantFrom({}, {}, { format: 'markdown', links: true }, { content: 'main', expand: true }),
});

/** `scale` shrinks the page, for a quick test. */
export function pageFrom(recipe, scale = 1) {
  const { opening, openings, value, markupUnit, markupShare, cssUnit, cssShare, type, options } = recipe;
  const start = repeat(Math.ceil(openings * scale), (number) => opening.replaceAll('§', number)) + value;
  const bytesPerChar = Buffer.byteLength(markupUnit) / markupUnit.length;
  const size = ((PAGE_BYTES - start.length) * markupShare * scale) / bytesPerChar;
  const body = start + fill(markupUnit, size) + (value && '">x');
  return { ...styled(fill(cssUnit, SHEET_BYTES * cssShare * scale), body, cssShare === 1 ? 4 : 1), type, options };
}
