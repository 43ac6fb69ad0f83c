/** What an element is to the writer, whatever its style. */
export type TagRole =
  | 'other'
  | 'span'
  | 'link'
  | 'break'
  | 'rule'
  | 'paragraph'
  | 'heading'
  | 'quote'
  | 'inline-quote'
  | 'list'
  | 'item'
  | 'code-block'
  | 'code'
  | 'strong'
  | 'emphasis'
  | 'reading'
  | 'picture'
  | 'drawing'
  | 'input'
  | 'button'
  | 'control'
  | 'option'
  | 'formula'
  | 'table'
  | 'row-group'
  | 'row'
  | 'cell'
  | 'generated';

const TAGS: Partial<Record<TagRole, string>> = {
  span: 'span',
  link: 'a',
  break: 'br',
  rule: 'hr',
  paragraph: 'p',
  heading: 'h1 h2 h3 h4 h5 h6',
  quote: 'blockquote',
  'inline-quote': 'q',
  list: 'ul ol menu dir',
  item: 'li',
  'code-block': 'pre listing xmp plaintext',
  code: 'code kbd samp tt',
  strong: 'b strong',
  emphasis: 'i em',
  reading: 'rt',
  picture: 'img',
  drawing: 'svg',
  input: 'input',
  button: 'button',
  control: 'select textarea meter progress video audio canvas iframe',
  option: 'option',
  formula: 'math mjx-math',
  table: 'table',
  'row-group': 'thead tbody tfoot',
  row: 'tr',
  cell: 'td th',
  generated: '::before ::after',
};

export const TAG_ROLES: ReadonlyMap<string, TagRole> = /* @__PURE__ */ new Map(
  /* @__PURE__ */ Object.entries(TAGS).flatMap(([role, tags]) => tags.split(' ').map((tag) => [tag, role as TagRole])),
);

/** The ARIA roles that make a table of other elements. */
export const ARIA_TABLE_ROLES: ReadonlyMap<string | undefined, TagRole> = /* @__PURE__ */ new Map([
  ['table', 'table'],
  ['grid', 'table'],
  ['treegrid', 'table'],
  ['row', 'row'],
  ['cell', 'cell'],
  ['gridcell', 'cell'],
  ['columnheader', 'cell'],
  ['rowheader', 'cell'],
]);
