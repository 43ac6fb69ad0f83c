// What an agent waits for when the server is 40 ms away. Each run starts with no connection and nothing kept.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent } from 'node:https';
import process from 'node:process';
import { fileURLToPath } from 'node:url';
import { pageTool } from 'agent-cordon/page';
import { compile } from 'html-to-text';
import nodeFetch from 'node-fetch';
import { compare } from '../measure.mjs';

const ROUND_TRIP_MS = 40;
/** What a gate lets through by default. */
const PART_CHARS = 25_000;
const ONCE = 'fetch and html-to-text, each page once';

export default async function* rows() {
  const script = fileURLToPath(new URL('distant-site.mjs', import.meta.url));
  const args = [...('Deno' in globalThis ? ['run', '-A'] : []), script, String(ROUND_TRIP_MS)];
  const site = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'inherit'] });
  const { origin, ca } = JSON.parse(await once(site.stdout, 'data'));
  const takeRequestCount = async () => (site.stdin.write('\n'), Number(await once(site.stdout, 'data')));
  const toText = compile({ wordwrap: false });

  async function readWithTool(urls) {
    const tool = pageTool({ allowAddresses: ['127.0.0.1'], ca, maxChars: PART_CHARS });
    for (const url of urls) {
      for (let offset = 0; !Number.isNaN(offset);) {
        offset = Number(/^[^\n]*Continue with offset (\d+)/.exec(await tool.execute({ url, offset }))?.[1]);
      }
    }
  }

  /** A tool that keeps no state has to fetch a page again for each part. */
  async function readWithPeer(urls, fetchesEachPart) {
    const agent = new Agent({ keepAlive: true, ca });
    for (const url of urls) {
      for (let offset = 0, text; !text || offset < text.length; offset += PART_CHARS) {
        if (!text || fetchesEachPart) text = toText(await (await nodeFetch(url, { agent })).text());
      }
    }
    agent.destroy();
  }

  try {
    const six = Array.from({ length: 6 }, (_, index) => `${origin}/long/${index}`);
    for (const [input, urls, rounds] of [
      ['six long pages of one site with 5 sheets, to their ends', six, 2],
      ['one short page with 5 sheets, from a cold site', [`${origin}/short`], 3],
      ['one short page with no sheet, from a cold site', [`${origin}/bare`], 3],
    ]) {
      await takeRequestCount();
      await readWithTool(urls);
      const requests = await takeRequestCount();
      const peers = { [ONCE]: () => readWithPeer(urls, false) };
      if (urls === six) peers['the same, again for each part'] = () => readWithPeer(urls, true);
      const ours = () => readWithTool(urls);
      const row = await compare({
        name: 'pageTool',
        input: `${String(input)}, ${ROUND_TRIP_MS} ms away`,
        ours,
        peers,
        rounds,
        budgetMs: 1,
      });
      const trips = (ms) => (ms / ROUND_TRIP_MS).toFixed(1);
      yield {
        ...row,
        note: `${requests} requests; ${trips(row.oursMs)} round trips, the peer ${trips(row.peersMs[ONCE])}; it loads no CSS`,
      };
    }
  } finally {
    site.stdin.end();
  }
}
