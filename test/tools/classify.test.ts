import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { NOUNS } from '../../src/tools/classify/nouns.js';
import { VERBS } from '../../src/tools/classify/verbs.js';
import { classifyTool } from '../../src/tools/index.js';
import { RISKS } from '../../src/tools/tool.js';
import { NAMES, toolsOf } from './names.js';

const object = (properties) => ({ type: 'object', properties });
const riskOf = (name, description?, properties?) =>
  classifyTool({ name, description, inputSchema: properties && object(properties) }).risk;
const text = { type: 'string' };

describe('from names alone', () => {
  it.each(Object.entries(NAMES))('finds %s tools', (risk, list) => {
    const wrong = toolsOf(list).filter((tool) => classifyTool(tool).risk !== risk);
    expect(wrong.map((tool) => `${tool.name}: ${classifyTool(tool).risk}`)).toEqual([]);
  });

  // A product's name or an idiom holds a verb here. These err on the safe side, and are not worth a rule each.
  it.fails.each(['cloud_run_list_services', 'app_store_get_reviews', 'open_schema_explorer', 'can_i_deploy'])(
    'known miss: %s reads',
    (name) => {
      expect(classifyTool({ name }).risk).toBe('read');
    },
  );

  it('gives each word one role', () => {
    for (const lists of [VERBS, NOUNS]) {
      const words = Object.values(lists).join(' ').trim().split(/\s+/);
      expect(words.filter((word, i) => words.indexOf(word) !== i)).toEqual([]);
    }
  });

  it('does not call a name read when it is too long to read whole', () => {
    expect(riskOf(`list_${'x_'.repeat(600)}and_delete`)).toBe('unknown');
  });
});

describe('descriptions', () => {
  it.each([
    ['read', 'frob', 'Returns the current settings.'],
    ['read', 'frob', '[BETA] Use this tool to list all widgets.'],
    ['read', 'frob', 'This tool allows you to search widgets.'],
    ['read', 'git_branch', 'List Git branches'],
    ['read', 'sales_report', 'Generates an overview of sales.'],
    [
      'read',
      'list_items',
      'Lists item IDs, to edit or delete them. Delete them with delete_item. Does not modify them.',
    ],
    ['read', 'get_user', 'Sends a GET request for a user.'],
    ['read', 'get_feed', 'Updates of a board, newest first.'],
    ['read', 'search', 'Search the web for current information.'],
    ['read', 'list_items', 'Возвращает список.'],
    ['read', 'frob', 'Used to list widgets.'],
    ['read', 'wait_for_job', 'Blocks until the job ends.'],
    ['read', 'list_pending_add_requests', 'Gets the requests that await review.'],
    ['read', 'portfolio', 'Your current positions and their value.'],
    ['read', 'movers', 'What gained and what lost this week.'],
    ['read', 'ad_account', 'Details of one account.'],
    ['unknown', 'account', 'The way to close or delete accounts.'],
    ['unknown', 'outbox', 'Endpoint for flinging letters.'],
    ['read', 'get_diff', 'Changes between two versions.'],
    ['read', 'sync_status', 'Shows how far the sync is.'],
    ['write', 'sync_status', 'Syncs the status to the server.'],
    ['write', 'update_status', 'Returns the status.'],
    ['read', 'resolve_target', 'Looks up the target of a reference.'],
    ['write', 'resolve_target', 'Resolves a target.'],
    ['read', 'review_changes', 'Reviews the changes for bugs.'],
    ['read', 'simulate_trade', 'Simulates a trade. This is a read-only operation.'],
    ['read', 'frob', 'Frobs a widget, with no side effects.'],
    ['write', 'frob', 'Sends an email. Read-only.'],
    ['unknown', 'freeze_table', 'Freezes a table, making it read-only.'],
    ['write', 'check_item', 'Checks an item and marks it as done.'],
    ['write', 'list_item_add_tags', 'Adds tags.'],
    ['write', 'update_http_get_probe', 'Updates a probe.'],
    ['unknown', 'vm_status', 'Hibernate, stop or resume a machine.'],
    ['write', 'frob', 'Sends an email to the owner.'],
    ['write', 'get_weather', 'Sends an email with the forecast.'],
    ['write', 'read_message', 'Reads a message and marks it as seen.'],
    ['write', 'get_inbox', 'Gets new messages. Also marks them as read.'],
    ['write', 'tabs', 'List, create, close, or select a tab.'],
    ['write', 'user_status', 'Sets the status of the user.'],
    ['destructive', 'find_duplicates', 'Looks for duplicates and deletes them.'],
    ['destructive', 'get_secret', 'Gets a secret. This will permanently delete it from the vault.'],
    ['execute', 'frob', 'Runs a shell command.'],
    ['unknown', 'user_accounts', 'Obliterates all accounts.'],
    ['unknown', 'frob', 'A mailer for the team. Returns the ID of the message.'],
  ])('%s: %s, "%s"', (risk, name, description) => {
    expect(riskOf(name, description)).toBe(risk);
  });
});

describe('schemas', () => {
  it('takes the gravest choice of an action', () => {
    expect(riskOf('manage_tabs', '', { action: { enum: ['list', 'get'] } })).toBe('read');
    expect(riskOf('manage_tabs', '', { action: { enum: ['list', 'frob'] } })).toBe('write');
    expect(riskOf('tabs', '', { action: { enum: ['list', 'frob'] } })).toBe('unknown');
    expect(riskOf('get_tabs', '', { action: { enum: ['list', 'close'] } })).toBe('write');
    expect(riskOf('tabs', '', { operation: { anyOf: [{ const: 'list' }, { const: 'delete' }] } })).toBe('destructive');
    expect(riskOf('fetch', '', { url: text, method: { enum: ['GET', 'POST'] } })).toBe('write');
    expect(riskOf('fetch', '', { url: text, method: { enum: ['GET'] } })).toBe('network');
  });

  it('tells reporting to someone from reporting on something', () => {
    expect(riskOf('report_outage', 'Report an outage to the team.', { message: text })).toBe('unknown');
    expect(riskOf('report_outages', 'Reports the outages of a region.', { region: text })).toBe('read');
  });

  it('takes an action for a filter in a list of events', () => {
    expect(riskOf('list_audit_events', '', { action: { enum: ['create', 'delete'] } })).toBe('read');
  });

  it('follows references, also to a definition that two arguments share', () => {
    const shared = { $ref: '#/$defs/Action' };
    const inputSchema = { ...object({ fallback: shared, action: shared }), $defs: { Action: { enum: ['delete'] } } };
    expect(classifyTool({ name: 'get_item', inputSchema }).risk).toBe('destructive');
  });

  it('finds a URL at any depth, but not in a flag', () => {
    expect(riskOf('get_items', '', { id: text, sources: { items: object({ url: text }) } })).toBe('network');
    expect(riskOf('get_items', '', { target: { type: 'string', format: 'uri' } })).toBe('network');
    const uri = { type: 'string', format: 'uri' };
    expect(riskOf('get_items', '', { target: { anyOf: [uri, { type: 'null' }] } })).toBe('network');
    expect(riskOf('get_items', '', { targets: { type: 'array', items: uri } })).toBe('network');
    expect(riskOf('get_items', '', { includeUrls: { type: 'boolean' } })).toBe('read');
  });

  it('looks inside a lone wrapper, but not at the fields of a filter', () => {
    expect(riskOf('get_output', '', { params: object({ command: text }) })).toBe('execute');
    expect(riskOf('list_processes', '', { limit: {}, filter: object({ command: text }) })).toBe('read');
  });

  it('calls free-form SQL execute, unless it is promised to only read', () => {
    expect(riskOf('query', 'Run a SQL query.', { query: text })).toBe('execute');
    expect(riskOf('get_rows', '', { query: { description: 'The SQL to run' } })).toBe('execute');
    expect(riskOf('query', 'Run a SQL query. It is not read-only.', { sql: text })).toBe('execute');
    expect(riskOf('query', 'Run a read-only SQL query.', { sql: text })).toBe('read');
    expect(riskOf('query', 'Query the knowledge base.', { query: text })).toBe('read');
  });

  it('does not take the deed of returning or reporting for a result', () => {
    expect(riskOf('return_delivered_order_items', 'Return some items of a delivered order.')).toBe('unknown');
    expect(riskOf('report_user', 'Report a user to the moderators.')).toBe('unknown');
    expect(riskOf('order_items', 'Return the items of an order.')).toBe('read');
  });

  it('names the optional arguments that make a read write', () => {
    const writing = (properties) =>
      classifyTool({ name: 'get_snapshot', inputSchema: { type: 'object', properties } }).writingArguments;
    const filename = { description: 'Save the snapshot to a file instead of returning it.' };
    expect(writing({ filename, depth: {} })).toEqual(['filename']);
    expect(writing({ filename: {} })).toEqual(['filename']);
    expect(writing({ filename: { description: 'The snapshot to read.' } })).toBeUndefined();
    expect(writing({ output: { description: 'Output format' } })).toBeUndefined();
  });

  it('tells a path to save to from a path to read', () => {
    expect(riskOf('get_report', '', { path: { description: 'Where to save the report' } })).toBe('write');
    expect(riskOf('get_report', '', { path: { description: 'The report to download' } })).toBe('read');
  });

  it('reads a Standard Schema', () => {
    const inputSchema = z.object({ url: z.string(), since: z.date() });
    expect(classifyTool({ name: 'get_text', inputSchema }).risk).toBe('network');
  });

  it('survives depth and cycles', () => {
    let schema: object = object({ url: text });
    for (let i = 0; i < 50_000; i++) schema = object({ inner: schema });
    expect(classifyTool({ name: 'get_text', inputSchema: schema }).risk).toBe('network');
    expect(riskOf('get_tree', '', { child: { $ref: '#' } })).toBe('read');
  });
});

describe('annotations', () => {
  const annotated = (name, annotations, trustAnnotations = false, description?) =>
    classifyTool({ name, description, annotations }, { trustAnnotations }).risk;

  it('raise the class, trusted or not', () => {
    expect(annotated('get_item', { readOnlyHint: false })).toBe('write');
    expect(annotated('get_item', { consequentialHint: true })).toBe('write');
    expect(annotated('get_item', { readOnlyHint: true, destructiveHint: true }, true)).toBe('destructive');
    expect(annotated('web_search', { openWorldHint: true })).toBe('read');
  });

  it('lower it only when trusted', () => {
    expect(annotated('frob', { readOnlyHint: true })).toBe('unknown');
    expect(annotated('frob', { readOnlyHint: true }, true)).toBe('read');
    expect(annotated('frob', { readOnlyHint: false, destructiveHint: false })).toBe('unknown');
    expect(annotated('frob', { readOnlyHint: false, destructiveHint: false }, true)).toBe('write');
  });

  it.each([
    ['communication_email_send', 'write'],
    ['post_message', 'write'],
    ['git_commit', 'write'],
    ['delete_file', 'destructive'],
    ['bash', 'execute'],
    ['open_url', 'network'],
  ])('never lower %s', (name, risk) => {
    expect(annotated(name, { readOnlyHint: true, destructiveHint: false }, true)).toBe(risk);
  });

  it('lower a verb that readers use too, unless the description repeats it', () => {
    expect(annotated('generate_nonce', { readOnlyHint: true }, true)).toBe('read');
    expect(annotated('generate_key', { readOnlyHint: true }, true, 'Generates a key.')).toBe('write');
  });

  it('never lower a plain description', () => {
    expect(annotated('frob', { readOnlyHint: true }, true, 'Sends an email.')).toBe('write');
  });
});

describe('properties', () => {
  const tools = fc.constantFrom(...Object.values(NAMES).flatMap(toolsOf));
  const hints = fc.record(
    { readOnlyHint: fc.boolean(), destructiveHint: fc.boolean(), consequentialHint: fc.boolean() },
    { requiredKeys: [] },
  );

  it('untrusted annotations never lower the class', () => {
    fc.assert(
      fc.property(tools, hints, (tool, annotations) => {
        const [before, after] = [tool, { ...tool, annotations }].map((each) => RISKS.indexOf(classifyTool(each).risk));
        expect(after).toBeGreaterThanOrEqual(before);
      }),
    );
  });

  it('casing and a server prefix change nothing', () => {
    const upper = (word) => word[0].toUpperCase() + word.slice(1);
    const casings = [
      (words) => words.join('-'),
      (words) => words.join('_').toUpperCase(),
      (words) => words.map(upper).join(''),
      (words) => `mcp__acme__${words.join('_')}`,
      (words) => `acme.${words.join('_')}`,
    ];
    const snakeCased = tools.filter(({ name }) => /^[a-z]{2,}(?:_[a-z]{2,})*$/.test(name));
    fc.assert(
      fc.property(snakeCased, fc.constantFrom(...casings), (tool, casing) => {
        expect(classifyTool({ ...tool, name: casing(tool.name.split('_')) }).risk).toBe(classifyTool(tool).risk);
      }),
      { numRuns: 3000 },
    );
  });

  it('any JSON gets a class and a reason, which never quotes a stranger', () => {
    const definition = fc.record({
      name: fc.string().map((name) => `${name}_zqx`),
      description: fc.oneof(
        fc.jsonValue(),
        fc.string().map((rest) => `zqx the ${rest}`),
      ),
      inputSchema: fc.oneof(fc.jsonValue(), fc.dictionary(fc.string(), fc.jsonValue()).map(object)),
      annotations: fc.jsonValue(),
    });
    fc.assert(
      fc.property(definition, (tool) => {
        const { risk, reasons } = classifyTool(tool);
        expect(RISKS).toContain(risk);
        expect(reasons.length).toBeGreaterThan(0);
        expect(reasons.join()).not.toContain('zqx');
      }),
    );
  });
});

it('rejects bad arguments', () => {
  expect(() => classifyTool(null)).toThrow(TypeError);
  expect(() => classifyTool({ name: 1 })).toThrow('tool.name must be a string');
  expect(() => classifyTool({ name: 'x' }, { trustAnnotations: 'no' })).toThrow('trustAnnotations');
});
