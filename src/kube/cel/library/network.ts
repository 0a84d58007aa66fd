// IP addresses, their ranges, and URLs.
import { type Address, type Cidr, contains, parseAddress, parseCidr } from '../../addresses.js';
import { isRequestUri, parseQuery, parseUrl, type Url } from '../../url.js';
import { excerpt, fail } from '../errors.js';
import type { Run } from '../scope.js';
import { CelMap, Opaque } from '../values.js';
import { charged, overload, parsers } from './overload.js';

type IpValue = Opaque<Address>;
type CidrValue = Opaque<Cidr>;
type UrlValue = Opaque<Url>;

const STEPS_PER_ADDRESS = 20;
/** Kubernetes' older fields forgive these, and CEL does not. */
const LEADING_ZERO = /(?:^|[.:])0\d+\.|\.0\d|\/0\d|[\da-f]{5}/i;

function groupsOf(bits: bigint, count: number, width: number): bigint[] {
  return Array.from({ length: count }, (_, index) =>
    BigInt.asUintN(width, bits >> BigInt(width * (count - 1 - index))),
  );
}

/** RFC 5952: in IPv6, "::" takes the place of the first longest run of two or more zeros. */
function canonical({ family, bits }: Address): string {
  if (family === 'IPv4') return groupsOf(bits, 4, 8).join('.');
  const groups = groupsOf(bits, 8, 16).map((group) => group.toString(16));
  const text = `:${groups.join(':')}:`;
  const [longest] = (text.match(/(?::0){2,}:/g) ?? []).sort((left, right) => right.length - left.length);
  return (longest ? text.replace(longest, '::') : text).replace(/^:(?!:)|(?<!:):$/g, '');
}

/** An IPv4 address in IPv6 form is refused too. */
function isStrict(text: string, { family, bits }: Address): boolean {
  return !LEADING_ZERO.test(text) && (family === 'IPv4' || bits >> 32n !== 0xffffn);
}

function ipOf(address: Address): IpValue {
  return new Opaque('ip', canonical(address), address);
}

function cidrOf(range: Cidr): CidrValue {
  return new Opaque('cidr', `${canonical(range)}/${range.prefix}`, range);
}

function readIp(text: string): IpValue | undefined {
  const address = parseAddress(text);
  return address && isStrict(text, address) ? ipOf(address) : undefined;
}

function readCidr(text: string): CidrValue | undefined {
  const range = parseCidr(text);
  return range && isStrict(text, range) ? cidrOf(range) : undefined;
}

function ipIn(run: Run, value: IpValue | string): IpValue {
  if (typeof value !== 'string') return value;
  return charged(run, value, readIp) ?? fail(`${excerpt(value)} is not an IP address`);
}

function containsRange(run: Run, { data }: CidrValue, value: CidrValue | string): boolean {
  const inner = typeof value === 'string' ? charged(run, value, readCidr) : value;
  if (!inner) fail(`${excerpt(String(value))} is not a CIDR`);
  return data.prefix <= inner.data.prefix && contains(data, inner.data);
}

function masked(run: Run, { data }: CidrValue): CidrValue {
  run.charge(STEPS_PER_ADDRESS);
  const hostBits = BigInt((data.family === 'IPv4' ? 32 : 128) - data.prefix);
  return cidrOf({ ...data, bits: (data.bits >> hostBits) << hostBits });
}

function within(...texts: string[]): (address: Address) => boolean {
  const ranges = texts.flatMap((text) => parseCidr(text) ?? []);
  return (address) => ranges.some((range) => contains(range, address));
}

const isNotGlobal = within(
  ...['0.0.0.0/32', '127.0.0.0/8', '169.254.0.0/16', '224.0.0.0/4', '255.255.255.255/32'],
  ...['::/127', 'fe80::/10', 'ff00::/8'],
);

const ADDRESS_TESTS: Record<string, (address: Address) => boolean> = {
  isUnspecified: ({ bits }) => bits === 0n,
  isLoopback: within('127.0.0.0/8', '::1/128'),
  isLinkLocalUnicast: within('169.254.0.0/16', 'fe80::/10'),
  isLinkLocalMulticast: (address) => within('224.0.0.0/24')(address) || ((address.bits >> 112n) & 0xff0fn) === 0xff02n,
  isGlobalUnicast: (address) => !isNotGlobal(address),
};

function urlIn(run: Run, text: string): UrlValue {
  const url = charged(run, text, parseUrl) ?? fail(`${excerpt(text)} is not a URL`);
  return new Opaque('url', url.scheme + text.slice(url.scheme.length), url);
}

const PORT = /:(\d*)$/;
const URL_PARTS: Record<string, (url: Url) => string> = {
  getScheme: ({ scheme }) => scheme,
  getHost: ({ host }) => host,
  getHostname: ({ host }) => host.replace(PORT, '').replace(/^\[(.*)\]$/, '$1'),
  getPort: ({ host }) => PORT.exec(host)?.[1] ?? '',
  getEscapedPath: ({ path }) => path,
};

function queryOf(run: Run, { data }: UrlValue): CelMap {
  const map = new CelMap();
  for (const [key, values] of charged(run, data.query, parseQuery)) map.set(key, values);
  return map;
}

export const NETWORK = [
  ...parsers(['ip', 'isIP'], 'an IP address', readIp),
  overload('ip.isCanonical(string): bool', (run, text: string) => ipIn(run, text).identity === text),
  overload('ip::family(): int', (_, { data }: IpValue) => (data.family === 'IPv4' ? 4n : 6n)),
  ...Object.entries(ADDRESS_TESTS).map(([name, test]) =>
    overload(`ip::${name}(): bool`, (run, { data }: IpValue) => {
      run.charge(STEPS_PER_ADDRESS);
      return test(data);
    }),
  ),
  ...parsers(['cidr', 'isCIDR'], 'a CIDR', readCidr),
  ...['ip', 'string'].map((type) =>
    overload(`cidr::containsIP(${type}): bool`, (run, { data }: CidrValue, address: IpValue | string) =>
      contains(data, ipIn(run, address).data),
    ),
  ),
  ...['cidr', 'string'].map((type) => overload(`cidr::containsCIDR(${type}): bool`, containsRange)),
  overload('cidr::ip(): ip', (run, { identity }: CidrValue) => ipIn(run, identity.replace(/\/.*/, ''))),
  overload('cidr::masked(): cidr', masked),
  overload('cidr::prefixLength(): int', (_, { data }: CidrValue) => BigInt(data.prefix)),
  ...['ip', 'cidr'].map((type) => overload(`string(${type}): string`, (_, { identity }: Opaque) => identity)),
  overload('url(string): url', urlIn),
  overload('isURL(string): bool', (run, text: string) => charged(run, text, isRequestUri)),
  ...Object.entries(URL_PARTS).map(([name, partOf]) =>
    overload(`url::${name}(): string`, (run, { data }: UrlValue) => {
      run.chargeText(data.host.length);
      return partOf(data);
    }),
  ),
  overload('url::getQuery(): map<string,list<string>>', queryOf),
];
