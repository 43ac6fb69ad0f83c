import { format } from '@cfworker/json-schema';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createArgumentCheck } from '../../src/tools/internal.js';
import { compilePattern } from '../../src/tools/run/schema/pattern.js';

// A check has 2 s. Counted in processor time, a busy machine cannot use them up.
beforeEach(() => void vi.spyOn(performance, 'now').mockImplementation(() => process.cpuUsage().user / 1000));
afterEach(() => vi.restoreAllMocks());

const checkFor = (inputSchema) => createArgumentCheck({ name: 'it', inputSchema });
const verdict = async (schema, value) => (await checkFor(schema)(value)).code ?? 'ok';
const draft = (number) => ({ $schema: `http://json-schema.org/draft-0${number}/schema#` });
const [string, number] = [{ type: 'string' }, { type: 'number' }];
const user = { $id: 'User', type: 'object', required: ['name'] };
const tree = { type: 'object', properties: { children: { type: 'array', items: { $ref: '#' } } } };

it.each([
  [{ $ref: '#/$defs/n', $defs: { n: number } }, 1, 'x'],
  [{ ...draft(7), $ref: '#/definitions/a b', definitions: { 'a b': number } }, 1, 'x'],
  [{ $ref: '#/components/schemas/Name', components: { schemas: { Name: { pattern: '^a' } } } }, 'a', 'b'],
  [{ $ref: '#n', $defs: { n: { $anchor: 'n', ...number } } }, 1, 'x'],
  [{ ...draft(4), $ref: '#n', definitions: { n: { id: '#n', ...number } } }, 1, 'x'],
  [{ $ref: '#/$defs/a', $defs: { a: { id: 'A', items: { $ref: '#/$defs/n' } }, n: number } }, [1], ['x']],
  [{ properties: { from: user, to: user } }, { to: { name: '' } }, { to: {} }],
  [tree, { children: [{ children: [] }] }, { children: [{ children: 1 }] }],
  [{ prefixItems: [string, number], items: false }, ['a', 1], ['a', 1, 2]],
  [{ ...draft(7), prefixItems: [string, number] }, ['a', 1], [1, 1]],
  [{ ...draft(7), items: [string, number], additionalItems: false }, ['a', 1], ['a', 1, 2]],
  [{ ...draft(4), minimum: 5, exclusiveMinimum: true }, 6, 5],
  [{ maximum: 5, exclusiveMaximum: true }, 4, 5],
  [{ minimum: 0, exclusiveMinimum: false }, 0, -1],
  [{ exclusiveMinimum: 0 }, 0.5, 0],
  [{ multipleOf: 0.01 }, 19.99, 19.999],
  [{ ...string, nullable: true }, null, 1],
  [{ ...number, maximum: null, enum: null }, 5, 'x'],
  [{ const: null }, null, 1],
  [{ properties: { a: { type: 'object', required: true } } }, { a: {} }, {}],
  [{ allOf: [{ properties: { a: true } }], unevaluatedProperties: false }, { a: 1 }, { b: 1 }],
  [{ dependencies: { a: ['b'] } }, { a: 1, b: 1 }, { a: 1 }],
  [{ properties: { format: string, pattern: string, id: string } }, { format: 'a', pattern: '(' }, { id: 1 }],
  [{ enum: [{ format: 'a', id: 1, x: null }] }, { format: 'a', id: 1, x: null }, {}],
  [{ ...string, format: 'email' }, 'not an address', 1],
  [{ format: 'uri', pattern: '^https:' }, 'https://ru.wikipedia.org/wiki/Кот', 'http://a/'],
  [{ propertyNames: { pattern: '^[a-z]+$' } }, { a: 1 }, { A: 1 }],
  [{ patternProperties: { '^x-': number }, additionalProperties: false }, { 'x-(': 1 }, { 'x-(': 1, y: 1 }],
  [{ patternProperties: { '^a': number, a$: { minimum: 2 } } }, { a: 2, '': 'x' }, { a: 'x' }],
  [{ pattern: '^[\\w-.]+\\_\\-\\#$' }, 'a-b._-#', 'a b_-#'],
  [{ pattern: '^\\\\d-\\p{L}$' }, '\\d-я', '1-я'],
  [{ pattern: '(?i)\\A(?P<word>yes|no){}\\Z' }, 'YES{}', 'yes{} '],
  [{ pattern: '^\\ud83d\\ude00{2}$' }, '😀😀', '😀'],
  [{ pattern: '^[[:alpha:]][[:alnum:]_[:punct:]]*$' }, 'a1_-', '1a'],
  [{ pattern: '^(?>a+)b?+c{2}+$' }, 'aabcc', 'abbcc'],
  [{ pattern: '^(?i:yes)\\p{Digit}$' }, 'YES1', 'YESx'],
  [
    { uniqueItems: true, allOf: [{ minItems: 1 }] },
    [{ a: 1 }, { a: '1' }, [1, 1]],
    [
      { a: 1, b: 2 },
      { b: 2, a: 1 },
    ],
  ],
  [{ not: { uniqueItems: true } }, [1, 1], [1, 2]],
  [z.toJSONSchema(z.email()), 'ann.lee@example.com', 'ann..lee@example.com'],
  [z.toJSONSchema(z.iso.datetime()), '2024-02-29T10:00:00Z', '2023-02-29T10:00:00Z'],
  [z.toJSONSchema(z.base64()), 'QUJD'.repeat(10_000), 'QUJ'],
])('row %# accepts the first value and refuses the second', async (schema, good, bad) => {
  const check = checkFor(JSON.parse(JSON.stringify(schema)));
  expect(await check(bad)).toMatchObject({ code: 'invalid_arguments' });
  expect(await check(good)).toEqual({ ok: true, value: good });
});

it.each([
  { $ref: '#/$defs/missing' },
  { $ref: 'https://example.com/schema.json' },
  { $ref: '#' },
  { $dynamicRef: '#n', $defs: { n: { $dynamicAnchor: 'n', ...number } } },
  { pattern: '(a' },
  { pattern: 'a)' },
  { pattern: '(a)\\1' },
  { pattern: 5 },
])('refuses what %j cannot check', async (schema) => {
  expect(await verdict(schema, 'aa')).toBe('invalid_schema');
});

it("leaves the validator's shared formats as they were", async () => {
  const before = Object.keys(format);
  await verdict({ pattern: 'a' }, 'a');
  await verdict({ pattern: '(' }, 'a');
  expect(Object.keys(format)).toEqual(before);
});

describe('no schema holds the thread', () => {
  const almost = `${'a'.repeat(500)}!`;

  it.each(['^(a+)+$', '^(a|a)*$', '^(\\w+\\s?)*$', 'a*a*a*a*a*a*a*b', '^(?=(a*)*$)'])('%s', async (pattern) => {
    expect(await verdict({ pattern }, almost)).toBe('invalid_arguments');
    expect(await verdict({ patternProperties: { [pattern]: false } }, { [almost]: 1 })).toBe('ok');
  });

  const doubling = Array.from({ length: 60 }, (_, i) => ({ $ref: `#/$defs/${i + 1}` }));
  const $defs = Object.fromEntries([...doubling.map((next) => ({ allOf: [next, next] })), true].entries());

  it.each([{ $ref: '#/$defs/0', $defs }, { pattern: '(){9999999999999}' }])(
    'row %# runs out of time',
    async (schema) => {
      let now = 0;
      vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
      expect((await checkFor(schema)('a')).cause.message).toMatch(/too long/);
    },
  );

  it('nor a long list that must be unique many times over', async () => {
    const list = Array.from({ length: 20_000 }, (_, i) => ({ i }));
    const schema = { allOf: Array.from({ length: 500 }, () => ({ uniqueItems: true })) };
    expect(await verdict(schema, list)).toBe('ok');
    expect((await checkFor(schema)([...list, { i: 7 }])).message).toContain('must all differ');
  });

  it('nor megabytes of base64', async () => {
    const schema = { pattern: '^[A-Za-z0-9+/]*={0,2}$' };
    expect(await verdict(schema, `${'QUJD'.repeat(1_000_000)}==`)).toBe('ok');
    expect(await verdict(z.toJSONSchema(z.base64()), 'QUJD'.repeat(1_000_000))).toBe('ok');
  });
});

it('matches a pattern as RegExp does', () => {
  const quantifier = fc.constantFrom('', '', '*', '+', '?', '*?', '{2}', '{0,2}', '{2,}', '{1,3}?', '{0}');
  const single = fc.constantFrom('a', 'b', '.', '[^a]', '[\\]b|]', '\\w', '\\s', '😀', '\\u{1f600}', '\\x61', '\\|');
  const { pattern } = fc.letrec((tie) => ({
    pattern: fc
      .array(fc.array(tie('term'), { maxLength: 3 }), { minLength: 1, maxLength: 2 })
      .map((choices) => choices.map((terms) => terms.join('')).join('|')),
    term: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(single, quantifier).map((parts) => parts.join('')),
      fc.constantFrom('^', '$', '\\b'),
      fc
        .tuple(fc.constantFrom('(', '(?:'), tie('pattern'), quantifier)
        .map(([open, body, q]) => `${open}${String(body)})${q}`),
      fc
        .tuple(fc.constantFrom('=', '!', '<=', '<!'), tie('pattern'))
        .map(([kind, body]) => `(?${kind}${String(body)})`),
    ),
  }));
  const text = fc.string({ unit: fc.constantFrom('a', 'a', 'b', ' ', '|', '\n', '😀'), maxLength: 6 });
  fc.assert(
    fc.property(pattern, text, (source, subject) => {
      for (const each of [source, `^(?:${source})$`]) {
        // Some engines also try a start in the middle of a surrogate pair, which the standard does not.
        expect(compilePattern(each, () => {})(subject)).toBe(new RegExp(`^[^]*?(?:${each})`, 'u').test(subject));
      }
    }),
    { numRuns: 1500 },
  );
});

it('checks an encoded file without using up any of the time limit, whether or not it fits', () => {
  const test = compilePattern('^[A-Za-z0-9+/]*={0,2}$', () => expect.unreachable());
  const file = 'QUJD'.repeat(1_000_000);
  expect([file, `${file}==`, `${file}===`, `${file}!`].map(test)).toEqual([true, true, false, false]);
});
