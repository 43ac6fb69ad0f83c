import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { ROOT } from './entries.mjs';

const examples = fs.readdirSync(`${ROOT}docs/examples`).filter((file) => file.endsWith('.mjs'));

// Each example asserts its own result. test/page/example.test.ts checks read-page.mjs, which takes a user's page.
test.for(examples)('%s runs to its end', async (file) => {
  const { stdout } = await promisify(execFile)(process.execPath, [`docs/examples/${file}`], { cwd: ROOT });
  expect(stdout.trim()).not.toBe('');
});
