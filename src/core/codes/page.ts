/** The error codes of `readPage`, beside those of `safeFetch` and the HTML extractor. */
export type PageErrorCode =
  'unsupported_content' | 'conversion_failed' | 'too_many_stylesheets' | 'stylesheets_too_large' | 'snapshot_expired';
