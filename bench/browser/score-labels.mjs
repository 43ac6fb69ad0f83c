// Counts which button labels always need a person's yes. Usage: node bench/browser/score-labels.mjs FILE
// The file is a JSON list of { lang, label, commits }, where `commits` says that the button orders or pays.
import { browserLaunchArgs, openBrowserSession } from 'agent-cordon/browser';
import fs from 'node:fs';
import { launchChromium } from '../../test/support/chromium.mjs';
import { startServer } from '../../test/support/servers.mjs';

const rows = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const escape = (text) => text.replace(/[&<]/g, (char) => `&#${char.charCodeAt(0)};`);
const server = await startServer((_, response) => {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
  response.end(rows.map(({ label }) => `<p><button>${escape(label)}</button>`).join(''));
});
const browser = await launchChromium([
  ...browserLaunchArgs,
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]);
try {
  const session = await openBrowserSession(browser, { allowHosts: ['127.0.0.1'], allowAddresses: ['127.0.0.1'] });
  await session.goto(server.url);
  const { controls } = await session.describe((await session.controls()).controls.map(({ ref }) => ref));
  if (controls.length !== rows.length) throw new Error('Some buttons were not listed.');
  for (const commits of [true, false]) {
    const all = rows
      .map((row, i) => ({ ...row, asks: Boolean(controls[i].onClick) }))
      .filter((row) => row.commits === commits);
    console.log(
      `${commits ? 'Order and pay' : 'Other'} labels: ${all.filter(({ asks }) => asks).length} of ${all.length} ask.`,
    );
    if (commits)
      for (const { lang, label } of all.filter(({ asks }) => !asks)) console.log(`  missed: ${lang} ${label}`);
  }
  await session.close();
} finally {
  await browser.close();
  await server.close();
}
