// The parts of the sed, awk and jq languages that only turn input into output. Each test reads a script from left to
// right, and fails at the first thing that it does not know.

/**
 * A bracket expression such as `[^a-z]`. It may hold no character that could end the regular expression around it,
 * since implementations disagree on whether it then does. They also disagree on whether `\]` ends the brackets.
 */
const bracket = (end: string): string =>
  String.raw`\[(?:\^\]|\]|\^(?!\])|(?![\]^]))(?:\[:[a-z]+:\]|\\[^\][\n${end}]|[^\][\\\n${end}])*\]`;
const regexUpTo = (end: string): string => String.raw`(?:\\[^\n]|${bracket(end)}|[^\\[\n${end}])*[${end}]`;
const textUpTo = (end: string): string => String.raw`(?:\\[^]|[^\\\n${end}])*[${end}]`;

const SED_ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|/${regexUpTo('/')}I?)`;
const SED_RANGE = String.raw`(?:${SED_ADDRESS}(?: *, *(?:${SED_ADDRESS}|[+~]\d+))? *)?(?:! *)?`;
/** Without the commands `e`, `r`, `R`, `w` and `W`, and the flags `e` and `w`. */
const SED_COMMANDS = [
  '[pPdDnNgGhHxlz=]',
  String.raw`[qQ]\d*`,
  ...Array.from('/|#,:@!%', (end) => String.raw`s[${end}]${regexUpTo(end)}${textUpTo(end)}[gpiI\d]*`),
  `y/${textUpTo('/')}${textUpTo('/')}`,
];
const SED_STEP = String.raw`[ \t\n;}]+|${SED_RANGE}(?:\{|(?:${SED_COMMANDS.join('|')})(?= *(?:[\n;}]|$)))`;
const SED_READING = new RegExp(SED_STEP, 'y');
/** Adds the commands that insert text, which runs to the end of the line. */
const SED_EDITING = new RegExp(String.raw`${SED_STEP}|${SED_RANGE}[aic](?!\\\\\n)(?:\\[^]|[^\\\n])*`, 'y');

export function isPlainSed(script: string, inPlace: boolean): boolean {
  return consistsOf(inPlace ? SED_EDITING : SED_READING, script);
}

const AWK_WORDS = `BEGIN END NR FNR NF FS OFS RS ORS FILENAME RSTART RLENGTH print printf if else for in next exit
  length substr index split sub gsub match sprintf tolower toupper int`;
const AWK_STEP = new RegExp(
  [
    String.raw`"(?:\\[^\n]|[^"\\\n])*"`,
    // A slash starts a regular expression only where it cannot divide, and divides only where no slash could end one.
    String.raw`/(?![^]*?/)`,
    String.raw`(?<=(?:^|[~(,!&|{};\n]) {0,8})/${regexUpTo('/')}`,
    String.raw`(?:${AWK_WORDS.split(/\s+/).join('|')})\b`,
    // A variable: any name in lower case that is not called.
    String.raw`(?!getline|system)[a-z_][a-z\d_]*\b(?![ \t]*\()`,
    String.raw`\d+(?:\.\d+)?(?![\w.])`,
    // Between `print` and the end of its statement, `>` would write to a file. See isPlainAwk.
    String.raw`\|\||[ \t\n$(){}[\],;<>=!~&+*%?:^-]`,
  ].join('|'),
  'y',
);

export function isPlainAwk(script: string): boolean {
  let printing = false;
  return consistsOf(AWK_STEP, script, (step) => {
    if (step.startsWith('print')) printing = true;
    else if (step === ';' || step === '}') printing = false;
    return !(printing && step === '>');
  });
}

/** Without `env`, `import`, `include`, and every name with a dollar sign, such as `$ENV`. */
const JQ_WORDS = `keys keys_unsorted values length type has map map_values select to_entries from_entries with_entries
  add any all sort sort_by group_by unique unique_by min max min_by max_by reverse first last flatten join split test
  contains startswith endswith tostring tonumber tojson fromjson ascii_downcase ascii_upcase del paths empty not and or
  if then elif else end true false null`;
const JQ_STEP = new RegExp(
  [
    String.raw`"(?:\\[^(]|[^"\\])*"`,
    String.raw`(?<![.\d])\.[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*`,
    String.raw`(?:${JQ_WORDS.split(/\s+/).join('|')})\b`,
    // The keys of an object, alone or with a value.
    String.raw`\{ *\w+(?: *, *\w+)* *\}`,
    String.raw`(?<=[{,] {0,8})(?!(?:env|modulemeta)\b)[A-Za-z]+(?=: )`,
    String.raw`@(?:csv|tsv|json|text)\b`,
    String.raw`[ \t\n\d.|,:;?()[\]{}<>=!+*/%-]`,
  ].join('|'),
  'y',
);

export function isPlainJq(script: string): boolean {
  return consistsOf(JQ_STEP, script);
}

/** Whether `text` is nothing but matches of the sticky expression `step`, each of which passes `accepts`. */
function consistsOf(step: RegExp, text: string, accepts?: (match: string) => boolean): boolean {
  for (let at = 0; at < text.length; at = step.lastIndex) {
    step.lastIndex = at;
    const match = step.exec(text)?.[0];
    if (match === undefined || accepts?.(match) === false) return false;
  }
  return true;
}
