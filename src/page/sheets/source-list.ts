// One directive's list of sources, and what it allows (Content Security Policy Level 3, section 6.7).
import { createHash } from 'node:crypto';
import { unescape } from 'node:querystring';

const SCHEME_SOURCE = /^[a-z][a-z\d+.-]*:$/i;
const HOST_SOURCE =
  /^(?:([a-z][a-z\d+.-]*:)\/\/)?(\*|(?:\*\.)?[a-z\d][a-z\d.-]*)(?::(\d+|\*))?(\/[^?#]*)?(?:[?#].*)?$/i;
const NONCE_OR_HASH = /^'(nonce|sha256|sha384|sha512)-([\w+/-]+={0,2})'$/i;
const DEFAULT_PORTS: Readonly<Record<string, string>> = { 'http:': '80', 'https:': '443' };

interface HostSource {
  scheme: string;
  host: string;
  port: string;
  path: string;
}

const schemeMatches = (allowed: string, scheme: string): boolean =>
  allowed === scheme || (allowed === 'http:' && scheme === 'https:');

function hostSourceMatches({ scheme, host, port, path }: HostSource, url: URL, isRedirected: boolean): boolean {
  if (!schemeMatches(scheme, url.protocol)) return false;
  if (host.startsWith('*') ? !url.hostname.endsWith(host.slice(1)) : host !== url.hostname) return false;
  const isDefaultPort = port === '' || port === DEFAULT_PORTS[scheme] || port === DEFAULT_PORTS[url.protocol];
  if (port !== '*' && (url.port ? port !== url.port : !isDefaultPort)) return false;
  if (isRedirected || path === '') return true;
  return path.endsWith('/') ? unescape(url.pathname).startsWith(path) : unescape(url.pathname) === path;
}

export class SourceList {
  readonly #keywords = new Set<string>();
  readonly #hosts: HostSource[] = [];
  readonly #nonces = new Set<string>();
  /** By algorithm, in unpadded base64url. */
  readonly #hashes = new Map<string, Set<string>>();

  constructor(sources: readonly string[], self: URL) {
    for (const source of sources) {
      const word = source.toLowerCase();
      const [, kind, value] = NONCE_OR_HASH.exec(source) ?? [];
      const [, scheme = self.protocol, host, port = '', path = ''] = HOST_SOURCE.exec(source) ?? [];
      if (kind) this.#addSecret(kind.toLowerCase(), value!);
      else if (word === "'self'")
        this.#hosts.push({ scheme: self.protocol, host: self.hostname, port: self.port, path });
      else if (word === '*') this.#keywords.add('http:');
      else if (SCHEME_SOURCE.test(word) || !host) this.#keywords.add(word);
      else this.#hosts.push({ scheme: scheme.toLowerCase(), host: host.toLowerCase(), port, path: unescape(path) });
    }
  }

  get hasHashes(): boolean {
    return this.#hashes.size > 0;
  }

  allowsUrl(url: URL, nonce: string, isRedirected: boolean): boolean {
    if (this.#nonces.has(nonce) || this.#keywords.has(url.protocol)) return true;
    if (url.protocol === 'https:' && this.#keywords.has('http:')) return true;
    return url.host !== '' && this.#hosts.some((source) => hostSourceMatches(source, url, isRedirected));
  }

  /** `nonce` is that of a <style>, and undefined for a style attribute. */
  allowsInline(css: string, nonce: string | undefined): boolean {
    if (this.#nonces.size + this.#hashes.size === 0) return this.#keywords.has("'unsafe-inline'");
    if (nonce === undefined && !this.#keywords.has("'unsafe-hashes'")) return false;
    if (this.#nonces.has(nonce ?? '')) return true;
    return [...this.#hashes].some(([kind, hashes]) => hashes.has(createHash(kind).update(css).digest('base64url')));
  }

  #addSecret(kind: string, value: string): void {
    if (kind === 'nonce') return void this.#nonces.add(value);
    const hash = value.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    this.#hashes.set(kind, (this.#hashes.get(kind) ?? new Set<string>()).add(hash));
  }
}
