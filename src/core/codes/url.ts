/** The error codes of the URL checks. */
export type UrlErrorCode =
  'invalid_url' | 'scheme_not_allowed' | 'port_not_allowed' | 'host_not_allowed' | 'address_not_allowed' | 'dns_failed';
