import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { frameUntrusted, truncate, truncateJson, truncateStream } from '../../src/text/index.js';
import { countWords, limitsFrom, trickyText, within } from './arbitraries.js';

const log = Array.from({ length: 100 }, (_, index) => `line ${index}`).join('\n');
const segmenter = new Intl.Segmenter();
const boundariesOf = (text) => new Set([...Array.from(segmenter.segment(text), ({ index }) => index), text.length]);

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
function liveBytes() {
  collect();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

describe('truncate', () => {
  test('returns what fits as it is', () => {
    const whole = { text: 'a\nb\n', truncated: false, omitted: 0, nextOffset: undefined };
    expect(truncate('a\nb\n', { maxChars: 4, maxBytes: 4, maxLines: 2 })).toEqual(whole);
  });

  test.each([
    ['head', 'line 0\nline 1\nline 2\nline 3\n[761 characters omitted]', 761, 28],
    ['tail', '[757 characters omitted]\nline 96\nline 97\nline 98\nline 99', 757, undefined],
    ['both', 'line 0\nline 1\n[759 characters omitted]\nline 98\nline 99', 759, undefined],
  ])('keeps whole lines at the %s', (keep, text, omitted, nextOffset) => {
    expect(truncate(log, { maxLines: 5, keep })).toEqual({ text, truncated: true, omitted, nextOffset });
  });

  test.each([
    [30, 'xxxxx\n[995 characters omitted]'],
    [10, 'xxxx(+996)'],
    [4, 'xxx…'],
    [1, 'x'],
  ])('shortens the marker to fit %i characters', (maxChars, expected) => {
    expect(truncate('x'.repeat(1000), { maxChars }).text).toBe(expected);
  });

  test('is bounded when no limit is given, and unbounded by Infinity', () => {
    const text = 'x'.repeat(60_000);
    expect(truncate(text).text).toHaveLength(50_000);
    expect(truncate(text, { maxChars: Infinity }).text).toBe(text);
  });

  test('stays within every limit, counts what it leaves out and splits no grapheme', () => {
    fc.assert(
      fc.property(trickyText, limitsFrom(1), (text, options) => {
        const result = truncate(text, options);
        expect(within(result.text, options)).toBe(true);
        expect(result.truncated).toBe(!within(text, options));
        if (!result.truncated) return result.text === text;
        const kept = text.length - result.omitted;
        const boundaries = boundariesOf(text);
        const headSizes = { head: [kept], tail: [0], both: [...boundaries].filter((size) => size <= kept) };
        const explains = (size) =>
          boundaries.has(size) &&
          boundaries.has(size + result.omitted) &&
          result.text.startsWith(text.slice(0, size)) &&
          result.text.endsWith(text.slice(size + result.omitted));
        expect(headSizes[options.keep].some(explains)).toBe(true);
        expect(Number(/\d+/.exec(result.text)?.[0] ?? result.omitted)).toBe(result.omitted);
      }),
      { numRuns: 600 },
    );
  });

  test('pages without gap or overlap', () => {
    fc.assert(
      fc.property(trickyText, limitsFrom(30), (text, options) => {
        let joined = '';
        for (let offset = 0; offset !== undefined;) {
          const page = truncate(text, { ...options, keep: 'head', offset });
          joined += page.text.slice(0, text.length - offset - page.omitted);
          offset = page.nextOffset;
        }
        expect(joined).toBe(text);
      }),
    );
  });

  test('keeps flags paired at the end of a long run of them', () => {
    for (const maxChars of [60, 61, 62, 63]) {
      expect(truncate('🇯🇵'.repeat(5000), { maxChars, keep: 'tail' }).text).toMatch(/\]\n(🇯🇵)+$/u);
    }
  });

  test('cuts before a pile of marks, and through it only when it fills a page', () => {
    const text = `hello e${'\u0301'.repeat(1000)}`;
    expect(truncate(text, { maxChars: 200 }).nextOffset).toBe(6);
    expect(truncate(text, { maxChars: 200, offset: 6 }).nextOffset).toBe(181);
  });

  test('refuses to page when no page could make progress', () => {
    expect(truncate('👨‍👩‍👧‍👦', { maxChars: 5 })).toMatchObject({ text: '', omitted: 11 });
    expect(() => truncate('👨‍👩‍👧‍👦', { maxChars: 5, offset: 0 })).toThrow(/too small to page/);
  });

  test('takes an offset inside a surrogate pair or past the end', () => {
    expect(truncate('a😀b', { offset: 2 }).text).toBe('😀b');
    expect(truncate('abc', { offset: 9 })).toMatchObject({ text: '', truncated: false });
  });

  test('shows the token counter only a little of a long text', () => {
    let seen = 0;
    const countTokens = (text) => ((seen += text.length), countWords(text));
    const { text } = truncate('some words '.repeat(1_000_000), { maxTokens: 500, countTokens });
    expect(countWords(text)).toBe(500);
    expect(seen).toBeLessThan(100_000);
  });

  test.each([
    { maxChars: NaN },
    { maxChars: 0 },
    { maxBytes: -1 },
    { maxLines: 1.5 },
    { maxChars: '9' },
    { maxTokens: 5 },
    { maxTokens: 5, countTokens: () => NaN },
    { maxTokens: 5, countTokens: async () => 1 },
    { keep: 'middle' },
    { offset: -1 },
    100,
  ])('rejects the options %o', (options) => {
    expect(() => truncate('text', options)).toThrow(TypeError);
  });

  test.each([
    ['head', (text) => truncate(text, { maxChars: 1000 }).text],
    ['tail', (text) => truncate(text, { maxLines: 9, maxChars: 1000, keep: 'tail' }).text],
    ['last page', (text) => truncate(text, { offset: text.length - 500 }).text],
    ['last lines', (text) => truncate(`${text}\nend`, { offset: text.length - 500, maxLines: 9 }).text],
    ['JSON', (text) => truncateJson({ text }, { maxChars: 1000 }).text],
    ['frame', (text) => frameUntrusted(text, { maxChars: 1000, source: text })],
    ['frame of what was mostly invisible', (text) => frameUntrusted(`${text.slice(-99)}\x1b]${text}\x07`)],
  ])('does not keep the input alive: %s', (_name, cut) => {
    const before = liveBytes();
    const results = ['a', 'b', 'c'].map((letter) => cut(letter.repeat(10_000_000)));
    expect(liveBytes() - before).toBeLessThan(5_000_000);
    expect(results).toHaveLength(3);
  });
});

describe('truncateStream', () => {
  async function* chunksOf(whole, size) {
    for (let index = 0; index < whole.length; index += size) yield whole.slice(index, index + size);
  }

  test.each([
    ['short', 1, fc.integer({ min: 1, max: 9 })],
    ['long', 1500, fc.integer({ min: 1000, max: 99_999 })],
  ])('agrees with truncate on %s streams, wherever chunks end', async (_name, repeats, chunkSize) => {
    const offsets = fc.option(fc.nat(50), { nil: undefined });
    await fc.assert(
      fc.asyncProperty(trickyText, limitsFrom(30), chunkSize, offsets, async (piece, limits, size, offset) => {
        const text = `${piece} `.repeat(repeats);
        const options = { ...limits, offset };
        const expected = truncate(text, options);
        expect(await truncateStream(chunksOf(text, size), options)).toEqual(expected);
        expect(await truncateStream(chunksOf(Buffer.from(text), size), options)).toEqual(expected);
      }),
    );
  });

  test.each(['head', 'tail', 'both'])('holds little memory while keeping the %s', async (keep) => {
    const before = liveBytes();
    let growth;
    async function* source() {
      for (let count = 0; count < 500; count++) yield Buffer.alloc(65_536, 'line\n');
      growth = liveBytes() - before;
    }
    const { omitted } = await truncateStream(source(), { maxLines: 50, keep });
    expect(omitted).toBeGreaterThan(32_000_000);
    expect(growth).toBeLessThan(16_000_000);
  });

  test('holds little memory when an endless line follows the lines that it keeps', async () => {
    const before = liveBytes();
    let growth;
    async function* source() {
      yield 'a\nb\nc\nd\n';
      for (let count = 0; count < 500; count++) yield Buffer.alloc(65_536, 'x');
      growth = liveBytes() - before;
    }
    expect(await truncateStream(source(), { maxLines: 3 })).toMatchObject({ nextOffset: 4 });
    expect(growth).toBeLessThan(16_000_000);
  });

  test('passes on a failure of the source, and rejects a chunk that is not text', async () => {
    async function* failing() {
      yield 'a';
      throw new Error('disk');
    }
    await expect(truncateStream(failing())).rejects.toThrow('disk');
    await expect(truncateStream([{}])).rejects.toThrow(TypeError);
  });
});

test('a limit on lines leaves the default limit on size in force', () => {
  expect(truncate('x'.repeat(2_000_000), { maxLines: 10 }).text).toHaveLength(50_000);
  expect(truncate('x'.repeat(2_000_000), { maxLines: 10, maxChars: Infinity }).truncated).toBe(false);
});
