import type { Socket } from 'node:net';
import type { Client } from 'undici';
import type { CheckedUrl } from '../url/internal.js';
import { createClient } from './client.js';
import { openSocket } from './connect.js';
import type { FetchSettings } from './options.js';

/** Across all origins. A crawl of many hosts would otherwise hold a socket for each. */
const MAX_IDLE_CONNECTIONS = 256;

let closedError: Error | undefined;

/** Carries one request at a time to one origin. */
export interface Connection {
  origin: string;
  client: Client;
  /** Set once it is open. */
  socket: Socket | undefined;
  /** Cancels whatever is under way to open its socket. */
  opening: AbortController;
}

/**
 * The connections of one policy. A socket outlives the lookup that vouched for it, so a pool is never shared between
 * policies. undici's own pool is not used because it cannot cancel a connection that is still being opened.
 */
export class Pool {
  readonly #settings: FetchSettings;
  readonly #idle = new Map<string, Connection[]>();
  #idleCount = 0;
  readonly #closing = new Set<Promise<void>>();

  constructor(settings: FetchSettings) {
    this.#settings = settings;
  }

  /** The connection that was used last, if one is idle. The caller must hand it to `release` or to `destroy`. */
  takeIdle(target: CheckedUrl): Connection | undefined {
    const idle = this.#idle.get(target.url.origin)?.at(-1);
    if (idle) this.#forget(idle);
    return idle;
  }

  /** A new connection. The caller must hand it to `release` or to `destroy`. */
  open(target: CheckedUrl): Connection {
    const { origin } = target.url;
    const opening = new AbortController();
    const client = createClient(
      origin,
      async () => (connection.socket = await openSocket(this.#settings, target, opening.signal)),
    );
    const connection: Connection = { origin, client, socket: undefined, opening };
    client.on('disconnect', () => this.#forget(connection));
    return connection;
  }

  /** Keeps a connection whose response is complete. While idle, it does not keep the process alive. */
  release(connection: Connection): void {
    if (this.#idleCount >= MAX_IDLE_CONNECTIONS) return this.destroy(connection);
    const siblings = this.#idle.get(connection.origin);
    if (siblings) siblings.push(connection);
    else this.#idle.set(connection.origin, [connection]);
    this.#idleCount++;
  }

  destroy(connection: Connection): void {
    this.#forget(connection);
    // Nobody sees this reason. Without one, each of the two calls would make an error and capture a stack.
    const reason = (closedError ??= new Error('The connection was closed'));
    connection.opening.abort(reason);
    const closed = connection.client.destroy(reason).then(() => void this.#closing.delete(closed));
    this.#closing.add(closed);
  }

  /** Closes the idle connections, and waits for all that are closing. */
  async close(): Promise<void> {
    for (const connection of [...this.#idle.values()].flat()) this.destroy(connection);
    await Promise.all(this.#closing);
  }

  #forget(connection: Connection): void {
    const siblings = this.#idle.get(connection.origin) ?? [];
    const index = siblings.lastIndexOf(connection);
    if (index === -1) return;
    siblings.splice(index, 1);
    if (siblings.length === 0) this.#idle.delete(connection.origin);
    this.#idleCount--;
  }
}
