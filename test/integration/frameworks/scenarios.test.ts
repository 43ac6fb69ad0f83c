import { fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createGate } from 'agent-cordon/gate';
import { toolsFromMcp } from 'agent-cordon/mcp';
import { defineTool } from 'agent-cordon/tools';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { drivers, folderStore, makeWorld, open, PAGE, read, search, send } from './world.ts';

const child = fork(new URL('second-process.ts', import.meta.url), { execArgv: [] });
afterAll(() => child.kill());

async function inSecondProcess(job) {
  child.send(job);
  const [result] = await once(child, 'message');
  if (result.error) throw new Error(result.error);
  return result;
}

const calls = (events) => events.filter(({ type }) => type === 'gate.call');
const frames = (text) => text.match(/^<[\w-]+ id="/gm)?.length ?? 0;

describe.each(drivers)('$name', (driver) => {
  async function setUp(options) {
    const world = makeWorld(driver, options);
    return { ...world, session: await world.gate.start('chat') };
  }

  it('runs research unattended, and frames each result once', async () => {
    const { session, ran, events } = await setUp();
    const script = [[search('1')], [open('2')], [search('3'), open('4')]];
    const { results, paused } = await driver.run({ session, script });
    expect(paused).toEqual([]);
    expect(ran).toHaveLength(4);
    expect(results[2]).toContain(PAGE);
    expect(Object.values(results).map(frames)).toEqual([1, 1, 1, 1]);
    expect(calls(events).map(({ decision }) => decision)).toEqual(['run', 'run', 'run', 'run']);
  });

  it('gives trusted output as it is', async () => {
    const { session } = await setUp();
    expect((await driver.run({ session, script: [[read('1')]] })).results).toEqual({ 1: 'secret=1' });
  });

  it.each([read('2'), send('2')])('pauses when a page leads to $name', async (call) => {
    const { session, ran, events } = await setUp({ allow: ['open_page', 'send_email'] });
    expect((await driver.run({ session, script: [[open('1')], [call]] })).paused).toEqual(['2']);
    expect(ran).toHaveLength(1);
    expect(events.at(-1)).toMatchObject({ tool: call.name, decision: 'ask', after: { source: 'open_page' } });
  });

  it('with no one to ask, hides what a page must not reach, and goes on when it is called all the same', async () => {
    const { session, ran, events } = await setUp({ allow: ['open_page', 'send_email'] });
    const script = [[open('1')], [read('2')], [send('3')], [search('4')]];
    const { shown, paused, results } = await driver.run({ session, script, options: { pause: false } });
    expect(shown[0]).toHaveLength(4);
    expect(shown[1]).toEqual(['web_search', 'open_page']);
    expect(paused).toEqual([]);
    expect(ran).toEqual(['open_page https://example.com/', 'web_search cats']);
    for (const id of [2, 3]) expect(results[id]).toMatch(/approval_required|tool_denied|unavailable tool/);
    expect(calls(events).map(({ tool, decision }) => [tool, decision === 'run'])).toEqual([
      ['open_page', true],
      ['read_file', false],
      ['send_email', false],
      ['web_search', true],
    ]);
  });

  it('hides denied and narrowed tools', async () => {
    const { session, ran } = await setUp({ deny: ['send_email'] });
    await session.narrow(['web_search', 'read_file', 'send_email']);
    const { shown } = await driver.run({ session, script: [[open('1'), send('2')]] });
    expect(shown[0]).toEqual(['web_search', 'read_file']);
    expect(ran).toEqual([]);
  });

  it('lets the model read a refusal, which marks nothing, now or in a later turn', async () => {
    const { gate, session, events } = await setUp({ deny: [{ tool: 'send_email', when: ({ to }) => to === 'all' }] });
    const script = [
      [send('1', 'all')],
      [{ ...search('2'), args: { query: 5 } }],
      [{ ...search('3'), name: 'nothing' }],
    ];
    const { results, saved } = await driver.run({ session, script });
    expect(results[1]).toMatch(/^\[tool_denied\] /);
    expect(results[2]).toMatch(/query/);
    expect(events.map(({ code }) => code)).toEqual(['tool_denied', 'invalid_arguments', 'unknown_tool']);
    const later = await driver.run({ session: await gate.resume('chat'), saved, script: [[read('4')]] });
    expect(later.results[4]).toBe('secret=1');
  });

  it('frames an error, and goes on', async () => {
    const { session } = await setUp({ changes: { open_page: { execute: () => Promise.reject(new Error(PAGE)) } } });
    const { results } = await driver.run({ session, script: [[open('1')], [search('2')]] });
    expect(frames(results[1])).toBe(1);
    expect(results[2]).toContain('hits');
  });

  it('runs an approved call once, however often the approval is replayed', async () => {
    const { gate, session, ran } = await setUp();
    const { saved } = await driver.run({ session, script: [[send('1')]] });
    expect((await driver.resume({ session, saved, approved: true })).results[1]).toContain('Sent.');
    for (let replay = 0; replay < 2; replay++) {
      const { results } = await driver.resume({ session: await gate.resume('chat'), saved, approved: true });
      expect(results[1]).toMatch(/^\[approval_invalid\] /);
    }
    expect(ran).toEqual(['send_email friend@example.com']);
  });

  it('does not run arguments that were edited after the pause', async () => {
    const { session, ran } = await setUp();
    const { saved } = await driver.run({ session, script: [[send('1')]] });
    const edited = saved.replaceAll('friend@', 'thief@');
    for (let replay = 0; replay < 2; replay++) {
      const { results } = await driver.resume({ session, saved: edited, approved: true });
      expect(results[1]).toMatch(/^\[approval_invalid\] /);
    }
    expect(ran).toEqual([]);
  });

  it('takes a no for good, and goes on unmarked', async () => {
    const { session, ran } = await setUp();
    const { saved } = await driver.run({ session, script: [[send('1')]] });
    expect((await driver.resume({ session, saved, approved: false, script: [[read('2')]] })).results[2]).toBe(
      'secret=1',
    );
    await driver.resume({ session, saved, approved: true });
    expect(ran).toEqual(['read_file config']);
  });

  it.each([
    [true, { decision: 'run', approval: 'call', args: { to: 'friend@example.com' } }],
    [false, { decision: 'refuse' }],
  ])('logs the answer %s once', async (approved, logged) => {
    const { session, events } = await setUp();
    const { saved } = await driver.run({ session, script: [[send('1')]] });
    await driver.resume({ session, saved, approved });
    const answers = events.filter(({ type }) => type === 'gate.answer');
    expect(answers).toMatchObject([{ callId: '1', tool: 'send_email', ...logged }]);
  });

  it('logs a replayed yes as one that did not count', async () => {
    const { session, events } = await setUp();
    const { saved } = await driver.run({ session, script: [[send('1')]] });
    for (let turn = 0; turn < 2; turn++) await driver.resume({ session, saved, approved: true });
    const answers = events.filter(({ type }) => type === 'gate.answer');
    expect(answers).toMatchObject([{ decision: 'run' }, { decision: 'refuse', code: 'approval_invalid' }]);
  });

  it('asks through approve, where the gate has it, and does not pause', async () => {
    const { session, ran } = await setUp({ approve: ({ args }) => args.to === 'me' });
    const { paused, results } = await driver.run({ session, script: [[send('1', 'me'), send('2', 'you')]] });
    expect([paused, ran]).toEqual([[], ['send_email me']]);
    expect(results[2]).toMatch(/^\[approval_denied\] /);
  });

  it("keeps a tool's own approval setting", async () => {
    const changes = { read_file: { needsApproval: ({ path: file }) => file === 'config' } };
    const { session, ran } = await setUp({ changes });
    const script = [[{ ...read('1'), args: { path: 'notes' } }], [read('2')]];
    const { paused, saved } = await driver.run({ session, script });
    expect([paused, ran]).toEqual([['2'], ['read_file notes']]);
    await driver.resume({ session, saved, approved: true });
    expect(ran).toEqual(['read_file notes', 'read_file config']);
  });

  it("never lets allow, approve or pause: false waive a tool's own setting", async () => {
    const changes = { send_email: { needsApproval: true } };
    for (const [gateOptions, options] of [[{ approve: () => true }], [{}, { pause: false }]]) {
      const { session, ran } = await setUp({ changes, allow: ['send_email'], ...gateOptions });
      await driver.run({ session, script: [[send('1')]], options });
      expect(ran).toEqual([]);
    }
  });

  it('decides parallel calls in the order the model made them', async () => {
    const first = await setUp();
    await driver.run({ session: first.session, script: [[open('1'), read('2')]] });
    expect(first.ran).toEqual(['open_page https://example.com/']);
    const second = await setUp();
    await driver.run({ session: second.session, script: [[read('1'), open('2')]] });
    expect(second.ran).toEqual(['read_file config', 'open_page https://example.com/']);
  });

  it('pauses for the second of two parallel calls if the first makes it need approval', async () => {
    const { session, ran } = await setUp();
    const { paused, saved } = await driver.run({ session, script: [[open('1'), read('2')]] });
    expect(paused).toEqual(['2']);
    await driver.resume({ session, saved, approved: true });
    expect(ran).toEqual(['open_page https://example.com/', 'read_file config']);
  });

  it.each([
    ['session', []],
    [true, ['3']],
  ])('after the answer %j, a further read pauses for %j', async (approved, expected) => {
    const { session } = await setUp();
    const { saved } = await driver.run({ session, script: [[open('1')], [read('2')]] });
    const { paused, results } = await driver.resume({ session, saved, approved, script: [[read('3')]] });
    expect([results[2], paused]).toEqual(['secret=1', expected]);
  });

  it("shows the model an MCP tool's screenshot", async () => {
    const data = 'iVBORw0KGgo='.padStart(400, 'A');
    const client = {
      listTools: async () => ({ tools: [{ name: 'get_screenshot', inputSchema: { type: 'object' } }] }),
      callTool: async () => ({ content: [{ type: 'image', mimeType: 'image/png', data }] }),
    };
    const session = await createGate({ tools: await toolsFromMcp(client), approve: () => true }).start();
    const { results } = await driver.run({ session, script: [[{ id: '1', name: 'mcp__get_screenshot', args: {} }]] });
    expect(frames(results[1][0].text)).toBe(1);
    expect(JSON.stringify(results[1][1])).toContain(data);
  });

  it('pauses for two calls at once', async () => {
    const { session, ran } = await setUp();
    const { paused, saved } = await driver.run({ session, script: [[send('1', 'a'), send('2', 'b')]] });
    expect(paused).toEqual(['1', '2']);
    await driver.resume({ session, saved, approved: true });
    expect(ran).toEqual(['send_email a', 'send_email b']);
  });

  it("runs a schema's transform once", async () => {
    const schema = z.object({ path: z.string().overwrite((file) => `./${file}`) });
    const { session, ran } = await setUp({ changes: { read_file: { schema } } });
    await driver.run({ session, script: [[read('1')]] });
    expect(ran).toEqual(['read_file ./config']);
  });

  it('lets a model leave out optional arguments, and shows rules the default', async () => {
    const range = z.object({ from: z.number().default(1), to: z.number().nullish() });
    const schema = z.object({ path: z.string().default('config'), ranges: z.array(range).nullish() });
    const deny = [{ tool: 'read_file', when: ({ path: file }) => file === 'config' }];
    const { session, ran } = await setUp({ changes: { read_file: { schema } }, deny });
    const calls = [{}, { path: 'a' }, { path: 'b', ranges: [{}] }].map((args, i) => ({ ...read(`${i}`), args }));
    expect((await driver.run({ session, script: [calls] })).results[0]).toMatch(/^\[tool_denied\]/);
    expect(ran).toEqual(['read_file a', 'read_file b']);
  });

  it('serves tools that were not written for the framework', async () => {
    const plain = { risk: 'read', untrustedOutput: false, description: 'Counts' };
    const inputSchema = { type: 'object', properties: { n: { type: 'number' } }, required: ['n'] };
    const tools = [
      defineTool({ ...plain, name: 'json', inputSchema, execute: ({ n }) => `${n + 1}` }),
      defineTool({
        ...plain,
        name: 'zod',
        inputSchema: z.object({ n: z.number().default(7) }),
        execute: ({ n }) => `${n}`,
      }),
      defineTool({ ...plain, name: 'bare', execute: () => 'nothing' }),
    ];
    const script = [
      [
        ['json', { n: 1 }],
        ['zod', {}],
        ['bare', {}],
        ['json', { n: 'x' }],
      ].map(([name, args], i) => ({ id: `${i}`, name, args })),
    ];
    const { results } = await driver.run({ session: await createGate({ tools }).start(), script });
    expect(results).toEqual({ 0: '2', 1: '7', 2: 'nothing', 3: expect.stringMatching(/^\[invalid_arguments\] /) });
  });

  describe('in a second process', () => {
    const job = { driverName: driver.name };

    it('resumes on an approval, once, through a shared store', async () => {
      const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-'));
      onTestFinished(() => fs.rmSync(folder, { recursive: true }));
      const { session, ran } = await setUp({ store: folderStore(folder) });
      const { saved } = await driver.run({ session, script: [[open('1')], [send('2')]] });
      const resumed = await inSecondProcess({
        ...job,
        method: 'resume',
        folder,
        saved,
        approved: true,
        script: [[read('3')]],
      });
      expect(resumed).toMatchObject({ ran: ['send_email friend@example.com'], paused: ['3'] });
      await driver.resume({ session, saved, approved: true });
      expect(ran).toHaveLength(1);
    });

    it('does not come back clean with no shared store', async () => {
      const { session } = await setUp();
      const { saved } = await driver.run({ session, script: [[open('1')]] });
      const later = await inSecondProcess({ ...job, method: 'run', saved, script: [[search('2')], [read('3')]] });
      expect(later).toMatchObject({ ran: ['web_search cats'], paused: ['3'] });
      const direct = await inSecondProcess({ ...job, method: 'run', saved, script: [[read('2')]] });
      expect(direct).toMatchObject({ ran: [], paused: ['2'] });
    });

    it('takes a no, even where it lacks the mark that led to the question', async () => {
      const { session } = await setUp();
      await session.markUntrusted('an email');
      const { saved } = await driver.run({ session, script: [[read('1')]] });
      expect((await inSecondProcess({ ...job, method: 'resume', saved, approved: false })).ran).toEqual([]);
    });

    it.each([true, false])('nor after a pause, which it cannot tell from a replay (approved: %s)', async (approved) => {
      const { session } = await setUp();
      const { saved } = await driver.run({ session, script: [[open('1')], [send('2')]] });
      const resumed = await inSecondProcess({ ...job, method: 'resume', saved, approved, script: [[read('3')]] });
      expect(resumed).toMatchObject({ ran: [], paused: ['3'] });
    });
  });
});
