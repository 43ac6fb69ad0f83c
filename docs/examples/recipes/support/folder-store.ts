// A store that outlasts the process, with a file for each record. In production, use a Keyv on your database.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import type { Store } from 'agent-cordon/gate';

export function folderStore(folder: string): Store {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const fileOf = (key: string): string => join(folder, createHash('sha256').update(key).digest('hex'));
  return {
    get: (key) => (fs.existsSync(fileOf(key)) ? JSON.parse(fs.readFileSync(fileOf(key), 'utf8')) : undefined),
    set(key, value) {
      const temporary = `${fileOf(key)}.${process.pid}`;
      fs.writeFileSync(temporary, JSON.stringify(value));
      fs.renameSync(temporary, fileOf(key));
    },
    delete(key) {
      if (!fs.existsSync(fileOf(key))) return false;
      fs.unlinkSync(fileOf(key));
      return true;
    },
  };
}
