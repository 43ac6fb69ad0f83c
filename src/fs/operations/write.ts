import type { Call } from '../calls/run.js';
import { decodeLeniently, encodeText } from '../content/encoding.js';
import { withLineEndsOf } from '../content/line-ends.js';
import { enterOrMake } from '../paths/folder.js';
import { withLocation, withParentsMade, type Location } from '../paths/locate.js';
import { refusal } from '../refusals.js';
import type { Scope } from '../scope.js';
import { checkNewNames, checkSwitchedOn } from './consent.js';
import { checkContent, checkOrdinary, MAX_LOADED_BYTES, readAll, readStart, withFile } from './open-file.js';
import { save, type NewContent } from './save.js';

const CR = 0x0d;

export interface WriteRequest {
  data: string | Uint8Array;
  encoding: string;
  keepLineEnds: boolean;
  /** Reads the old text even where the write itself does not need it. */
  wantsOldText?: boolean;
}

export function mkdir(call: Call, path: string): Promise<void> {
  checkSwitchedOn(call.scope, 'write');
  return withLocation(call.scope, path, 'write', async (location) => {
    if (location.stats?.isDirectory()) return;
    if (location.stats) throw refusal('not_a_directory');
    checkNewNames(location);
    await call.beforeChange();
    await withParentsMade(location, (entry) => enterOrMake(entry).release());
  });
}

export function write(call: Call, path: string, request: WriteRequest): Promise<void> {
  const { scope } = call;
  checkSwitchedOn(scope, 'write');
  return withLocation(scope, path, 'write', async (location) => {
    await save(call, location, await planWrite(scope, location, request));
  });
}

/** Refuses unless the file may be written, and works out its content. It changes nothing. */
export async function planWrite(scope: Scope, location: Location, request: WriteRequest): Promise<NewContent> {
  const { data, encoding, keepLineEnds, wantsOldText = typeof scope.overwrite === 'function' } = request;
  if (location.wantsFolder) throw refusal('is_a_directory');
  checkNewNames(location);
  const start = location.stats && (await checkReplaceable(scope, location));
  if (typeof data !== 'string') return { chunks: [data], before: undefined, after: undefined, dependsOnOld: false };

  let before: string | undefined;
  if (start && (wantsOldText || start.includes(CR)) && location.stats!.size <= MAX_LOADED_BYTES) {
    before = decodeLeniently(await withFile(scope, location, (file) => readAll(file)), encoding);
  }
  const model = keepLineEnds && start?.includes(CR) ? (before ?? decodeLeniently(start, encoding)) : undefined;
  const after = model === undefined ? data : withLineEndsOf(model, data);
  return { chunks: encodeText(after, encoding, start), before, after, dependsOnOld: false };
}

/** Refuses unless the file at a location may be replaced, and returns its first bytes. */
export function checkReplaceable(scope: Scope, location: Location): Promise<Buffer> {
  if (location.stats) checkOrdinary(scope, location.stats);
  checkSwitchedOn(scope, 'overwrite');
  return withFile(scope, location, (file) => {
    const start = readStart(file.fd);
    checkContent(file, start);
    return start;
  });
}
