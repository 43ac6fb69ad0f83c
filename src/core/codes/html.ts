/** The error codes of the HTML extractor. */
export type HtmlErrorCode = 'page_too_large' | 'page_too_complex';
