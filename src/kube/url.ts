// URLs as Go's net/url reads them. JavaScript's URL repairs and normalises what Go refuses or keeps.
import { parseAddress } from './addresses.js';

export interface Url {
  /** In lower case. Empty for a bare path. */
  readonly scheme: string;
  /** With its port, and with the brackets of an IPv6 address. */
  readonly host: string;
  /** Escaped. */
  readonly path: string;
  readonly query: string;
}

const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const USER = /^[\w.:~!$&'()*+,;=%@-]*$/;
const HOST_CHARACTERS = /^[\w.:~!$&'()*+,;=%[\]<>"\u0080-\uffff-]*$/;
/** In a host, only bytes beyond ASCII and the percent sign itself may be escaped. */
const ESCAPED_ASCII = /%(?!25)[0-7]/;
const WELL_ESCAPED_PATH = /^[\w.~!$&'()*+,;=:@[\]%/-]*$/;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

function unescaped(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    decoder.decode(Uint8Array.from(escapes.split('%').slice(1), (hex) => Number.parseInt(hex, 16))),
  );
}

/** Go keeps a path as written, unless it holds a character that needs escaping. Then it escapes all of it anew. */
function escapedPath(path: string): string {
  if (WELL_ESCAPED_PATH.test(path)) return path;
  const hex = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return unescaped(path).replace(/[^\w.~$&+,/:;=@-]+/g, (part) => Array.from(encoder.encode(part), hex).join(''));
}

function isHost(host: string): boolean {
  if (!HOST_CHARACTERS.test(host) || BAD_ESCAPE.test(host) || ESCAPED_ASCII.test(host)) return false;
  if (!host.includes('[')) return !host.includes(':') || /^\d*$/.test(host.slice(host.lastIndexOf(':') + 1));
  const address = /^\[([^%\]]+)(?:%25[^\]]+)?\](?::\d*)?$/.exec(host)?.[1];
  return parseAddress(address ?? '')?.family === 'IPv6';
}

function parse(text: string, isRequest: boolean): Url | undefined {
  if (text === '*') return { scheme: '', host: '', path: '*', query: '' };
  const [prefix = '', scheme = ''] = SCHEME.exec(text) ?? [];
  const [rest = '', ...queryParts] = text.slice(prefix.length).split('?');
  const url = { scheme: scheme.toLowerCase(), host: '', path: '', query: queryParts.join('?') };
  if (!rest.startsWith('/')) return scheme ? url : undefined;

  const hasAuthority = rest.startsWith('//') && (scheme !== '' || (!isRequest && !rest.startsWith('///')));
  const authority = hasAuthority ? (rest.slice(2).split('/', 1)[0] ?? '') : '';
  const path = hasAuthority ? rest.slice(2 + authority.length) : rest;
  const hostStart = authority.lastIndexOf('@') + 1;
  const [user, host] = [authority.slice(0, hostStart), authority.slice(hostStart)];
  if (!USER.test(user) || BAD_ESCAPE.test(user) || !isHost(host) || BAD_ESCAPE.test(path)) return undefined;
  return { ...url, host: unescaped(host), path: escapedPath(path) };
}

/** Go's `ParseRequestURI`: an absolute URL or an absolute path. This is the format `uri`. */
export function isRequestUri(text: string): boolean {
  return !/[^ -~\u0080-\uffff]/.test(text) && parse(text, true) !== undefined;
}

/** The parts of a text that passes `isRequestUri`. */
export function parseUrl(text: string): Url | undefined {
  const [start = '', ...fragment] = text.split('#');
  return isRequestUri(text) && !BAD_ESCAPE.test(fragment.join('#')) ? parse(start, false) : undefined;
}

/** The values of each key. Go passes over a pair with a semicolon or a broken escape. */
export function parseQuery(query: string): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const pair of query.replaceAll('+', ' ').split('&')) {
    if (pair === '' || pair.includes(';') || BAD_ESCAPE.test(pair)) continue;
    const [key = '', ...parts] = pair.split('=').map(unescaped);
    if (!values.has(key)) values.set(key, []);
    values.get(key)?.push(parts.join('='));
  }
  return values;
}
