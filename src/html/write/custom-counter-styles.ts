// The counter styles that a page defines with `@counter-style`. Its sheets are searched only once a list names one.
import type { Budget } from '../limits.js';
import { BULLET, CSS_STRING, formatCounter, unquote } from './counter-styles.js';

interface CustomStyle {
  readonly system: string;
  /** The style that it extends, or the first value of a fixed one. */
  readonly argument: string | undefined;
  readonly symbols: readonly string[];
  readonly prefix: string;
  readonly suffix: string;
}

const RULE = /@counter-style\s{1,9}([\w-]{1,60})\s{0,9}\{([^{}]{0,1000})\}/g;
const SYMBOL = new RegExp(`${CSS_STRING}|\\S+`, 'g');
/** Where a rule stands is not checked, so it may be one that no browser applies. Short symbols cannot carry words. */
const MAX_SYMBOL_CHARS = 2;

export class CustomCounterStyles {
  private readonly sheets: Iterable<{ readonly css: string }>;
  private readonly budget: Budget;
  private styles: Map<string, CustomStyle> | undefined = undefined;

  constructor(sheets: Iterable<{ readonly css: string }>, budget: Budget) {
    this.sheets = sheets;
    this.budget = budget;
  }

  /** The marker of an item, with what stands around its number. Undefined if the page defines no such style. */
  marker(value: number, name: string): string | undefined {
    const style = (this.styles ??= this.readStyles()).get(name);
    if (style === undefined) return undefined;
    const { system, argument, symbols, prefix, suffix } = style;
    if (system === 'cyclic') {
      const symbol = symbols.at((value - 1) % symbols.length) ?? BULLET;
      return symbols.length === 1 && /\p{L}/u.test(symbol) ? BULLET : symbol;
    }
    const first = system === 'fixed' ? Number(argument ?? 1) : 1;
    const symbol = system === 'numeric' ? symbols[value] : symbols[value - first];
    return prefix + (system === 'extends' ? formatCounter(value, argument ?? '') : (symbol ?? String(value))) + suffix;
  }

  private readStyles(): Map<string, CustomStyle> {
    const styles = new Map<string, CustomStyle>();
    for (const { css } of this.sheets) {
      this.budget.spend(8 + (css.length >> 5));
      for (const [, name, body] of css.matchAll(RULE)) {
        this.budget.spend(200 + 4 * body!.length);
        styles.set(name!.toLowerCase(), parseStyle(body!));
      }
    }
    return styles;
  }
}

function parseStyle(body: string): CustomStyle {
  const descriptors = new Map(body.split(';').map((each) => [each.split(':', 1)[0]!.trim(), each]));
  const valuesOf = (name: string): string[] =>
    descriptors
      .get(name)
      ?.replace(/^[^:]*:/, '')
      .match(SYMBOL) ?? [];
  const symbolsOf = (name: string): string[] =>
    valuesOf(name)
      .map((symbol) => unquote(/^["']/.test(symbol) ? symbol : `"${symbol}"`).trim())
      .map((symbol) => (symbol.length > MAX_SYMBOL_CHARS ? '' : symbol));
  const [system = 'symbolic', argument] = valuesOf('system');
  const symbols = symbolsOf('symbols');
  const [[prefix = ''], [suffix = '.']] = [symbolsOf('prefix'), symbolsOf('suffix')];
  return { system, argument, symbols: symbols.includes('') ? [] : symbols, prefix, suffix };
}
