// Counts the tokens of a read with its controls, beside those of Playwright MCP's snapshot of the same page.
//   node bench/browser/tokens.mjs FOLDER   saved sites: each NAME.json lists `pages`, and NAME/ is their web root
//   node bench/browser/tokens.mjs --shop   the running shop of test/shop, signed in to its admin area
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { createConnection } from '@playwright/mcp';
import { browserLaunchArgs, openBrowserSession } from 'agent-cordon/browser';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { chromium } from 'playwright';
import { ADMIN, startShop } from '../../test/shop/shop.mjs';
import { findChromium, launchChromium, OFFLINE_ARGS } from '../../test/support/chromium.mjs';
import { startServer } from '../../test/support/servers.mjs';

const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const MEDIA_TYPES = { '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };
const SHOP_PAGES = [
  '/',
  '/accessories',
  '/cart',
  '/admin',
  '/admin/products',
  '/admin/products/new',
  '/admin/coupons',
  '/admin/coupon/new',
];

async function* savedPages(folder) {
  for (const index of fs.readdirSync(folder).filter((name) => name.endsWith('.json'))) {
    const site = path.basename(index, '.json');
    const server = await startServer((request, response) => {
      const file = path.join(folder, site, new URL(request.url, 'http://site.test').pathname);
      if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
      response.writeHead(200, { 'content-type': `${MEDIA_TYPES[path.extname(file)] ?? 'text/html'}; charset=utf-8` });
      response.end(fs.readFileSync(file));
    });
    for (const page of JSON.parse(fs.readFileSync(path.join(folder, index))).pages) {
      yield [`${site}/${page.path}`, `${server.url}/${page.path}`];
    }
    await server.close();
  }
}

async function* shopPages(session, context) {
  const shop = await startShop();
  try {
    await session.goto(`${shop.url}/admin`);
    const fields = Object.entries(ADMIN).map(([name, text]) => ({ control: `[name=${name}]`, text }));
    await session.fill(fields, { submit: true });
    await context.request.post(`${shop.url}/admin/user/login`, { data: ADMIN });
    for (const page of SHOP_PAGES) yield [page, shop.url + page];
  } finally {
    await shop.stop();
  }
}

const browser = await launchChromium([...browserLaunchArgs, LOOPBACK_ONLY]);
// The peer drives a browser through its own release of Playwright.
const peerBrowser = await chromium.launch({ executablePath: findChromium(), args: [...OFFLINE_ARGS, LOOPBACK_ONLY] });
const outputDir = fs.mkdtempSync(path.join(os.tmpdir(), 'playwright-mcp-'));
try {
  const loopback = ['127.0.0.1'];
  const session = await openBrowserSession(browser, {
    allowHosts: loopback,
    allowAddresses: loopback,
    maxSteps: Infinity,
  });
  const context = await peerBrowser.newContext({ viewport: { width: 1280, height: 720 } });
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await (await createConnection({ outputDir }, async () => context)).connect(serverEnd);
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(clientEnd);

  const rows = [];
  const source = process.argv[2];
  for await (const [page, url] of source === '--shop' ? shopPages(session, context) : savedPages(source)) {
    await Promise.all([session.goto(url), client.callTool({ name: 'browser_navigate', arguments: { url } })]);
    const { content } = await session.read({ maxChars: Infinity });
    // A saved page may stay behind its loading screen for want of a script. Its empty text would flatter us.
    if (content.split('\n').slice(1, -1).join('') === '') {
      console.log(`${page} shows no text, and is left out.`);
      continue;
    }
    const read = countTokens(content);
    const controls = countTokens((await session.controls({ maxChars: Infinity })).content);
    const [{ text }] = (await client.callTool({ name: 'browser_snapshot', arguments: {} })).content;
    // Its console log and other sections are not counted.
    const peer = countTokens(/```yaml\n([^]*)```/.exec(text)[1]);
    rows.push({ page, read, controls, peer, share: Number(((read + controls) / peer).toFixed(3)) });
  }
  console.table(rows);
  const sum = (column) => rows.reduce((total, row) => total + row[column], 0);
  const shares = rows.map(({ share }) => share).sort((a, b) => a - b);
  console.log({
    pages: rows.length,
    shareOfAllTokens: (sum('read') + sum('controls')) / sum('peer'),
    readAlone: sum('read') / sum('peer'),
    medianShare: shares[shares.length >> 1],
    pagesOverAThird: shares.filter((share) => share > 1 / 3).length,
  });
  await session.close();
} finally {
  await Promise.all([browser.close(), peerBrowser.close()]);
  fs.rmSync(outputDir, { recursive: true });
}
