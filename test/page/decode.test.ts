import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeHtml } from '../../src/page/index.js';

const bytesOf = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const CYRILLIC = [0xcc, 0xe8, 0xf0];
const PADDING = `<style>${' '.repeat(2000)}</style>`;

test.each([
  ['nothing', '', undefined, 'Мир', 'Мир'],
  ['the header', '', 'text/html; charset="Windows-1251"', CYRILLIC, 'Мир'],
  ['the last of two headers', '', 'text/plain; charset=gbk, text/html; charset=cp1251', CYRILLIC, 'Мир'],
  ['the header, against a <meta>', '<meta charset=gbk>', 'text/html; charset=cp1251', CYRILLIC, 'Мир'],
  ['a <meta>, past an unknown label', '<META CHARSET=cp1251>', 'text/html; charset=nonsense', CYRILLIC, 'Мир'],
  ['a late <meta>', `${PADDING}<meta charset="windows-1251">`, 'text/html', CYRILLIC, 'Мир'],
  ['a late pragma', `${PADDING}<meta http-equiv=Content-Type content="text/html;charset=cp1251">`, '', CYRILLIC, 'Мир'],
  ['the first of two late ones', `${PADDING}<meta charset=utf-8><meta charset=gbk>`, '', 'Мир', 'Мир'],
  [
    'only a comment and a script',
    `${PADDING}<!-- <meta charset=gbk> --><script>"<meta charset=gbk>"</script>`,
    '',
    'Мир',
    'Мир',
  ],
  ['a <meta> naming UTF-16', `${PADDING}<meta charset=utf-16>`, null, 'Мир', 'Мир'],
  ['an XML declaration', '<?xml version="1.0" encoding="cp1251"?>', 'application/xhtml+xml', CYRILLIC, 'Мир'],
  ['Latin-1, which means Windows-1252', '', 'text/html; charset=iso-8859-1', [0x80, 0x93], '€“'],
  ['Shift_JIS', '<meta charset=shift_jis>', '', [0x93, 0xfa, 0x96, 0x7b], '日本'],
  ['GB2312', '<meta charset=gb2312>', '', [0xd6, 0xd0, 0xce, 0xc4], '中文'],
  ['cp949, with a syllable outside EUC-KR', '', 'text/html; charset=CP949', [0x8c, 0x63], '똠'],
  ['cp932', '<meta charset=cp932>', '', [0x93, 0xfa], '日'],
  ['a <meta> and not an attribute', '<a title="<meta charset=gbk>"><meta charset=cp1251>', '', CYRILLIC, 'Мир'],
  ['EUC-KR', '<meta charset=euc-kr>', '', [0xc7, 0xd1], '한'],
])('goes by %s', (_name, head, contentType, body, expected) => {
  expect(decodeHtml(bytesOf(head, body), contentType)).toBe(head + expected);
});

test('a byte-order mark beats every declaration, and is dropped', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const page = `<meta charset=gbk>${text}`;
      const utf16 = () => Buffer.from(`\ufeff${page}`, 'utf16le');
      for (const bytes of [Buffer.from(`\ufeff${page}`), utf16(), utf16().swap16()]) {
        expect(decodeHtml(bytes, 'text/html; charset=latin1')).toBe(page);
      }
    }),
  );
});

test('any bytes and any header give a string', () => {
  fc.assert(fc.property(fc.uint8Array(), fc.string(), (bytes, type) => typeof decodeHtml(bytes, type) === 'string'));
});

test('takes an ArrayBuffer, and rejects text', () => {
  expect(decodeHtml(new Uint8Array([104, 105]).buffer)).toBe('hi');
  expect(() => decodeHtml('hi')).toThrow(TypeError);
});
