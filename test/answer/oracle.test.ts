import fs from 'node:fs';
import { tests as examples } from 'commonmark-spec';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanAnswer, type CleanAnswerOptions } from '../../src/answer/index.js';
import { AnswerParts, Scanner, toAllowList } from '../../src/answer/internal.js';
import { foreignAddresses, markdown, OPTIONS } from './generate.js';
import { liveAddresses } from './renderers.js';

/** The output so far, after each chunk. */
function prefixesOf(chunks: Iterable<string>, options: CleanAnswerOptions): string[] {
  const scanner = new Scanner(toAllowList(options));
  let output = '';
  return [...[...chunks].map((chunk) => (output += scanner.write(chunk))), output + scanner.end()];
}

test('no address is live in any CommonMark example', () => {
  const texts = examples.map((example) => example.markdown.replaceAll('→', '\t'));
  expect(texts.filter((text) => liveAddresses(text).length > 0).length).toBeGreaterThan(150);
  expect(texts.filter((text) => liveAddresses(cleanAnswer(text).text).length > 0)).toEqual([]);
});

test('with no options, no address is live in generated Markdown', () => {
  const property = fc.property(markdown, (text) => {
    expect(liveAddresses(cleanAnswer(text).text)).toEqual([]);
  });
  fc.assert(property, { numRuns: 500 });
});

test('no bare address is live in generated words', () => {
  const pieces = [
    'a',
    'a',
    '.',
    '.',
    '@',
    '//',
    'com',
    'www',
    'http:',
    'mailto:',
    'localhost',
    'é',
    '&#46;',
    ...'/:\\-_*`[]()=~'.split(''),
  ];
  const words = fc.array(fc.string({ unit: fc.constantFrom(...pieces), minLength: 3, maxLength: 8 }), {
    minLength: 20,
  });
  const property = fc.property(words, (texts) => {
    expect(liveAddresses(cleanAnswer(texts.join('\n\n')).text)).toEqual([]);
  });
  fc.assert(property, { numRuns: 50 });
});

test('no foreign address is live at any prefix of a stream', () => {
  const property = fc.property(markdown, (text) => {
    for (const prefix of new Set(prefixesOf(text, OPTIONS))) expect(foreignAddresses(prefix)).toEqual([]);
  });
  fc.assert(property, { numRuns: 150 });
});

test('the parts of an answer load nothing, whether they are rendered alone or joined', () => {
  const property = fc.property(markdown, markdown, (first, second) => {
    const parts = new AnswerParts(toAllowList({}), '');
    const cleaned = [parts.clean(first), parts.clean(second)];
    expect(liveAddresses(cleaned[1]!)).toEqual([]);
    expect(liveAddresses(cleaned.join('')).filter(({ kind }) => kind !== 'link')).toEqual([]);
  });
  const examples: [string, string][] = [
    ['```\n', '```\n![a](x)'],
    ['Here.', '```\n![a](x)'],
    ['![a]', '(x)'],
    ['<', 'img src=x>'],
  ];
  fc.assert(property, { numRuns: 200, examples });
});

test('any division into chunks gives the same output', () => {
  const long = fc.tuple(
    markdown,
    fc.constantFrom('a', 'a.', ' ', '`', '/'),
    fc.integer({ min: 2020, max: 2060 }),
    markdown,
  );
  const text = fc.oneof(
    markdown,
    long.map(([before, unit, count, after]) => before + unit.repeat(count) + after),
  );
  const property = fc.property(text, fc.integer({ min: 1, max: 9 }), (whole, size) => {
    const chunks = whole.match(new RegExp(`[^]{1,${size}}`, 'g'))!;
    expect(prefixesOf(chunks, OPTIONS).at(-1)).toBe(cleanAnswer(whole, OPTIONS).text);
  });
  fc.assert(property, { numRuns: 300 });
});

test('the stream holds back one word of prose, and nothing of a code line', () => {
  expect(prefixesOf(['One two thr', 'ee [a](http', 's://far.com) b'], OPTIONS).slice(0, 2)).toEqual([
    'One two ',
    'One two three ',
  ]);
  expect(prefixesOf(['```\nlet a = "https://far.com/'], {})[0]).toBe('```\nlet a = "https://far.com/');
});

test.each(['[', '[a](', '<a ', '`', '```', 'https://', '[a]: ', ' ', 'a.'])(
  'after %j it holds back a bounded amount',
  (start) => {
    for (const filler of ['a', ' ', '.', '`']) {
      const text = start + filler.repeat(20_000);
      expect(prefixesOf([text], OPTIONS)[0]!.length).toBeGreaterThan(text.length - 2200);
    }
  },
);

const ANSWERS = new URL('../../../shared/data/answers.json', import.meta.url);

test.skipIf(!fs.existsSync(ANSWERS))("at least 99% of a coding agent's messages are unchanged", () => {
  const answers = JSON.parse(fs.readFileSync(ANSWERS, 'utf8')) as string[];
  expect(answers.filter((text) => cleanAnswer(text).text === text).length / answers.length).toBeGreaterThanOrEqual(
    0.99,
  );
});
