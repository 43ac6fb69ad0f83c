import fc from 'fast-check';
import { expect, test } from 'vitest';
import { portableSchema } from '../../src/tools/portable-schema.js';

const text = { type: 'string' };
const object = (properties, required?) => ({ type: 'object', properties, ...(required && { required }) });

test.each([
  ['no schema', undefined, object({})],
  ['no properties', { type: 'object' }, object({})],
  ['an array without items', object({ a: { type: 'array' } }), object({ a: { type: 'array', items: {} } })],
  ['an argument that is only required', { required: ['a'] }, object({ a: {} }, ['a'])],
  [
    'alternatives',
    { anyOf: [object({ by: { const: 'id' }, id: text }, ['by', 'id']), object({ by: { const: 'all' } }, ['by'])] },
    object({ by: { anyOf: [{ const: 'id' }, { const: 'all' }] }, id: text }, ['by']),
  ],
  [
    'one of two arguments',
    { ...object({ a: text, b: text }), oneOf: [{ required: ['a'] }, { required: ['b'] }] },
    object({ a: text, b: text }),
  ],
  [
    'a reference',
    { $ref: '#/$defs/it', $defs: { it: object({ a: text }, ['a']) } },
    { ...object({ a: text }, ['a']), $defs: { it: object({ a: text }, ['a']) } },
  ],
  [
    'older drafts',
    object({ n: { minimum: 0, exclusiveMinimum: true, required: true }, pair: { type: 'array', items: [text] } }),
    object({ n: { minimum: 0, exclusiveMinimum: 0 }, pair: { type: 'array', prefixItems: [text], items: {} } }),
  ],
  ['arguments named like keywords', object({ anyOf: text, required: text }), object({ anyOf: text, required: text })],
])('%s', (_, schema, expected) => {
  expect(portableSchema(schema)).toEqual(expected);
});

test('any JSON gives an object schema with properties, and is left as it was', () => {
  const keywords = fc.constantFrom('type', 'properties', 'required', 'anyOf', 'allOf', 'items', '$ref', '$defs', 'not');
  const { schema } = fc.letrec((tie) => ({
    schema: fc.dictionary(
      keywords,
      fc.oneof({ maxDepth: 3 }, fc.jsonValue(), tie('schema'), fc.array(tie('schema'), { maxLength: 2 })),
      { maxKeys: 3 },
    ),
  }));
  fc.assert(
    fc.property(schema, (given) => {
      const before = JSON.stringify(given);
      const shown = portableSchema(given);
      expect(shown).toMatchObject({ type: 'object', properties: {} });
      expect(Object.keys(shown).filter((key) => /Of$|^not$|^\$ref$/.test(key))).toEqual([]);
      expect(JSON.stringify(given)).toBe(before);
    }),
  );
});
