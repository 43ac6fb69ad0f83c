export function loadCookieJar(): typeof import('tough-cookie', { with: { 'resolution-mode': 'import' } }).CookieJar;
export function loadCachePolicy(): typeof import('http-cache-semantics');
