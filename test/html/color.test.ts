import * as culori from 'culori';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toColor } from '../../src/html/style/color.js';
import { parseValues } from '../../src/html/style/values.js';
import { runs, wordFrom } from './support/fuzz.js';

const hex = fc.string({ unit: wordFrom('0 1 7 9 a F c g'), minLength: 1, maxLength: 9 }).map((digits) => `#${digits}`);
const channel = fc.integer({ min: -100, max: 3000 }).map((tenths) => tenths / 10);
const alpha = fc.option(fc.integer({ min: -5, max: 15 }).map((tenths) => tenths / 10));
const legacy = fc
  .tuple(wordFrom('rgb rgba RGB'), fc.tuple(channel, channel, channel, alpha))
  .map(([name, parts]) => `${name}(${parts.filter((part) => part !== null).join(',')})`);
const named = fc.constantFrom(...Object.keys(culori.colorsNamed));

test('the colours that are read without culori are those that it gives', () => {
  const clamp = (amount: number) => Math.min(Math.max(amount, 0), 1);
  const agrees = fc.property(fc.oneof(hex, legacy, named), (text) => {
    const stock = culori.rgb(text.toLowerCase());
    const expected = stock && [
      ...[stock.r, stock.g, stock.b].map((each) => 255 * clamp(each)),
      clamp(stock.alpha ?? 1),
    ];
    expect(toColor(parseValues(text)[0])).toEqual(expected?.map((each) => expect.closeTo(each)));
  });
  fc.assert(agrees, runs(1000));
});
