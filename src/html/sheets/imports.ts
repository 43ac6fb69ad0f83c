import { closingBracket, firstValueEnd } from '../style/lexer.js';
import { isFunction, parseValues } from '../style/values.js';

export interface Import {
  readonly href: string;
  /** '' for an anonymous layer. */
  readonly layer: string | undefined;
  readonly supports: string | undefined;
  readonly media: string;
}

/** Reads the prelude of an `@import`. */
export function parseImport(prelude: string): Import | undefined {
  const [target] = parseValues(prelude);
  const href = isFunction(target, 'url') ? target.args[0] : target;
  if (href?.type !== 'url' && href?.type !== 'string') return undefined;
  let rest = prelude.slice(firstValueEnd(prelude));
  const take = (opener: RegExp): string | undefined => {
    const found = opener.exec(rest)?.[0];
    if (found === undefined) return undefined;
    const end = found.endsWith('(') ? closingBracket(rest, found.length - 1) : found.length - 1;
    const inside = rest.slice(found.length, end);
    rest = rest.slice(end + 1);
    return inside.trim();
  };
  return { href: href.text, layer: take(/^\s*layer\b\(?/i), supports: take(/^\s*supports\(/i), media: rest };
}
