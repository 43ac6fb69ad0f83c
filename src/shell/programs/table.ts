// The programs that are understood, each from its own manual: GNU coreutils, diffutils, findutils, grep and sed,
// util-linux, ripgrep, jq and curl. An option that is not listed makes a command `execute`, so the lists leave out
// whatever runs a program, follows links unasked, takes file names from a file, or never ends.
import type { OptionList } from './options.js';

/** What a program does with its operands. */
export type OperandUse =
  /** They are only text. */
  | 'text'
  /** It shows facts about the files, or lists the folders. */
  | 'names'
  /** It lists everything below the folders. */
  | 'tree'
  /** It shows what the files hold, or something computed from that. */
  | 'contents'
  /** As `contents`, and also for everything below a folder, through links. */
  | 'compare'
  /** It writes its output to them. */
  | 'output'
  | 'write'
  | 'delete'
  /** It reads all but the last, and writes to the last. */
  | 'copy'
  | 'move'
  | 'hosts';

export interface Program {
  options: OptionList;
  operands: OperandUse;
  /** With more operands than this the program does something else: `uniq in out` writes. */
  maxOperands?: number;
  /** What each operand must look like. */
  operandPattern?: RegExp;
  /** The first operand is a mode such as `+x`, and no file. */
  startsWithMode?: true;
  /** The options that turn `names` into `tree`. */
  recursive?: OptionList;
  /** The program does not use getopt, so each option must be a word of its own. */
  separateOptions?: true;
}

const CHECKSUM: Program = { options: '-bt --binary --text --tag', operands: 'contents' };
const HEAD_OR_TAIL: Program = {
  options: '-NUM -qvz -n= -c= --lines= --bytes= --quiet --silent --verbose',
  operands: 'contents',
};
const NO_OPERANDS: Program = { options: '', operands: 'text', maxOperands: 0 };
const URL_PATTERN = /^(?:https?:\/\/[^\s{}]+|[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:\/[^\s{}]*)?)$/;

/** Programs whose arguments are plain options and operands. */
export const PROGRAMS: Readonly<Record<string, Program>> = {
  // Showing files.
  cat: {
    options: '-AbeEnstTuv --show-all --number --number-nonblank --squeeze-blank --show-ends --show-tabs',
    operands: 'contents',
  },
  nl: {
    options: '-p -b= -n= -s= -v= -w= -i= --body-numbering= --number-format= --number-separator= --number-width=',
    operands: 'contents',
  },
  head: HEAD_OR_TAIL,
  tail: HEAD_OR_TAIL,
  tac: { options: '-br -s=', operands: 'contents' },
  rev: { options: '', operands: 'contents' },
  od: { options: '-abcdovx -A= -j= -N= -t= -w=?', operands: 'contents' },
  hexdump: { options: '-bcCdovx -n= -s=', operands: 'contents' },
  xxd: { options: '-bpu -c= -g= -l= -s=', operands: 'contents', maxOperands: 1, separateOptions: true },
  base64: { options: '-d --decode -w= --wrap=', operands: 'contents', maxOperands: 1 },
  file: { options: '-b --brief -i --mime --mime-type --mime-encoding', operands: 'contents' },

  // Computing from files.
  wc: { options: '-clLmw --bytes --chars --lines --words --max-line-length', operands: 'contents' },
  sort: {
    options: '-bcdfghiMnrsuVz -k= -t= -o=> --key= --field-separator= --output=> --numeric-sort --reverse --unique',
    operands: 'contents',
  },
  uniq: { options: '-cdDiu -f= -s= -w= --count --repeated --unique', operands: 'contents', maxOperands: 1 },
  cut: { options: '-sz -b= -c= -d= -f= --characters= --delimiter= --fields= --complement', operands: 'contents' },
  paste: { options: '-s -d= --serial --delimiters=', operands: 'contents' },
  join: { options: '-i -1= -2= -a= -e= -t= -v=', operands: 'contents' },
  comm: { options: '-123', operands: 'contents' },
  column: { options: '-tx -c= -s=', operands: 'contents' },
  fold: { options: '-bs -w= --width=', operands: 'contents' },
  expand: { options: '-i -t=', operands: 'contents' },
  cmp: { options: '-bls -n= --silent --quiet', operands: 'contents' },
  diff: {
    options: `-abBciNpqrstuwyZ -C= -U= -W= -x= --unified=? --context=? --brief --recursive --new-file --side-by-side
      --suppress-common-lines --ignore-all-space --ignore-space-change --ignore-blank-lines --ignore-case
      --strip-trailing-cr --color=? --exclude= --label=`,
    operands: 'compare',
  },
  cksum: { options: '', operands: 'contents' },
  md5sum: CHECKSUM,
  sha1sum: CHECKSUM,
  sha256sum: CHECKSUM,
  sha512sum: CHECKSUM,

  // Names and sizes.
  ls: {
    options: `-1aAbBcCdfFgGhiklmnopqQrRsStuUvxX -I= --all --almost-all --classify --directory --human-readable
      --recursive --reverse --size --full-time --group-directories-first --color=? --sort= --time-style= --ignore=`,
    operands: 'names',
    recursive: '-R --recursive',
  },
  tree: { options: '-adfFhips -L= -I= -P= --dirsfirst --noreport --prune', operands: 'tree', separateOptions: true },
  du: { options: '-abchkmsx -d= --max-depth= --summarize --human-readable --apparent-size --total', operands: 'tree' },
  stat: { options: '-Lt -c= --format= --printf=', operands: 'names' },
  realpath: { options: '-em', operands: 'names' },
  readlink: { options: '-efmn', operands: 'names' },

  // No files at all.
  pwd: { options: '-LP', operands: 'text', maxOperands: 0 },
  true: NO_OPERANDS,
  false: NO_OPERANDS,
  ':': NO_OPERANDS,
  basename: { options: '-a -s=', operands: 'text' },
  dirname: { options: '', operands: 'text' },
  tr: { options: '-cCdst --delete --squeeze-repeats --complement', operands: 'text' },
  seq: { options: '-w -s=', operands: 'text', operandPattern: /^\d{1,7}$/ },
  // Any other operand would set the clock.
  date: { options: '-uR -I=?', operands: 'text', operandPattern: /^\+/ },

  // Changing files.
  tee: { options: '-a --append', operands: 'output' },
  touch: { options: '-acm', operands: 'write' },
  mkdir: { options: '-pv --parents', operands: 'write' },
  chmod: { options: '-v', operands: 'write', startsWithMode: true },
  cp: { options: '-afinprRuv --recursive --force', operands: 'copy' },
  mv: { options: '-finuv --force', operands: 'move' },
  rm: { options: '-dfirRv --force --recursive --verbose', operands: 'delete' },
  rmdir: { options: '-pv', operands: 'delete' },
  unlink: { options: '', operands: 'delete' },
  shred: { options: '-fuvz -n=', operands: 'delete' },
  truncate: { options: '-c -s= --size=', operands: 'delete' },

  // The network.
  curl: {
    options: `-fiIkLsSvO -A= -d= -H= -m= -X= -o=> -T=< --fail --head --include --location --silent --show-error
      --verbose --compressed --data= --data-raw= --data-binary= --json= --header= --request= --max-time= --output=>`,
    operands: 'hosts',
    operandPattern: URL_PATTERN,
  },
  wget: {
    options: '-cqS -T= -O=> --quiet --spider --output-document=>',
    operands: 'hosts',
    operandPattern: URL_PATTERN,
  },
  ping: { options: '-46nq -c= -W=', operands: 'hosts' },
  dig: { options: '-46 -t= -x=', operands: 'hosts' },
  nslookup: { options: '', operands: 'hosts' },
  host: { options: '-t=', operands: 'hosts' },
  nc: { options: '-nuvz -w=', operands: 'hosts' },
  // A second operand would be a command for the other machine.
  ssh: { options: '-p=', operands: 'hosts', maxOperands: 1 },
};

export const GREP_OPTIONS: OptionList = `-NUM -abcEFGhHiIlLnoPqrRsTvwxzZ -A= -B= -C= -e= -m= -f=<
  --extended-regexp --fixed-strings --basic-regexp --perl-regexp --regexp= --file=< --ignore-case --word-regexp
  --line-regexp --invert-match --count --files-with-matches --files-without-match --max-count= --only-matching --quiet
  --silent --no-messages --byte-offset --with-filename --no-filename --line-number --line-buffered --null --text
  --after-context= --before-context= --context= --color=? --colour=? --binary-files= --no-group-separator
  --recursive --dereference-recursive --include= --exclude= --exclude-dir=`;

export const RIPGREP_OPTIONS: OptionList = `-abcFHiIlLnNopPqsSuUvwx0. -A= -B= -C= -e= -g= -m= -M= -r= -t= -T= -f=<
  --regexp= --file=< --fixed-strings --ignore-case --smart-case --case-sensitive --word-regexp --line-regexp
  --invert-match --multiline --multiline-dotall --pcre2 --count --count-matches --files --files-with-matches
  --files-without-match --max-count= --max-columns= --max-depth= --max-filesize= --only-matching --quiet --no-messages
  --line-number --no-line-number --column --heading --no-heading --with-filename --no-filename --vimgrep --json --null
  --stats --trim --pretty --replace= --after-context= --before-context= --context= --color= --sort= --glob= --type=
  --type-not= --hidden --no-ignore --no-ignore-vcs --follow --text --no-config`;

export const SED_OPTIONS: OptionList = `-nErsuz -e= -i=? --quiet --silent --regexp-extended --separate --null-data
  --expression= --in-place=?`;

export const AWK_OPTIONS: OptionList = '-F= -v=';

export const JQ_OPTIONS: OptionList = `-acCejMnrRsS --compact-output --raw-output --raw-input --slurp --sort-keys
  --null-input --exit-status --tab --indent=`;

/** The words of a `find` expression, by what follows each. */
export const FIND_EXPRESSION: Readonly<Record<'alone' | 'withText' | 'withFile', string>> = {
  alone: `( ) ! , -not -a -and -o -or -true -false -print -print0 -ls -prune -quit -empty -depth -xdev -mount -daystart
    -readable -writable -executable -delete`,
  withText: `-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype -type -size -perm -links -user
    -group -mtime -mmin -atime -amin -ctime -cmin -maxdepth -mindepth -newermt -printf`,
  withFile: '-newer -samefile',
};
