// Shops set the parts of a price in boxes of their own, and draw lines through old prices.

export const MAX_PRICE_CHARS = 16;

const PRICE =
  /^\s*(?:[A-Z]{0,3}\p{Sc}\s*\d[\d.,\s]*|\d[\d.,\s]*(?:\p{Sc}|kr\.?|zł|[A-Z]{3})\s*|[A-Z]{3}\s*\d[\d.,\s]*)$/u;
const PRICE_IN_LINES = /^(?:[A-Z]{0,3}\p{Sc}\n?)?\d[\d.,]*(?:\n[.,]?\d\d)?(?:\n?\p{Sc})?(?:\n\/ ?\p{L}+)?$/u;

export function isPrice(text: string): boolean {
  return text.length <= MAX_PRICE_CHARS * 16 && PRICE.test(text);
}

/** The price that some short lines are the parts of, if they are. Cents with no separator stay a space apart. */
export function joinPrice(parts: readonly string[]): string | undefined {
  const lines = parts.join('\n');
  if (!PRICE_IN_LINES.test(lines) || lines.match(/\p{Sc}/gu)?.length !== 1) return undefined;
  return lines.replace(/(?<=\d)\n(?=\d)/, ' ').replaceAll('\n', '');
}
