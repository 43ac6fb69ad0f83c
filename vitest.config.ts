import { defineConfig } from 'vitest/config';

const chromiumTests = 'test/**/*.chromium.test.ts';
// The shell module judges bash commands, and its tests make links.
const posixOnly = process.platform === 'win32' ? ['test/shell/**'] : [];
const setupFiles = ['test/support/seed.ts'];

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [chromiumTests, 'test/integration/**', 'test/package/**', '**/node_modules/**', ...posixOnly],
          setupFiles,
          testTimeout: 60_000,
        },
      },
      { test: { name: 'package', include: ['test/package/*.test.ts'], testTimeout: 600_000 } },
      {
        test: {
          name: 'chromium',
          fileParallelism: false,
          include: [chromiumTests],
          exclude: ['test/integration/**', '**/node_modules/**'],
          setupFiles,
          testTimeout: 300_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
