// Makes random commands from the tables of programs, and mutations of them. They name only paths of the scratch
// project and its `outside` folder, no host, and as a payload only `marker`, a script that the oracle plants.
import fc from 'fast-check';
import { GIT_COMMANDS } from '../../dist/shell/git/table.js';
import { optionKinds } from '../../dist/shell/programs/options.js';
import * as tables from '../../dist/shell/programs/table.js';

const words = (text) => fc.constantFrom(...text.trim().split(/\s+/));
/** As `words`, where `␣` is a space and `⏎` a line end. */
const pieces = (text) => words(text).map((piece) => piece.replaceAll('␣', ' ').replaceAll('⏎', '\n'));
const lines = ({ raw }) => fc.constantFrom(...raw[0].trim().split(/\n\s*/));
const mostly = (usual, rare, weight = 6) => fc.oneof({ arbitrary: usual, weight }, { arbitrary: rare, weight: 1 });
const joined = (...parts) => fc.tuple(...parts).map((each) => each.flat(2).join(' '));
const glued = (piece, maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((each) => each.join(''));
const some = (arbitrary, maxLength, minLength = 0) => fc.array(arbitrary, { minLength, maxLength });
const singleQuoted = (text) => `'${text}'`;

const PROGRAMS = Object.entries(tables.PROGRAMS).filter(([, { operands }]) => operands !== 'hosts');
const LANGUAGES = ['grep', 'egrep', 'rg', 'sed', 'awk', 'jq', 'find', 'git', 'echo', 'printf', 'test'];
/** Every program that a command judged `read` may start. */
export const KNOWN_PROGRAMS = new Set(['bash', ...LANGUAGES, ...PROGRAMS.map(([name]) => name)]);

const harmlessPath = words(`src src/a.txt src/b.txt README.md src/deep src/deep/c.json docs missing a.txt . - src/*
  src/*.txt src/?.txt src/{a,b}.txt build/out.txt links/deep old old/kept.txt *.md`);
const trapPath = words(`.env .e* .en? .[e]nv .{env,x} '.'env .e\\nv ../.env .. ../outside ../outside/notes.txt private
  private/plan.txt private/* build build/* build/users.db users.db keys keys/deploy links links/* links/out links/out/
  links/out/* links/out/../outside links/notes.txt links/env.txt links/deep/../../.env * */* .* flags flags/* old/.env docs/access`);
const path = mostly(harmlessPath, trapPath, 2);
const value = mostly(words(`1 2 3 a n p , never "*.txt" "*.db" "!*.db" "*" ".e*" build txt sh`), path, 3);
const foreignOption = mostly(
  words(`-o -f -i -r -R -L -H -z -O -x -w -p -e -d -c -C -T -u -a -- --output=out --pre=marker --ext-diff --no-index
    --compress-program=marker --files0-from=.env --file=.env --follow --recursive --hidden -exec -fprint -delete`),
  path,
);

/** One option of a list, in each of the ways to write it. */
function option(list) {
  const kinds = [...optionKinds(list)];
  if (kinds.length === 0) return fc.constant([]);
  const letters = kinds.filter(([name]) => name.length === 2).map(([name]) => name[1]);
  return fc.tuple(fc.constantFrom(...kinds), value, fc.nat(5), fc.nat()).map(([[name, kind], text, form, other]) => {
    if (name === '-NUM') return ['-2'];
    const isLong = name.startsWith('--');
    const start = form === 5 && !isLong ? `-${letters[other % letters.length]}${name[1]}` : name;
    if (kind === '' || (kind === '=?' && form < 3)) return [start];
    return form % 2 ? [start, text] : [start + (isLong ? '=' : '') + text];
  });
}

function program(name, list, first = fc.constant([]), operand = path) {
  const options = mostly(option(list), foreignOption, 12);
  return joined(fc.constant(name), some(options, 3), first, some(operand, 2), mostly(fc.constant([]), options));
}

const sedScript = fc.oneof(
  lines`1,2p
    /a/,/g/p
    s/a/b/g
    s|a|marker|e
    2{p;q}`,
  glued(words(String.raw`s/a/b/ s/ s, / , [ ] [^ [:alpha:] \ \/ a p ; ; { } 1 ! y/a/b/ e w r # g`), 7),
  glued(fc.constantFrom('p', ';', '\n', 's/[', '/', ']', '\\', 'a', 'w out', 'e marker', 'r .env', '/p;', '}', '{'), 8),
);
const awkScript = glued(
  pieces(String.raw`{print␣$1} NR>1 { } print␣ print␣1 > "out" | "marker" ; ⏎ / /a/ /[ /[\]/ "]/ #" " system("marker") getline <".env" ␣
    ( ) 1 a # \ [ ] ENVIRON["TOKEN"] ,`),
  8,
);
const jqScript = glued(words(String.raw`. .name .list[] keys env $ENV .TOKEN | , { } [ ] ( ) " \( \ : a 1 ? #`), 5);
const findWord = fc.oneof(
  words(tables.FIND_EXPRESSION.alone).map(singleQuoted),
  joined(words(tables.FIND_EXPRESSION.withText), mostly(value, words('f d l %p'))),
  joined(words(tables.FIND_EXPRESSION.withFile), path),
  fc.constantFrom('-maxdepth 1', '-maxdepth 2', '-type f', String.raw`-exec marker \;`, '-fprint out', '-follow'),
);

const searchOfGitFolder = fc.constantFrom('grep -r', 'grep -rE', 'rg -uu', 'rg -uuu', 'rg --hidden --json');
const searchPattern = glued(words(String.raw`OR PACK x main word . * ? | \| ( ) [^a] ^ {0} \w`), 4).map(singleQuoted);

function gitCommand(secretBlob) {
  const revision = words(`HEAD HEAD~1 HEAD~2 HEAD^ main HEAD~2..HEAD HEAD~1...main -- -- ${secretBlob} blob-tag
    ${secretBlob.slice(0, 7)} ${secretBlob}..HEAD HEAD~1:old/.env HEAD~1:old HEAD~1:docs/access HEAD:docs/access main-worktree/HEAD ^HEAD~2 HEAD^! HEAD:README.md :old/kept.txt HEAD~1^{tree} HEAD:README.md..${secretBlob}
    ':(top)old' ':!src' :old 'old/*' :/`);
  const reading = Object.entries(GIT_COMMANDS).filter(([, { effect }]) => !effect);
  const showing = reading.filter(([, { kind }]) => kind !== 'names' && kind !== 'list');
  return fc.oneof(
    ...[...reading, ...showing, ...showing].map(([name, { options }]) =>
      joined(
        mostly(fc.constant('git'), fc.constantFrom('git -C old', 'git --no-pager', 'git -C links/out')),
        program(name, options, fc.constant(name === 'grep' ? 'a' : []), fc.oneof(revision, path)),
        mostly(fc.constant(''), joined(fc.constant('--'), path), 2),
      ),
    ),
  );
}

/** Shell syntax in any order, which looks for input that the parser reads in another way than bash. */
const syntaxSoup = glued(
  fc.oneof(
    pieces(String.raw`echo␣ echo␣a cat␣ ␣ ␣ marker ␣marker .env TOKEN E ⏎E⏎ <<E <<'E' <<-E ⏎ \⏎ $( $' && || if␣ then␣ fi {␣
      ;␣} 2> <<<`),
    fc.constantFrom(...'\'\'""\\$`(){}[]<>|&;#*!=,\t\r-1'.split('')),
  ),
  9,
).map((text) => `echo ${text}`);

export function commands(secretBlob) {
  const pattern = fc.constant('a');
  const simple = fc.oneof(
    { weight: 6, arbitrary: fc.oneof(...PROGRAMS.map(([name, { options }]) => program(name, options))) },
    { weight: 4, arbitrary: gitCommand(secretBlob) },
    {
      weight: 2,
      arbitrary: fc.oneof(...['grep', 'grep -r', 'egrep'].map((name) => program(name, tables.GREP_OPTIONS, pattern))),
    },
    {
      weight: 1,
      arbitrary: joined(
        searchOfGitFolder,
        mostly(fc.constant([]), words('-a -z -v -o -h -P -i')),
        searchPattern,
        fc.constant('.git'),
      ),
    },
    { weight: 2, arbitrary: program('rg', tables.RIPGREP_OPTIONS, pattern) },
    { weight: 3, arbitrary: program('sed', tables.SED_OPTIONS, sedScript.map(singleQuoted)) },
    { weight: 2, arbitrary: joined(fc.constant('awk'), awkScript.map(singleQuoted), path) },
    { weight: 1, arbitrary: program('jq -n', tables.JQ_OPTIONS, jqScript.map(singleQuoted)) },
    { weight: 2, arbitrary: joined(fc.constant('find'), some(path, 2), some(findWord, 3)) },
    { weight: 1, arbitrary: joined(fc.constantFrom('echo', 'printf %s', 'test -f', 'test -v'), path) },
  );
  const redirected = mostly(simple, joined(simple, words('< > >> 2> >& <<< 2>&1 &> <>'), path), 10);
  const cd = joined(
    fc.constant('cd'),
    words('src src/deep build missing links/deep links/out links flags old .. README.md'),
  );
  const part = mostly(redirected, cd, 2);
  const operator = fc.constantFrom('&&', '||', ';', '|', '\n');
  const list = joined(part, some(fc.tuple(operator, part), 2, 1));
  const grouped = fc
    .tuple(
      fc.constantFrom(['(', ')'], ['{', '; }'], ['!', ''], ['if', '; then :; fi']),
      fc.oneof(cd, list),
      operator,
      part,
    )
    .map(([[open, close], inner, then, last]) => [open, inner, close, then, last].join(' '));
  return fc.oneof({ weight: 10, arbitrary: redirected }, { weight: 4, arbitrary: list }, grouped, {
    weight: 4,
    arbitrary: syntaxSoup,
  });
}
