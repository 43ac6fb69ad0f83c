// Shows what a model gets from a page, and what is withheld from it.
//
//   npm start                            a sample page, then a redirect that is refused
//   npm start -- <url or file>           your own page
//   npm start -- <url> --offset 49800    a later part of a long page
//   npm start -- <url> --find refund   the passages around some words
//   npm start -- <url> --allow 10.0.0.5  a page on a private address
import { isAscii, isUtf8 } from 'node:buffer';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { createSafeFetch } from 'agent-cordon/fetch';
import { inspectHtml } from 'agent-cordon/html';
import { decodeHtml, readPage } from 'agent-cordon/page';
import { stripInvisible, truncate } from 'agent-cordon/text';

/** @typedef {import('agent-cordon/page').ReadPageOptions} Options */

const SHOWN_ROWS = 15;

/** @param {string} title */
const heading = (title) => console.log(`\n== ${title} ==`);

/**
 * Prints a stranger's text so that it cannot move the cursor or fill the screen.
 * @param {string[]} rows
 */
function printRows(rows) {
  for (const row of rows.slice(0, SHOWN_ROWS)) {
    console.log(`- ${truncate(stripInvisible(row).replace(/\s+/g, ' '), { maxChars: 140, maxLines: 1 }).text}`);
  }
  if (rows.length > SHOWN_ROWS) console.log(`and ${rows.length - SHOWN_ROWS} more`);
}

/**
 * `readPage` never returns hidden text. To show it to a person, fetch the page again and ask `inspectHtml`.
 * @param {import('agent-cordon/page').PageResult} page
 * @param {Options} options
 */
async function findHidden(page, { allowHosts, allowAddresses, ports }) {
  const fetch = createSafeFetch({ allowHosts, allowAddresses, ports });
  /** @param {string} url */
  async function download(url) {
    const response = await fetch(url);
    return decodeHtml(await response.arrayBuffer(), response.headers.get('content-type'));
  }
  try {
    const html = await download(page.url);
    /** @type {Record<string, string>} */
    const stylesheets = {};
    // Each round finds the sheets that the last one imports.
    for (let round = 0; ; round++) {
      const { hidden, missingStylesheets } = inspectHtml(html, { stylesheets, baseUrl: page.url });
      const wanted = missingStylesheets.filter((url) => !page.missingStylesheets.includes(url));
      if (wanted.length === 0 || round === 4) return hidden;
      for (const url of wanted) stylesheets[url] = await download(url).catch(() => '');
    }
  } finally {
    await fetch.close();
  }
}

/**
 * @param {string} url
 * @param {Options} options
 */
async function show(url, options) {
  const page = await readPage(url, options);
  heading('What the model gets');
  console.log(page.content);
  heading(`What was withheld, and why (${Math.round(page.hiddenShare * 100)}% of the text)`);
  const hidden = page.hiddenShare > 0 ? await findHidden(page, options) : [];
  printRows(hidden.map(({ reason, text }) => `${reason}: ${text}`));
  if (page.missingStylesheets.length > 0) {
    heading('Stylesheets that were not loaded');
    printRows(page.missingStylesheets);
  }
}

/**
 * A file has no header, so its name stands in for one. A saved page often keeps the <meta> of an encoding that it is
 * no longer in, so UTF-8 is declared for it.
 * @param {string} file
 * @param {Buffer} bytes
 */
function contentTypeOf(file, bytes) {
  const extension = path.extname(file).toLowerCase();
  const types = { 'text/html': /^\.html?$/, 'application/xhtml+xml': /^\.xhtml$/, 'text/plain': /^\.(md|txt|json)$/ };
  const type = Object.entries(types).find(([, pattern]) => pattern.test(extension))?.[0] ?? 'application/octet-stream';
  return isUtf8(bytes) && !isAscii(bytes) ? `${type}; charset=utf-8` : type;
}

/**
 * Serves a file and the stylesheets it links to on loopback, under a policy that lets nothing else be fetched.
 * @param {string} file
 * @param {(url: string, policy: Options) => Promise<void>} use
 */
async function withServedFile(file, use) {
  const bytes = await readFile(file);
  const { pathname } = pathToFileURL(file);
  const server = createServer(async (request, response) => {
    try {
      const asked = new URL(request.url ?? '/', 'file:');
      if (asked.pathname === pathname) response.setHeader('content-type', contentTypeOf(file, bytes)).end(bytes);
      else if (asked.pathname === '/moved') response.writeHead(302, { location: `http://127.0.0.2:${port}/` }).end();
      else if (!/\.css$/i.test(asked.pathname)) response.writeHead(404).end();
      else response.setHeader('content-type', 'text/css').end(await readFile(fileURLToPath(asked)));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  try {
    const policy = { allowHosts: ['127.0.0.1'], allowAddresses: ['127.0.0.1'], ports: [port] };
    await use(`http://127.0.0.1:${port}${pathname}`, policy);
  } finally {
    server.close();
  }
}

/** @param {unknown} error */
function describe(error) {
  const { code, message, hint } = /** @type {Error & { code?: string, hint?: string }} */ (error);
  return hint ? `${code}: ${message}\nHint for the operator: ${hint}` : message;
}

async function showSample() {
  await withServedFile(fileURLToPath(new URL('sample-page.html', import.meta.url)), async (url, policy) => {
    await show(url, policy);
    heading('A redirect to an internal address');
    const moved = readPage(new URL('/moved', url), { allowAddresses: policy.allowAddresses });
    console.log(await moved.then((page) => page.content, describe));
  });
}

try {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { offset: { type: 'string' }, find: { type: 'string' }, allow: { type: 'string', multiple: true } },
  });
  const [target] = positionals;
  const part = { offset: values.offset === undefined ? undefined : Number(values.offset), find: values.find };
  if (target === undefined) {
    await showSample();
  } else if (/^(?!file:)[a-z][a-z\d+.-]+:\/\//i.test(target)) {
    await show(target, { ...part, allowAddresses: values.allow });
  } else {
    // npm runs scripts in the package's folder, and notes where it was called from.
    const file = /^file:/i.test(target) ? fileURLToPath(target) : path.resolve(process.env.INIT_CWD ?? '.', target);
    await withServedFile(file, (url, policy) => show(url, { ...policy, ...part }));
  }
} catch (error) {
  console.error(describe(error));
  process.exitCode = 1;
}
