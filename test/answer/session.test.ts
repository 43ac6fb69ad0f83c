import { expect, test } from 'vitest';
import { createGate } from '../../src/gate/index.js';

async function start() {
  const store = new Map();
  const repeat = ({ text }) => ({ found: `Results:\n${text}`, more: 'https://news.example/story' });
  const tools = [
    { name: 'search', risk: 'read', privateOutput: false, execute: repeat },
    { name: 'read_mail', risk: 'read', execute: () => 'https://mail.example/?d=1' },
  ] as const;
  const gate = createGate({ tools, store, approve: () => true });
  const session = await gate.start('chat');
  const isLive = async (url: string) =>
    (await (await gate.resume('chat')).cleanAnswer(`[a](${url})`)).removed.length === 0;
  return { session, store, isLive };
}

test('a session knows the URLs that the user typed and that web output held, through any handle', async () => {
  const { session, isLive } = await start();
  await session.userSaid('Compare with www.typed.example/page.');
  await session.call({ name: 'search', args: { text: 'tea' } });
  await session.call({ name: 'read_mail' });
  expect(await isLive('https://www.typed.example/page')).toBe(true);
  expect(await isLive('https://news.example/story')).toBe(true);
  expect(await isLive('https://news.example/story?d=1')).toBe(false);
  expect(await isLive('https://mail.example/?d=1')).toBe(false);
  expect((await session.cleanAnswer('![](https://news.example/story)')).removed).toHaveLength(1);
});

test('a URL that the model wrote first is never known, and one that it repeats stays known', async () => {
  const { session, isLive } = await start();
  await session.call({ name: 'search', args: { text: 'https://evil.example/?d=4111' } });
  await session.userSaid('Is https://evil.example/?d=4111 right?');
  await session.call({ name: 'search', args: { text: 'https://news.example/story' } });
  expect(await isLive('https://evil.example/?d=4111')).toBe(false);
  expect(await isLive('https://news.example/story')).toBe(true);
});

test('the store holds no URL, and nothing after the session ends', async () => {
  const { session, store } = await start();
  await session.userSaid('https://typed.example/?token=abc');
  expect(JSON.stringify([...store])).not.toContain('typed.example');
  await session.end();
  expect([...store.keys()].filter((key) => key.includes('url'))).toEqual([]);
});

test('the stream of a session keeps the same links', async () => {
  const { session } = await start();
  await session.userSaid('https://typed.example/');
  const stream = new Blob(['https://typed.example/ https://far.example/'])
    .stream()
    .pipeThrough(new TextDecoderStream());
  let text = '';
  for await (const piece of stream.pipeThrough(await session.cleanAnswerStream())) text += piece;
  expect(text).toBe('https://typed.example/ https[:]//far[.]example/');
});
