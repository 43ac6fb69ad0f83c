/** The error codes of `safeFetch`, beside those of the URL checks. */
export type FetchErrorCode =
  | 'connection_failed'
  | 'tls_failed'
  | 'http2_only'
  | 'proxy_failed'
  | 'bad_response'
  | 'response_too_large'
  | 'integrity_mismatch'
  | 'too_many_redirects'
  | 'redirect_not_allowed'
  | 'redirect_downgrade'
  | 'redirect_with_body'
  | 'fetch_closed';
