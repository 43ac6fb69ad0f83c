import { auditToJsonLines, createGate } from 'agent-cordon/gate';
import { frameUntrusted } from 'agent-cordon/text';
import Ajv from 'ajv';
import { compare } from '../measure.mjs';

const inputSchema = {
  type: 'object',
  properties: { query: { type: 'string', maxLength: 1e6 }, limit: { type: 'integer', minimum: 1 } },
  required: ['query'],
  additionalProperties: false,
};
const call = { id: 'call_1', name: 'search_notes_0', args: { query: 'how long to brew green tea', limit: 5 } };
const sentence = 'Green tea is brewed for two or three minutes, in water well below the boil. ';

/** Copies of a schema, as tools from a server would have: Ajv remembers a schema that it has met. */
const makeTools = (count, output = sentence) =>
  Array.from({ length: count }, (_, i) => ({
    name: `search_notes_${i}`,
    description: 'Searches the public notes.',
    inputSchema: structuredClone(inputSchema),
    privateOutput: false,
    execute: async () => output,
  }));

function makeGate(tools, options) {
  return createGate({ tools, allow: tools.map(({ name }) => name), maxCalls: Infinity, ...options });
}

/** A refusal is quicker than a run, so each call is checked. */
async function caller(tools, options) {
  const session = await makeGate(tools, options).start();
  return async () => {
    const result = await session.call(call);
    if (!result.ok) throw new Error(result.message);
  };
}

/** What a careful app does without a gate: check, run within a time limit, frame. It keeps no marks. */
function byHand([tool]) {
  const validate = new Ajv().compile(tool.inputSchema);
  return async () => {
    if (!validate(call.args)) throw new Error('invalid');
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), 300_000);
    const output = await tool.execute(call.args, { signal: controller.signal }).finally(() => clearTimeout(timer));
    return frameUntrusted(output, { source: tool.name, maxChars: 25_000 });
  };
}

export default async function* () {
  const name = 'session.call';
  for (const [input, output] of [
    ['76 B of output', sentence],
    ['20 kB of output', sentence.repeat(263)],
  ]) {
    const tools = makeTools(10, output);
    const peers = { 'Ajv, a timer and a frame': byHand(tools) };
    yield await compare({ name, input, ours: await caller(tools), peers, note: 'the baseline keeps no marks' });
  }

  const flat = '1.00 means that the cost does not grow';
  const small = { '10 tools, new session': await caller(makeTools(10)) };
  yield await compare({ name, input: '1,000 tools', ours: await caller(makeTools(1000)), peers: small, note: flat });

  const aged = await caller(makeTools(10));
  for (let i = 0; i < 10_000; i++) await aged();
  const fresh = { '10 tools, new session': await caller(makeTools(10)) };
  yield await compare({ name, input: 'after 10,000 calls', ours: aged, peers: fresh, note: flat });

  const logged = await caller(makeTools(10), { onAudit: auditToJsonLines(() => {}) });
  yield await compare({
    name,
    input: 'with a JSON Lines log',
    ours: logged,
    peers: { 'no log': fresh['10 tools, new session'] },
  });

  const gate = makeGate(makeTools(10));
  const session = await gate.start();
  const oneCall = { 'one call': () => session.call(call) };
  yield await compare({ name: 'session.decide', input: '10 tools', ours: () => session.decide(call), peers: oneCall });
  const lifetime = async () => (await gate.start()).end();
  yield await compare({ name: 'gate.start, session.end', input: '10 tools', ours: lifetime, peers: oneCall });

  for (const count of [10, 1000]) {
    const tools = makeTools(count);
    const ajv = new Ajv();
    const compileAll = () => tools.map((tool) => ajv.compile(tool.inputSchema)) && ajv.removeSchema();
    yield await compare({
      name: 'createGate',
      input: `${count} tools`,
      ours: () => makeGate(tools),
      peers: { 'Ajv compiling the schemas': compileAll },
      rounds: 3,
      note: 'ours classifies each tool, and prepares its schema on first use',
    });
  }

  const write = auditToJsonLines((line) => line.length);
  for (const [input, query] of [
    ['a short event', sentence],
    ['a 2 kB event', sentence.repeat(26)],
  ]) {
    const event = { v: 1, time: new Date().toISOString(), type: 'gate.call', tool: call.name, args: { query } };
    const peers = { 'JSON.stringify': () => `${JSON.stringify(event)}\n`.length };
    yield await compare({
      name: 'auditToJsonLines',
      input,
      ours: () => write(event),
      peers,
      note: 'the baseline escapes less',
    });
  }
}
