// IP addresses and ranges. Kubernetes' older fields still take leading zeros, as in 010.0.0.1, and so does this.

export interface Address {
  readonly family: 'IPv4' | 'IPv6';
  readonly bits: bigint;
}

export interface Cidr extends Address {
  readonly prefix: number;
}

const WIDTH = { IPv4: 32, IPv6: 128 };
const MAX_LENGTH = 100;

function ipv4Bits(text: string): bigint | undefined {
  const parts = text.split('.');
  if (parts.length !== 4 || !parts.every((part) => /^\d+$/.test(part) && Number(part) < 256)) return undefined;
  return parts.reduce((bits, part) => (bits << 8n) + BigInt(part), 0n);
}

function ipv6Bits(text: string): bigint | undefined {
  const lastGroup = text.lastIndexOf(':') + 1;
  const embedded = ipv4Bits(text.slice(lastGroup));
  const hex = embedded === undefined ? text : `${text.slice(0, lastGroup)}0:0`;
  const [head = [], tail, more] = hex.split('::').map((half) => (half === '' ? [] : half.split(':')));
  const missing = 8 - head.length - (tail?.length ?? 0);
  if (more || (tail ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...head, ...Array<string>(missing).fill('0'), ...(tail ?? [])];
  if (!groups.every((group) => /^0*[\da-f]{1,4}$/i.test(group))) return undefined;
  return groups.reduce((bits, group) => (bits << 16n) + BigInt(`0x${group}`), 0n) + (embedded ?? 0n);
}

export function parseAddress(text: string): Address | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const family = text.includes(':') ? 'IPv6' : 'IPv4';
  const bits = family === 'IPv6' ? ipv6Bits(text) : ipv4Bits(text);
  return bits === undefined ? undefined : { family, bits };
}

export function parseCidr(text: string): Cidr | undefined {
  const [, start = '', length] = /^([^/]+)\/(\d+)$/.exec(text) ?? [];
  const address = parseAddress(start);
  return address && Number(length) <= WIDTH[address.family] ? { ...address, prefix: Number(length) } : undefined;
}

export function contains(range: Cidr, address: Address): boolean {
  const hostBits = BigInt(WIDTH[range.family] - range.prefix);
  return range.family === address.family && range.bits >> hostBits === address.bits >> hostBits;
}

export function addressFault(text: string): string | undefined {
  return parseAddress(text) ? undefined : 'must be an IP address, such as 10.9.8.7 or 2001:db8::1';
}

export function cidrFault(text: string): string | undefined {
  return parseCidr(text) ? undefined : 'must be a range of IP addresses, such as 10.9.8.0/24 or 2001:db8::/64';
}

/** Unspecified, loopback and link-local addresses. */
const LOCAL_RANGES = '0.0.0.0/32 127.0.0.0/8 169.254.0.0/16 224.0.0.0/24 ::/127 fe80::/10 ff02::/16'
  .split(' ')
  .flatMap((text) => parseCidr(text) ?? []);

/** An address that traffic can be sent to from another node. */
export function endpointAddressFault(text: string): string | undefined {
  const address = parseAddress(text);
  if (!address) return addressFault(text);
  const isLocal = LOCAL_RANGES.some((range) => contains(range, address));
  return isLocal ? 'must not be an unspecified, loopback or link-local address' : undefined;
}
