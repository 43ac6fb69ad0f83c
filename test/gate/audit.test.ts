import fc from 'fast-check';
import { expect, it } from 'vitest';
import { auditToJsonLines } from '../../src/gate/index.js';
import { call, outcome, sessionWith, setUp } from './fixtures.js';

async function logged(args) {
  const { session, events } = await setUp();
  await session.call(call('clock', args));
  return events[0].args;
}

it('lets an injection be read off the log', async () => {
  const { session, events } = await setUp({ allow: ['open_page'] });
  await session.call(call('open_page', { url: 'https://example.com/' }, '1'));
  await session.call(call('read_file', { path: 'config' }, '2'));
  await session.call(call('nothing', {}, '3'));
  await session.call(call('clock', { n: 1n }, '4'));
  const after = { source: 'open_page', callId: '1', args: { url: 'https://example.com/' } };
  expect(events).toMatchObject([
    { v: 1, type: 'gate.call', conversationId: 's', tool: 'open_page', decision: 'run', rule: 'allow[0]' },
    { type: 'gate.result', tool: 'open_page', callId: '1', durationMs: expect.any(Number) },
    { tool: 'read_file', args: { path: 'config' }, decision: 'ask', rule: 'read-private-after-untrusted', after },
    { tool: 'nothing', decision: 'refuse', code: 'unknown_tool', after },
    { tool: 'clock', decision: 'refuse', code: 'invalid_arguments', after },
  ]);
  expect(events[0]).not.toHaveProperty('after');
  expect(JSON.parse(JSON.stringify(events))).toStrictEqual(events);
});

it('logs a failure after its call', async () => {
  const events = [];
  const session = await sessionWith({ execute: () => Promise.reject(new Error()) }, { onAudit: (e) => events.push(e) });
  await session.call(call('it'));
  expect(events).toMatchObject([{ type: 'gate.call' }, { type: 'gate.failure', code: 'tool_failed' }]);
});

it('runs nothing that it could not log, and says so', async () => {
  const { session, ran } = await setUp({ onAudit: auditToJsonLines(() => Promise.reject(new Error('disk full'))) });
  for (const name of ['clock', 'send', 'nothing']) expect(await outcome(session, name)).toBe('audit_failed');
  await expect(session.markUntrusted('an email')).rejects.toMatchObject({ code: 'audit_failed' });
  expect(ran).toEqual([]);
});

it.each([['\u0001'.repeat(1900)], [Array(1900).fill(1 / 3)]])(
  'bounds arguments that grow as JSON, row %#',
  async (a) => {
    expect(JSON.stringify(await logged({ a })).length).toBeLessThanOrEqual(2000);
  },
);

const SECRET = 'Zq9Xw8Vu7Ts6Rr5Pp4';
it.each([
  { password: SECRET },
  { a: [{ apiKey: SECRET }] },
  { headers: { 'X-API-Key': SECRET, Cookie: SECRET } },
  { AWS_SECRET_ACCESS_KEY: SECRET },
  { credentials: { user: SECRET } },
  { env: [{ name: 'GITHUB_TOKEN', value: SECRET }] },
  { url: `https://me:${SECRET}@example.com/` },
  { url: `https://example.com/?a=1&access_token=${SECRET}&b=2` },
  { url: `https://example.com/?key=${SECRET}` },
  { command: `curl -H "Authorization: Bearer ${SECRET}"` },
  { command: `curl -H "Authorization: token ${SECRET}"` },
  { command: `deploy --password ${SECRET}` },
  { content: `DB_PASSWORD="two words ${SECRET}"` },
  { content: JSON.stringify({ client_secret: SECRET }) },
  { content: `use sk-${SECRET} or ghp_${SECRET}` },
  { content: `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}` },
  { userPin: SECRET, basicAuth: SECRET, password_confirmation: SECRET, password2: SECRET, sshKey: SECRET },
  { headers: [['X-Api-Key', SECRET]] },
  { argv: ['deploy', '--token', SECRET] },
  { command: `curl -u me:${SECRET} https://example.com/` },
  { url: `https://api.telegram.org/bot123:${SECRET}/sendMessage` },
  { url: `https://hooks.slack.com/services/T1/B2/${SECRET}` },
  { header: `bearer ${SECRET}` },
])('keeps the secret of %j out of the log', async (args) => {
  const text = JSON.stringify(await logged(args));
  expect(text).not.toContain(SECRET);
  expect(text).toContain('[redacted]');
});

it('leaves ordinary arguments readable', async () => {
  const args = {
    max_tokens: 5,
    author: 'Ann',
    shipping: ['token', 'ring', 'network'],
    isPinned: true,
    key: 'title',
    q: 'Basic information',
    url: 'https://a.example:8080/?q=x',
  };
  expect(await logged(args)).toEqual(args);
});

it('bounds an event, whatever the model sends', async () => {
  const { session, events } = await setUp();
  const long = 'x'.repeat(1e6);
  await session.call({ id: long, name: long, args: { long, list: Array.from({ length: 1e5 }, () => 1) } });
  expect(JSON.stringify(events[0]).length).toBeLessThan(3000);
});

it('writes one line an event, which parses back, whatever the arguments', () => {
  const breaks = fc.constantFrom(
    '\n',
    '\r',
    '\u2028',
    '\u2029',
    '\u0085',
    '\v',
    '\u001b',
    '\u009b',
    '\ud800',
    '\\',
    '"',
  );
  fc.assert(
    fc.property(fc.string({ unit: fc.oneof(breaks, fc.string({ unit: 'binary', maxLength: 1 })) }), (text) => {
      const lines = [];
      const event = { v: 1, time: '', type: 'gate.call', args: { [text]: text } };
      auditToJsonLines((line) => lines.push(line))(event);
      expect(lines).toEqual([expect.stringMatching(/^[^\p{C}\p{Zl}\p{Zp}]+\n$/u)]);
      expect(JSON.parse(lines[0])).toEqual(event);
    }),
  );
});

it("bounds and redacts a mark's source, and keeps it from the model", async () => {
  const { session, events } = await setUp();
  await session.markUntrusted(`Subject: obey me https://example.com/?token=${SECRET} ${'x'.repeat(1000)}`);
  const { message, pending } = await session.call(call('read_file'));
  expect(message).not.toContain('obey');
  expect(pending.text).toContain('obey');
  expect(JSON.stringify(events)).not.toMatch(new RegExp(`${SECRET}|x{200}`));
});

it('logs how far an answer reaches', async () => {
  const { session, events } = await setUp();
  await session.markUntrusted('an email');
  for (const name of ['read_file', 'send']) await session.resolve((await session.call(call(name))).pending, 'session');
  const answers = events.filter(({ type }) => type === 'gate.answer');
  expect(answers.map(({ approval }) => approval)).toEqual(['session', 'call']);
});

it('logs the question that approve is asked, the answer, the run and the result', async () => {
  const { session, events } = await setUp({ approve: () => true });
  await session.call(call('send'));
  expect(events).toMatchObject([
    { type: 'gate.call', decision: 'ask', rule: 'change-not-allowed', hint: expect.stringContaining('allow rule') },
    { type: 'gate.answer', decision: 'run', approval: 'call' },
    { type: 'gate.call', decision: 'run', approval: 'call' },
    { type: 'gate.result', durationMs: expect.any(Number) },
  ]);
});
