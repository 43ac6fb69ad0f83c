import fs from 'node:fs';
import path from 'node:path';
import { badOption } from '../../core/options.js';
import { asRefusal, errnoOf } from '../refusals.js';
import { NamedFolder } from './folder.js';
import { splitNames, type Root } from './request.js';
import { walk } from './walk.js';

export function findRoot(given: string): Root {
  if (typeof given !== 'string' || given === '' || given.includes('\0')) badOption('root', 'a path', given);
  const absolute = path.resolve(given);
  const real = canonicalRoot(given, absolute);
  // `path.resolve` drops `link/..` unseen, so its result may name another folder.
  const isAlias = absolute !== real && (!given.includes('..') || canonicalRoot(absolute, absolute) === real);
  return { real, spellings: isAlias ? [real, absolute] : [real] };
}

function canonicalRoot(given: string, absolute: string): string {
  try {
    return fs.realpathSync.native(given);
  } catch (error) {
    if (errnoOf(error) !== 'ENOENT') throw asRefusal(error);
    // A root that is yet to be made.
    const from = path.parse(absolute).root;
    const names = splitNames(absolute.slice(from.length));
    return walk(new NamedFolder(from, from), { from, names, wantsFolder: true }).real;
  }
}
