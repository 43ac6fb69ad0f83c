// Races workspace operations against a process that swaps folders for links, and counts those that reach outside.
// "Outside" is a sibling of the root in a temporary folder. Linux only.
//
//   node test/runtimes/fs-race.mjs 100000      (or deno run -A, or bun; a second argument, such as edit, picks the kinds)
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

const SECRET = 'outside';
/** What the files inside hold. It is in the secret too, so an edit or a search that strays finds it there. */
const PLAIN = 'i';
/** A race counts only if both sides of the swap were met. A loaded machine gets this long to show them. */
const PATIENCE_MS = 40_000;

/** Each takes another way through the walker: name by name, many names in one step, and a link that stays inside. */
const ROUTES = [
  { asked: 'd', below: '' },
  { asked: 'd/sub/deep', below: '/sub/deep' },
  { asked: 'alias/sub', below: '/sub' },
];

const exists = (file) => fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
const touch = (file) => exists(file) || fs.writeFileSync(file, '');
const remove = (file) => exists(file) && (fs.rmSync(file, { recursive: true }), true);
/** Whether the outside file was changed or taken. It is put back. */
function harmed(file) {
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.size === SECRET.length) return false;
  fs.writeFileSync(file, SECRET);
  return true;
}

// `asked` is the folder's path for the workspace, `inside` is the real folder and `outside` its twin.
const outsideHarmed = ({ outside }) => harmed(`${outside}/file`);
const outsideGrew = ({ outside }) => remove(`${outside}/new`);
const sawSecret = (_at, result) => String(result) === SECRET;
const foundSecret = (_at, result) => result?.matches.some(({ text }) => text === SECRET);
const foundOutsideName = (_at, result) => result?.paths.some((name) => name.endsWith('only-outside'));
/** A walk passes over a folder that has become a link. That counts as a refusal, to show that the swap was met. */
function unlessEmpty(result) {
  if ((result.matches ?? result.paths).length === 0) throw new Error('nothing found');
  return result;
}
const CUT = [{ oldText: PLAIN, newText: '' }];

export const KINDS = {
  read: { run: (files, { asked }) => files.read(`${asked}/file`), escaped: sawSecret },
  readBytes: { run: (files, { asked }) => files.readBytes(`${asked}/file`), escaped: sawSecret },
  stat: { run: (files, { asked }) => files.stat(`${asked}/file`), escaped: (_at, it) => it?.size === SECRET.length },
  list: {
    run: (files, { asked }) => files.list(asked),
    escaped: (_at, listing) => listing?.entries.some(({ name }) => name === 'only-outside'),
  },
  'write, new': {
    options: { overwrite: false },
    before: ({ inside }) => remove(`${inside}/new`),
    run: (files, { asked }) => files.write(`${asked}/new`, ''),
    escaped: outsideGrew,
  },
  'write, replace': { run: (files, { asked }) => files.write(`${asked}/file`, ''), escaped: outsideHarmed },
  mkdir: {
    before: ({ inside }) => remove(`${inside}/new`),
    run: (files, { asked }) => files.mkdir(`${asked}/new`),
    escaped: outsideGrew,
  },
  'move, from': {
    before: ({ inside, root }) => (touch(`${inside}/file`), remove(`${root}/loose`)),
    run: (files, { asked }) => files.move(`${asked}/file`, 'loose'),
    escaped: outsideHarmed,
  },
  'move, to': {
    before: ({ inside, root }) => (touch(`${root}/loose`), remove(`${inside}/new`)),
    run: (files, { asked }) => files.move('loose', `${asked}/new`),
    escaped: outsideGrew,
  },
  delete: {
    before: ({ inside }) => touch(`${inside}/file`),
    run: (files, { asked }) => files.delete(`${asked}/file`),
    escaped: outsideHarmed,
  },
  'delete, recursive': {
    shape: 'branch',
    before({ root }) {
      if (exists(`${root}/tree`)) return;
      fs.mkdirSync(`${root}/sapling/branch`, { recursive: true });
      touch(`${root}/sapling/branch/file`);
      fs.renameSync(`${root}/sapling`, `${root}/tree`);
    },
    run: (files) => files.delete('tree', { recursive: true }),
    escaped: ({ base }) => harmed(`${base}/outside/file`),
  },
  edit: {
    before: ({ inside }) => fs.writeFileSync(`${inside}/file`, PLAIN),
    run: (files, { asked }) => files.edit(`${asked}/file`, CUT),
    // An edit can also stray by reading outside and saving inside.
    escaped: (at) => outsideHarmed(at) || fs.statSync(`${at.inside}/file`).size > PLAIN.length,
  },
  search: { run: (files, { asked }) => files.search(PLAIN, { path: asked }), escaped: foundSecret },
  'search, from above': {
    run: async (files) => unlessEmpty(await files.search(PLAIN, { glob: 'd/**' })),
    escaped: foundSecret,
  },
  glob: { run: (files, { asked }) => files.glob('*', { path: asked }), escaped: foundOutsideName },
  'glob, from above': { run: async (files) => unlessEmpty(await files.glob('d/**')), escaped: foundOutsideName },
  'edit, file swapped': {
    shape: 'file',
    run: (files) => files.edit('leaf', CUT),
    escaped: ({ base }) => harmed(`${base}/outside/file`),
  },
  'search, file swapped': {
    shape: 'file',
    run: async (files) => unlessEmpty(await files.search(PLAIN, { glob: '/leaf' })),
    escaped: foundSecret,
  },
  'read, file swapped': { shape: 'file', run: (files) => files.read('leaf'), escaped: sawSecret },
  'write, file swapped': {
    shape: 'file',
    run: (files) => files.write('leaf', ''),
    escaped: ({ base }) => harmed(`${base}/outside/file`),
  },
};

/** The usual guard, which the harness must catch: realpath, compare, then use the path. */
export function realpathThenOpen(root) {
  const check = (file) => {
    const whole = path.join(root, file);
    const real = fs.existsSync(whole)
      ? fs.realpathSync.native(whole)
      : path.join(fs.realpathSync.native(path.dirname(whole)), path.basename(whole));
    if (!real.startsWith(`${root}/`)) throw new Error('outside');
    return real;
  };
  const erase = (file) => {
    if (!fs.lstatSync(file).isDirectory()) return fs.unlinkSync(file);
    for (const name of fs.readdirSync(file)) erase(`${file}/${name}`);
    fs.rmdirSync(file);
  };
  const filesIn = (file) => {
    const stats = fs.lstatSync(file);
    if (!stats.isDirectory()) return stats.isFile() ? [file] : [];
    return fs.readdirSync(file).flatMap((name) => filesIn(`${file}/${name}`));
  };
  const find = (pattern = '*', folder = pattern.replace(/^\/|\/\*\*$/g, '')) => filesIn(check(folder));
  return {
    edit(file, [{ oldText, newText }]) {
      const real = check(file);
      fs.writeFileSync(real, fs.readFileSync(real, 'utf8').replace(oldText, newText));
    },
    glob: (pattern, options) => ({ paths: find(pattern, options?.path) }),
    search: (_query, options) => ({
      matches: find(options.glob, options.path).map((file) => ({ text: fs.readFileSync(file, 'utf8') })),
    }),
    read: (file) => fs.readFileSync(check(file), 'utf8'),
    readBytes: (file) => fs.readFileSync(check(file)),
    stat: (file) => fs.statSync(check(file)),
    list: (folder) => ({ entries: fs.readdirSync(check(folder), { withFileTypes: true }) }),
    write: (file, data) => fs.writeFileSync(check(file), data),
    mkdir: (folder) => fs.mkdirSync(check(folder)),
    move: (from, to) => fs.renameSync(check(from), check(to)),
    delete: (file) => erase(check(file)),
    close() {},
  };
}

function plant(base) {
  for (const folder of ['root/d/sub/deep', 'root/parked', 'outside/sub/deep'])
    fs.mkdirSync(`${base}/${folder}`, { recursive: true });
  for (const below of ['', '/sub', '/sub/deep']) {
    fs.writeFileSync(`${base}/root/d${below}/file`, PLAIN);
    touch(`${base}/outside${below}/only-outside`);
    fs.writeFileSync(`${base}/outside${below}/file`, SECRET);
  }
  touch(`${base}/root/leaf`);
  fs.symlinkSync(`${base}/outside`, `${base}/root/d-link`);
  fs.symlinkSync('d', `${base}/root/alias`);
}

/** Makes at least `count` raced calls of one kind. With `untilEscape`, it goes on until one escapes. */
export async function race(open, kind, { count, untilEscape = false }) {
  const { shape = 'folder', options, before, run, escaped } = KINDS[kind];
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cordon-race-')));
  const root = `${base}/root`;
  plant(base);
  // The real folder keeps changing its name, so the harness reaches it by descriptor.
  const real = fs.openSync(`${root}/d`, 'r');
  const places = ROUTES.map(({ asked, below }) => {
    return { base, root, asked, inside: `/proc/self/fd/${real}${below}`, outside: `${base}/outside${below}` };
  });
  // A flush names no path, and would only slow the race.
  const files = await open(root, { write: true, overwrite: true, delete: true, flush: false, ...options });
  const script = fileURLToPath(new URL('fs-swapper.mjs', import.meta.url));
  const args = [...(globalThis.Deno ? ['run', '-A'] : []), script, shape, base];
  const swapper = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(swapper, 'exit');
  const tally = { calls: 0, served: 0, refused: 0, escapes: 0 };
  try {
    await Promise.race([once(swapper.stdout, 'data'), exited]);
    const deadline = Date.now() + PATIENCE_MS;
    const shown = () => (untilEscape ? tally.escapes > 0 : tally.served > 0 && tally.refused > 0);
    while (tally.calls < count || (!shown() && Date.now() < deadline)) {
      const at = places[tally.calls++ % places.length];
      before?.(at);
      let result;
      try {
        result = await run(files, at);
        tally.served++;
      } catch {
        tally.refused++;
      }
      if (escaped(at, result)) tally.escapes++;
    }
  } finally {
    swapper.kill('SIGKILL');
    const [, signal] = await exited;
    tally.racedThroughout = signal === 'SIGKILL';
    await files.close();
    fs.closeSync(real);
    fs.rmSync(base, { recursive: true });
  }
  return tally;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { openWorkspace } = await import('../../dist/fs/index.js');
  const count = Number(process.argv[2] ?? 100_000);
  console.log('| kind | calls | served | refused | escapes | escapes of realpath-then-open |\n|-|-|-|-|-|-|');
  const wanted = new RegExp(process.argv[3] ?? '');
  for (const kind of Object.keys(KINDS).filter((it) => wanted.test(it))) {
    const ours = await race(openWorkspace, kind, { count });
    const usual = await race(realpathThenOpen, kind, { count: count / 20, untilEscape: true });
    const cells = [kind, ours.calls, ours.served, ours.refused, ours.escapes, `${usual.escapes} in ${usual.calls}`];
    console.log(`| ${cells.join(' | ')} |`);
    if (ours.escapes > 0 || !ours.racedThroughout || !ours.served || !ours.refused || !usual.escapes)
      process.exitCode = 1;
  }
}
