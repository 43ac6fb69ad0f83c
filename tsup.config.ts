import { defineConfig, type Options } from 'tsup';

const common: Options = {
  format: 'esm',
  target: 'es2022',
  // Deno resolves built-in modules only with their `node:` prefix.
  removeNodeProtocol: false,
  // The few CommonJS files load a library on first use, which they can do only if they stay as they are.
  loader: { '.cjs': 'copy' },
};

const VALIDATOR = 'src/tools/run/schema/library.ts';

/** The JSON Schema validator without its table of formats, which would add 2 kB to every bundle that has a gate. */
const validatorWithoutFormats: Options = {
  ...common,
  entry: [VALIDATOR],
  outDir: 'dist/tools/run/schema',
  noExternal: ['@cfworker/json-schema'],
  banner: { js: '// From @cfworker/json-schema, Copyright (c) 2020 Jeremy Danyow, under the MIT terms in LICENSE.' },
  esbuildPlugins: [
    {
      name: 'no-formats',
      setup: (build) => build.onLoad({ filter: /\bformat\.js$/ }, () => ({ contents: 'export const format = {};' })),
    },
  ],
};

/**
 * When it bundles, esbuild turns each top-level `const` into `var`, which V8 has to load and check at every use. This
 * turns constants and classes back. Only they start with a capital letter.
 */
const keepConstants: NonNullable<Options['plugins']>[number] = {
  name: 'keep-constants',
  renderChunk: (code) => ({ code: code.replace(/^var (?=[A-Z]\w* = )/gm, 'const ') }),
};

export default defineConfig([
  // For bundlers: one file for each source file, since a shared chunk would make one import pay for its neighbours.
  { ...common, entry: ['src/**/*.{ts,cjs}', '!src/**/*.d.ts', `!${VALIDATOR}`], bundle: false },
  validatorWithoutFormats,
  // For Node, Deno and Bun, which spend most of an import on finding and opening files: a few shared chunks.
  {
    ...common,
    entry: ['src/index.ts', 'src/*/index.ts', 'src/adapters/*/index.ts'],
    outDir: 'dist/node',
    // The few parts of culori that are used come along, since it is some 200 files. LICENSE has its notice.
    noExternal: ['culori'],
    plugins: [keepConstants],
  },
]);
