// PAGES=<folder of saved pages> adds the rows for real pages, and MILLION=1 the row for a million elements.
import { inspectHtml } from 'agent-cordon/html';
import { compare } from '../measure.mjs';
import { JAVASCRIPT_PEERS, loadExtractors, NATIVE, OURS } from './extractors.mjs';
import { generateFragment, generatePage, readPages } from './inputs.mjs';

// Turndown is much slower than the other peers, so it is timed only in Markdown rows, and not on the largest documents.
const QUICK_PEERS = JAVASCRIPT_PEERS.filter((name) => name !== 'turndown');

// V8 takes several seconds to optimise all of our code. cold.mjs times the calls before that.
const ROUNDS = 10;

function* inputs() {
  yield { input: '2 KB fragment', documents: [generateFragment()], peerNames: JAVASCRIPT_PEERS, rounds: ROUNDS };
  yield { input: '10,000 elements', documents: [generatePage(10_000)], peerNames: JAVASCRIPT_PEERS, rounds: ROUNDS };
  yield { input: '100,000 elements', documents: [generatePage(100_000)], peerNames: QUICK_PEERS, rounds: ROUNDS / 2 };
  if (process.env.PAGES) {
    const documents = readPages(process.env.PAGES).map(({ html }) => html);
    yield { input: `${documents.length} real pages`, documents, peerNames: JAVASCRIPT_PEERS, rounds: ROUNDS };
  }
  if (process.env.MILLION) {
    const documents = [generatePage(1_000_000)];
    yield { input: '1,000,000 elements', documents, peerNames: QUICK_PEERS, rounds: 0, once: true };
  }
}

/** Times the native addon in the same turns as the rest, but keeps it out of the ratio. */
async function row(name, format, { input, documents, peerNames, rounds }, ours) {
  const over = (extract) => () => documents.forEach((html) => extract(html));
  const { [OURS]: extract, ...others } = await loadExtractors([OURS, ...peerNames, NATIVE], format);
  const peers = Object.fromEntries(Object.entries(others).map(([peer, run]) => [peer, over(run)]));
  const timed = await compare({ name, input, ours: over(ours ?? extract), peers, rounds });
  const { [NATIVE]: nativeMs, ...peersMs } = timed.peersMs;
  const note =
    nativeMs && `${NATIVE} ${Number(nativeMs.toPrecision(3))} ms, ratio ${(nativeMs / timed.oursMs).toFixed(2)}`;
  return { ...timed, peersMs, ratio: Math.min(...Object.values(peersMs)) / timed.oursMs, note };
}

export default async function* rows() {
  for (const subject of inputs()) {
    const quick = { ...subject, peerNames: QUICK_PEERS };
    yield await row('extractVisibleText', 'text', quick);
    if (subject.once) continue;
    yield await row('extractVisibleText, markdown', 'markdown', subject);
    yield await row('inspectHtml', 'text', quick, inspectHtml);
  }
}
