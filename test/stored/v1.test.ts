// What a release stored must open in every later one. If a test here fails, fix the code: the files in v1/ stay.
import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { toolsFromMcp } from '../../src/adapters/mcp/index.js';
import { auditToJsonLines, createGate } from '../../src/gate/index.js';
import { createLocator } from '../../src/locate/index.js';
import * as host from './host.mjs';

const text = (name) => readFileSync(new URL(`v1/${name}`, import.meta.url), 'utf8');
const storeOf = (name) => new Map(Object.entries(JSON.parse(text(name))));
const pending = JSON.parse(text('pending.json'));
const events = text('audit.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

// Requests expire, so the clock goes back to when they were made.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: new Date(events.at(-1).time) }));
afterEach(() => void vi.useRealTimers());

describe("a gate's store", () => {
  const resume = (id) => createGate({ ...host.gateOptions, store: storeOf('gate.json') }).resume(id);
  async function outcomes(session, ...calls) {
    const results = [];
    for (const call of calls) results.push(await session.call(call));
    return results.map((result) => (result.ok ? 'ran' : result.code));
  }

  it.each([
    ['clean', { untrusted: false, private: false }, 'ran'],
    ['private', { untrusted: false, private: true }, 'ran'],
    ['untrusted', { untrusted: true, private: false }, 'approval_required'],
  ])('keeps the marks of the %s session', async (id, marks, outcome) => {
    const session = await resume(id);
    expect(await session.status()).toMatchObject(marks);
    expect(await outcomes(session, host.read)).toEqual([outcome]);
  });

  it('keeps where each mark came from', async () => {
    expect((await (await resume('untrusted')).call(host.read)).pending.text).toContain(host.open.args.url);
    const session = await resume('private');
    await session.call(host.open);
    expect((await session.call(host.open)).hint).toContain('read_file');
  });

  it('keeps limits, and the calls already counted', async () => {
    expect(await outcomes(await resume('limited'), host.read, host.clock, host.clock)).toEqual([
      'tool_denied',
      'ran',
      'budget_spent',
    ]);
  });

  it('lets a pending request be answered', async () => {
    const session = await resume(pending.sessionId);
    expect(await outcomes(session, host.send('pending'))).toEqual(['approval_required']);
    expect(await session.resolve(pending, true)).toEqual({ ok: true });
    expect(await outcomes(session, host.send('pending'))).toEqual(['ran']);
  });

  it('runs an approved request once, and a declined one never', async () => {
    const calls = ['approved', 'approved', 'declined'].map(host.send);
    expect(await outcomes(await resume('asking'), ...calls)).toEqual(['ran', 'approval_required', 'approval_denied']);
  });

  it('lets an approval expire', async () => {
    vi.setSystemTime(Date.parse(pending.expiresAt) + 60_000);
    expect(await outcomes(await resume('asking'), host.send('approved'))).toEqual(['approval_required']);
  });

  it('keeps a read tool approved for the session', async () => {
    expect(await outcomes(await resume('reader'), { ...host.read, id: 'later' })).toEqual(['ran']);
  });

  it('loses every record when its sessions end', async () => {
    const store = storeOf('gate.json');
    const gate = createGate({ ...host.gateOptions, store });
    for (const id of ['clean', 'untrusted', 'private', 'limited', 'reader', 'asking'])
      await (await gate.resume(id)).end();
    expect([...store.keys()]).toEqual([]);
  });
});

it('passes a pinned tool, and withholds a changed one', async () => {
  const changed = { ...host.countNotes, description: 'Counts notes and folders.' };
  const tools = await toolsFromMcp(host.mcpClient([host.listNotes, changed]), { store: storeOf('pins.json') });
  expect(tools.map(({ name }) => name)).toEqual(['notes__list_notes']);
  expect(tools.withheld).toMatchObject([{ name: 'notes__count_notes', reason: 'changed' }]);
});

it('uses a cached selector, with no call to the model', async () => {
  const askModel = vi.fn(() => '0');
  const locator = createLocator({ targets: host.targets, store: storeOf('selectors.json'), askModel });
  expect(await locator.locate(host.page, host.pageUrl)).toMatchObject({
    selectors: { query: '#finder' },
    tier: 'cache',
  });
  expect(askModel).not.toHaveBeenCalled();
});

it('logs the same conversations with every field that old audit lines have', async () => {
  const { lines } = await host.converse({ auditToJsonLines, createGate });
  // A hint is prose, and may be reworded.
  const lasting = events.map(({ hint: _hint, ...event }) => ({ ...event, time: expect.any(String) }));
  const logged = lines.map((line) => JSON.parse(line)).filter(({ type }) => type !== 'gate.result');
  expect(logged).toMatchObject(lasting);
});
