// Each recipe asserts its own result, so a clean exit is a pass.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../../package/entries.mjs';

const RECIPES = `${ROOT}docs/examples/recipes`;
const ALL = fs.readdirSync(RECIPES).filter((file) => file.endsWith('.ts'));
/** These wait for a client, which another recipe gives them. */
const SERVERS = ['mcp-guard.ts', 'use-chat-route.ts'];

// The copy sits where the recipes' imports resolve.
const folder = fs.mkdtempSync(`${ROOT}test/integration/.example-`);
fs.cpSync(RECIPES, folder, { recursive: true });
afterAll(() => fs.rmSync(folder, { recursive: true }));

test.for(ALL.filter((file) => !SERVERS.includes(file)))('%s runs', async (file, { signal }) => {
  // No key, proxy or setting of the person who runs the tests reaches a recipe.
  const env = { PATH: process.env.PATH };
  const { stdout } = await promisify(execFile)(process.execPath, [`${folder}/${file}`], { env, signal });
  expect(stdout.trim()).not.toBe('');
});

test('the manual introduces every recipe', () => {
  const page = fs.readFileSync(`${ROOT}docs/recipes.md`, 'utf8');
  expect(ALL.filter((file) => !page.includes(`(examples/recipes/${file})`))).toEqual([]);
});
