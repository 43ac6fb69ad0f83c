import {
  browserLaunchArgs,
  browserTools,
  openBrowserSession,
  readScreenshot,
  startGuardProxy,
} from 'agent-cordon/browser';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import { launchChromium } from '../../test/support/chromium.mjs';
import { compare } from '../measure.mjs';

const policy = { allowHosts: ['127.0.0.1'], allowAddresses: ['127.0.0.1'] };

/** The site has a process of its own, so that it does not share a thread with the proxy. */
async function startSite() {
  const child = spawn(process.execPath, [new URL('site.mjs', import.meta.url).pathname], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [port] = await once(child.stdout, 'data');
  return { url: `http://127.0.0.1:${Number(port)}`, close: () => child.stdin.end() };
}

function get(options) {
  return new Promise((resolve, reject) =>
    http.get(options, (response) => response.resume().on('end', resolve)).on('error', reject),
  );
}

async function* proxyRows(site) {
  const proxy = await startGuardProxy(policy);
  const agent = new http.Agent({ keepAlive: true });
  const headers = { 'proxy-authorization': `Basic ${btoa(`${proxy.username}:${proxy.password}`)}` };
  const at = (url) => ({ agent, host: '127.0.0.1', port: new URL(url).port });
  for (const [input, path] of [
    ['256 B response', '/bytes/256'],
    ['10 MB response', '/bytes/10000000'],
  ]) {
    yield compare({
      name: 'startGuardProxy',
      input,
      ours: () => get({ ...at(proxy.server), path: site.url + path, headers }),
      peers: { 'no proxy': () => get({ ...at(site.url), path }) },
      note: 'baseline: one hop instead of two',
    });
  }
  agent.destroy();
  await proxy.close();
}

async function* sessionRows(browser, site) {
  const session = await openBrowserSession(browser, { ...policy, maxSteps: Infinity, timeoutMs: 120_000 });
  const [guarded] = browser.contexts()[0].pages();
  const plain = await browser.newPage();
  const baseline = 'baseline: unguarded';

  for (const [where, delayMs] of [
    ['on loopback', 0],
    ['10 ms away', 10],
  ]) {
    const url = `${site.url}/resources/${delayMs}`;
    yield compare({
      name: 'page load in a session',
      input: `100 resources, ${where}`,
      ours: () => guarded.goto(url),
      peers: { 'no proxy': () => plain.goto(url) },
      rounds: 4,
      note: 'target: 0.83 or more',
    });
  }

  const open = (path) => Promise.all([session.goto(site.url + path), plain.goto(site.url + path)]);
  const ariaSnapshot = () => plain.locator('body').ariaSnapshot({ timeout: 120_000 });
  await open('/elements/1000');
  const tool = browserTools(session).find(({ name }) => name === 'browser_read');
  for (const [name, ours] of [
    ['read', () => session.read()],
    ['controls', () => session.controls()],
    ['browserTools: browser_read', () => tool.execute({})],
  ]) {
    yield compare({ name, input: '1,000 elements', ours, peers: { ariaSnapshot }, rounds: 3 });
  }
  const input = '1,000 elements';
  yield compare({
    name: 'click',
    input,
    ours: () => session.click('button'),
    peers: { 'page.click': () => plain.click('button') },
    rounds: 2,
    note: baseline,
  });
  yield compare({
    name: 'type',
    input,
    ours: () => session.type('input', 'text'),
    peers: { 'page.fill': () => plain.fill('input', 'text') },
    rounds: 2,
    note: baseline,
  });
  yield compare({
    name: 'screenshot',
    input,
    ours: () => session.screenshot(),
    peers: { 'page.screenshot': () => plain.screenshot() },
    rounds: 2,
    note: baseline,
  });

  await open('/elements/100000');
  yield compare({
    name: 'read',
    input: '100,000 elements',
    ours: () => session.read(),
    peers: { ariaSnapshot },
    rounds: 1,
  });
  await Promise.all([session.close(), plain.close()]);

  const url = `${site.url}/elements/1000`;
  const withPlainPage = async (use) => {
    const page = await browser.newPage();
    await use(page);
    await page.close();
  };
  yield compare({
    name: 'openBrowserSession',
    input: 'open and close',
    ours: async () => (await openBrowserSession(browser, policy)).close(),
    peers: { 'browser.newPage': () => withPlainPage(() => {}) },
    rounds: 2,
    note: baseline,
  });
  yield compare({
    name: 'readScreenshot',
    input: '1,000 elements, no OCR',
    ours: () => readScreenshot(browser, url, { ...policy, fullPage: false, transcribe: () => '' }),
    peers: { 'goto and screenshot': () => withPlainPage((page) => page.goto(url).then(() => page.screenshot())) },
    rounds: 2,
    note: baseline,
  });
}

export default async function* rows() {
  const site = await startSite();
  let browser;
  try {
    yield* proxyRows(site);
    browser = await launchChromium([...browserLaunchArgs, '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1']);
    yield* sessionRows(browser, site);
  } finally {
    await browser?.close();
    site.close();
  }
}
