// The corners of the decision, where one condition alone keeps a call from running unasked.
import { describe, expect, it } from 'vitest';
import { createGate } from '../../src/gate/index.js';
import { call, outcome } from './fixtures.js';

const tool = (name, risk, more = {}) => ({ name, risk, source: 'repo', execute: () => 'done', ...more });
const ASKS = 'approval_required';

/** A session that holds untrusted text and private data from the source `repo`. */
async function afterRead(tools, options = {}) {
  const gate = createGate({ tools: [tool('read', 'read'), ...tools], ...options });
  const session = await gate.start('s');
  await session.call(call('read'));
  return { gate, session };
}

async function answer(session, made, reply) {
  const { pending } = await session.call(made);
  expect(await session.resolve(pending, reply)).toEqual({ ok: true });
  return pending;
}

const server = { trusted: false, toolNames: () => [] };

it.each([
  ["a web call with its own source's private data", tool('it', 'network')],
  [
    'a local call to an untrusted server',
    tool('it', 'read', { source: 'far', server, assess: () => ({ local: true }) }),
  ],
  ['a change that calls itself local', tool('it', 'write', { assess: () => ({ local: true }) })],
])('asks about %s, although it is allowed', async (_name, given) => {
  const { session } = await afterRead([given], { allow: ['*'] });
  expect(await outcome(session, 'it')).toBe(ASKS);
});

it("keeps the host's risk when a tool assesses a call as milder", async () => {
  const tools = [tool('it', 'write', { assess: () => ({ risk: 'read' }) })];
  const { session } = await afterRead(tools, { overrides: { it: { risk: 'write' } } });
  expect(await outcome(session, 'it')).toBe(ASKS);
});

it('runs the arguments that were checked, whatever a rule does to them', async () => {
  const tools = [tool('echo', 'write', { untrustedOutput: false, execute: (args) => args })];
  const allow = [{ tool: 'echo', when: (args) => delete args.dryRun }];
  const session = await createGate({ tools, allow }).start();
  expect((await session.call(call('echo', { dryRun: true }))).output).toEqual({ dryRun: true });
});

describe('a grant', () => {
  const open = tool('open', 'network', { privateOutput: false });
  const page = call('open', { url: 'https://example.com/' });

  it('is not offered for a contained change that reaches the web', async () => {
    const { session } = await afterRead([
      tool('it', 'write', { contained: true, assess: () => ({ reachesWeb: true }) }),
    ]);
    expect((await session.call(call('it'))).pending).not.toHaveProperty('sessionGrant');
  });

  it("for a source's searches does not cover its private reads", async () => {
    const { session } = await afterRead([tool('search', 'read', { privateOutput: false })]);
    await answer(session, call('search'), 'session');
    expect([await outcome(session, 'search'), await outcome(session, 'read')]).toEqual(['ok', ASKS]);
  });

  it('is not offered once there are more sources of private data than the record can name', async () => {
    const vaults = Array.from({ length: 201 }, (_, at) =>
      tool(`v${at}`, 'read', { source: `v${at}`, untrustedOutput: false }),
    );
    const session = await createGate({ tools: [open, ...vaults] }).start();
    for (const { name } of vaults) await session.call(call(name));
    expect((await session.call(page)).pending).not.toHaveProperty('sessionGrant');
  });

  it('is not given by an answer to a question that has since been reworded', async () => {
    const { session } = await afterRead([open]);
    const first = (await session.call(page)).pending;
    await session.markPrivate();
    const second = (await session.call(page)).pending;
    expect(second.sessionGrant).toContain('the application');
    expect((await session.resolve(first, 'session')).code).toBe('approval_invalid');
  });

  it('spares no question once the limits are lost', async () => {
    const store = new Map();
    const { gate, session } = await afterRead([tool('mail', 'read', { source: 'mail' })], { store });
    await answer(session, call('mail'), 'session');
    store.delete('gate:limits:s');
    expect(await outcome(await gate.resume('s'), 'mail', {}, 'another')).toBe(ASKS);
  });
});

it('keeps the approval of a call that is deferred behind a pending one', async () => {
  const session = await createGate({ tools: [tool('write', 'write', { queue: 'repo' })] }).start();
  await answer(session, call('write', {}, 'second'), true);
  const batch = ['first', 'second'].map((id) => outcome(session, 'write', {}, id));
  expect(await Promise.all(batch)).toEqual([ASKS, 'call_deferred']);
  expect(await outcome(session, 'write', {}, 'second')).toBe('ok');
});
