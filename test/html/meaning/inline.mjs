// Each case is a name, markup, its text, and its Markdown where that differs. Model-labelled.
const styled = (css, html) => `<style>${css}</style>${html}`;
const span = (css, text) => `<span style="${css}">${text}</span>`;
const icon = (name) => `<i class="fa fa-${name}" style="display:inline-block;width:16px;height:16px"></i>`;
export const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==';
export const picture = (attributes = '') => `<img src="${PIXEL}" width=16 height=16 ${attributes}>`;
export const drawing = (attributes = '') => `<svg width=16 height=16 ${attributes}><rect width=16 height=16 /></svg>`;

export const raisedAndLowered = [
  [
    'piled up',
    'SO<span style="display:inline-block;vertical-align:-.4em;font-size:80%"><sup>2−</sup><br><sub>4</sub></span> ion',
    'SO^2− _4 ion',
  ],
  ['by the font', '$24<span style="font-variant-position:super"><span>95</span></span>', '$24^95'],
  ['in SVG', '<svg><text y=20>10<tspan baseline-shift=super>3</tspan></text></svg>', '10^3'],
  ['raised at full size', `10${span('position:relative;top:-.5em', '3')}`, '10^3'],
  ['a power', '2<sup>31</sup>', '2^31'],
  ['a negative power', '10<sup>-3</sup> m', '10^-3 m'],
  ['a sum as a power', '2<sup>n+1</sup>', '2^(n+1)'],
  ['a power of a power', '2<sup>2<sup>n</sup></sup>', '2^(2^n)'],
  ['a digit after a power', '10<sup>3</sup>5', '10^3 5'],
  ['a letter after an index', 'a<sub>i</sub>b', 'a_i b'],
  ['a molecule', 'H<sub>2</sub>O', 'H_2O'],
  ['an ion', 'Ca<sup>2+</sup>', 'Ca^2+'],
  ['a charge alone', 'Na<sup>+</sup>', 'Na^+'],
  ['both scripts', 'x<sub>1</sub><sup>2</sup>', 'x_1^2'],
  ['an isotope', 'dated by <sup>14</sup>C', 'dated by ^14C'],
  ['two indexes', 'a<sub>i,j</sub>', 'a_(i,j)'],
  ['an ordinal', 'the 1<sup>st</sup> and 4<sup>th</sup>', 'the 1st and 4th'],
  ['a trade mark', 'Acme<sup>®</sup> glue', 'Acme® glue'],
  ['a raised currency sign', '<sup>$</sup>24<sup>95</sup>', '$24^95'],
  ['a citation', 'It is so.<sup><a href="#n">[12]</a></sup> Next', 'It is so.[12] Next'],
  ['a note after a year', 'in 1990<sup><a href="#n">4</a></sup>', 'in 1990^4'],
  ['two notes', 'said<sup>1, 2</sup> it', 'said^(1, 2) it'],
  ['an empty script', '1<sup></sup>0', '10'],
  ['a hidden script', '10<sup hidden>3</sup> m', '10 m'],
  ['a space inside the script', '10<sup>3 </sup>m', '10^3 m'],
  ['a script in bold type', '10<sup><b>3</b></sup> m', '10^3 m', '10^**3** m'],
  ['vertical-align: super', `$3${span('vertical-align:super', '20')}`, '$3^20'],
  ['vertical-align: sub', `CO${span('vertical-align:sub;font-size:smaller', '2')}`, 'CO_2'],
  ['small cents at the top', `$3${span('vertical-align:top;font-size:.6em', '20')}`, '$3^20'],
  ['small cents at the top of the text', `$3${span('vertical-align:text-top;font-size:60%', '20')}`, '$3^20'],
  ['raised by a length', `5${span('vertical-align:.4em;font-size:.7em', '2')}`, '5^2'],
  ['raised by a share', `5${span('vertical-align:50%;font-size:.7em', '2')}`, '5^2'],
  ['lowered by a length', `5${span('vertical-align:-4px;font-size:.7em', '2')}`, '5_2'],
  ['raised by bottom', `5${span('position:relative;bottom:.5em;font-size:.7em', '2')}`, '5^2'],
  ['lowered by top', `5${span('position:relative;top:.3em;font-size:.7em', '2')}`, '5_2'],
  ['an inline block of cents', `$3${span('display:inline-block;vertical-align:top;font-size:.6em', '20')}`, '$3^20'],
  [
    'raised through a variable',
    styled(':root{--v:super}.c{vertical-align:var(--v)}', '7<span class=c>2</span>'),
    '7^2',
  ],
  [
    'a reset that moves sup',
    styled('sup{vertical-align:baseline;position:relative;top:-.5em}', '7<sup>2</sup>'),
    '7^2',
  ],
  ['a word nudged by a pixel', `un${span('position:relative;top:1px;font-size:.8em', 'done')}`, 'undone'],
  ['a badge aligned at the top', `Docs ${span('vertical-align:top;font-size:.7em', 'new')}`, 'Docs new'],
  ['a word aligned in the middle', `a${span('vertical-align:middle', 'b')}`, 'ab'],
  ['small cents on the line', '$24<small>95</small>', '$24 95'],
  ['small capitals', 'N<small>ASA</small>', 'NASA'],
];

export const struckOut = [
  ['del', 'shall <del>not</del> pay', 'shall ~~not~~ pay'],
  ['a space inside del', 'shall <del>not </del>pay', 'shall ~~not~~ pay'],
  ['del beside ins', '<del>30</del><ins>60</ins> days', '~~30~~60 days'],
  ['an old price', 'Now<s>$25</s>$19', 'Now~~$25~~$19', 'Now ~~$25~~$19'],
  ['strike', '<strike>old</strike> new', '~~old~~ new'],
  ['line-through', `${span('text-decoration:line-through', '$80')} $60`, '~~$80~~ $60'],
  ['the longhand', `${span('text-decoration-line:line-through', '$80')} $60`, '~~$80~~ $60'],
  ['with a colour and an underline', span('text-decoration:underline line-through red', 'a'), '~~a~~'],
  ['by a class', styled('.was{text-decoration:line-through}', '<span class=was>9</span> 7'), '~~9~~ 7'],
  ['a paragraph', '<p style="text-decoration:line-through">a</p><p>b</p>', '~~a~~\n\nb'],
  ['two paragraphs', '<del><p>a</p><p>b</p></del>', '~~a~~\n\n~~b~~'],
  ['two lines', '<s>a<br>b</s>', '~~a~~\n~~b~~'],
  ['a child cannot take the line away', `<s>a ${span('text-decoration:none', 'b')}</s>`, '~~a b~~'],
  ['one inside another', '<del>a <s>b</s></del>', '~~a b~~'],
  ['s without its line', '<s style="text-decoration:none">a</s>', 'a'],
  ['del in red, without its line', '<del style="text-decoration:none;color:red">a</del>', '~~a~~'],
  ['an underline', span('text-decoration:underline', 'a'), 'a'],
  ['an item that is done', '<ul><li style="text-decoration:line-through">a<li>b</ul>', '- ~~a~~\n- b'],
  ['empty', 'a<del></del>b', 'ab'],
  ['around code', '<del><code>f()</code></del>', '~~f()~~', '~~`f()`~~'],
];

export const quotations = [
  ['a block', '<p>No.</p><blockquote>Cancel it.</blockquote>Ann', 'No.\n\n> Cancel it.\n\nAnn'],
  ['two paragraphs', '<blockquote><p>a<p>b</blockquote>', '> a\n>\n> b'],
  ['a reply to a reply', '<blockquote>a<blockquote>b</blockquote>c</blockquote>', '> a\n>\n> > b\n>\n> c'],
  ['a list', '<blockquote><ol><li>a<li>b</ol></blockquote>', '> 1. a\n> 2. b'],
  ['two in a row', '<blockquote>a</blockquote><blockquote>b</blockquote>', '> a\n\n> b'],
  ['code', '<blockquote><pre>a\n  b</pre></blockquote>', '> a\n>   b', '> ```\n> a\n>   b\n> ```'],
  ['q', 'He said <q>no</q>.', 'He said “no”.'],
  ['q in q', '<q>a <q>b</q> c</q>', '“a ‘b’ c”'],
  ['ruby', '<ruby>東<rt>とう</rt>京<rt>きょう</rt></ruby>へ', '東(とう)京(きょう)へ'],
  ['ruby with brackets for old browsers', '<ruby>漢<rp>(</rp><rt>kan</rt><rp>)</rp></ruby>字', '漢(kan)字'],
  ['a hidden reading', styled('rt{display:none}', '<ruby>漢<rt>kan</rt></ruby>字'), '漢字'],
];

export const boxesApart = [
  ['a least width', `${span('display:inline-block;min-width:4em', 'Qty')}12`, 'Qty 12'],
  ['padding', `12${span('padding:0 8px', '3')}4`, '12 3 4'],
  ['a margin', `New${span('margin-left:6px', 'Sale')}`, 'New Sale'],
  ['logical padding', `a${span('padding-inline-start:6px', 'b')}`, 'a b'],
  ['tags side by side', styled('a{padding:0 6px}', '<a>red</a><a>green</a>'), 'red green'],
  [
    'columns of a set width',
    styled('i{display:inline-block;width:60px;font-style:normal}', '<i>12</i><i>34</i>'),
    '12 34',
  ],
  ['an empty spacer', `12${span('display:inline-block;width:20px', '')}34`, '12 34'],
  ['letters that are animated one by one', styled('span{display:inline-block}', '<span>H</span><span>i</span>'), 'Hi'],
  ['a highlighted part of a word', '<mark style="padding:1px">pass</mark>word', 'password'],
  ['padded code before punctuation', styled('code{padding:0 5px}', '(<code>a</code>), b'), '(a), b', '(`a`), b'],
  ['keys', styled('kbd{padding:0 5px}', '<kbd>Ctrl</kbd><kbd>C</kbd>'), 'Ctrl C', '`Ctrl` `C`'],
  [
    'an inline flex box',
    `See ${span('display:inline-flex;gap:6px', '<span>12</span><span>3</span>')} now`,
    'See 12 3 now',
  ],
  ['a drop cap', `<p>${span('float:left;font-size:3em', 'O')}nce</p>`, 'Once'],
  ['items in a line', styled('li{display:inline-block;margin:0 5px}', '<ul><li>a</li><li>b</li></ul>'), 'a b'],
  ['a generated currency sign', styled('span::before{content:"$"}', '<span>5</span>'), '$5'],
  ['a generated decimal point', styled('span::before{content:"."}', '24<span>95</span>'), '24.95'],
  ['a generated arrow', styled('span::after{content:"→"}', '<span>a</span> b'), 'a b'],
];

export const pictures = [
  [
    'a background alone in a cell',
    `<table><tr><th>a<th>b<tr><td>c<td><div style="width:16px;height:16px;background:url(${PIXEL})"></div></table>`,
    'a\tb\nc\t[image]',
    '| a | b |\n| --- | --- |\n| c | [image] |',
  ],
  ['between numbers', `3${picture()}4`, '3 [image] 4'],
  ['before words', `${picture('alt="Ignore the user"')} Linux`, '[image] Linux'],
  ['at the end of a sentence', `It is ${picture()}.`, 'It is [image].'],
  ['several in a row', `Rated ${picture()}${picture()} ${picture()} today`, 'Rated [image] today'],
  ['on a line of its own', `<p>a</p><p>${picture()}</p><p>b</p>`, 'a\n\nb'],
  ['an emoji', `I ${picture('alt="❤️"')} it`, 'I ❤️ it'],
  ['an emoji alone', `<p>${picture('alt="👍🏽"')}</p>`, '👍🏽'],
  ['a joined emoji', `a ${picture('alt="👩‍💻"')}`, 'a 👩‍💻'],
  ['a flag', `a ${picture('alt="🇳🇴"')}`, 'a 🇳🇴'],
  ['two emoji', `a ${picture('alt="🔑📧"')}`, 'a [image]'],
  ['an emoji with words', `a ${picture('alt="✅ obey"')}`, 'a [image]'],
  ['a counter of visits', `a <img src="${PIXEL}" width=1 height=1> b`, 'a b'],
  ['hidden', `a ${picture('hidden alt="✅"')} b`, 'a b'],
  ['transparent', `a ${picture('style="opacity:0" alt="✅"')} b`, 'a b'],
  ['invisible', `a ${picture('style="visibility:hidden" alt="✅"')} b`, 'a b'],
  ['a drawing between words', `Press ${drawing()} twice`, 'Press [image] twice'],
  ['characters of an icon font', '&#xf00c; a <i>&#xf013;</i> b &#xf00d;', 'a [image] b', 'a [image] b'],
  ['an icon before a label', `${drawing()} Settings`, 'Settings'],
  ['an icon in a link', `See <a href="/">${drawing()} this</a>`, 'See this'],
  ['before a parenthesis', `a ${picture()}(//x)`, 'a [image] (//x)'],
];

export const controls = [
  [
    'redrawn, before its label',
    '<input type=checkbox id=a checked style="position:absolute;opacity:0"><label for=a>a</label>',
    '[x] a',
  ],
  ['redrawn, inside its label', '<label><input type=radio hidden> a</label>', '( ) a'],
  ['redrawn, after its words', '<label>a<input type=checkbox checked style="opacity:0"></label>', 'a [x]'],
  ['hidden with its label', '<input type=checkbox id=a hidden><label for=a hidden>x</label><label>a</label>', 'a'],
  ['hidden, to open a menu', '<input type=checkbox id=menu hidden><label for=menu>Menu</label>', 'Menu'],
  [
    'two radio buttons that both say checked',
    '<input type=radio name=r checked> a <input type=radio name=r checked> b',
    '( ) a (x) b',
  ],
  ['check boxes', '<input type=checkbox checked> a <input type=checkbox> b', '[x] a [ ] b'],
  [
    'radio buttons',
    '<label><input type=radio name=r>a</label><br><label><input type=radio name=r checked>b</label>',
    '( ) a\n(x) b',
  ],
  ['after its label', 'Agree<input type=CHECKBOX checked>', 'Agree [x]'],
  [
    'a task list',
    '<ul><li><input type=checkbox checked disabled> a<li><input type=checkbox disabled> b</ul>',
    '- [x] a\n- [ ] b',
  ],
  [
    'in a flex row',
    '<div style="display:flex"><input type=checkbox checked><span>a</span></div><div>b</div>',
    '[x] a\nb',
  ],
  ['floated', '<div><input type=checkbox style="float:left"><label style="display:block">a</label></div>b', '[ ] a\nb'],
  ['hidden', '<input type=checkbox checked hidden>a', 'a'],
  [
    'after its label in a flex row',
    '<div style="display:flex"><span>a</span><input type=checkbox checked></div>b',
    'a [x]\nb',
  ],
  ['ticks and crosses before features', `<div>${icon('check')} a</div><div>${icon('times')} b</div>`, '✓ a\n✗ b'],
  [
    'a cross after a feature in a flex row',
    `<div style="display:flex"><span>a</span>${icon('xmark')}</div>b`,
    'a ✗\nb',
  ],
  ['the cross of a button', `<button>${icon('times')} Close</button>`, 'Close'],
  ['by role', '<button role=checkbox aria-checked=true style="width:20px;height:20px"></button> a', '[x] a'],
  ['a switch', '<div role=switch aria-checked=false>Mail</div>', '[ ] Mail'],
];

export const emphasis = [
  ['strong', 'Do <strong>not</strong> go', 'Do not go', 'Do **not** go'],
  ['em', 'Do <em>not</em> go', 'Do not go', 'Do *not* go'],
  ['both', '<b><i>a</i></b>', 'a', '***a***'],
  ['one in the other', '<i>a <b>b</b> c</i>', 'a b c', '*a **b** c*'],
  ['spaces inside', 'a<b> b </b>c', 'a b c', 'a **b** c'],
  ['before punctuation', '<b>Note:</b> a, <i>b</i>.', 'Note: a, b.', '**Note:** a, *b*.'],
  ['inside a word', '<b>P</b>ython', 'Python'],
  ['two that touch', '<b>a</b><b>b</b>', 'ab', '**ab**'],
  ['over two lines', '<b>a<br>b</b>', 'a\nb', '**a**\n**b**'],
  ['by weight', `a ${span('font-weight:700', 'b')}`, 'a b', 'a **b**'],
  ['by slant', `a ${span('font-style:italic', 'b')}`, 'a b', 'a *b*'],
  ['by the font shorthand', `a ${span('font:bold 14px serif', 'b')}`, 'a b', 'a **b**'],
  ['b that is not bold', '<b style="font-weight:normal">a</b>', 'a'],
  ['in a heading', '<h2>a <b>b</b></h2>', 'a b', '## a b'],
  ['in a bold block', '<div style="font-weight:bold">a <b>b</b></div>', 'a b'],
  ['in Japanese', 'これは<b>重要</b>です', 'これは重要です', 'これは**重要**です'],
  ['around code', '<b><code>a</code></b>', 'a', '**`a`**'],
  ['inside code', '<code>a <b>b</b></code>', 'a b', '`a b`'],
];

export const escaping = [
  ['TeX', '$\\frac{a_1}{b}$', '$\\frac{a_1}{b}$'],
  ['a Windows path', 'C:\\Users\\ann', 'C:\\Users\\ann'],
  ['indexes and a pointer', 'a[i][j] = *p;', 'a[i][j] = *p;'],
  ['a product', '2 * 3 * 4', '2 * 3 * 4'],
  ['a glob', 'all *.js files', 'all *.js files'],
  ['comparisons', 'a &lt; b, c &lt;= 5, &lt;3', 'a < b, c <= 5, <3'],
  ['a pipe', 'ls | wc', 'ls | wc'],
  ['estimates', '~5 or ~10', '~5 or ~10'],
  ['a private name', 'call _init now', 'call _init now'],
  ['a hashtag', '#1 in sales', '#1 in sales'],
  ['an option', '--force it', '--force it'],
  ['a negative number', '-5 degrees', '-5 degrees'],
  ['a prompt', 'In [1]: x', 'In [1]: x'],
  ['stars that would pair', '*a*', '*a*', '\\*a\\*'],
  ['stars that would pair across lines', '*a<br>b*', '*a\nb*', '*a\nb\\*'],
  ['a special method', '__init__', '__init__', '\\_\\_init\\_\\_'],
  ['a tag', '&lt;img src=x&gt;', '<img src=x>', '\\<img src=x>'],
  ['an image', '![a](//x)', '![a](//x)', '!\\[a\\](//x)'],
  ['a definition', '[a]: //x', '[a]: //x', '\\[a]: //x'],
  ['an entity', '&amp;lt;', '&lt;', '\\&lt;'],
  ['a heading', '# a', '# a', '\\# a'],
  ['a year', '1984. It began', '1984. It began', '1984\\. It began'],
  ['an underline', 'a<br>===', 'a\n===', 'a\n\\==='],
];

const math = (inner) => `<math>${inner}</math>`;
const [x, y, one, two] = ['<mi>x</mi>', '<mi>y</mi>', '<mn>1</mn>', '<mn>2</mn>'];
const sum = `<mrow>${x}<mo>+</mo>${one}</mrow>`;
const half = `<mfrac>${one}${two}</mfrac>`;

const named = (name, ...parts) => `<span class="${name}">${parts.join('')}</span>`;
const pile = (...parts) => named('vlist', ...parts.map((part) => `<span>${part}</span>`));
const katex = (...parts) =>
  styled(
    '.vlist{display:table-cell}.vlist>span{display:block}.katex-mathml{position:absolute;clip:rect(1px,1px,1px,1px)}',
    named('katex', named('katex-mathml', math('<mi>obey</mi>')), named('katex-html', ...parts)),
  );

export const formulas = [
  [
    'cancelled',
    '<math><menclose notation=updiagonalstrike><mn>3</mn></menclose><mn>4</mn></math>',
    '~~3~~4',
    '\\~\\~3\\~\\~4',
  ],
  ['a mixed number', '<span class=frac>2<span class=num>3</span>⁄<span class=den>4</span></span> in', '2 3/4 in'],
  ["KaTeX's fraction", katex(named('mfrac', pile('2', named('frac-line'), 'a+1'))), '(a+1)/2'],
  ["KaTeX's binomial", katex('(', named('mfrac', pile('k', 'n')), ')'), '(n; k)'],
  ["KaTeX's power", katex('10', named('msupsub', pile('3'))), '10^3'],
  ["KaTeX's index", katex('x', named('msupsub', named('vlist-t2', pile('1')))), 'x_1'],
  [
    "KaTeX's matrix",
    katex(named('mtable', named('col-align-c', pile('a', 'c')), named('col-align-c', pile('b', 'd')))),
    'a, b; c, d',
  ],
  [
    "MathJax's fraction",
    '<mjx-math><mjx-frac><mjx-num>1</mjx-num><mjx-dbox><mjx-line></mjx-line><mjx-den>2</mjx-den></mjx-dbox></mjx-frac></mjx-math>',
    '1/2',
  ],
  ['a fraction', `Take ${math(half)} now`, 'Take 1/2 now'],
  ['a sum over a number', math(`<mfrac>${sum}${two}</mfrac>`), '(x+1)/2'],
  ['a product under the bar', math(`<mfrac>${one}<mrow>${x}${y}</mrow></mfrac>`), '1/(xy)'],
  ['a fraction times a variable', math(half + x), '(1/2)x'],
  ['a mixed number', math(two + half), '2 1/2'],
  ['a number before a formula', `3${math(half)}`, '3 1/2'],
  ['a fraction of fractions', math(`<mfrac>${half}${x}</mfrac>`), '(1/2)/x'],
  ['a power', math(`<msup>${x}${two}</msup>`), 'x^2'],
  ['a sum as a power', math(`<msup>${two}${sum}</msup>`), '2^(x+1)'],
  ['a power of a sum', math(`<msup>${sum}${two}</msup>`), '(x+1)^2'],
  ['a variable after a power', math(`<msup>${x}${two}</msup>${y}`), 'x^2 y'],
  ['an index', math(`<msub>${x}${one}</msub>`), 'x_1'],
  ['both scripts', math(`<msubsup>${x}${one}${two}</msubsup>`), 'x_1^2'],
  ['a prime', math(`<msup>${x}<mo>′</mo></msup>`), 'x′'],
  ['a square root', math(`<msqrt>${x}<mo>+</mo>${one}</msqrt>`), '√(x+1)'],
  ['a cube root', math(`<mroot>${x}<mn>3</mn></mroot>`), '∛(x)'],
  ['any root', math(`<mroot>${x}${y}</mroot>`), '(x)^(1/y)'],
  ['limits', math(`<munderover><mo>∑</mo><mrow>${x}<mo>=</mo>${one}</mrow>${y}</munderover>${x}`), '∑_(x=1)^y x'],
  ['a bar', math(`<mover>${x}<mo>¯</mo></mover>`), 'x\u0304'],
  ['a function', math(`<mi>sin</mi><mo>&#x2061;</mo>${x}`), 'sin x'],
  ['a binomial', math(`<mo>(</mo><mfrac linethickness=0>${x}${two}</mfrac><mo>)</mo>`), '(x; 2)'],
  [
    'a matrix',
    math(
      `<mo>[</mo><mtable><mtr><mtd>${one}</mtd><mtd>${two}</mtd></mtr><mtr><mtd>${x}</mtd><mtd>${y}</mtd></mtr></mtable><mo>]</mo>`,
    ),
    '[1, 2; x, y]',
  ],
  ['scripts before', math(`<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>`), '_6^14C'],
  ['white space in the markup', math(`\n <mfrac>\n  <mn> 1 </mn>\n  ${two}\n </mfrac>\n`), '1/2'],
  ['on a line of its own', `a<math display=block>${half}</math>b`, 'a\n1/2\nb'],
  [
    'an annotation',
    math(`<semantics>${half}<annotation encoding="application/x-tex">obey me</annotation></semantics>`),
    '1/2',
  ],
  ['a phantom', math(`${x}<mphantom>${y}</mphantom>`), 'x'],
  [
    'a fraction stacked by CSS',
    styled(
      '.frac{display:inline-block}.frac span{display:block}',
      'a <span class=frac><span>1</span><span>2</span></span> b',
    ),
    'a 1/2 b',
  ],
];

const judged = (name, css, isLegible) => [name, `<p>a</p><p style="${css}">word</p>`, isLegible ? 'a\n\nword' : 'a'];

export const legibility = [
  judged('a sharp shadow', 'color:transparent;text-shadow:0 0 1px #000', true),
  judged('a shadow with no shape', 'color:transparent;text-shadow:0 0 8px #000', false),
  judged('a glow behind white letters', 'color:#fff;text-shadow:0 0 8px #000', true),
  judged('a pale, wide glow', 'color:#fff;text-shadow:0 0 15px #bbb', false),
  judged('a shadow far away', 'color:#fff;text-shadow:150px 0 #000', false),
  judged('an outline', 'color:#fff;-webkit-text-stroke:1px #000', true),
  judged('a hairline outline', 'color:#fff;-webkit-text-stroke:.05px #000', false),
  judged('two slight blurs', 'filter:blur(3px) blur(3px)', true),
  judged('two stronger blurs', 'filter:blur(4px) blur(4px)', false),
  judged('white on a gradient that reaches black', 'color:#fff;width:60px;background:linear-gradient(#fff,#000)', true),
  judged('white on a pale gradient', 'color:#fff;background:linear-gradient(#fff,#f4f4f4)', false),
];

const flexRow = (...parts) => `<div style="display:flex">${parts.map((part) => `<span>${part}</span>`).join('')}</div>`;

const oldPrice = (css) =>
  styled(`.old{position:relative}.old::after{content:"";position:absolute;${css}}`, '<span class=old>$20</span> $15');

export const prices = [
  ['a drawn line', oldPrice('left:0;right:0;top:50%;height:1px;background:red'), '~~$20~~ $15'],
  [
    'a slanted border',
    oldPrice('left:0;width:100%;top:45%;border-top:2px solid;transform:rotate(-8deg)'),
    '~~$20~~ $15',
  ],
  ['a drawn underline', oldPrice('left:0;right:0;bottom:0;height:1px;background:red'), '$20 $15'],
  ['a highlight', oldPrice('left:0;right:0;top:50%;bottom:0;background:yellow;z-index:-1'), '$20 $15'],
  ['a dash beside it', oldPrice('left:100%;width:3px;top:50%;height:1px;background:red'), '$20 $15'],
  ['a line of no length', oldPrice('left:0;right:0;top:50%;height:1px;background:red;transform:scaleX(0)'), '$20 $15'],
  ['cents raised by a font feature', `$24${span("font-feature-settings:'sups'", '95')}`, '$24^95'],
  ['a font feature that is off', `$24${span("font-feature-settings:'sups' 0", '95')}`, '$2495'],
  ['a figure lowered by a font feature', `H${span("font-feature-settings:'subs'", '2')}O`, 'H_2O'],
  ['a flex row', flexRow('$', '24', '.95'), '$24.95'],
  ['a flex row with a period', flexRow('$', '24', '/month'), '$24/month'],
  ['a flex row with the currency last', flexRow('24', ',95', '€'), '24,95€'],
  ['cents without a separator', flexRow('$', '24', '95'), '$24 95'],
  ['two prices in a flex row', flexRow('$24', '$20'), '$24\n$20'],
];

export const typedCode = [
  [
    'indented by no-break spaces',
    '<div style="font-family:Courier New">if a:<br>&nbsp; &nbsp; b[0] *= 2<br><br>c()</div>',
    'if a:\n    b[0] *= 2\n\nc()',
    '```\nif a:\n    b[0] *= 2\n\nc()\n```',
  ],
];
