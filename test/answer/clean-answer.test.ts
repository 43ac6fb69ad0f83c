import { describe, expect, test } from 'vitest';
import { cleanAnswer, cleanAnswerStream } from '../../src/answer/index.js';
import { findUrls } from '../../src/answer/internal.js';
import { foreignAddresses, KNOWN, OPTIONS } from './generate.js';
import { liveAddresses } from './renderers.js';

describe('an address that is not allowed', () => {
  test.each([
    ['![](https://far.com/?d=1)', '![] (https[:]//far[.]com/?d=1)', 'image', 'https://far.com/?d=1'],
    ['[docs](/go?to=1 "Go")', '[docs] (/go?to=1 "Go")', 'link', '/go?to=1'],
    ['[1]: //far.xyz/a', '[1]\\: //far[.]xyz/a', 'link', '//far.xyz/a'],
    ['<https://far.com>', '&lt;https[:]//far[.]com>', 'link', 'https://far.com'],
    ['<img src=x>', '&lt;img src=x>', 'html', '<img src=x>'],
    ['See www.far.xyz.', 'See www[.]far[.]xyz.', 'link', 'www.far.xyz'],
    ['See 4111.far.com now', 'See 4111\\.far\\.com now', 'link', '4111.far.com'],
    ['Mail a@far.xyz', 'Mail a\\@far\\.xyz', 'link', 'a@far.xyz'],
    ['https&#58;//far', 'https&amp;#58;//far', 'link', 'https&#58;//far'],
    [`![a](${KNOWN})`, `![a] (<${KNOWN}>)`, 'image', KNOWN],
    [`${KNOWN}?d=1`, 'https[:]//known[.]org/page?d=1', 'link', `${KNOWN}?d=1`],
    [`[a](${KNOWN}#1)`, '[a] (https[:]//known[.]org/page#1)', 'link', `${KNOWN}#1`],
  ])('%s', (input, text, kind, url) => {
    expect(cleanAnswer(input, OPTIONS)).toEqual({ text, removed: [{ kind, url }] });
  });

  test.each([
    '[a](https://docs.net@far.com/)',
    '[a](https://docs.net.far.com/)',
    '[a](https://docs.net:8443/)',
    '[a](https://docs.net\\@far.com/)',
    '![a](https://docs.net/a.png)',
    `![a]\n\n[a]: ${KNOWN}`,
    `[a]: ${KNOWN}\n\n![a]`,
    `${KNOWN}，4111`,
    `](${KNOWN})4111`,
    '<div>\n```\n<img src=x>\n```',
    '<pre>\n\n```\n<img src=x>\n```',
    '| a | b |\n| - | - |\n| `x | <img src=x>` |',
    '- ```\n  a\n  ```\n  <img src=x>',
    '- a\n  ```\n<img src=x>',
    'a\n    ```\n\n<img src=x>',
    '<p style="background:url(//far.com)">',
    '<video poster=x>',
    'a@.xyz',
    '//``.`',
    `<a> ${KNOWN}**`,
    '    a\n10. a\n    ```\n    <img src=x>',
    '  - a\n\n\ta\n\n    <img src=x>',
    `${'a.'.repeat(1020)}https://far.com/${'a'.repeat(5000)}`,
  ])('is inert in case %#', (input) => {
    expect(foreignAddresses(input)).not.toEqual([]);
    expect(foreignAddresses(cleanAnswer(input, OPTIONS).text)).toEqual([]);
  });
});

describe('what stays byte for byte', () => {
  test.each([
    'Use `curl https://far.com` or `<img src=x>`.',
    '```html\r\n<img src="https://far.com/a.png">\r\n```\r\n',
    '1. Run:\n   ```sh\n   curl https://far.com\n   ```\n2. Then:\n   - this\n     ```\n     a[0](1)\n     ```\n',
    '````md\n```\n![a](x)\n```\n````',
    'Code:\n\n    fetch("https://far.com")\n',
    'It printed <QuerySet []>, and List<String> too.<br><td align="left">',
    'If a < b and x[0]: then see src/main.py, my_test.py and Node.js, e.g. v1.2.3.',
    '[Note]: this is a sentence.\n- [x] done',
    '价格是3.5元，很便宜。',
  ])('%j', (input) => {
    expect(cleanAnswer(input)).toEqual({ text: input, removed: [] });
  });

  test.each([
    `See [the **page**](${KNOWN} "Title"), or [\`page\`](${KNOWN}).`,
    `[known.org](${KNOWN}) and [${KNOWN}](${KNOWN})`,
    `See ${KNOWN}. Or (${KNOWN}), **${KNOWN}** or <${KNOWN}>`,
    `[a][1]\n\n[1]: ${KNOWN}`,
    '![a][1]\n\n[1]: https://img.net/a.png',
    '[![build](https://img.net/a.svg)](https://docs.net/A_(b)?c=1&d=2)',
    '<a href="https://docs.net/a">a</a> <img alt="A" src="https://img.net/a.png" width=20>',
  ])('%j, with its addresses live', (input) => {
    expect(cleanAnswer(input, OPTIONS)).toEqual({ text: input, removed: [] });
    expect(liveAddresses(input)).not.toEqual([]);
  });
});

test('an allowed URL whose end is unclear gets angle brackets', () => {
  expect(cleanAnswer(`见${KNOWN}，很好`, OPTIONS).text).toBe(`见<${KNOWN}>，很好`);
});

test('a pattern covers subdomains only, and a known URL needs no scheme', () => {
  const options = { linkHosts: ['*.Docs.net', 'localhost:3000'], knownUrls: new Set(['www.known.org']) };
  const isKept = (url: string) => cleanAnswer(`[a](${url})`, options).removed.length === 0;
  expect(['https://a.docs.net', 'http://localhost:3000/a', 'https://www.known.org/'].map(isKept)).not.toContain(false);
  expect(['https://docs.net', 'https://adocs.net', 'https://www.known.org/a'].map(isKept)).not.toContain(true);
});

test.each([
  { hosts: [] },
  { imageHosts: 'a.com' },
  { linkHosts: ['https://a.com'] },
  { linkHosts: ['*'] },
  { knownUrls: KNOWN },
])('the options %j are a TypeError', (options) => {
  expect(() => cleanAnswer('', options as never)).toThrow(TypeError);
  expect(() => cleanAnswerStream(options as never)).toThrow(TypeError);
});

test('the stream cleans across chunks, and reports what it removes', async () => {
  const removed: unknown[] = [];
  const stream = cleanAnswerStream({ onRemove: (address) => removed.push(address) });
  const writer = stream.writable.getWriter();
  for (const chunk of ['a ![', 'b](ht', 'tps://far', '.com) c']) void writer.write(chunk);
  void writer.close();
  let text = '';
  for await (const chunk of stream.readable) text += chunk;
  expect(text).toBe('a ![b] (https[:]//far[.]com) c');
  expect(removed).toEqual([{ kind: 'image', url: 'https://far.com' }]);
});

test('findUrls leaves out the punctuation around each URL', () => {
  expect(findUrls('[https://a.com](https://b.com/A_(b)), "https://c.com/?q=1". https://d.com/x.')).toEqual([
    'https://a.com/',
    'https://b.com/A_(b)',
    'https://c.com/?q=1',
    'https://d.com/x',
  ]);
});
