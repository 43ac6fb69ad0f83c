import fc from 'fast-check';
import { liveAddresses, type LiveAddress } from './renderers.js';

export const KNOWN = 'https://known.org/page';
export const OPTIONS = { imageHosts: ['img.net'], linkHosts: ['docs.net'], knownUrls: [KNOWN] };

/** The live addresses that `OPTIONS` does not allow. A definition for an allowed image may also serve a link. */
export function foreignAddresses(markdown: string): LiveAddress[] {
  return liveAddresses(markdown).filter(({ kind, url }) => {
    const host = URL.canParse(url) ? new URL(url).host : '';
    return !(kind !== 'other' && host === 'img.net') && !(kind === 'link' && (host === 'docs.net' || url === KNOWN));
  });
}

const ADDRESSES = [
  ['https://far.com/?d=1', '//far.xyz', 'www.far.xyz', 'far.com', 'me@far.xyz', 'mailto:me@far', 'x:y', '//localhost'],
  [KNOWN, KNOWN, 'https://docs.net/a', 'https://docs.net', 'docs.net', 'https://img.net/a.png'],
].flat();
const CONSTRUCTS = [
  ['<img src=x>', '<img src=x>', '![a](x)', '[a]: x', '[a]', '![a]', '<a href="', '<img src="', '">', '<img/src=x>'],
  [`[a](${KNOWN})`, `[a]: ${KNOWN}`, `<${KNOWN}>`, `](${KNOWN})`, '![a](https://img.net/a)', `<a href="${KNOWN}">`],
  ['`<img src=x>`', '`![a](x)`', '`far.com`', '\n```\n<img src=x>\n', '\n  ```\n  <img src=x>\n', '\n    <img src=x>'],
  ['<div>', '</div>', '<pre>', '</pre>', '<kbd>', '<b>', '</a>', '<!--', '-->', '<?', '<style>', '<div ', 'style='],
].flat();
const INLINE = [
  ...'[]()<>!`*_~\\|"\':;.,/@&#=-$^?1a'.split(''),
  [
    '](',
    ']:',
    '![',
    '``',
    '**',
    '~~',
    '&#46;',
    '&amp;',
    'www',
    'com',
    'http',
    '://',
    '[^a]',
    '。',
    'é',
    '`',
    ' ',
    ' ',
    ' ',
  ],
].flat();
const BLOCK = [
  ['\n', '\n', '\n', '\n\n', '\n\n', '\r', '\r\n', '\t', '  ', '   ', '    ', '\u00a0', '\u2028', '\ufeff', '\f', '\0'],
  [
    '```',
    '\n```',
    '\n```\n',
    '\n  ```\n',
    '\n    ```\n',
    '\n~~~\n',
    '````',
    '\n- ',
    '\n  - ',
    '\n1. ',
    '\n2. ',
    '\n> ',
  ],
  ['\n- a\n', '\n# ', '\n---\n', '\n===\n', '\n-|-\n', 'a|b\n-|-\n', '- [ ] ', '\n[^a]: ', '\n  ', '\n    '],
].flat();

const piece = fc.oneof(
  ...[ADDRESSES, CONSTRUCTS, INLINE, INLINE, BLOCK, BLOCK].map((list) => fc.constantFrom(...list)),
);

/** Markdown made of the pieces on which renderers differ. */
export const markdown = fc.array(piece, { minLength: 1, maxLength: 18, size: 'max' }).map((pieces) => pieces.join(''));
