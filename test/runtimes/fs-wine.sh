#!/usr/bin/env bash
# Runs the unit tests of fs and page on Node for Windows, under Wine. It is not part of CI.
#
#   test/runtimes/fs-wine.sh [FOLDER OR FILE OF TESTS...]
#
# It needs Debian's wine and wine64, micromamba, and `npm ci && npm run build` beforehand.
set -euo pipefail
cd "$(dirname "$0")/../.."
project=$PWD
cache=${WINE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/agent-cordon/wine}
export WINEPREFIX=$cache/prefix WINEDEBUG=-all NO_COLOR=1
(($#)) || set -- test/fs test/page

mkdir -p "$cache/copy"
[[ -f $cache/node/node.exe ]] || micromamba create -q -y -p "$cache/node" --platform win-64 -c conda-forge nodejs=22
[[ -d $WINEPREFIX ]] || wine winecfg -v win10

cd "$cache/copy"
if ! cmp -s "$project/package-lock.json" package-lock.json; then
  cp "$project"/{package.json,package-lock.json} .
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
  # Rolldown's native build for Windows needs a newer Wine than Debian has, so Vite gets the one in WebAssembly.
  rolldown=$(node -p "require('./node_modules/rolldown/package.json').version")
  npm install --no-save --force --ignore-scripts --no-audit --no-fund --loglevel=error "@rolldown/binding-wasm32-wasi@$rolldown"
fi
rm -rf src test docs dist
mkdir test
cp -r "$project"/{src,docs,dist} .
cp -r "$project"/test/{fs,page,support} test/
mkdir test/runtimes && cp "$project"/test/runtimes/fs-*.mjs test/runtimes/
find src test -name '*.ts' -exec "$project/node_modules/.bin/esbuild" --outdir=. --outbase=. --target=node22 --log-level=error {} +
find src test -name '*.ts' -delete

cat >vitest.config.mjs <<'CONFIG'
import path from 'node:path';

// The resolver in WebAssembly does not know Windows paths.
const resolveId = (id, importer) => (id.startsWith('.') ? path.posix.join(path.posix.dirname(importer), id) : undefined);

export default {
  plugins: [{ name: 'relative-imports', enforce: 'pre', resolveId }],
  oxc: false,
  test: { exclude: ['**/*.chromium.test.js', '**/node_modules/**'], setupFiles: ['test/support/seed.js'], testTimeout: 300_000, hookTimeout: 300_000 },
};
CONFIG

# Node cannot use a Unix pipe as its output under Wine, so that goes through a file.
status=0
wine "$cache/node/node.exe" node_modules/vitest/vitest.mjs run --configLoader native --pool threads "$@" </dev/null >log 2>&1 || status=$?
cat log
exit $status
