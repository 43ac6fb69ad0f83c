import { defineConfig, type Options } from 'tsup';

const common: Options = {
  format: 'esm',
  target: 'es2022',
  // Deno resolves built-in modules only with their `node:` prefix.
  removeNodeProtocol: false,
  // The few CommonJS files load a library on first use, which they can do only if they stay as they are.
  loader: { '.cjs': 'copy' },
};

export default defineConfig([
  // For bundlers: one file for each source file, since a shared chunk would make one import pay for its neighbours.
  { ...common, entry: ['src/**/*.{ts,cjs}', '!src/**/*.d.ts'], bundle: false },
  // For Node, Deno and Bun, which spend most of an import on finding and opening files: a few shared chunks.
  { ...common, entry: ['src/index.ts', 'src/*/index.ts', 'src/adapters/*/index.ts'], outDir: 'dist/node' },
]);
