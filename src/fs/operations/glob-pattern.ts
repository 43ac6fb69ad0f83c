// A glob as a model would mean it. minimatch matches without backtracking, so no pattern can hang.
import { CordonError } from '../../core/errors.js';
import { patternBelow, type Root } from '../paths/request.js';
import { refusal } from '../refusals.js';

const MAX_GLOB_CHARS = 1000;
const MAX_ALTERNATIVES = 200;

const MATCHING = {
  dot: true,
  nocase: true,
  nocomment: true,
  nonegate: true,
  platform: 'linux',
  braceExpandMax: MAX_ALTERNATIVES + 1,
} as const;

/** Paths are relative to the root. */
export interface Glob {
  matches(path: string): boolean;
  /** Whether anything in that folder could match. */
  reachesInto(folder: string): boolean;
}

/** `base` is the folder that is searched. The pattern may be written from there, or from the root. */
export async function compileGlob(root: Root, base: string, input: string): Promise<Glob> {
  const { Minimatch, braceExpand, escape } = await import('minimatch');
  if (input.length > MAX_GLOB_CHARS) throw badGlob(`is longer than ${MAX_GLOB_CHARS} characters`);
  const isNegated = /^!(?!\()/.test(input);
  const fromRoot = patternBelow(root, input);
  // A backslash separates names, unless it escapes a bracket.
  const pattern = (fromRoot ?? input.slice(Number(isNegated))).replace(/\\(?![[\](){}])/g, '/');
  if (pattern.split('/').includes('..') || pattern.startsWith('~/')) throw refusal('outside_root');
  const alternatives = braceExpand(pattern || '*', MATCHING);
  if (alternatives.length > MAX_ALTERNATIVES) throw badGlob(`has more than ${MAX_ALTERNATIVES} alternatives`);

  const prefixes = base === '' || fromRoot ? [''] : ['', `${escape(base)}/`];
  const spellings = alternatives.flatMap((alternative) => {
    // As in .gitignore, a name alone matches at any depth. A final slash means all that a folder holds.
    const fromTop = /\/./.test(alternative) ? alternative.replace(/^(?:\.?\/)+/, '') : `**/${alternative}`;
    const whole = fromTop.replace(/\/$/, '/**');
    // `app/[slug]/page.tsx` is more often a name than a class of characters, so it is tried as both.
    const forms = [whole, whole.replace(/(?<!\\)[[\]]/g, '\\$&')];
    return (whole.startsWith('**/') ? [''] : prefixes).flatMap((prefix) => forms.map((form) => prefix + form));
  });
  const globs = [...new Set(spellings)].map((it) => new Minimatch(it.normalize(), { ...MATCHING, nobrace: true }));
  const reachesEverywhere = isNegated || spellings.some((it) => it.startsWith('**/'));
  // OPTIMIZATION: minimatch splits each path anew, and most globs ask only how a name ends.
  const endings = spellings.map((it) => /[\w.-]*$/.exec(it)![0].toLowerCase());
  return {
    matches(path) {
      const name = path.normalize();
      const lowerCase = name.toLowerCase();
      return (endings.some((it) => lowerCase.endsWith(it)) && globs.some((glob) => glob.match(name))) !== isNegated;
    },
    reachesInto: (folder) => reachesEverywhere || globs.some((glob) => glob.match(folder.normalize(), true)),
  };
}

function badGlob(fault: string): CordonError {
  return new CordonError('invalid_pattern', `That glob ${fault}. Use a simpler one, such as "src/**/*.ts".`);
}
