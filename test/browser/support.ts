import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { browserLaunchArgs, browserTools, openBrowserSession } from '../../src/browser/index.js';
import { createGate } from '../../src/gate/index.js';
import { launchChromium } from '../support/chromium.mjs';
import { startServerPair } from '../support/servers.mjs';

/** Whatever a test does, the browser itself can look no name up. */
export const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2';

/** Further names for a test's server, always given with its port. Those in Chromium's own requests lead nowhere. */
const SERVER_NAMES = ['other.test', 'one.test', 'two.test'];

export const resolveTestNames = (name) => (SERVER_NAMES.includes(name) ? ['127.0.0.1'] : []);

/** One Chromium for the enclosing suite. */
export function useChromium(args = []) {
  const holder = { browser: undefined };
  beforeAll(async () => {
    holder.browser = await launchChromium([...browserLaunchArgs, LOOPBACK_ONLY, ...args]);
  });
  afterAll(() => holder.browser?.close());
  return holder;
}

/** Serves `routes` on 127.0.0.1 and 127.0.0.2 until the test ends. A route is markup, or a handler. */
export async function serve(routes) {
  const pair = await startServerPair((request, response) => {
    const route = routes[request.url.split('?')[0]] ?? '';
    if (typeof route === 'function') return route(request, response);
    const type = request.url.endsWith('.js') ? 'text/javascript' : 'text/html; charset=utf-8';
    response.writeHead(200, { 'content-type': type, 'access-control-allow-origin': '*' });
    response.end(type === 'text/javascript' ? route : `<!doctype html>${route}`);
  });
  onTestFinished(() => pair.close());
  return pair;
}

/** A session that may reach 127.0.0.1 alone, until the test ends. */
export async function open(browser, options = {}) {
  const session = await openBrowserSession(browser, {
    allowAddresses: ['127.0.0.1'],
    resolve: resolveTestNames,
    timeoutMs: 120_000,
    ...options,
  });
  onTestFinished(() => session.close());
  return session;
}

export const unframed = ({ content }) => content.split('\n').slice(1, -1).join('\n');

export const redirectTo = (location) => (_, response) =>
  response.writeHead(302, { location, 'access-control-allow-origin': '*' }).end();

/** Returns a function that opens a session on markup, or on the `/` of some routes. */
export const visitor = (chromium) => async (routes, options) => {
  const { allowed } = await serve(typeof routes === 'string' ? { '/': routes } : routes);
  const session = await open(chromium.browser, options);
  await session.goto(allowed.url);
  return { session, server: allowed };
};

/** The number of the first control whose line in a list matches. */
export const refIn = (content, pattern) => Number(/\d+/.exec(content.split('\n').find((line) => line.match(pattern))));

/** Returns a function that opens a page behind a gate. `answer` plays the person. Without one, questions are left pending. */
export const gatedVisitor = (chromium) => async (routes, answer, toolOptions) => {
  const { session, server } = await visitor(chromium)(routes);
  const questions = [];
  /** All that is logged or stored. */
  const records = [];
  const values = new Map();
  const gate = createGate({
    tools: browserTools(session, toolOptions),
    approve: answer && ((request) => (questions.push(request.text), answer())),
    onAudit: (event) => records.push(event),
    store: {
      get: (key) => values.get(key),
      set: (key, value) => (records.push(value), values.set(key, value)),
      delete: (key) => values.delete(key),
    },
  });
  const conversation = await gate.start('chat');
  let id = 0;
  const call = (name, args = {}) => conversation.call({ id: String(id++), name: `browser_${name}`, args });
  const { output } = await call('controls');
  return { session, server, call, questions, records, ref: (pattern) => refIn(output, pattern) };
};
