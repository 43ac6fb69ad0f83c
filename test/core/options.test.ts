import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { locateCouponForm, scoreCheckout, tryCoupons } from '../../src/checkout/index.js';
import { checkSpelling } from '../../src/core/spelling.js';
import { createSafeFetch, safeFetch } from '../../src/fetch/index.js';
import { openWorkspace, workspaceTools } from '../../src/fs/index.js';
import { createLocator } from '../../src/locate/index.js';
import { pageTool, readPage } from '../../src/page/index.js';
import { frameUntrusted, truncate, truncateJson, truncateStream } from '../../src/text/index.js';
import { defineTool } from '../../src/tools/index.js';
import { checkUrl, isUrlSafe } from '../../src/url/index.js';

/** Refused for its scheme, so that nothing can connect whichever way a check of the options goes. */
const UNFETCHABLE = 'ftp://example.test/';
const root = mkdtempSync(join(tmpdir(), 'options-'));
const workspace = await openWorkspace(root, { write: true, delete: true });
const targets = { query: { kind: 'field', description: 'the search field' } };
const driver = { read: async () => null, type: async () => 'done', click: async () => 'done' };

afterAll(async () => {
  await workspace.close();
  rmSync(root, { recursive: true });
});

async function expectNamed(key, call) {
  const error = await (async () => call({ [key]: [] }))().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toContain(`has no field ${key};`);
}

const TAKE_A_POLICY = Object.entries({
  checkUrl: (options) => checkUrl(UNFETCHABLE, options),
  isUrlSafe: (options) => isUrlSafe(UNFETCHABLE, options),
  safeFetch: (options) => safeFetch(UNFETCHABLE, options),
  createSafeFetch,
  readPage: (options) => readPage(UNFETCHABLE, options),
  pageTool,
});

test.for(TAKE_A_POLICY)('%s names a rule that would not hold', async ([, call]) => {
  const slips = ['denyHost', 'allowAdresses', 'allowedHosts', 'allow_hosts', 'port', 'prots', 'resolver', 'timeoutMS'];
  for (const key of [...slips, 'blockedDomains', 'whitelist', 'denyAddresses', 'policy']) await expectNamed(key, call);
});

test.for(TAKE_A_POLICY)('%s refuses any option that it does not have', async ([, call]) => {
  for (const key of ['maxSize', 'maxTokens', 'onlyHosts', 'maxSteps']) await expectNamed(key, call);
});

test('safeFetch takes what runtimes add to init', async () => {
  const added = ['cf', 'next', 'dispatcher', 'client', 'priority', 'duplex'];
  const init = Object.fromEntries(added.map((key) => [key, {}]));
  await expect(safeFetch(UNFETCHABLE, init)).rejects.toMatchObject({ code: 'scheme_not_allowed' });
});

test.for([
  ['maxByte', (options) => truncate('', options)],
  ['maxLength', (options) => truncateJson({}, options)],
  ['lines', (options) => truncateStream([], options)],
  ['maxBytes', (options) => frameUntrusted('', options)],
  ['timeout', createSafeFetch],
  ['maxRedirect', (options) => safeFetch(UNFETCHABLE, options)],
  ['remoteDNS', (options) => createSafeFetch({ proxy: { url: 'http://proxy.test', ...options } })],
  ['input_schema', (fields) => defineTool({ name: 'get', execute() {}, ...fields })],
  ['Risk', (fields) => defineTool({ name: 'get', execute() {}, ...fields })],
  ['maxChar', (options) => readPage(UNFETCHABLE, options)],
  ['denied', (options) => openWorkspace(root, options)],
  ['limit', (options) => workspace.read('a', options)],
  ['skip', (options) => workspace.list('.', options)],
  ['flag', (options) => workspace.write('a', '', options)],
  ['dryRun', (options) => workspace.delete('a', options)],
  ['readOnly', (options) => workspaceTools(workspace, options)],
  ['recipe', (options) => createLocator({ targets, ...options })],
  ['vetoes', (options) => createLocator({ targets: { query: { ...targets.query, ...options } } })],
  ['vet', (options) => createLocator({ targets: { query: { ...targets.query, opener: options } } })],
  ['stylesheet', (options) => createLocator({ targets }).locate('', '', options)],
  ['paymentHost', (options) => scoreCheckout('', '', options)],
  ['model', (options) => locateCouponForm('', '', options)],
  ['maxAttempt', (options) => tryCoupons(driver, [], options)],
])('the unknown option %s is named', ([key, call]) => expectNamed(key, call));

test('a tool keeps the fields of other formats', () => {
  const schema = { type: 'object' };
  const tool = {
    name: 'get',
    execute() {},
    inputSchema: schema,
    input_schema: schema,
    outputSchema: schema,
    _meta: {},
  };
  expect(defineTool(tool)).toBe(tool);
  expect(() => defineTool({ name: 'get', execute() {}, outputSchema: schema, framedOutput: true })).not.toThrow();
});

test('any two slips in a long name are noticed', () => {
  const slip = fc.tuple(fc.nat(12), fc.nat(1), fc.constantFrom('', 'x', 'S', '_'));
  fc.assert(
    fc.property(fc.array(slip, { minLength: 1, maxLength: 2 }), (slips) => {
      const name = 'allowAddresses';
      const key = slips.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), name);
      fc.pre(key !== name);
      expect(() => checkSpelling('options', { [key]: 1 }, [name])).toThrow(`did you mean ${name}?`);
    }),
  );
});
