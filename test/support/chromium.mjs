import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

export const OFFLINE_ARGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function findChromium() {
  const executablePath = process.env.PATH.split(path.delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => path.join(folder, name)))
    .find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error('chromium was not found on PATH');
  return executablePath;
}

/** Starts the Chromium found on PATH, with its background networking off. */
export function launchChromium(args = []) {
  return chromium.launch({ executablePath: findChromium(), args: [...OFFLINE_ARGS, ...args] });
}
