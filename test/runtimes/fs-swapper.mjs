// The other process of fs-race.mjs. It swaps something in <base>/root for a link to <base>/outside, and back.
import fs from 'node:fs';
import process from 'node:process';

const [shape, base] = process.argv.slice(2);
const [root, outside] = [`${base}/root`, `${base}/outside`];
let parked = 0;
let napping = false;

// Spinning races well only on a core of its own. On a shared core, a process that wakes from a short sleep interrupts
// the other at some random point, so the two ways take turns.
const bed = new Int32Array(new SharedArrayBuffer(4));
const pause = () => napping && Atomics.wait(bed, 0, 0, 0.05);

/** A write may have made the missing folder anew, which is then put aside. */
function putInPlace(from) {
  for (;;) {
    try {
      return fs.renameSync(from, `${root}/d`);
    } catch {
      fs.renameSync(`${root}/d`, `${root}/parked/${parked++}`);
    }
  }
}

const swaps = {
  folder() {
    fs.renameSync(`${root}/d`, `${root}/d-real`);
    putInPlace(`${root}/d-link`);
    pause();
    fs.renameSync(`${root}/d`, `${root}/d-link`);
    putInPlace(`${root}/d-real`);
    pause();
  },
  file() {
    fs.symlinkSync(`${outside}/file`, `${root}/next`);
    fs.renameSync(`${root}/next`, `${root}/leaf`);
    pause();
    fs.writeFileSync(`${root}/next`, 'i', { flag: 'wx' });
    fs.renameSync(`${root}/next`, `${root}/leaf`);
    pause();
  },
  branch() {
    try {
      fs.renameSync(`${root}/tree/branch`, `${root}/tree/old`);
      fs.symlinkSync(outside, `${root}/tree/branch`);
    } catch {
      // The tree is gone, or has been swapped already.
    }
    pause();
  },
};

const parent = process.ppid;
fs.writeSync(1, 'ready');
for (; process.ppid === parent; napping = !napping) {
  for (const end = Date.now() + 20; Date.now() < end;) swaps[shape]();
}
