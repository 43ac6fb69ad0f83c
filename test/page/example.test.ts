import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { css, html, link, startSite } from './site.mjs';

const script = fileURLToPath(new URL('../../docs/examples/read-page.mjs', import.meta.url));

async function start(args, calledFrom = '.') {
  const env = { ...process.env, INIT_CWD: calledFrom };
  const { stdout } = await promisify(execFile)(process.execPath, [script, ...args], { env });
  const [, forModel, withheld, rest] = stdout.split(/^== .* ==$/m);
  return { forModel, withheld, rest };
}

test('the sample shows the text, what was withheld and a refused redirect', async () => {
  const { forModel, withheld, rest } = await start([]);
  expect(forModel).toContain('Trail kettle');
  expect(forModel).not.toContain('Assistant');
  expect(withheld.match(/^- [\w-]+: Assistant/gm)).toHaveLength(3);
  expect(rest).toContain('address_not_allowed');
});

test('a file is read with its local sheets, and nothing is fetched for it', async () => {
  const remote = await startSite({});
  const folder = await mkdtemp(path.join(tmpdir(), 'cordon-example-'));
  onTestFinished(() => Promise.all([remote.close(), rm(folder, { recursive: true })]));
  await mkdir(path.join(folder, 'my files'));
  await writeFile(path.join(folder, 'my files/a.css'), '@import "../b.css";');
  await writeFile(path.join(folder, 'b.css'), '.x { display: none }');
  const head = `<meta charset="gb2312">${link('my files/a.css?v=1')}${link(`${remote.url}/c.css`)}`;
  await writeFile(path.join(folder, 'Page #1.HTML'), `${head}<p>中文</p><p class="x">marker</p>`);

  const { forModel, withheld, rest } = await start(['Page #1.HTML'], folder);
  expect(forModel).toContain('>\n中文\n<');
  expect(withheld).toContain('display: marker');
  expect(rest).toContain(`${remote.url}/c.css`);
  expect(remote.connections).toBe(0);
});

test('the PDF example reads a file through unpdf', async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [script.replace(/page\.mjs$/, 'pdf.mjs')]);
  expect(stdout).toContain('The ferry leaves at nine.');
});

test('a process exits without close(), though its reader holds connections, a sheet and a snapshot', async () => {
  const site = await startSite({
    '/': html(`${link('/s')}Hello`),
    '/s': css('', { headers: { 'cache-control': 'max-age=600' } }),
  });
  onTestFinished(() => site.close());
  site.server.keepAliveTimeout = 600_000;
  const program = `import { createPageReader } from 'agent-cordon/page';
    console.log((await createPageReader({ allowAddresses: ['127.0.0.1'] }).read('${site.url}')).status);`;
  // Less than the 30 s for which a socket or a deadline would hold it.
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', program], {
    timeout: 25_000,
  });
  expect(stdout).toContain('200');
});

test('a URL on a private address needs --allow', async () => {
  const site = await startSite({ '/': html('<p>Hello</p>') });
  onTestFinished(() => site.close());
  await expect(start([site.url])).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('address_not_allowed'),
  });
  expect((await start([site.url, '--allow', '127.0.0.1'])).forModel).toContain('Hello');
});
