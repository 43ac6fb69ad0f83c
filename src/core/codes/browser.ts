/** The error codes of a browser session. */
export type BrowserErrorCode =
  | 'browser_unsupported'
  | 'unsafe_launch_args'
  | 'proxy_bypassed'
  | 'too_many_connections'
  | 'browser_closed'
  | 'browser_failed'
  | 'step_limit'
  | 'other_conversation'
  | 'no_page'
  | 'navigation_failed'
  | 'download_refused'
  | 'control_not_found'
  | 'control_not_usable'
  | 'transcription_failed';
