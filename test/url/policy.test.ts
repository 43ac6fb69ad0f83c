import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { checkUrl, isUrlSafe } from '../../src/url/index.js';
import { CLOUD_METADATA } from '../../src/url/ranges.js';

const PUBLIC = '93.184.216.34';
const answering = (...answers) => ({ resolve: async () => answers });
const urlOf = (ip) => `http://${ip.includes(':') ? `[${ip}]` : ip}/`;

async function outcome(url, policy) {
  const verdict = await checkUrl(url, { ...answering(PUBLIC), ...policy });
  return verdict.safe ? 'safe' : verdict.code;
}

test('an approval has the URL as it was understood, and each address once', async () => {
  expect(await checkUrl(' HTTPS://Example.COM:443\\@x/../a', answering(PUBLIC, '2a00::1', PUBLIC))).toEqual({
    safe: true,
    url: 'https://example.com/a',
    addresses: [PUBLIC, '2a00::1'],
  });
  expect(await checkUrl(new URL('http://[2a00::1]/'), answering())).toMatchObject({ addresses: ['2a00::1'] });
});

describe('host lists', () => {
  test.each([
    ['example.com', 'example.com', true],
    ['example.com', 'www.example.com', false],
    ['example.com', 'example.com.evil.net', false],
    ['*.example.com', 'a.example.com', true],
    ['*.example.com', 'a.b.example.com', true],
    ['*.example.com', 'example.com', false],
    ['*.example.com', 'badexample.com', false],
    ['EXAMPLE.com.', 'Example.COM', true],
    ['example.com', 'example.com.', true],
    ['*.example.com.', 'a.example.com。', true],
    ['münchen.de', 'xn--mnchen-3ya.de', true],
    ['*.xn--mnchen-3ya.de', 'www.MÜNCHEN.de', true],
    ['_svc.example.com', '_svc.example.com', true],
    ['*.me.github.io', 'a.me.github.io', true],
    ['*.internal', 'wiki.internal', true],
    ['*.home.arpa', 'nas.home.arpa', true],
    ['8.8.8.8', '0x08080808', true],
    ['8.8.8.8', '[::ffff:808:808]', true],
    ['8.8.8.8', '[64:ff9b::808:808]', true],
    ['2A00:0::1', '[2a00::1]', true],
    ['[2a00::1]', '[2a00:0:0::1]', true],
  ])('%s and %s: %s', async (entry, host, matches) => {
    expect(await outcome(`http://${host}/`, { allowHosts: [entry] })).toBe(matches ? 'safe' : 'host_not_allowed');
    expect(await outcome(`http://${host}/`, { denyHosts: [entry] })).toBe(matches ? 'host_not_allowed' : 'safe');
  });

  test('deny wins, an empty allow-list allows nothing, and a listed host is still judged by its answers', async () => {
    const allowHosts = ['*.example.com'];
    expect(await outcome('http://a.example.com/', { allowHosts, denyHosts: ['a.example.com'] })).toBe(
      'host_not_allowed',
    );
    expect(await outcome('http://a.example.com/', { allowHosts: [] })).toBe('host_not_allowed');
    expect(await outcome('http://a.example.com/', { allowHosts, ...answering('10.0.0.1') })).toBe(
      'address_not_allowed',
    );
    expect(await outcome('http://a.example.com/', { denyHosts: [PUBLIC] })).toBe('host_not_allowed');
  });

  test.each([
    '*.com',
    '*.co.uk',
    '*.CO.UK.',
    '*.github.io',
    '*.s3.amazonaws.com',
    '*.compute.amazonaws.com',
    '*.中国',
    '*.ck',
  ])('%s can be denied but not allowed', async (entry) => {
    await expect(checkUrl('http://a.org/', { allowHosts: [entry] })).rejects.toThrow(/public suffix/);
    expect(await outcome(`http://a${entry.slice(1)}/`, { denyHosts: [entry] })).toBe('host_not_allowed');
  });

  test('a list that is changed, or serves as another option, is read again', async () => {
    const list = ['*.com'];
    expect(await outcome('http://a.com/', { denyHosts: list })).toBe('host_not_allowed');
    await expect(outcome('http://a.com/', { allowHosts: list })).rejects.toThrow(TypeError);
    list[0] = 'b.com';
    expect(await outcome('http://a.com/', { denyHosts: list })).toBe('safe');
  });

  test('no spelling of a denied name gets through, or reaches DNS', async () => {
    const resolve = vi.fn(async () => [PUBLIC]);
    const respell = (letter, how) =>
      [
        letter,
        letter.toUpperCase(),
        `%${letter.charCodeAt(0).toString(16)}`,
        String.fromCharCode(letter.charCodeAt(0) + 0xfee0),
      ][how];
    const ending = fc.constantFrom('', '.', '..', '。', '%2e', ':80', '.:8080');
    await fc.assert(
      fc.asyncProperty(fc.domain(), fc.infiniteStream(fc.nat(3)), ending, async (name, choices, end) => {
        fc.pre(URL.canParse(`http://${name}`));
        const spelled = name.replace(/./g, (letter) => respell(letter, choices.next().value));
        expect(await isUrlSafe(`http://${spelled}${end}/`, { resolve, denyHosts: [name] })).toBe(false);
      }),
    );
    expect(resolve).not.toHaveBeenCalled();
  });
});

describe('allowAddresses', () => {
  test.each([
    ['10.1.2.3', '10.1.2.3', true],
    ['10.1.2.3', '10.1.2.4', false],
    ['10.1.0.0/16', '10.1.255.255', true],
    ['10.1.0.0/16', '10.2.0.0', false],
    ['10.1.0.0/16', '::ffff:10.1.0.1', true],
    ['::ffff:10.1.0.0/112', '10.1.0.1', true],
    ['::ffff:10.1.0.0/112', '10.2.0.1', false],
    ['127.0.0.1', '::127.0.0.1', false],
    ['127.0.0.1', '64:ff9b::127.0.0.1', false],
    ['fd00::/8', 'fd12::1', true],
    ['::/0', '10.0.0.1', false],
    ['0.0.0.0/0', '::1', false],
  ])('%s and %s: %s', async (entry, ip, safe) => {
    expect(await isUrlSafe(urlOf(ip), { allowAddresses: [entry] })).toBe(safe);
    expect(await isUrlSafe('http://a.com/', { allowAddresses: [entry], ...answering(ip) })).toBe(safe);
  });

  test('localhost is let in by its addresses, all of them', async () => {
    const policy = answering('127.0.0.1', '::1');
    expect(await isUrlSafe('http://localhost/', { ...policy, allowAddresses: ['127.0.0.1'] })).toBe(false);
    expect(await isUrlSafe('http://localhost/', { ...policy, allowAddresses: ['127.0.0.1', '::1'] })).toBe(true);
  });

  const metadataInDisguise = [
    ...['::ffff:', '::', '64:ff9b::', '64:ff9b:1::'].map((prefix) => `${prefix}169.254.169.254`),
    '2002:a9fe:a9fe::1',
    '2001:0:5db8:d822:0:f227:5601:5601',
  ];
  test.each([
    ...new Set([...CLOUD_METADATA, '169.254.169.254', '169.254.169.252', '100.96.0.96']),
    ...metadataInDisguise,
  ])('%s is opened only by itself, never by a range', async (ip) => {
    const verdict = await checkUrl(urlOf(ip), { allowAddresses: ['0.0.0.0/0', '::/0', '169.254.169.254/31'] });
    expect(verdict).toMatchObject({ code: 'address_not_allowed', hint: expect.stringContaining('metadata') });
    expect(await isUrlSafe(urlOf(ip), { allowAddresses: [ip] })).toBe(true);
  });

  test('fake-IP DNS gets a hint that works', async () => {
    const policy = answering('198.19.0.7');
    expect((await checkUrl('https://a.com/', policy)).hint).toContain("allowAddresses: ['198.18.0.0/15']");
    expect(await isUrlSafe('https://a.com/', { ...policy, allowAddresses: ['198.18.0.0/15'] })).toBe(true);
  });
});

test.each([
  ['http://a.com:8080/', undefined, 'safe'],
  ['http://a.com:25/', undefined, 'port_not_allowed'],
  ['http://a.com:0/', undefined, 'port_not_allowed'],
  ['http://a.com:6000/', [6000], 'safe'],
  ['https://a.com/', [443], 'safe'],
  ['http://a.com/', [443], 'port_not_allowed'],
])('%s with ports %j: %s', async (url, ports, expected) => {
  expect(await outcome(url, { ports })).toBe(expected);
});

describe('DNS', () => {
  test('is not asked about a URL that a rule refuses, or about an address', async () => {
    const resolve = vi.fn(async () => [PUBLIC]);
    const policy = { resolve, ports: [443], allowHosts: ['a.com', PUBLIC] };
    expect(await outcome('ftp://a.com/', policy)).toBe('scheme_not_allowed');
    expect(await outcome('https://a.com:444/', policy)).toBe('port_not_allowed');
    expect(await outcome('https://secret.b.com/', policy)).toBe('host_not_allowed');
    expect(await outcome(`https://${'a.'.repeat(130)}com/`, { resolve })).toBe('invalid_url');
    expect(await outcome(`https://${PUBLIC}/`, policy)).toBe('safe');
    expect(resolve).not.toHaveBeenCalled();
  });

  test.each([
    () => Promise.reject(new Error('SERVFAIL from 10.0.0.53')),
    () => {
      throw new Error('at once');
    },
    async () => undefined,
    async () => PUBLIC,
    async () => [PUBLIC, 'alias.example.com'],
    async () => ['0177.0.0.1'],
    async () => [{ address: PUBLIC }],
  ])('fails closed on %s', async (resolve) => {
    expect(await outcome('http://a.com/', { resolve })).toBe('dns_failed');
  });

  test('a stray link-local answer is left out, but never stands alone or names an interface', async () => {
    expect(await checkUrl('http://a.com/', answering('fe80::1', PUBLIC))).toMatchObject({ addresses: [PUBLIC] });
    for (const answers of [['fe80::1'], [PUBLIC, 'fe80::1%eth0'], [PUBLIC, 'fe80::a9fe:a9fe'], [PUBLIC, 'fd00::1']]) {
      expect(await outcome('http://a.com/', answering(...answers))).toBe('address_not_allowed');
    }
  });

  test('is not waited for beyond timeoutMs', async () => {
    expect(await outcome('http://a.com/', { resolve: () => new Promise(() => {}), timeoutMs: 10 })).toBe('timeout');
  });
});

test('any input gets a verdict, and a refusal repeats none of it', async () => {
  const input = fc.oneof(
    fc.anything(),
    fc.webUrl(),
    fc.string({ unit: 'binary' }).map((text) => `http://${text}.marker/`),
  );
  await fc.assert(
    fc.asyncProperty(input, async (url) => {
      const verdict = await checkUrl(url, answering('10.9.8.7'));
      expect(verdict.safe).toBe(false);
      expect(JSON.stringify(verdict)).not.toMatch(/marker|10\.9\.8\.7/);
    }),
    { numRuns: 300 },
  );
});

const BAD_HOSTS = [
  '',
  '*',
  '*.',
  'a*.com',
  'a.*.com',
  '.a.com',
  'https://a.com',
  'a.com/b',
  'a.com:80',
  'a.com,b.com',
  '*.1.2.3.4',
  7,
];
test.each(
  [
    null,
    ['a.com'],
    { allowHosts: 'a.com' },
    { allowHosts: null },
    ...BAD_HOSTS.flatMap((host) => [{ allowHosts: [host] }, { denyHosts: [host] }]),
    ...['localhost', '10/8', '10.0.0.0/33', '10.0.0.0/', '::/129', '::ffff:0:0/8'].map((entry) => ({
      allowAddresses: [entry],
    })),
    ...[NaN, 0, 65_536, 1.5, '80'].map((port) => ({ ports: [port] })),
    { resolve: 'dns' },
    { onlyHosts: ['a.com'] },
    { timeoutMs: NaN },
  ].map((policy) => [policy]),
)('%j is a TypeError', async (policy) => {
  await expect(isUrlSafe(`http://${PUBLIC}/`, policy)).rejects.toThrow(TypeError);
});
