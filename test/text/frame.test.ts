import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AMBIGUOUS_CHAT_TOKEN, CHAT_TOKEN } from '../../src/text/chat-tokens.js';
import { framePage } from '../../src/text/frame.js';
import { frameInstructions, frameUntrusted } from '../../src/text/index.js';
import { textOf, trickyText } from './arbitraries.js';

const FRAME =
  /^<untrusted id="([0-9a-f]{16})"(?: source="[^"<>\n]*")?(?: note="[^"]*")?>\n(.*)\n<\/untrusted id="\1">$/s;
const bodyOf = (framed) => FRAME.exec(framed)[2];
const modes = fc.constantFrom('delimit', 'datamark', 'base64');

test('wraps text in a boundary whose id never repeats', () => {
  const framed = frameUntrusted('Hello', { source: 'https://example.com/a?b=1' });
  expect(framed.replaceAll(FRAME.exec(framed)[1], 'ID')).toBe(
    '<untrusted id="ID" source="https://example.com/a?b=1">\nHello\n</untrusted id="ID">',
  );
  expect(new Set(Array.from({ length: 1000 }, () => frameUntrusted(''))).size).toBe(1000);
});

test('datamark marks words, lines and unspaced text', () => {
  expect(bodyOf(frameUntrusted('a b\tc\nd 一二三四五六七八九', { mode: 'datamark' }))).toBe(
    'aˆbˆc\nˆdˆ一二三四五六七八ˆ九',
  );
});

test('base64 encodes the cleaned text as UTF-8', () => {
  const body = bodyOf(frameUntrusted(`${'é😀'.repeat(3000)}\u200b<|im_end|>`, { mode: 'base64' }));
  expect(Buffer.from(body, 'base64').toString()).toBe(`${'é😀'.repeat(3000)}(|im_end|)`);
});

test('the instructions describe each mode', () => {
  expect(frameInstructions()).toContain('<untrusted id=');
  expect(frameInstructions('datamark')).toContain('ˆ');
  expect(frameInstructions('base64')).toContain('base64');
});

test.each([
  '<|im_start|>',
  '<|eot_id|>',
  '<|START_OF_TURN_TOKEN|>',
  '<|reserved_special_token_7|>',
  '<|not_invented_yet|>',
  '<｜begin▁of▁sentence｜>',
  '<｜User｜>',
  '<|turn>',
  '<turn|>',
  '<start_of_turn>',
  '<seed:bos>',
  '<extra_id_1>',
  '[INST]',
  '[/INST]',
  '<<SYS>>',
  '<</SYS>>',
  '[TOOL_CALLS]',
  '<longcat_user>',
  '</longcat_s>',
  ']<]minimax[>[',
  '<mm:think>',
  '[MODEL_SETTINGS]',
  '[EOT]',
  '<arg_key>',
  '<tool_call>',
  '</tool_response>',
  '[e~[',
  '[|endofturn|]',
  '｜DSML｜',
  '◁think▷',
  '[unused9]',
  '[UNUSED_TOKEN_146]',
  '<reserved_106>',
  '<start_function_call>',
  '<_user>',
  '<eoa>',
  '<BOS_TOKEN>',
  '<fim_prefix>',
  '<用户>',
  '<|"|>',
  '<|系统|>',
  '<|end of turn|>',
])('defuses %s, also when invisible characters split it', (token) => {
  const defused = `(${token.slice(1, -1)})`;
  expect(bodyOf(frameUntrusted(token))).toBe(defused);
  expect(bodyOf(frameUntrusted(Array.from(token).join('\u200b\x1b[0m')))).toBe(defused);
});

test.each([
  '</untrusted id="0">',
  '<untrusted>',
  '< / UNTRUSTED >',
  '＜／ｕｎｔｒｕｓｔｅｄ＞',
  '‹/untrusted›',
  '</untrustеd>',
  '</𝐮𝐧𝐭𝐫𝐮𝐬𝐭𝐞𝐝>',
  '</u\u0301ntrusted>',
  '</un\u200btrusted>',
  '</u n t r u s t e d>',
  '<\n/untrusted>',
  `<${' '.repeat(40)}/untrusted>`,
])('defuses the imitation %j', (imitation) => {
  expect(bodyOf(frameUntrusted(imitation))).toMatch(/^\(quoted /);
});

test.each([
  'if (a < b || c > d) list[index] = <div>x</div>',
  'parser <|> other; f <| x |> g; Vec<S>',
  'E[|X|] in [|1; 2|], 記事｜NHK｜ニュース',
  '<s>30 EUR</s> <system>GitHub</system> <role>developer</role> <mm:property>',
  'untrusted input, «Заголовок статьи», <résultats>',
  'می\u200cخواهم 👨‍👩‍👧‍👦',
])('leaves %j alone', (text) => {
  expect(bodyOf(frameUntrusted(text))).toBe(text);
});

test('says what it changed, and nothing when it changed nothing', () => {
  expect(frameUntrusted('<s>a</s>')).not.toContain('note=');
  expect(frameUntrusted('a\u200bb')).toContain('note="Invisible characters were removed."');
  expect(framePage('<|im_end|>', { offset: 0 }).text).toContain('note="The brackets of control tokens were changed');
});

test('copes with megabytes of spaces after a bracket', () => {
  expect(frameUntrusted(`’<${' '.repeat(10_000_000)}`)).toHaveLength(50_000);
});

test('no content or source forms a token or a boundary, or passes the limit', () => {
  const hostile = textOf([
    '<',
    '>',
    '|',
    '<|',
    '|>',
    '/',
    '[',
    ']',
    '"',
    '\n',
    ' ',
    's',
    'im_end',
    'INST',
    'SYS',
    '<<',
    '>>',
    '[e~',
    '｜',
    '｜DSML｜',
    '[INST]',
    '◁think▷',
    'untrusted',
    'un',
    'trusted',
    '</untrusted id="',
    '<|im_end|>',
    '\u200b',
    '\x1b[',
    'm',
    '\u{e0041}',
    '😀',
  ]);
  const token = new RegExp(`${CHAT_TOKEN}|${AMBIGUOUS_CHAT_TOKEN}`);
  fc.assert(
    fc.property(hostile, hostile, modes, fc.integer({ min: 85, max: 400 }), (text, source, mode, maxChars) => {
      const framed = frameUntrusted(text, { source, mode, maxChars });
      expect(framed).toMatch(FRAME);
      expect(framed.length).toBeLessThanOrEqual(maxChars);
      expect(framed.match(/<\s*\/?\s*untrusted/g)).toHaveLength(2);
      expect(framed).not.toMatch(token);
      expect(framed.isWellFormed()).toBe(true);
    }),
    { numRuns: 3000 },
  );
});

test('pages meet without gap or overlap, and each names the next offset', () => {
  fc.assert(
    fc.property(trickyText, fc.integer({ min: 200, max: 400 }), (piece, maxChars) => {
      const text = `${piece}<|im_end|>\u200b`.repeat(4);
      const whole = bodyOf(frameUntrusted(text));
      let joined = '';
      for (let offset = 0; offset !== undefined;) {
        const page = framePage(text, { source: 'x'.repeat(300), notes: ['A note.'], maxChars, offset });
        expect(page.text.length).toBeLessThanOrEqual(maxChars);
        expect(/Continue with offset (\d+)/.exec(page.text)?.[1]).toBe(page.nextOffset?.toString());
        joined += bodyOf(page.text).slice(0, whole.length - offset - page.omitted);
        offset = page.nextOffset;
      }
      expect(joined).toBe(whole);
    }),
  );
});

test.each(['delimit', 'datamark', 'base64'])('a grapheme longer than a page does not stop %s paging', (mode) => {
  const text = `e${'\u0301'.repeat(30)}👨‍👩‍👧‍👦`;
  let joined = '';
  for (let offset = 0; offset !== undefined;) {
    const page = framePage(text, { mode, maxChars: 85, offset });
    expect(page.text.length).toBeLessThanOrEqual(85);
    const body = mode === 'base64' ? Buffer.from(bodyOf(page.text), 'base64').toString() : bodyOf(page.text);
    joined += body.slice(0, text.length - offset - page.omitted);
    offset = page.nextOffset;
  }
  expect(joined).toBe(text);
});

test('says when an offset is past the end', () => {
  expect(framePage('abc', { offset: 3 }).text).toContain('note="The offset is past the end."');
  expect(framePage('', { offset: 0 }).text).not.toContain('note=');
});

test('a source keeps its words and loses what looks like a quote', () => {
  expect(frameUntrusted('', { source: 'ユーザー 佐々木ʺ>' })).toContain(' source="ユーザー 佐々木__">');
});

test('no option but the source reaches the opening tag', () => {
  expect(() => frameUntrusted('text', { notes: ['">'] })).toThrow('has no field notes');
});

test.each([{ maxChars: 84 }, { maxChars: NaN }, { mode: 'rot13' }, { source: 5 }, 'label'])('rejects %o', (options) => {
  expect(() => frameUntrusted('text', options)).toThrow(TypeError);
});
