import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { canonicalJson } from '../../src/tools/canonical-json.js';
import { sha256 } from '../../src/core/digest.js';
import { fingerprintTool } from '../../src/tools/index.js';

const reverseKeys = (value) =>
  JSON.parse(JSON.stringify(value), (_key, item) =>
    item && typeof item === 'object' && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).reverse())
      : item,
  );

describe('canonicalJson', () => {
  it('keeps the value and ignores key order', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        expect(JSON.parse(canonicalJson(value))).toEqual(JSON.parse(JSON.stringify(value)));
        expect(canonicalJson(reverseKeys(value))).toBe(canonicalJson(value));
      }),
    );
  });

  it('omits and converts what JSON does', () => {
    const shared = { a: undefined, b: [undefined, NaN], c: new Date(0), d() {} };
    expect(canonicalJson([shared, shared])).toBe(JSON.stringify([shared, shared]));
    expect(canonicalJson(JSON.parse('{"__proto__":1}'))).toBe('{"__proto__":1}');
    expect(canonicalJson(undefined)).toBe('null');
  });

  it('takes any depth, and refuses a cycle', () => {
    const json = '['.repeat(100_000) + ']'.repeat(100_000);
    expect(canonicalJson(JSON.parse(json))).toBe(json);
    const cycle: unknown[] = [];
    cycle.push(cycle);
    expect(() => canonicalJson(cycle)).toThrow(TypeError);
  });
});

it('sha256 agrees with node:crypto', async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: 'binary' }), async (text) => {
      expect(await sha256(text)).toBe(createHash('sha256').update(text).digest('hex'));
    }),
  );
});

describe('fingerprintTool', () => {
  const tool = {
    name: 'add',
    title: 'Add',
    description: 'Adds.',
    inputSchema: { type: 'object', required: ['a', 'b'] },
    outputSchema: { type: 'number' },
    annotations: { readOnlyHint: true },
  };

  it('is the SHA-256 of the sorted JSON, so stored pins stay valid', async () => {
    const expected = createHash('sha256').update('{"description":"Adds.","name":"add"}').digest('hex');
    expect(await fingerprintTool({ name: 'add', description: 'Adds.' })).toBe(expected);
  });

  it('ignores key order and code', async () => {
    expect(await fingerprintTool({ ...reverseKeys(tool), execute() {} })).toBe(await fingerprintTool(tool));
  });

  it.each([
    { name: 'sum' },
    { title: 'Sum' },
    { description: 'Adds.\u200b' },
    { inputSchema: { type: 'object', required: ['a'] } },
    { outputSchema: { type: 'string' } },
    { annotations: { readOnlyHint: false } },
    { _meta: { note: 1 } },
  ])('changes with %j', async (change) => {
    expect(await fingerprintTool({ ...tool, ...change })).not.toBe(await fingerprintTool(tool));
  });

  it('tells lone surrogates apart', async () => {
    expect(await fingerprintTool({ name: '\ud800' })).not.toBe(await fingerprintTool({ name: '\ud801' }));
  });

  it('covers a Standard Schema', async () => {
    const of = (a) => fingerprintTool({ name: 'add', inputSchema: z.object({ a }) });
    expect(await of(z.string())).toBe(await of(z.string()));
    expect(await of(z.string())).not.toBe(await of(z.string().describe('changed')));
  });
});
