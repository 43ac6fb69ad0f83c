import assert from 'node:assert/strict';
import { test } from 'node:test';
import { openWorkspace } from '../../dist/node/fs/index.js';
import { judgeCommand } from '../../dist/node/shell/index.js';
import { DENY, trappedProject } from '../shell/project.mjs';

void test('commands are judged by the files, links and repository on the disk', { timeout: 120_000 }, async () => {
  const { root, remove } = trappedProject();
  const workspace = await openWorkspace(root, { deny: DENY });
  for (const [command, risk] of Object.entries({
    "cd src && grep -rn a . | sed -n '1,2p'; wc -l *.txt": 'read',
    'git diff && rg a': 'read',
    'cat links/n*': 'execute',
    'cat links/out/../README.md': 'execute',
    'grep -r a keys': 'execute',
    'git log -p': 'execute',
    'echo a > b': 'write',
  })) {
    assert.equal((await judgeCommand(command, { workspace })).risk, risk, command);
  }
  await workspace.close();
  remove();
});
