// An HTTPS site behind a simulated network, in a process of its own so that a busy client does not add to the delay.
// Every packet is held for half a round trip, and a new connection for one more, as TCP's handshake takes.
import { once } from 'node:events';
import https from 'node:https';
import net from 'node:net';
import process from 'node:process';
import { gzipSync } from 'node:zlib';
import { createAuthority } from '../../test/support/certificates.mjs';

const ROUND_TRIP_MS = Number(process.argv[2]);
const range = (length, write) => Array.from({ length }, (_, index) => write(index)).join('');

const section = (index) =>
  `<section class="card c${index % 400}"><h2 id="stop-${index}">Stop ${index}</h2><p>The ferry leaves at <b>nine</b> and ` +
  `calls at the <a href="/piers/${index}">north pier</a> when the tide allows. Ask the crew about bicycles and dogs.</p>` +
  `<pre><code><span class="k">await</span> <span class="f">board</span>(<span class="n">${index}</span>);</code></pre>` +
  '<p class="menu">Share</p></section>';
const links = range(5, (index) => `<link rel="stylesheet" href="/${index}.css">`);
const pageOf = (sections, head) =>
  gzipSync(`<!doctype html><title>Ferries</title>${head}<body>${range(sections, section)}`);
const PAGES = { long: pageOf(800, links), short: pageOf(8, links), bare: pageOf(8, '') };
const SHEET = gzipSync(
  `${range(800, (index) => `.c${index} > a { margin: ${index}px; color: #123 }`)}.menu { display: none }`,
);

const { ca, issue } = createAuthority();
let requests = 0;
const site = https.createServer(issue(['127.0.0.1']), ({ url }, response) => {
  requests++;
  const page = PAGES[url.split('/')[1]];
  const headers = page
    ? { 'content-type': 'text/html' }
    : { 'content-type': 'text/css', 'cache-control': 'max-age=3600' };
  response.writeHead(200, { ...headers, 'content-encoding': 'gzip' }).end(page ?? SHEET);
});
await once(site.listen(0, '127.0.0.1'), 'listening');

function relay(from, to, notBefore) {
  let last = Promise.resolve();
  const later = (act) => {
    const delay = Math.max(0, notBefore - performance.now()) + ROUND_TRIP_MS / 2;
    last = Promise.all([last, new Promise((resolve) => setTimeout(resolve, delay))]).then(act);
  };
  from.on('data', (data) => later(() => to.write(data)));
  from.on('close', () => later(() => to.destroy()));
  from.on('error', () => {});
}

const network = net.createServer({ noDelay: true }, (client) => {
  const server = net.connect({ port: site.address().port, host: '127.0.0.1', noDelay: true });
  relay(client, server, performance.now() + ROUND_TRIP_MS);
  relay(server, client, 0);
});
await once(network.listen(0, '127.0.0.1'), 'listening');

console.log(JSON.stringify({ origin: `https://127.0.0.1:${network.address().port}`, ca }));
// Each line that comes in is answered with the number of requests since the last.
process.stdin.on('data', () => (console.log(String(requests)), (requests = 0))).on('end', () => process.exit());
