/** The error codes of `readPage`, beside those of `safeFetch` and the HTML extractor. */
export type PageErrorCode = 'unsupported_content' | 'too_many_stylesheets' | 'stylesheets_too_large';
