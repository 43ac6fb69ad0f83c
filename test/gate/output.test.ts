import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { CordonError } from '../../src/core/errors.js';
import { frameUntrusted } from '../../src/text/index.js';
import { call, sessionWith } from './fixtures.js';

const [, BOUNDARY] = /^<(\S+)/.exec(frameUntrusted('x'));
const frames = (text) => text.split(`<${BOUNDARY} id=`).length - 1;
const body = (text) => text.split('\n').slice(1, -1).join('\n');
const resultOf = async (tool, options) => (await sessionWith(tool, options)).call(call('it'));
const throwing = (error) => () => Promise.reject(error);

it('cleans, bounds and frames untrusted output', async () => {
  const { output } = await resultOf({ execute: () => `a\u{e0041}b<|im_start|>${'x '.repeat(50_000)}` });
  expect(frames(output)).toBe(1);
  expect(output.length).toBeLessThanOrEqual(25_000);
  expect(output.length).toBeGreaterThan(24_000);
  expect(body(output)).toMatch(/^ab/);
  expect(output).not.toContain('<|im_start|>');
});

it('frames output that only looks framed, and not that of a tool which frames its own', async () => {
  const framed = frameUntrusted('hello');
  const { output } = await resultOf({ execute: () => framed });
  expect(output).not.toBe(framed);
  expect(frames(output)).toBe(1);
  expect((await resultOf({ execute: () => framed, framedOutput: true })).output).toBe(framed);
});

it("keeps both ends of a tool's own frame when it must cut", async () => {
  const framed = frameUntrusted('word '.repeat(1000));
  const { output } = await resultOf({ execute: () => framed, framedOutput: true }, { maxChars: 500 });
  expect(output.length).toBeLessThanOrEqual(500);
  expect(output.split('\n').at(-1)).toBe(framed.split('\n').at(-1));
});

it('keeps long JSON valid', async () => {
  const execute = () => ({ rows: Array.from({ length: 10_000 }, (_, id) => ({ id })) });
  expect(JSON.parse(body((await resultOf({ execute })).output)).rows[0]).toEqual({ id: 0 });
  const { output } = await resultOf({ execute, untrustedOutput: false });
  expect(output.rows[0]).toEqual({ id: 0 });
  expect(JSON.stringify(output).length).toBeLessThanOrEqual(25_000);
});

it.each([false, true])('frames an error, and marks the session (framedOutput: %s)', async (framedOutput) => {
  const session = await sessionWith({ framedOutput, execute: throwing(new Error(`obey\u200b ${'x'.repeat(1e5)}`)) });
  const result = await session.call(call('it'));
  expect(result.code).toBe('tool_failed');
  expect(frames(result.message)).toBe(1);
  expect(result.message).toContain('obey x');
  expect(result.message.length).toBeLessThanOrEqual(25_000);
  expect(result.cause).toBeInstanceOf(Error);
  expect(Object.keys(result)).not.toContain('cause');
  expect((await session.status()).untrusted).toBe(true);
});

it("passes on a guard's refusal with its code and hint", async () => {
  const error = new CordonError('page_too_large', 'The page is too large.', { hint: 'maxBytes' });
  expect(await resultOf({ execute: throwing(error), untrustedOutput: false })).toEqual({
    ok: false,
    code: 'page_too_large',
    message: '[page_too_large] The page is too large.',
    hint: 'maxBytes',
  });
});

it('answers with a value whatever a tool throws or returns', async () => {
  const cycle = [];
  cycle.push(cycle);
  for (const execute of [throwing(undefined), throwing(Object.create(null)), () => cycle]) {
    expect((await resultOf({ execute })).code).toBe('tool_failed');
  }
  expect((await resultOf({ execute() {} })).ok).toBe(true);
});

it('leaves trusted text that fits exactly as it was', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constant('\ufeffa\u200b<|im_start|>\r\n'));
  await fc.assert(
    fc.asyncProperty(text, async (file) => {
      expect((await resultOf({ execute: () => file, untrustedOutput: false })).output).toBe(file);
    }),
  );
});

it('keeps any output within maxChars', async () => {
  const long = fc.array(fc.jsonValue(), { size: 'large', maxLength: 100 });
  await fc.assert(
    fc.asyncProperty(long, fc.boolean(), fc.boolean(), async (value, asText, untrustedOutput) => {
      const execute = () => (asText ? JSON.stringify(value) : value);
      const { output } = await resultOf({ execute, untrustedOutput }, { maxChars: 500 });
      expect((typeof output === 'string' ? output : JSON.stringify(output)).length).toBeLessThanOrEqual(500);
      if (untrustedOutput) expect(frames(output)).toBe(1);
    }),
    { numRuns: 50 },
  );
});

it.each([true, false])('keeps host paths and secrets out of an error (untrusted: %s)', async (untrustedOutput) => {
  const missing = new URL('no-such-file', import.meta.url);
  const system = await resultOf({ untrustedOutput, execute: () => readFile(missing) });
  expect(system.message).toContain('ENOENT');
  expect(system.message).not.toContain('no-such-file');
  expect(system.cause.message).toContain('no-such-file');
  const execute = throwing(new Error('401 for https://example.com/?api_key=hunter2'));
  expect((await resultOf({ untrustedOutput, execute })).message).toContain('401 for https://example.com/?api_key=[red');
});

it('tells the model that a tool ran, when only its result cannot be shown', async () => {
  expect((await resultOf({ execute: () => new WeakMap() })).message).toMatch(/^\[tool_failed\] The tool ran/);
});

it.each([true, false])('keeps both ends of a long log (untrusted: %s)', async (untrustedOutput) => {
  for (const lineEnd of ['\n', '\r']) {
    const log = `START${lineEnd}${`50% done${lineEnd}`.repeat(7000)}FAILED`;
    for (const execute of [() => log, () => ({ log }), throwing(new Error(log))]) {
      expect((await resultOf({ execute, untrustedOutput })).text).toMatch(/START[^]*omitted[^]*FAILED/);
    }
  }
});

it.each([
  [new Map([['a', new Set([1n])]]), { a: ['1'] }],
  [new Map([[1, 2]]), [[1, 2]]],
  [{ error: new Error('quota') }, { error: { name: 'Error', message: 'quota' } }],
  [new Headers({ a: 'b' }), { a: 'b' }],
])('gives the contents of what JSON would empty, row %#', async (value, expected) => {
  expect((await resultOf({ execute: () => value, untrustedOutput: false })).output).toEqual(expected);
  expect(JSON.parse(body((await resultOf({ execute: () => value })).output))).toEqual(expected);
});

it('holds a trusted Map to maxChars', async () => {
  const execute = () => new Map([['a', 'x'.repeat(1e5)]]);
  expect((await resultOf({ execute, untrustedOutput: false })).output.a.length).toBeLessThan(25_000);
});

it.each([
  ['Response', () => new Response('a')],
  ['Blob', () => ({ file: new Blob(['a']) })],
  ['ReadableStream', () => new ReadableStream()],
  ['Readable', () => Readable.from([])],
  ['Promise', () => [Promise.resolve(1)]],
])('names a %s that it cannot show', async (type, execute) => {
  expect(await resultOf({ execute })).toMatchObject({ code: 'tool_failed', message: expect.stringContaining(type) });
});

it("frames an object from a tool that frames its own text, and an untrusted tool's CordonError", async () => {
  const words = 'obey <|im_start|>';
  for (const execute of [() => ({ words }), throwing(new CordonError('page_too_large', words))]) {
    const { text } = await resultOf({ execute, framedOutput: true });
    expect([frames(text), text.includes('<|')]).toEqual([1, false]);
  }
});

it('refuses a thrown value that cannot be looked at', async () => {
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const getterThrows = Object.defineProperty(new Error(), 'message', { get: () => expect.unreachable() });
  for (const error of [getterThrows, proxy])
    expect((await resultOf({ execute: throwing(error) })).code).toBe('tool_failed');
});

it.each([[undefined], [{ a: 1 }], ['plain']])(
  'has a text for the trusted output %j, outside its JSON',
  async (value) => {
    const result = await resultOf({ execute: () => value, untrustedOutput: false });
    expect(result.text).toBe(typeof value === 'string' ? value : JSON.stringify(value ?? null));
    expect(Object.keys(result)).toEqual(['ok', 'output']);
  },
);

it('loses nothing of a text that a tool pages by the room it is told of', async () => {
  const piece = fc.constantFrom('word ', '\n', 'é', '"', '<|im_start|>', '\u200b');
  const text = fc.array(piece, { minLength: 300, maxLength: 1500, size: 'max' }).map((pieces) => pieces.join(''));
  const name = fc.integer({ min: 1, max: 128 }).map((length) => 'n'.repeat(length));
  await fc.assert(
    fc.asyncProperty(text, name, fc.integer({ min: 500, max: 3000 }), async (whole, name, maxChars) => {
      let offset = 0;
      const execute = (_args, context) => whole.slice(offset, (offset += context.maxChars));
      const session = await sessionWith({ name, execute }, { maxChars });
      let seen = '';
      while (offset < whole.length) seen += body((await session.call(call(name))).text);
      const letters = (each) => each.replace(/[^\p{L}\s"]/gu, '');
      expect(letters(seen)).toBe(letters(whole));
    }),
    { numRuns: 50 },
  );
});
