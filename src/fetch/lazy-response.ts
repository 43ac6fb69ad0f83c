// OPTIMIZATION: on Node, making a Response with its stream and its Headers takes as long as the rest of a small request,
// and most callers only want the text. This subclass makes them when they are first asked for.
import { kept } from '../core/maps.js';
import type { RawResponse } from './raw-response.js';
import { createResponse, headerPairs, MAX_STATUS, toStream } from './response.js';
import { unshared, type ResponseBody } from './response-body.js';

type ResponseClass = new (raw: RawResponse, body: ResponseBody) => Response;

function defineLazyResponse(Base: typeof Response): ResponseClass {
  const utf8 = new TextDecoder();

  return class LazyResponse extends Base {
    readonly #raw: RawResponse;
    readonly #body: ResponseBody;
    #hasHeaders = false;
    #wasReadDirectly = false;
    /** The ordinary Response that holds the body, once a stream has been needed. */
    #streamed: Response | undefined;

    constructor(raw: RawResponse, body: ResponseBody) {
      super(null, raw.status === 200 ? undefined : { status: Math.min(raw.status, MAX_STATUS) });
      this.#raw = raw;
      this.#body = body;
    }

    override get url(): string {
      return this.#raw.url;
    }

    override get redirected(): boolean {
      return this.#raw.redirected;
    }

    override get type(): ResponseType {
      return 'basic';
    }

    override get status(): number {
      return this.#raw.status;
    }

    override get statusText(): string {
      return this.#raw.statusText;
    }

    override get headers(): Headers {
      const headers = Reflect.get(Base.prototype, 'headers', this) as Headers;
      if (!this.#hasHeaders) for (const [name, value] of headerPairs(this.#raw)) headers.append(name, value);
      this.#hasHeaders = true;
      return headers;
    }

    override get body(): Response['body'] {
      return this.#withStream().body;
    }

    override get bodyUsed(): boolean {
      return this.#streamed?.bodyUsed ?? this.#wasReadDirectly;
    }

    override async text(): Promise<string> {
      return utf8.decode(await this.#readAll());
    }

    override async json(): Promise<unknown> {
      return JSON.parse(await this.text());
    }

    override async arrayBuffer(): Promise<ArrayBuffer> {
      return unshared(await this.#readAll()).buffer;
    }

    override async bytes(): Promise<Uint8Array<ArrayBuffer>> {
      return new Uint8Array(await this.arrayBuffer());
    }

    override blob(): Promise<Blob> {
      return this.#withStream().blob();
    }

    override formData(): Promise<FormData> {
      return this.#withStream().formData();
    }

    override clone(): Response {
      return this.#withStream().clone();
    }

    async #readAll(): Promise<Uint8Array> {
      if (this.#streamed || this.#wasReadDirectly) return new Uint8Array(await this.#withStream().arrayBuffer());
      this.#wasReadDirectly = true;
      return this.#body.readAll();
    }

    #withStream(): Response {
      if (this.#streamed) return this.#streamed;
      this.#streamed = createResponse(this.#raw, this.#wasReadDirectly ? '' : toStream(this.#body), this.headers);
      // A body that has been read must look used, and refuse a second reading as any Response does.
      if (this.#wasReadDirectly) void this.#streamed.text();
      return this.#streamed;
    }
  };
}

/**
 * Whether whoever gets a Response will read it through its methods. The servers of Deno and Bun read it natively, and
 * a server that replaces the global class with a subclass, as Hono's does on Node, reads that subclass's own fields.
 */
export function canBeLazy(): boolean {
  return (
    !('Deno' in globalThis || 'Bun' in globalThis) && Object.getPrototypeOf(Response.prototype) === Object.prototype
  );
}

const classes = /* @__PURE__ */ new WeakMap<typeof Response, ResponseClass>();

/** The class is defined on first use, since naming `Response` makes Node load its own HTTP client. */
export function createLazyResponse(raw: RawResponse, body: ResponseBody): Response {
  return new (kept(classes, Response, () => defineLazyResponse(Response)))(raw, body);
}
