import type { CordonErrorCode } from './codes.js';

export type { CommonErrorCode } from './codes/common.js';
export type { CordonErrorCode };

/** The facts behind a refusal, for code that would otherwise parse the message. Each is set only where it applies. */
export interface CordonErrorFields {
  /** The host name that was refused or could not be reached. */
  host?: string | undefined;
  /** The IP address that was refused. It may be an internal one, so it is not for the model. */
  address?: string | undefined;
  /** The port that was refused. */
  port?: number | undefined;
  /** The HTTP status of the response. */
  status?: number | undefined;
  /** The media type of the content that was refused. */
  mediaType?: string | undefined;
  /** The path that was refused, as the caller gave it. */
  path?: string | undefined;
  /** The name of the tool. */
  tool?: string | undefined;
  /** The limit that was passed, in the unit of the option that sets it. */
  limit?: number | undefined;
}

/** What a {@link CordonError} carries beside its code and message. */
export interface CordonErrorOptions extends CordonErrorFields {
  /** For the operator: the option that would change the outcome. */
  hint?: string | undefined;
  /** The underlying failure. It may hold addresses or host paths, so it is not for the model. */
  cause?: unknown;
}

/**
 * The one error that a guard throws. `message` is safe to show the model: it names the cause and the way on, and
 * holds no internal address, host path or stranger's prose. Each subpath that can throw it exports it.
 *
 * @example
 * ```ts
 * import { CordonError, readPage } from 'agent-cordon';
 *
 * try {
 *   await readPage('ftp://example.com/');
 * } catch (error) {
 *   if (!(error instanceof CordonError)) throw error;
 *   console.log(error.code, error.message, error.hint);
 * }
 * ```
 */
export class CordonError extends Error {
  /** Tells the class by name, where `instanceof` cannot. */
  override readonly name = 'CordonError';
  /** Stable across releases, unlike the wording of `message`. */
  readonly code: CordonErrorCode;
  /** For the operator: the option that would change the outcome. */
  readonly hint: string | undefined;
  /** The host name that was refused or could not be reached. */
  declare readonly host?: string;
  /** The IP address that was refused. It may be an internal one, so it is not for the model. */
  declare readonly address?: string;
  /** The port that was refused. */
  declare readonly port?: number;
  /** The HTTP status of the response. */
  declare readonly status?: number;
  /** The media type of the content that was refused. */
  declare readonly mediaType?: string;
  /** The path that was refused, as the caller gave it. */
  declare readonly path?: string;
  /** The name of the tool. */
  declare readonly tool?: string;
  /** The limit that was passed, in the unit of the option that sets it. */
  declare readonly limit?: number;

  constructor(code: CordonErrorCode, message: string, options: CordonErrorOptions = {}) {
    super(message, options);
    const { hint, cause: _cause, ...fields } = options;
    this.code = code;
    this.hint = hint;
    for (const [name, value] of Object.entries(fields)) if (value !== undefined) Object.assign(this, { [name]: value });
  }
}
