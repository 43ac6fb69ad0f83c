import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import type { Call } from './call.js';
import { failure } from './failures.js';
import type { BodySink } from './response-body.js';
import { WholeGzip } from './whole-gzip.js';

/** Real servers apply one, and by mistake two. Each costs a decoder's memory. */
const MAX_CODINGS = 5;
/** Each chunk of output is a trip to the thread pool, so they are made larger than the default. */
const OPTIONS = { chunkSize: 64 * 1024 };

/** What servers send, some by mistake, for a body that is not compressed at all. */
const NOT_A_CODING = /^(?:identity|none|null|text|binary|[78]bit|(?:aws-)?chunked|utf-?8|iso-8859-\d+|windows-\d+)$/;

type CreateDecoder = (firstByte: number) => Transform;

function decoderFor(coding: string): CreateDecoder | undefined {
  switch (coding) {
    case 'gzip':
    case 'x-gzip':
      return () => zlib.createGunzip(OPTIONS);
    case 'deflate':
      // Some servers leave out the zlib wrapper, whose first byte names method 8 (RFC 1950).
      return (firstByte) => ((firstByte & 0x0f) === 8 ? zlib.createInflate(OPTIONS) : zlib.createInflateRaw(OPTIONS));
    case 'br':
      return () => zlib.createBrotliDecompress(OPTIONS);
    case 'zstd': {
      const { createZstdDecompress } = zlib as { createZstdDecompress?: (options: object) => Transform };
      return createZstdDecompress && (() => createZstdDecompress(OPTIONS));
    }
    default:
      return undefined;
  }
}

/** Undoes one content coding. */
class Decoding implements BodySink {
  resume: () => void = () => {};
  #decoder: Transform | undefined;
  readonly #create: CreateDecoder;
  readonly #next: BodySink;
  readonly #call: Call;

  constructor(create: CreateDecoder, next: BodySink, call: Call) {
    this.#create = create;
    this.#next = next;
    this.#call = call;
  }

  write(chunk: Uint8Array): boolean {
    if (this.#call.ended || chunk.length === 0) return true;
    return (this.#decoder ??= this.#start(chunk[0]!)).write(chunk);
  }

  end(): void {
    // An empty body is empty in any coding.
    (this.#decoder ?? this.#next).end();
  }

  #start(firstByte: number): Transform {
    const decoder = this.#create(firstByte);
    decoder.on('data', (chunk: Uint8Array) => this.#next.write(chunk) || decoder.pause());
    decoder.on('end', () => this.#next.end());
    decoder.on('drain', () => this.resume());
    decoder.on('error', (cause) => this.#call.fail(failure('badEncoding', { cause })));
    this.#next.resume = () => decoder.resume();
    this.#call.onEnd(() => decoder.destroy());
    return decoder;
  }
}

/** Puts decoders in front of `body`. A body that cannot be decoded is refused, since it would pass for text. */
export function decodeInto(body: BodySink, contentEncoding: string | undefined, call: Call): BodySink {
  if (!contentEncoding) return body;
  const codings = (contentEncoding.toLowerCase().match(/[^\s,]+/g) ?? []).filter(
    (coding) => !NOT_A_CODING.test(coding),
  );
  if (codings.length > MAX_CODINGS) throw failure('badEncoding');
  const decoders = codings.map(decoderFor);
  if (!decoders.every((create) => create !== undefined)) throw failure('unknownEncoding');
  // The last coding that was applied is the first to be undone.
  const stream = decoders.reduce<BodySink>((next, create) => new Decoding(create, next, call), body);
  return contentEncoding === 'gzip' ? new WholeGzip(stream, body) : stream;
}
