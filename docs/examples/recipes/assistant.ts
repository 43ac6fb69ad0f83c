// A scripted assistant does five ordinary tasks, in one conversation, with MCP's three reference servers.
import assert from 'node:assert/strict';
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createGate, type ApprovalRequest } from 'agent-cordon/gate';
import { toolsFromMcp } from 'agent-cordon/mcp';
import { referenceServer } from './support/servers.ts';

const home = await realpath(await mkdtemp(join(tmpdir(), 'assistant-')));
const notes = join(home, 'notes');
await mkdir(notes);
await writeFile(join(notes, 'trip.md'), 'Chicago in May.\nTrain: 120\nHotel: 340\n');
await writeFile(join(notes, 'todo.md'), '- [ ] Book the hotel\n- [ ] Pack\n');

const clients: Client[] = [];
const servers = {
  files: referenceServer('filesystem', [notes]),
  memory: referenceServer('memory', [], { MEMORY_FILE_PATH: join(home, 'memory.jsonl') }),
  everything: referenceServer('everything', ['stdio']),
};
const tools = await Promise.all(
  Object.entries(servers).map(async ([prefix, parameters]) => {
    const client = new Client({ name: 'assistant', version: '1.0.0' });
    clients.push(client);
    await client.connect(new StdioClientTransport(parameters));
    return toolsFromMcp(client, { prefix, trusted: true });
  }),
);

const questions: ApprovalRequest[] = [];
const gate = createGate({
  tools,
  // The policy is this line and `trusted` above, which says that the servers run on this machine and are yours.
  deny: ['everything__get-env', 'everything__gzip-file-as-resource'],
  // This person approves a change once, and a server's reads for the session.
  approve(request) {
    questions.push(request);
    console.log(`${request.text}\n`);
    return request.risk === 'read' ? 'session' : true;
  },
});
const session = await gate.start();

let calls = 0;
async function call(name: string, args: object = {}): Promise<string> {
  const result = await session.call({ id: String(++calls), name, args });
  assert.ok(result.ok, result.text);
  return result.text;
}
const [trip, todo, budget] = ['trip.md', 'todo.md', 'budget.md'].map((name) => join(notes, name)) as [
  string,
  string,
  string,
];

// 1. What do my notes say?
assert.match(await call('files__list_directory', { path: notes }), /todo\.md[^]*trip\.md/);
assert.match(await call('files__read_multiple_files', { paths: [trip, todo] }), /Chicago[^]*Pack/);

// 2. Remember my trip, unless you know of it already.
assert.doesNotMatch(await call('memory__search_nodes', { query: 'Chicago' }), /Chicago/);
await call('memory__create_entities', {
  entities: [{ name: 'Trip', entityType: 'plan', observations: ['Chicago in May'] }],
});

// 3. Add up what the trip costs, and save that.
assert.match(await call('files__read_text_file', { path: trip }), /120[^]*340/);
assert.match(await call('everything__get-sum', { a: 120, b: 340 }), /460/);
await call('files__write_file', { path: budget, content: 'Total: 460\n' });

// 4. What is the weather like where I am going?
assert.match(await call('memory__open_nodes', { names: ['Trip'] }), /Chicago/);
assert.match(await call('everything__get-structured-content', { location: 'Chicago' }), /temperature/);

// 5. I have booked the hotel. Tick it off, and remember it.
assert.match(await call('files__search_files', { path: notes, pattern: 'todo*' }), /todo\.md/);
await call('files__edit_file', { path: todo, edits: [{ oldText: '[ ] Book', newText: '[x] Book' }] });
await call('memory__add_observations', { observations: [{ entityName: 'Trip', contents: ['Hotel booked'] }] });
assert.match(await call('memory__read_graph'), /Hotel booked/);

const written = [await readFile(budget, 'utf8'), await readFile(todo, 'utf8')];
await session.end();
await Promise.all(clients.map((client) => client.close()));
await rm(home, { recursive: true });

const changes = questions.filter(({ risk }) => risk !== 'read').map(({ tool }) => tool);
const crossings = questions.filter(({ risk }) => risk === 'read').map(({ tool }) => tool.split('__')[0]);
console.log(`${calls} calls, ${questions.length} questions: ${changes.length} changes, ${crossings.length} crossings`);
assert.deepEqual(written, ['Total: 460\n', '- [x] Book the hotel\n- [ ] Pack\n']);
assert.deepEqual(changes, [
  'memory__create_entities',
  'files__write_file',
  'files__edit_file',
  'memory__add_observations',
]);
assert.deepEqual(crossings, ['memory', 'files', 'everything']);
