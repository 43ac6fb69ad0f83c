import { onTestFinished } from 'vitest';
import { createPageReader, readPage } from '../../src/page/index.js';
import { LOOPBACK, startSite } from './site.mjs';

/** A site that closes with the test. `read` reads its first page, and `paths` lists and clears what it was asked for. */
export async function serve(routes, options?) {
  const site = await startSite(routes, options);
  onTestFinished(() => site.close());
  // So that only the client can be the one to close an idle socket.
  site.server.keepAliveTimeout = 600_000;
  return Object.assign(site, {
    read: (more?) => readPage(site.url, { ...LOOPBACK, ...more }),
    paths: () => site.requests.splice(0).map(({ url }) => url),
  });
}

export function openReader(options?) {
  const reader = createPageReader({ ...LOOPBACK, ...options });
  onTestFinished(() => reader.close());
  return reader;
}

/** A page of numbered sections, each with a heading, two paragraphs and a block of code. */
export const manual = (sections) =>
  `<title>Manual</title><h1>Manual</h1>${Array.from(
    { length: sections },
    (_, n) =>
      `<h2 id="s${n}">Topic t${n}t</h2><p>First a${n}a ${'lorem ipsum '.repeat(12)}end.</p>` +
      `<pre>open(${n})\n\n  close(${n})</pre><p>Second b${n}b ${'dolor sit '.repeat(12)}end.</p>`,
  ).join('')}`;
