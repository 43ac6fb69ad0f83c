/** For each first letter, the second letters that make a country's domain, a few retired ones included. */
const COUNTRIES = {
  a: 'cdefgilmnoqrstuwxz',
  b: 'abdefghijmnorstvwyz',
  c: 'acdfghiklmnoruvwxyz',
  d: 'ejkmoz',
  e: 'cegrstu',
  f: 'ijkmor',
  g: 'abdefghilmnpqrstuwy',
  h: 'kmnrtu',
  i: 'delmnoqrst',
  j: 'emop',
  k: 'eghimnprwyz',
  l: 'abcikrstuvy',
  m: 'acdeghklmnopqrstuvwxyz',
  n: 'acefgilopruz',
  o: 'm',
  p: 'aefghklmnrstwy',
  q: 'a',
  r: 'eosuw',
  s: 'abcdeghijklmnorstuvxyz',
  t: 'cdfghjklmnortvwz',
  u: 'agksyz',
  v: 'aceginu',
  w: 'fs',
  y: 'et',
  z: 'amw',
};

const OTHERS = 'aero asia biz com coop edu gov info museum name net org pro shop web xxx рф';

/** A pattern for the endings with which markdown-it makes a link of a bare name, such as `example.com`. */
export const LINKED_ENDINGS: string = [
  ...Object.entries(COUNTRIES).map(([first, seconds]) => `${first}[${seconds}]`),
  ...OTHERS.split(' '),
  'xn--[a-z0-9-]+',
].join('|');
