// Each case is a name, markup, its text, and its Markdown where that differs. Model-labelled.
import { drawing, picture } from './inline.mjs';

const styled = (css, html) => `<style>${css}</style>${html}`;
const code = (name, html, text, language = '') => [name, html, text, `\`\`\`${language}\n${text}\n\`\`\``];
const YAML = 'a:\n  b: 1\n\n  c: 2';
const LINES = YAML.split('\n');
const each = (write, between = '') => LINES.map((line, at) => write(line, at + 1)).join(between);
const MONO = 'font-family:monospace;white-space:pre';

export const codeBlocks = [
  code(
    'a table whose cells are named',
    '<table><tr><td class=gutter>1<br>2<td class=code>a # b<br>c</table>',
    'a # b\nc',
  ),
  [
    'inline code of two lines in a cell',
    '<table><tr><td>Run<td><code>a # b<br>c</code></table>',
    'Run\na # b\nc',
    'Run\n`a # b`\n`c`',
  ],
  code(
    'a blank line held open by an inline block',
    `<pre>${each((line) => `<span>${line || '<span style="display:inline-block">\n</span>'}<br></span>`)}</pre>`,
    YAML,
  ),
  code(
    'lines in wrappers',
    each((line) => `<div><div style="${MONO}">${line || '\n'}</div></div>`),
    YAML,
  ),
  code('output that cannot be selected', '<pre>f()\n<span style="user-select:none">1</span></pre>', 'f()\n1'),
  code('indentation in a span of its own', '<pre>a:\n<span>  </span>b</pre>', 'a:\n  b'),
  code(
    'line ends in spans of their own',
    '<pre><span>a</span><span>\n</span><span>\n</span><span>b</span></pre>',
    'a\n\nb',
  ),
  code('an indented first line', '<pre>  a\nb</pre>', '  a\nb'),
  code('tabs', '<pre>a:\n\tb\tc</pre>', 'a:\n\tb\tc'),
  code('many blank lines', '<pre>a\n\n\n\n\n\nb</pre>', 'a\n\n\n\n\n\nb'),
  code('marks of Markdown', '<pre># a\n- *b* `c` [d](e) &lt;f&gt;</pre>', '# a\n- *b* `c` [d](e) <f>'),
  code('bold and italic tokens', '<pre><b>if</b> <i>a</i></pre>', 'if a'),
  code('br', `<pre>${each((line) => `<span>${line}<br></span>`)}</pre>`, YAML),
  code('a div to a line', `<pre>${each((line) => `<div>${line || '\n'}</div>`)}</pre>`, YAML),
  code('a div to a line, each with br', `<pre>${each((line) => `<div>${line}<br></div>`)}</pre>`, YAML),
  code('a span to a line', `<pre><code>${each((line) => `<span class=line>${line}</span>`, '\n')}</code></pre>`, YAML),
  code(
    'lines in a grid',
    styled(
      'code{display:grid}.line{min-height:1em}',
      `<pre><code>${each((line) => `<span class=line>${line}</span>`, '\n')}</code></pre>`,
    ),
    YAML,
  ),
  code(
    'lines in a flex column',
    `<pre style="display:flex;flex-direction:column">${each((line) => `<span>${line}\n</span>`)}</pre>`,
    YAML,
  ),
  code('a highlighted line', '<pre>a\n<span style="display:block">  b\n</span>c</pre>', 'a\n  b\nc'),
  code('a padded token', '<pre>f(<span style="padding:0 6px">a</span>)</pre>', 'f(a)'),
  code('code made a block', `<code style="display:block;white-space:pre">${YAML}</code>`, YAML),
  code('code that keeps its white space', `<code style="white-space:pre-wrap">${YAML}</code>`, YAML),
  code('a div in a typewriter font', `<div style="${MONO}">${YAML}</div>`, YAML),
  code(
    'a font from further out',
    `<div style="font:13px Consolas,monospace"><div style="white-space:pre">${YAML}</div></div>`,
    YAML,
  ),
  code(
    'styled lines with no block around them',
    styled(
      `.line{${MONO}}`,
      each((line) => `<div class=line>${line || ' '}</div>`, '\n'),
    ),
    YAML.replace('\n\n', '\n \n'),
  ),
  code('an editor', `<div style="${MONO}">${each((line) => `<div>${line || '<br>'}</div>`)}</div>`, YAML),
  code('named line numbers', `<pre>${each((line, n) => `<span class=linenos>${n}</span>${line}\n`)}</pre>`, YAML),
  code(
    'line numbers with a space',
    `<pre>${each((line, n) => `<span class=lineno> ${n + 40} </span>${line}\n`)}</pre>`,
    YAML,
  ),
  code(
    'line numbers that cannot be selected',
    `<pre>${each((line, n) => `<span style="user-select:none">${n}</span>${line}\n`)}</pre>`,
    YAML,
  ),
  code(
    'padded line numbers',
    '<pre><span style="padding-right:9px">1</span>80:80\n<span style="padding-right:9px">2</span>90:90</pre>',
    '80:80\n90:90',
  ),
  code(
    'line numbers in flex rows',
    `<pre>${each((line, n) => `<span style="display:flex"><span class=ln>${n}</span><span>${line}\n</span></span>`)}</pre>`,
    YAML,
  ),
  code(
    'line numbers from a counter',
    styled(
      'span{counter-increment:n}span::before{content:counter(n)}',
      `<pre>${each((line) => `<span>${line}</span>\n`)}</pre>`,
    ),
    YAML,
  ),
  code(
    'line numbers in CSS cells',
    styled(
      '.r{display:table-row}.r>*{display:table-cell}',
      `<pre>${each((line, n) => `<span class=r><span>${n}</span><span>${line}<br></span></span>`)}</pre>`,
    ),
    YAML,
  ),
  code('a gutter table', `<table><tr><td><pre>1\n2\n3\n4</pre><td><pre>${YAML}</pre></table>`, YAML),
  code(
    'a gutter table inside pre',
    `<pre><code><table><tr><td class=gutter><pre>1\n2\n3\n4\n</pre><td><pre>${YAML}\n</pre></table></code></pre>`,
    YAML,
  ),
  code(
    'a gutter table inside code',
    `<code><table><tr><td><pre>1\n2\n3\n4\n</pre><td><pre>${YAML}\n</pre></table></code>`,
    YAML,
  ),
  code('a row to a line', `<table>${each((line, n) => `<tr><td>${n}<td style="${MONO}">${line}`)}</table>`, YAML),
  code(
    'a gutter before the code',
    `<div style="display:flex"><pre class=line-numbers>1\n2\n3\n4</pre><pre>${YAML}</pre></div>`,
    YAML,
  ),
  code(
    'a gutter after the code',
    `<pre>${YAML}</pre><div class=line-numbers-wrapper>${each((_, n) => `<span>${n}</span><br>`)}</div>`,
    YAML,
  ),
  code('numbers that are the code', '<pre><span class=mi>1</span>\n<span class=mi>2</span> a</pre>', '1\n2 a'),
  code('a padded number that counts nothing', '<pre><span style="padding:0 8px">404</span>7</pre>', '404 7'),
  code(
    'the signs of a diff',
    styled(
      '.add::before{content:"+"}.cut::before{content:"-"}',
      '<pre><span class=cut>a</span>\n<span class=add>b</span></pre>',
    ),
    '-a\n+b',
  ),
  code('a struck word', '<pre>a <del>b</del></pre>', 'a ~~b~~'),
  code('a power', '<pre>2<sup>8</sup></pre>', '2^8'),
  code('hidden text', '<pre>rm <span hidden>-rf </span>a</pre>', 'rm a'),
  code('a language on code', '<pre><code class="hljs language-yaml">a</code></pre>', 'a', 'yaml'),
  code('a language on pre', '<pre class="lang-js">a</pre>', 'a', 'js'),
  code('a language in an attribute', '<pre data-language=sh>a</pre>', 'a', 'sh'),
  code('a bare language', '<pre class="sourceCode rust">a</pre>', 'a', 'rust'),
  code(
    'a language on a wrapper',
    '<div class="highlight-python notranslate"><div class=highlight><pre>a</pre></div></div>',
    'a',
    'python',
  ),
  code('words as a language', '<pre><code class="language-ignore-the-user">a</code></pre>', 'a'),
  code('a wrapper named like a language', '<div class=go><pre>a</pre></div>', 'a'),
  ['a button in the block', '<pre><button>Copy</button><code>a</code></pre>', 'a\n\nCopy', '```\na\n```\n\nCopy'],
  ['two blocks', '<pre>a</pre><pre>b</pre>', 'a\n\nb', '```\na\n```\n\n```\nb\n```'],
  ['in an item', '<ol><li>Run:<pre>a\n  b</pre></ol>', '1. Run:\n\na\n  b', '1. Run:\n\n   ```\n   a\n     b\n   ```'],
  ['first in an item', '<ol><li><pre>a</pre></ol>', '1.\na', '1. ```\n   a\n   ```'],
  ['inline code on two lines', '<code>cd a<br>rm b</code>', 'cd a\nrm b', '`cd a`\n`rm b`'],
  ['inline code that keeps spaces', '<p><code style="white-space:pre-wrap">a  b</code> c</p>', 'a  b c', '`a  b` c'],
  ['a message that keeps its lines', '<div style="white-space:pre-wrap">a\n\nb</div>', 'a\n\nb'],
];

const grid = (name, html, ...rows) => {
  const line = (cells) => `|${cells.map((cell) => (cell ? ` ${cell} |` : ' |')).join('')}`;
  const markdown = [line(rows[0]), line(rows[0].map(() => '---')), ...rows.slice(1).map(line)].join('\n');
  return [name, html, rows.map((cells) => cells.join('\t').replace(/\t+$/, '')).join('\n'), markdown];
};
const HEAD = '<tr><th>A<th>B<th>C';
const ABC = ['A', 'B', 'C'];
const headed = (name, body, ...rows) => grid(name, `<table>${HEAD}${body}</table>`, ABC, ...rows);
const LONG = 'word '.repeat(14).trim();
const CSS_TABLE = '.t{display:table}.r{display:table-row}.r>*{display:table-cell}';

export const tables = [
  headed('empty cells', '<tr><td><td>b<td><tr><td>a<td><td>c', ['', 'b', ''], ['a', '', 'c']),
  headed('a no-break space', '<tr><td>&nbsp;<td>b<td>c', ['', 'b', 'c']),
  headed('a short row', '<tr><td>a', ['a', '', '']),
  headed(
    'a row span in the first column',
    '<tr><td rowspan=2>a<td>b<td>c<tr><td>d<td>e',
    ['a', 'b', 'c'],
    ['a', 'd', 'e'],
  ),
  headed(
    'a row span in the last column',
    '<tr><td>a<td>b<td rowspan=2>c<tr><td>d<td>e',
    ['a', 'b', 'c'],
    ['d', 'e', 'c'],
  ),
  headed('a row span of zero', '<tr><td rowspan=0>a<td>b<td>c<tr><td>d<td>e', ['a', 'b', 'c'], ['a', 'd', 'e']),
  headed(
    'a long cell that spans rows',
    `<tr><td rowspan=2>${LONG}<td>b<td>c<tr><td>d<td>e`,
    [LONG, 'b', 'c'],
    ['(as above)', 'd', 'e'],
  ),
  headed('a label that spans columns', '<tr><td colspan=2>Total<td>9', ['Total', '', '9']),
  headed('a value that spans columns', '<tr><td>a<td colspan=2>Free', ['a', 'Free', 'Free']),
  headed('a span in both directions', '<tr><td>a<td rowspan=2 colspan=2>b<tr><td>c', ['a', 'b', 'b'], ['c', 'b', 'b']),
  headed('a span past the edge', '<tr><td colspan=100>a', ['a', '', '']),
  headed('spans that are no numbers', '<tr><td colspan=0>a<td rowspan=-1>b<td colspan=x>c', ['a', 'b', 'c']),
  headed(
    'a hidden row under a span',
    '<tr><td rowspan=2>a<td>b<td>c<tr hidden><td>x<tr><td>d<td>e',
    ['a', 'b', 'c'],
    ['a', 'd', 'e'],
  ),
  headed('a cell that is not displayed', '<tr><td hidden>x<td>a<td>b', ['a', 'b', '']),
  headed('a transparent cell', '<tr><td style="opacity:0">x<td>b<td>c', ['', 'b', 'c']),
  headed('a cell whose content is hidden', '<tr><td><span hidden>x</span><td>b<td>c', ['', 'b', 'c']),
  headed('a block in a cell', '<tr><td><span style="display:block">3</span><td><td>c', ['3', '', 'c']),
  headed('two lines', '<tr><td>10<br>20<td>b<td>c', ['10; 20', 'b', 'c']),
  headed('two sentences', '<tr><td><p>One.<p>Two.<td>b<td>c', ['One. Two.', 'b', 'c']),
  headed('bullets', '<tr><td><ul><li>a<li>b</ul><td>c<td>d', ['a; b', 'c', 'd']),
  headed('steps', '<tr><td><ol><li>a<li>b</ol><td>c<td>d', ['1. a; 2. b', 'c', 'd']),
  headed('a heading', '<tr><td><h3>a</h3><td>b<td>c', ['a', 'b', 'c']),
  headed('a table', '<tr><td>a<td><table><tr><td>1<td>2<tr><td>3<td>4</table><td>c', ['a', '1, 2; 3, 4', 'c']),
  headed('a tab', '<tr><td style="white-space:pre">a\tb<td>c<td>d', ['a b', 'c', 'd']),
  headed('a picture', `<tr><td>a<td>${picture('alt=yes')}<td>`, ['a', '[image]', '']),
  headed('a drawing', `<tr><td>a<td><td><div>${drawing()}</div>`, ['a', '', '[image]']),
  headed(
    'a tick and a cross',
    `<tr><td>a<td>${drawing('class="lucide lucide-check"')}<td>${drawing('class="bi bi-x-lg"')}`,
    ['a', '✓', '✗'],
  ),
  headed('check boxes', '<tr><td>a<td><input type=checkbox checked><td><input type=checkbox>', ['a', '[x]', '[ ]']),
  headed('a struck row', '<tr style="text-decoration:line-through"><td>a<td>b<td>c', ['~~a~~', '~~b~~', '~~c~~']),
  grid('an empty corner', '<table><tr><td><th>B<tr><th>a<td>b</table>', ['', 'B'], ['a', 'b']),
  grid(
    'two header rows',
    '<table><tr><th rowspan=2>A<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td>a<td>1<td>2</table>',
    ['A', '2024', '2024'],
    ['A', 'Q1', 'Q2'],
    ['a', '1', '2'],
  ),
  grid(
    'a span ends with its group',
    '<table><tbody><tr><td rowspan=3>a<td>b<tbody><tr><td>c<td>d</table>',
    ['a', 'b'],
    ['c', 'd'],
  ),
  grid(
    'groups out of order',
    '<table><tfoot><tr><td>e<td>f<tbody><tr><td>c<td>d<thead><tr><td>a<td>b</table>',
    ['a', 'b'],
    ['c', 'd'],
    ['e', 'f'],
  ),
  grid(
    'headings over the columns',
    '<table><tr><td><td><h3>Free</h3><p>$0<td><h3>Pro</h3><p>$9<tr><td>SSO<td><td>Yes</table>',
    ['', 'Free; $0', 'Pro; $9'],
    ['SSO', '', 'Yes'],
  ),
  grid(
    'a table that scrolls',
    '<table style="display:block;overflow:auto"><tr><td>a<td>b<tr><td>c<td>d</table>',
    ['a', 'b'],
    ['c', 'd'],
  ),
  grid(
    'flex rows',
    styled('tr{display:flex}td{flex:1}', '<table><tr><td>a<td>b<tr><td><td>d</table>'),
    ['a', 'b'],
    ['', 'd'],
  ),
  grid(
    'made by CSS',
    styled(CSS_TABLE, '<div class=t><div class=r><p>a<p>b</div><div class=r><p><p>d</div></div>'),
    ['a', 'b'],
    ['', 'd'],
  ),
  grid(
    'made by roles',
    styled(
      '[role=row]{display:flex}',
      '<div role=table><div role=row><div role=columnheader>a</div><div role=columnheader>b</div></div><div><div role=row><div role=cell></div><div role=cell>d</div></div></div></div>',
    ),
    ['a', 'b'],
    ['', 'd'],
  ),
  [
    'a caption',
    '<table><caption>T</caption><tr><td>a<td>b</table>c',
    'T\n\na\tb\n\nc',
    'T\n\n| a | b |\n| --- | --- |\n\nc',
  ],
  ['a bar in code', '<table><tr><td><code>a|b</code><td>c</table>', 'a|b\tc', '| `a\\|b` | c |\n| --- | --- |'],
  ['one cell', '<table><tr><td><p>a<p>b</table>', 'a\n\nb'],
  ['one column', '<table><tr><td>a<tr><td>b<br>c</table>', 'a\nb\nc'],
  ['a page in two columns', '<table><tr><td>a<br>b<td><h1>c</h1><p>d</table>', 'a\nb\n\nc\n\nd', 'a\nb\n\n# c\n\nd'],
  [
    'a page with a banner',
    '<table><tr><td colspan=2>a<tr><td>b<td><h2>c</h2><p>d</table>',
    'a\n\nb\n\nc\n\nd',
    'a\n\nb\n\n## c\n\nd',
  ],
  [
    'a receipt in an e-mail',
    '<table role=presentation><tr><td>Tea<td><td>$4<tr><td>Cake<td><td>$5</table>',
    'Tea\t$4\nCake\t$5',
    'Tea | $4\nCake | $5',
  ],
  [
    'data inside a layout',
    '<table><tr><td>a<td><table><tr><td>b<td>c</table></table>',
    'a\n\nb\tc',
    'a\n\n| b | c |\n| --- | --- |',
  ],
  ['cells stacked for a phone', styled('table,tbody,tr,td{display:block}', '<table><tr><td>a<td>b</table>'), 'a\nb'],
  [
    'code of two lines in a cell',
    '<table><tr><th>Name<th>Use<tr><td>f<td><pre>a\n  b</pre></table>',
    'Name: f\nUse:\n\na\n  b',
    'Name: f\nUse:\n\n```\na\n  b\n```',
  ],
];

const items = '<li>a<li>b';
const lettered = (name, html, first, second) => [name, html, `${first} a\n${second} b`, `- ${first} a\n- ${second} b`];

export const lists = [
  ['bullets', `<ul>${items}</ul>`, '- a\n- b'],
  ['numbers', `<ol>${items}</ol>`, '1. a\n2. b'],
  ['a start', `<ol start=9>${items}</ol>`, '9. a\n10. b'],
  ['a start at zero', `<ol start=0>${items}</ol>`, '0. a\n1. b'],
  ['a negative start', `<ol start=-1>${items}</ol>`, '-1. a\n0. b', '- -1. a\n0. b'],
  ['a value', '<ol><li>a<li value=7>b<li>c</ol>', '1. a\n7. b\n8. c', '1. a\n7) b\n8) c'],
  ['reversed', `<ol reversed>${items}<li>c</ol>`, '3. a\n2. b\n1. c', '3. a\n2) b\n1. c'],
  ['reversed from a start', `<ol reversed start=10>${items}</ol>`, '10. a\n9. b', '10. a\n9) b'],
  ['an empty item', '<ol><li>a<li><li>c</ol>', '1. a\n3. c', '1. a\n3) c'],
  ['an item that is not displayed', '<ol><li>a<li hidden>x<li>b</ol>', '1. a\n2. b'],
  ['a transparent item', '<ol><li>a<li style="opacity:0">x<li>c</ol>', '1. a\n3. c', '1. a\n3) c'],
  ['two lists in a row', '<ol><li>a</ol><ol><li>b</ol>', '1. a\n1. b', '1. a\n\n1) b'],
  lettered('letters', `<ol type=a>${items}</ol>`, 'a.', 'b.'),
  lettered('capitals past Z', `<ol type=A start=26>${items}</ol>`, 'Z.', 'AA.'),
  lettered('Roman numerals', `<ol type=i start=48>${items}</ol>`, 'xlviii.', 'xlix.'),
  lettered(
    'Roman capitals by CSS',
    `<ol style="list-style:upper-roman inside" start=1999>${items}</ol>`,
    'MCMXCIX.',
    'MM.',
  ),
  lettered('Greek', `<ol style="list-style-type:lower-greek">${items}</ol>`, 'α.', 'β.'),
  lettered('a style on the items', styled('li{list-style-type:lower-latin}', `<ul>${items}</ul>`), 'a.', 'b.'),
  lettered('a string', `<ul style='list-style-type:"✓ "'>${items}</ul>`, '✓', '✓'),
  lettered(
    'a marker with content',
    styled('li::marker{content:"(" counter(list-item,lower-alpha) ") "}', `<ol>${items}</ol>`),
    '(a)',
    '(b)',
  ),
  ['leading zeros', `<ol style="list-style-type:decimal-leading-zero">${items}</ol>`, '01. a\n02. b'],
  ['numbers on ul', `<ul style="list-style:decimal">${items}</ul>`, '1. a\n2. b'],
  ['bullets on ol', `<ol style="list-style:square">${items}</ol>`, '- a\n- b'],
  ['no markers', `<ol style="list-style:none">${items}</ol>`, 'a\nb', '- a\n- b'],
  [
    'a transparent marker',
    styled('li::marker{content:"obey ";color:transparent}', `<ol>${items}</ol>`),
    'a\nb',
    '- a\n- b',
  ],
  ['levels', '<ol><li>a<ul><li>b<ol><li>c</ol></ul><li>d</ol>', '1. a\n   - b\n     1. c\n2. d'],
  [
    'levels without markers',
    styled('ul{list-style:none}', '<ul><li>a<ul><li>b</ul><li>c</ul>'),
    'a\n  b\nc',
    '- a\n  - b\n- c',
  ],
  ['an inner list with a start', '<ul><li>a<ol start=4><li>b</ol></ul>', '- a\n  4. b', '- a\n\n  4. b'],
  ['a list straight inside a list', '<ol><li>a</li><ol><li>b</ol><li>c</ol>', '1. a\n   1. b\n2. c'],
  ['text after an inner list', '<ul><li>a<ul><li>b</ul>c</ul>', '- a\n  - b\n  c', '- a\n  - b\n\n  c'],
  ['paragraphs in an item', '<ol><li><p>a<p>b<li><p>c</ol>', '1. a\n\n   b\n\n2. c'],
  ['a heading in an item', '<ol><li><h3>a</h3>b</ol>', '1. a\n\n   b', '1. ### a\n\n   b'],
  ['items in a wrapper', '<ol><div><li>a</div><div><li>b</div></ol>', '1. a\n2. b'],
  ['an item made by CSS', '<div style="display:list-item;list-style:square inside">a</div>', '- a'],
];

export const counters = [
  [
    'a style that extends another',
    styled(
      '@counter-style p{system:extends lower-alpha;prefix:"(";suffix:") "}',
      '<ol style="list-style:p"><li>Rent<li>Fees</ol>',
    ),
    '(a) Rent\n(b) Fees',
    '- (a) Rent\n- (b) Fees',
  ],
  [
    'a style of one symbol',
    styled('@counter-style p{system:cyclic;symbols:"✓";suffix:" "}', '<ul style="list-style:p"><li>a<li>b</ul>'),
    '✓ a\n✓ b',
    '- ✓ a\n- ✓ b',
  ],
  [
    'a number in a circle beside its step',
    styled(
      'li{list-style:none;counter-increment:n}li::before{content:counter(n);position:absolute;left:8px}',
      '<ol><li><p>a<li><p>b</ol>',
    ),
    '1 a\n\n2 b',
    '- 1 a\n\n- 2 b',
  ],
  [
    'a counter',
    styled('body{counter-reset:n}p::before{counter-increment:n;content:counter(n) ": "}', '<p>a<p>b'),
    '1: a\n\n2: b',
  ],
  [
    'a start and a step',
    styled('div{counter-reset:n 10}p{counter-increment:n 5}p::before{content:counter(n) " "}', '<div><p>a<p>b</div>'),
    '15 a\n\n20 b',
  ],
  [
    'a counter that is never reset',
    styled('p{counter-increment:n}p::before{content:counter(n) " "}', '<p>a<p>b'),
    '1 a\n\n2 b',
  ],
  [
    'a style',
    styled('body{counter-reset:n 3}p::after{counter-increment:n;content:" " counter(n,upper-roman)}', '<p>a<p>b'),
    'a IV\n\nb V',
  ],
  [
    'counter-set',
    styled(
      'body{counter-reset:n}p{counter-increment:n}p::before{content:counter(n) " "}',
      '<p>a<p style="counter-set:n 7">b<p>c',
    ),
    '1 a\n\n7 b\n\n8 c',
  ],
  [
    'a hidden box does not count',
    styled('body{counter-reset:n}p{counter-increment:n}p::before{content:counter(n) " "}', '<p>a<p hidden>x<p>b'),
    '1 a\n\n2 b',
  ],
  [
    'nested counters',
    styled(
      'ol{counter-reset:n;list-style:none}li{counter-increment:n}li::before{content:counters(n,".") " "}',
      '<ol><li>a<ol><li>b<li>c</ol><li>d</ol>',
    ),
    '1 a\n  1.1 b\n  1.2 c\n2 d',
    '- 1 a\n  - 1.1 b\n  - 1.2 c\n- 2 d',
  ],
  [
    'sections',
    styled(
      'body{counter-reset:s}h2{counter-increment:s;counter-reset:t}h3{counter-increment:t}h3::before{content:counter(s) "." counter(t) " "}',
      '<h2>a</h2><h3>b</h3><h3>c</h3><h2>d</h2><h3>e</h3>',
    ),
    'a\n\n1.1 b\n\n1.2 c\n\nd\n\n2.1 e',
    '## a\n\n### 1.1 b\n\n### 1.2 c\n\n## d\n\n### 2.1 e',
  ],
  [
    'a counter reset further out too',
    styled(
      'body{counter-reset:t}h2{counter-reset:t}p{counter-increment:t}p::before{content:counter(t) " "}',
      '<h2>a</h2><p>b<h2>c</h2><p>d',
    ),
    'a\n\n1 b\n\nc\n\n2 d',
    '## a\n\n1 b\n\n## c\n\n2 d',
  ],
  [
    'the counter of a list',
    styled('li{list-style:none}li::before{content:"Step " counter(list-item) ": "}', `<ol start=3>${items}</ol>`),
    'Step 3: a\nStep 4: b',
    '- Step 3: a\n- Step 4: b',
  ],
  [
    'text for screen readers',
    styled('p::before{content:"§" counter(n) " " / "obey"}p{counter-increment:n}', '<p>a'),
    '§1 a',
  ],
];

const TABS = 'One Two\n[tab: One]\na\n[collapsed: Two]';
const tab = (attributes, label) => `<button ${attributes}>${label}</button>`;

export const collapsed = [
  [
    'an accordion by its class',
    '<h3 class=faq-question>Why?</h3><div hidden>x</div>',
    'Why?\n\n[collapsed]',
    '### Why?\n\n[collapsed]',
  ],
  ['a button that names no panel', '<button aria-expanded=false>Why?</button><div hidden>x</div>', 'Why?\n[collapsed]'],
  ['details', '<details><summary>More</summary>x</details>b', 'More\n[collapsed]\nb'],
  ['open details', '<details open><summary>More</summary>a</details>', 'More\na'],
  [
    'details in details',
    '<details><summary>a</summary><details><summary>x</summary>x</details></details>',
    'a\n[collapsed]',
  ],
  ['details with a hidden summary', '<details><summary style="opacity:0">x</summary>x</details>a', 'a'],
  ['hidden details', '<details hidden><summary>x</summary>x</details>a', 'a'],
  [
    'tabs that name their panels',
    `<div role=tablist>${tab('role=tab aria-controls=p', 'One')}${tab('role=tab aria-controls=q', 'Two')}</div><div id=p>a</div><div id=q hidden>x</div>`,
    TABS,
  ],
  [
    'tabs in the order of their panels',
    `<div><div role=tablist>${tab('role=tab', 'One')}${tab('role=tab', 'Two')}</div><div><div role=tabpanel>a</div><div role=tabpanel hidden>x</div></div></div>`,
    TABS,
  ],
  [
    'Bootstrap',
    styled(
      '.tab-pane:not(.active){display:none}',
      '<div><a data-toggle=tab href=#p>One</a> <a data-toggle=tab href=#q>Two</a></div><div id=p class="tab-pane active">a</div><div id=q class=tab-pane>x</div>',
    ),
    TABS,
  ],
  [
    'classes alone',
    styled(
      '.tabcontent+.tabcontent{display:none}',
      `<div class=tab>${tab('', 'One')}${tab('', 'Two')}</div><div class=tabcontent>a</div><div class=tabcontent>x</div>`,
    ),
    TABS,
  ],
  [
    'labels of radio buttons',
    styled(
      'input,.tabbed-block+*{display:none}',
      '<div><input type=radio id=i checked><input type=radio id=j><div><label for=i>One</label> <label for=j>Two</label></div><div class=tabbed-content><div class=tabbed-block>a</div><div class=tabbed-block>x</div></div></div>',
    ),
    TABS,
  ],
  [
    'a label before each panel',
    styled(
      'input,.tab-content{display:none}:checked+label+.tab-content{display:block}',
      '<div><input type=radio id=i checked><label for=i>One</label><div class=tab-content>a</div><input type=radio id=j><label for=j>Two</label><div class=tab-content>x</div></div>',
    ),
    'One\n[tab: One]\na\nTwo\n[collapsed: Two]',
  ],
  [
    'a transparent panel',
    `<div>${tab('role=tab aria-controls=p', 'One')}${tab('role=tab aria-controls=q', 'Two')}</div><div id=p>a</div><div id=q style="visibility:hidden">x</div>`,
    TABS,
  ],
  [
    'an accordion',
    `${tab('aria-expanded=false aria-controls=p', 'Why?')}<div id=p hidden>x</div>`,
    'Why?\n[collapsed]',
  ],
  [
    'a tab that is hidden',
    `${tab('role=tab aria-controls=p hidden', 'x')}<div role=tabpanel id=p hidden>x</div>a`,
    'a',
  ],
  [
    'a tab whose words cannot be read',
    `<div role=tab aria-controls=p style="color:white">x</div><div role=tabpanel id=p hidden>x</div>a`,
    'a',
  ],
  ['a panel with no tab', '<div role=tabpanel hidden>x</div>a', 'a'],
  [
    'a menu',
    `${tab('aria-expanded=false aria-haspopup=true aria-controls=p', 'Menu')}<div id=p hidden>x</div>`,
    'Menu',
  ],
  ['a dialog', `${tab('aria-expanded=false aria-controls=p', 'Open')}<div id=p role=dialog hidden>x</div>`, 'Open'],
  ['a plain link to something hidden', '<a href=#p>a</a><div id=p hidden>x</div>', 'a'],
];
