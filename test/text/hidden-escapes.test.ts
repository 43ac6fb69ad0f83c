import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameUntrusted } from '../../src/text/index.js';
import { escapeHidden, unescapeHidden } from '../../src/text/internal.js';
import { textOf, trickyText } from './arbitraries.js';

test.each([
  ['a\u200bb\u{e0041}', 'a⟦U+200B⟧b⟦U+E0041⟧'],
  ['\x1b[31mred', '⟦U+001B⟧[31mred'],
  ['<|im_start|> [INST] </untrusted>', '⟦U+003C⟧|im_start|> ⟦U+005B⟧INST] ⟦U+003C⟧/untrusted>'],
  ['⟦U+200B⟧', '⟦U+27E6⟧U+200B⟧'],
  ['<s>👨‍👩‍👧</s> ⟦x⟧ \\u200b\r\n', '<s>👨‍👩‍👧</s> ⟦x⟧ \\u200b\r\n'],
])('%j is shown as %j', (text, shown) => {
  expect(escapeHidden(text)).toBe(shown);
});

test('an escaped text passes a frame unchanged, and unescapes to the original', () => {
  const pieces =
    '<| |> < > | im_end [INST] <<SYS>> [e~ [ ]~b untrusted / ⟦ U+200B ⟧ ｜DSML ｜ \u200b \x1b[0m \u200d 😀';
  fc.assert(
    fc.property(fc.oneof(textOf(pieces.split(' ')), trickyText), (text) => {
      const escaped = escapeHidden(text);
      expect(frameUntrusted(escaped, { maxChars: Infinity })).toContain(`">\n${escaped}\n</untrusted`);
      expect(unescapeHidden(escaped)).toBe(text);
    }),
    { numRuns: 3000 },
  );
});
