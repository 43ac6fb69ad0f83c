import { kept, setLatest } from '../../core/maps.js';
import type { Store } from '../../core/store.js';
import { editRecord } from '../../tools/internal.js';
import type { McpClient } from './client.js';

// Without a prefix from the host, pins are kept under the name that a server gives itself, and it could shed them by
// taking another. So a new name is believed to be a new server only while all the earlier names are accounted for.

const MAX_NAMES = 100;

const claims = /* @__PURE__ */ new WeakMap<Store, Map<string, WeakRef<McpClient>>>();

/** Notes that `client` is connected to the server that goes by `name`. */
export function claimName(store: Store, name: string, client: McpClient): void {
  const clients = kept(claims, store, () => new Map<string, WeakRef<McpClient>>());
  setLatest(clients, name, new WeakRef(client), MAX_NAMES);
}

/** A client that is no SDK's may have no `transport` to go by. */
function isConnected(client: McpClient): boolean {
  return !('transport' in client) || client.transport !== undefined;
}

/** Records `name`, and says whether every other name in the store belongs to another client that is connected now. */
export function areOthersPresent(store: Store, name: string, client: McpClient): Promise<boolean> {
  return editRecord(store, 'names', 'mcp', async (stored) => {
    const names = Object.values(stored ?? []) as string[];
    const arePresent = names.every((other) => {
      const holder = claims.get(store)?.get(other)?.deref();
      return other === name || (holder !== undefined && holder !== client && isConnected(holder));
    });
    return [names.includes(name) ? names : [...names, name].slice(-MAX_NAMES), arePresent];
  });
}
