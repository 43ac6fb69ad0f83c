import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { ENTRIES, ROOT } from './entries.mjs';

const SERVER_ONLY = ['agent-cordon', 'url', 'fetch', 'page', 'fs', 'shell', 'browser'];

/** The most that one import may cost, in gzipped kB. */
const LIMITS = [
  ['truncate', 'text', 2],
  ['frameUntrusted', 'text', 6],
  ['resolveWithin', 'fs', 4],
  ['isPublicAddress', 'url', 7],
  ['classifyTool', 'tools', 9],
  ['createGate', 'gate', 50],
  ['registerSafeTool', 'webmcp', 30],
  // Its goal is 130, which a test below records as missed.
  ['extractVisibleText', 'html', 162],
  ['cleanAnswer', 'answer', 15],
];

async function bundle(contents, platform) {
  const options = { bundle: true, minify: true, format: 'esm', write: false, logLevel: 'silent', platform };
  const { outputFiles } = await build({ ...options, stdin: { contents, resolveDir: ROOT } });
  return outputFiles[0].contents;
}

describe.for(LIMITS)('%s', ([name, subpath, limit]) => {
  const specifiers = [`agent-cordon/${subpath}`, ...(subpath === 'webmcp' ? [] : ['agent-cordon'])];
  test.for(specifiers)(`costs at most ${limit} kB from %s`, async (specifier) => {
    const code = await bundle(`export { ${name} } from '${specifier}';`, 'node');
    const kilobytes = gzipSync(code, { level: 9 }).length / 1000;
    console.log(`${name} from ${specifier}: ${kilobytes.toFixed(1)} kB`);
    expect(kilobytes).toBeLessThanOrEqual(limit);
  });
});

test.fails('known miss: extractVisibleText costs at most 130 kB', async () => {
  const code = await bundle("export { extractVisibleText } from 'agent-cordon/html';", 'node');
  expect(gzipSync(code, { level: 9 }).length / 1000).toBeLessThanOrEqual(130);
});

test.for(ENTRIES.filter(({ name }) => !SERVER_ONLY.includes(name)))('$name bundles for a browser', async (entry) => {
  const code = new TextDecoder().decode(await bundle(`export * from '${entry.specifier}';`, 'browser'));
  expect(code).toContain('export{');
  expect(code).not.toMatch(/["']node:/);
});
