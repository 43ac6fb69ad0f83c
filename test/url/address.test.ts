import { BlockList } from 'node:net';
import fc from 'fast-check';
import ipaddr from 'ipaddr.js';
import { expect, test } from 'vitest';
import { parseAddress } from '../../src/url/address.js';
import { isPublicAddress } from '../../src/url/index.js';

// The blocks of IANA's two Special-Purpose Address Registries (July 2026), less the two that hold IPv4 addresses.
const REGISTRY = `0.0.0.0/8 0.0.0.0/32 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.0.0/29 192.0.0.8/32 192.0.0.9/32 192.0.0.10/32 192.0.0.170/32 192.0.0.171/32 192.0.2.0/24 192.31.196.0/24
  192.52.193.0/24 192.88.99.0/24 192.88.99.2/32 192.168.0.0/16 192.175.48.0/24 198.18.0.0/15 198.51.100.0/24
  203.0.113.0/24 240.0.0.0/4 255.255.255.255/32 ::1/128 ::/128 64:ff9b:1::/48 100::/64 100:0:0:1::/64 2001::/23
  2001::/32 2001:1::1/128 2001:1::2/128 2001:1::3/128 2001:2::/48 2001:3::/32 2001:4:112::/48 2001:10::/28 2001:20::/28
  2001:30::/28 2001:db8::/32 2002::/16 2620:4f:8000::/48 3fff::/20 5f00::/16 fc00::/7 fe80::/10`.split(/\s+/);
const BEYOND_REGISTRY = [
  '224.0.0.0/4',
  '161.26.0.0/16',
  '166.8.0.0/14',
  '168.63.129.16/32',
  '::/3',
  '4000::/2',
  '8000::/1',
];

// Node's own matcher is the second opinion.
const blocked = { ipv4: new BlockList(), ipv6: new BlockList() };
const familyOf = (ip) => (ip.includes(':') ? 'ipv6' : 'ipv4');
for (const block of [...REGISTRY, ...BEYOND_REGISTRY]) {
  const [network, bits] = block.split('/');
  blocked[familyOf(block)].addSubnet(network, Number(bits), familyOf(block));
}
const isListed = (ip) => blocked[familyOf(ip)].check(ip, familyOf(ip));

function edgesOf(block) {
  const [network, bits] = ipaddr.parseCIDR(block);
  const bytes = Buffer.from(network.toByteArray());
  const size = BigInt(bytes.length * 8);
  const first = BigInt(`0x${bytes.toString('hex')}`);
  const last = first + (1n << (size - BigInt(bits))) - 1n;
  return [first - 1n, first, last, last + 1n]
    .map((value) =>
      BigInt.asUintN(Number(size), value)
        .toString(16)
        .padStart(bytes.length * 2, '0'),
    )
    .map((hex) => ipaddr.fromByteArray([...Buffer.from(hex, 'hex')]).toString());
}

test.each([...REGISTRY, ...BEYOND_REGISTRY])('both edges of %s, and their neighbours', (block) => {
  for (const ip of edgesOf(block)) expect(isPublicAddress(ip), ip).toBe(!isListed(ip));
});

const anyIpv4 = fc.oneof(
  fc.ipV4(),
  fc.constantFrom(...REGISTRY.filter((block) => !block.includes(':')).flatMap(edgesOf)),
);

test('an IPv4 address has one verdict, plain, mapped, behind NAT64 or in an ISATAP address', () => {
  fc.assert(
    fc.property(anyIpv4, (ip) => {
      for (const prefix of ['', '::ffff:', '0:0:0:0:0:FFFF:', '64:ff9b::', '2a00::5efe:', '2a00::200:5efe:']) {
        expect(isPublicAddress(prefix + ip)).toBe(!isListed(ip));
      }
      for (const prefix of ['::', '::ffff:0:', '64:ff9b:1::']) expect(isPublicAddress(prefix + ip)).toBe(false);
    }),
    { numRuns: 500 },
  );
});

test('IPv6 is read as the URL parser reads it', () => {
  fc.assert(
    fc.property(fc.mixedCase(fc.ipV6()), (ip) => {
      const expected = ipaddr.process(new URL(`http://[${ip}]`).hostname.slice(1, -1));
      expect(parseAddress(ip).toByteArray()).toEqual(expected.toByteArray());
    }),
    { numRuns: 2000 },
  );
});

test.each([
  '',
  'example.com',
  ' 8.8.8.8',
  '8.8.8.8\n',
  '8.8.8.8:80',
  '8.8.8.8/32',
  '8.8.8',
  '010.8.8.8',
  '0x8.8.8.8',
  '134744072',
  '2a00::1%eth0',
  '2a00::1::1',
  undefined,
  134744072,
  ['8.8.8.8'],
])('%j is not a public address', (value) => {
  expect(isPublicAddress(value)).toBe(false);
});
