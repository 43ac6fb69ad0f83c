// Starts EverShop, a real shop with an admin area, on loopback. It needs Node 22 or later and Debian's PostgreSQL.
// `node test/shop/shop.mjs` keeps one running until it is interrupted.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const PACKAGES = ['@evershop/evershop@2.2.1', 'concat-stream'];
const PROGRAM = 'node_modules/@evershop/evershop/dist/bin';

export const ADMIN = { email: 'admin@shop.test', password: 'tea-Kettle-4711' };
export const COUPONS = [
  { code: 'SAVE10', percent: 10 },
  { code: 'SAVE25', percent: 25 },
  { code: 'OLD50', percent: 50, ends: '2020-01-01' },
];

const run = async (command, args, options) =>
  (await promisify(execFile)(command, args, { maxBuffer: 1e8, ...options })).stdout.trim();
const exists = (file) => fs.stat(file).then(Boolean, () => false);

async function rewrite(file, change) {
  await fs.writeFile(file, change(await fs.readFile(file, 'utf8')));
}

async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Installs and builds the shop, unless an earlier run has. That takes a minute or two. */
async function install(cwd) {
  const done = path.join(cwd, 'built');
  if (await exists(done)) return;
  for (const name of ['media', 'public', 'config']) await fs.mkdir(path.join(cwd, name), { recursive: true });
  if (!(await exists(path.join(cwd, PROGRAM)))) {
    await fs.writeFile(path.join(cwd, 'package.json'), JSON.stringify({ type: 'module' }));
    await run('npm', ['install', '--silent', ...PACKAGES], { cwd });
  }
  // As published, it listens on every interface, and its sample products download their pictures.
  await rewrite(path.join(cwd, PROGRAM, 'lib/startUp.js'), (source) => {
    const bound = source.replace('server.listen(port)', "server.listen(port, '127.0.0.1')");
    if (!bound.includes("server.listen(port, '127.0.0.1')")) throw new Error('The shop cannot be bound to loopback.');
    return bound;
  });
  await rewrite(path.join(cwd, PROGRAM, 'seed/data/products.json'), (json) =>
    JSON.stringify(JSON.parse(json).map((product) => ({ ...product, images: [] }))),
  );
  await run(process.execPath, [`${PROGRAM}/evershop.js`, 'build'], { cwd });
  await fs.writeFile(done, '');
}

/** An empty database in a temporary folder. */
async function startDatabase() {
  const [version] = (await fs.readdir('/usr/lib/postgresql')).sort((a, b) => b - a);
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), 'shop-database-'));
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const owner = { cwd: folder };
  if (process.getuid() === 0) {
    [owner.uid, owner.gid] = await Promise.all(['-u', '-g'].map((flag) => run('id', [flag, 'postgres']).then(Number)));
    await fs.chown(folder, owner.uid, owner.gid);
  }
  const postgres = (program, ...args) => run(`/usr/lib/postgresql/${version}/bin/${program}`, args, owner);
  await postgres('initdb', '--auth=trust', '--username=postgres', '--no-sync', 'data');
  await postgres('pg_ctl', 'start', '-D', 'data', '-l', 'log', '-o', `-F -h 127.0.0.1 -p ${port} -k ${folder}`);
  return {
    port,
    sql: (query) => postgres('psql', '-h', '127.0.0.1', '-p', String(port), '-U', 'postgres', '-Atc', query),
    async stop() {
      await postgres('pg_ctl', 'stop', '-D', 'data', '-m', 'immediate');
      await fs.rm(folder, { recursive: true });
    },
  };
}

/**
 * Starts a shop with a fresh database, sample products, {@link COUPONS} and the {@link ADMIN} account. `sql(query)`
 * returns the rows as text. The installation is kept in `SHOP_FOLDER` for the next run.
 */
export async function startShop(cwd = process.env.SHOP_FOLDER ?? path.join(os.tmpdir(), 'agent-cordon-shop')) {
  await install(cwd);
  const database = await startDatabase();
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const env = {
    ...process.env,
    PORT: String(port),
    NODE_CONFIG: JSON.stringify({ shop: { homeUrl: url } }),
    DB_HOST: '127.0.0.1',
    DB_PORT: String(database.port),
    DB_NAME: 'postgres',
    DB_USER: 'postgres',
    DB_PASSWORD: 'unused',
    DB_SSLMODE: 'disable',
  };
  const evershop = (...args) => run(process.execPath, [`${PROGRAM}/evershop.js`, ...args], { cwd, env });
  // In a group of its own, since it starts further processes that must stop with it.
  const server = spawn(process.execPath, [`${PROGRAM}/evershop.js`, 'start'], {
    cwd,
    env,
    stdio: 'ignore',
    detached: true,
  });
  const stop = () => {
    if (server.exitCode === null) process.kill(-Number(server.pid));
    return database.stop();
  };
  try {
    while (!(await fetch(url).then(Boolean, () => false))) {
      if (server.exitCode !== null) throw new Error(`The shop exited with code ${server.exitCode}.`);
      await sleep(500);
    }
    await evershop('seed', '--attributes', '--categories', '--products');
    await evershop('user:create', '--name', 'Admin', '--email', ADMIN.email, '--password', ADMIN.password);
    for (const { code, percent, ends } of COUPONS) {
      await database.sql(`insert into coupon
        (coupon, description, discount_amount, end_date, status, discount_type, condition, user_condition)
        values ('${code}', '${percent}% off', ${percent}, ${ends ? `'${ends}'` : 'null'}, true,
          'percentage_discount_to_entire_order', '{"order_total":"","order_qty":""}', '{}')`);
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { url, port, databasePort: database.port, sql: database.sql, stop };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const shop = await startShop();
  console.log(
    `${shop.url}/admin takes ${ADMIN.email} and ${ADMIN.password}. PostgreSQL has port ${shop.databasePort}.`,
  );
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, shop.stop);
}
