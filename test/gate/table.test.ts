import { describe, expect, it } from 'vitest';
import { createGate } from '../../src/gate/index.js';
import { call, makeTools, outcome, setUp } from './fixtures.js';

const STATES = { clean: [], private: ['private'], untrusted: ['untrusted'], both: ['untrusted', 'private'] };

describe('the table', () => {
  // Columns: clean, private, untrusted, both.
  const rows = [
    ['read', { untrustedOutput: false }, false, 'run run ask ask'],
    ['read', {}, true, 'run run ask ask'],
    ['read', { privateOutput: false }, false, 'run run run ask'],
    ['read', { privateOutput: false }, true, 'run run run ask'],
    ['read', { privateOutput: false, untrustedOutput: false }, false, 'run run run run'],
    ['network', {}, false, 'ask ask ask ask'],
    ['network', {}, true, 'run run run ask'],
    ...['write', 'destructive', 'execute', 'unknown'].flatMap((risk) => [
      [risk, {}, false, 'ask ask ask ask'],
      [risk, {}, true, 'run run ask ask'],
    ]),
  ];
  it.each(rows)('%s %j, allowed: %s', async (risk, flags, allowed, expected) => {
    const seen = [];
    for (const marks of Object.values(STATES)) {
      let runs = 0;
      const tools = [{ name: 'it', risk, ...flags, execute: () => runs++ }];
      const session = await createGate({ tools, allow: allowed ? ['it'] : [] }).start();
      if (marks.includes('untrusted')) await session.markUntrusted('an email');
      if (marks.includes('private')) await session.markPrivate();
      const { decision, hint } = await session.decide(call('it'));
      expect(await outcome(session, 'it')).toBe(decision === 'run' ? 'ok' : 'approval_required');
      expect(runs).toBe(decision === 'run' ? 1 : 0);
      if (decision === 'ask') expect(hint).toMatch(/privateOutput|untrustedOutput|allow/);
      seen.push(decision);
    }
    expect(seen.join(' ')).toBe(expected);
  });

  it('runs research unattended, and lets a page neither read nor send', async () => {
    const { session, ran } = await setUp({ allow: ['open_page', 'send'] });
    for (const name of ['search', 'open_page', 'search', 'open_page', 'clock']) {
      expect(await outcome(session, name)).toBe('ok');
    }
    expect(await outcome(session, 'read_file')).toBe('approval_required');
    expect(await outcome(session, 'send')).toBe('approval_required');
    expect(ran).toHaveLength(5);
  });

  it('takes both flags as true, whatever the name, except for a web search', () => {
    const execute = () => '';
    const query = { type: 'object', properties: { query: { type: 'string' } } };
    const { tools } = createGate({
      tools: [
        { name: 'web_search', description: 'Search the web', inputSchema: query, execute },
        { name: 'open_page', risk: 'network', execute },
        { name: 'search_emails', description: 'Search the mailbox', inputSchema: query, execute },
        { name: 'delete_file', execute },
      ],
    });
    expect(tools.map((tool) => [tool.risk, tool.untrustedOutput, tool.privateOutput])).toEqual([
      ['read', true, false],
      ['network', true, true],
      ['read', true, true],
      ['destructive', true, true],
    ]);
  });

  it("puts the host's overrides above the tool's word", async () => {
    const { session } = await setUp({ overrides: { clock: { risk: 'write' }, read_file: { untrustedOutput: true } } });
    expect(await outcome(session, 'clock')).toBe('approval_required');
    await session.call(call('read_file'));
    expect(await session.status()).toMatchObject({ untrusted: true, private: true });
  });
});

describe('rules', () => {
  it('look at arguments, and deny beats allow and approval', async () => {
    const { session, events } = await setUp({
      allow: [{ tool: 'send', when: ({ to }) => to.endsWith('@example.com') }],
      deny: ['clock', { tool: 'send', name: 'not-the-boss', when: async ({ to }) => to.startsWith('boss@') }],
      approve: ({ args }) => args.to.startsWith('boss@'),
    });
    expect(await outcome(session, 'send', { to: 'a@example.com' })).toBe('ok');
    expect(await outcome(session, 'send', { to: 'a@example.org' })).toBe('approval_denied');
    expect(await outcome(session, 'send', { to: 'boss@example.com' })).toBe('tool_denied');
    expect(await outcome(session, 'clock')).toBe('tool_denied');
    const calls = events.filter(({ type }) => type === 'gate.call');
    expect(calls.map(({ rule }) => rule)).toEqual([
      'allow[0]',
      'change-not-allowed',
      'change-not-allowed',
      'not-the-boss',
      'deny[0]',
    ]);
    expect((await session.status()).tools).toEqual(['read_file', 'search', 'open_page', 'send']);
  });

  it('waive the last column only for the calls they match', async () => {
    const waiver = { tool: 'send', evenAfterUntrustedText: true, when: ({ to }) => to === 'me' };
    const { session } = await setUp({ allow: ['send', waiver] });
    await session.call(call('search'));
    expect(await outcome(session, 'send', { to: 'me' })).toBe('ok');
    expect(await outcome(session, 'send', { to: 'you' })).toBe('approval_required');
    expect(await outcome(session, 'read_file')).toBe('approval_required');
  });

  it.each(['allow', 'deny'])('in %s refuse the call when they throw', async (list) => {
    const { session, ran } = await setUp({ [list]: [{ tool: 'clock', when: ({ a }) => a.b }] });
    const result = await session.call(call('clock'));
    expect(result.code).toBe('policy_failed');
    expect(result.cause).toBeInstanceOf(TypeError);
    expect(ran).toEqual([]);
  });

  it('read a sloppy answer strictly', async () => {
    const { session } = await setUp({
      allow: [{ tool: 'send', when: () => 'no' }],
      deny: [{ tool: 'clock', when: () => 1 }],
    });
    expect(await outcome(session, 'send')).toBe('approval_required');
    expect(await outcome(session, 'clock')).toBe('tool_denied');
  });
});

describe('options', () => {
  const { tools } = makeTools();
  it.each([
    [{ allow: ['sned'] }, /allow\[0\] names "sned"/],
    [{ deny: [{ tool: 'sned' }] }, /deny\[0\] names "sned"/],
    [{ overrides: { sned: { risk: 'read' } } }, /overrides names "sned"/],
    [{ overrides: { send: { risk: 'safe' } } }, /risk must be one of/],
    [{ overrides: { send: { untrusted: false } } }, /no field untrusted/],
    [{ allow: [{ tool: 'send', wehn: () => false }] }, /no field wehn/],
    [{ denied: ['send'] }, /no field denied/],
    [{ allow: 'send' }, /allow must be an array/],
    [{ tools: [...tools, tools[0]] }, /two tools named "read_file"/],
    [{ tools: [{ name: 'x' }] }, /execute/],
    [{ maxCalls: NaN }, /maxCalls/],
    [{ timeoutMs: NaN }, /timeoutMs/],
    [{ maxChars: 10 }, /maxChars/],
    [{ store: {} }, /store/],
    [{ approve: true }, /approve/],
  ])('%j is a TypeError', (options, message) => {
    expect(() => createGate({ tools, ...options })).toThrow(TypeError);
    expect(() => createGate({ tools, ...options })).toThrow(message);
  });

  it('are frozen at creation', async () => {
    const inputSchema = { type: 'object', required: ['a'] };
    const tool = { name: 'it', risk: 'read', inputSchema, execute: () => 'first', untrustedOutput: false };
    const list = [tool];
    const session = await createGate({ tools: list }).start();
    list.push({ name: 'late', risk: 'read', execute: () => '' });
    tool.execute = () => 'second';
    inputSchema.required.pop();
    expect(await outcome(session, 'late')).toBe('unknown_tool');
    expect(await outcome(session, 'it')).toBe('invalid_arguments');
    expect(await session.call(call('it', { a: 1 }))).toEqual({ ok: true, output: 'first' });
  });

  it.each([call('constructor'), call('__proto__'), call('SEND'), { name: {} }, undefined])(
    'the call %j meets a refusal with its code in the text',
    async (bad) => {
      const { session } = await setUp();
      expect((await session.call(bad)).message).toMatch(/^\[unknown_tool\] /);
    },
  );
});
