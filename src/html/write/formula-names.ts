// The tags and classes by which MathML, KaTeX and MathJax mark the parts of a formula.

export type FormulaRole =
  | 'row'
  | 'token'
  | 'space'
  | 'fenced'
  | 'enclosed'
  // MathML tells the operands of these by their position.
  | 'fraction'
  | 'root'
  | 'subscripted'
  | 'superscripted'
  | 'both-scripts'
  | 'multiscripts'
  | 'prescripts'
  // The libraries name each part.
  | 'numerator'
  | 'denominator'
  | 'named-fraction'
  | 'superscript'
  | 'subscript'
  | 'script'
  | 'square-root'
  | 'root-index'
  | 'root-sign'
  | 'table'
  | 'table-row'
  // KaTeX piles parts up.
  | 'pile'
  | 'deep-pile'
  | 'piled-fraction'
  | 'piled-scripts'
  | 'piled-limits'
  | 'piled-accent'
  | 'piled-column'
  | 'piled-table'
  | 'two-part-fraction';

type Roles = ReadonlyMap<string, FormulaRole>;

const roles = (names: Partial<Record<FormulaRole, string>>): Roles =>
  new Map(Object.entries(names).flatMap(([role, list]) => list.split(' ').map((name) => [name, role as FormulaRole])));

export const ROLES_BY_TAG: Roles = /* @__PURE__ */ roles({
  token: 'mi mn mo ms mtext mjx-mi mjx-mn mjx-mo mjx-mtext',
  space: 'mspace mjx-mspace',
  fenced: 'mfenced',
  enclosed: 'menclose',
  fraction: 'mfrac',
  root: 'mroot',
  subscripted: 'msub munder',
  superscripted: 'msup mover',
  'both-scripts': 'msubsup munderover',
  multiscripts: 'mmultiscripts',
  prescripts: 'mprescripts',
  numerator: 'mjx-num',
  denominator: 'mjx-den',
  'named-fraction': 'mjx-frac',
  superscript: 'mjx-over sup',
  subscript: 'mjx-under sub',
  script: 'mjx-script',
  'square-root': 'msqrt mjx-msqrt mjx-mroot',
  'root-index': 'mjx-root',
  'root-sign': 'mjx-surd',
  table: 'mtable mjx-itable',
  'table-row': 'mtr mlabeledtr mjx-mtr',
});

export const ROLES_BY_CLASS: Roles = /* @__PURE__ */ roles({
  token: 'mop mjx-mi',
  numerator: 'mjx-numerator num numerator',
  denominator: 'mjx-denominator den denominator',
  superscript: 'mjx-sup mjx-over',
  subscript: 'mjx-sub mjx-under',
  'square-root': 'sqrt mjx-msqrt mjx-mroot',
  'root-index': 'root katex-root mjx-root',
  'root-sign': 'mjx-surd',
  table: 'mjx-table',
  'table-row': 'mjx-mtr',
  pile: 'vlist',
  'deep-pile': 'vlist-t2',
  'piled-fraction': 'mfrac',
  'piled-scripts': 'msupsub',
  'piled-limits': 'op-limits',
  'piled-accent': 'accent katex-accent',
  'piled-column': 'col-align-c col-align-l col-align-r',
  'piled-table': 'mtable',
  'two-part-fraction': 'frac sfrac fraction',
});

/** The class of a `span` that holds a formula. */
export const FORMULA_CLASS = /^(?:katex|mjx-chtml|s?frac|fraction)(?: |$)/;

/** The combining character for each sign that is drawn over a letter. */
export const ACCENTS: Readonly<Record<string, string>> = {
  '^': '\u0302',
  ˆ: '\u0302',
  '~': '\u0303',
  '˜': '\u0303',
  '¯': '\u0304',
  ˉ: '\u0304',
  '‾': '\u0304',
  '―': '\u0304',
  '˙': '\u0307',
  '¨': '\u0308',
  '→': '\u20d7',
  '\u20d7': '\u20d7',
};
