// A chart's .tgz. It is a caller's, so it is measured as it unpacks, and every header is checked.
import { Gunzip } from 'fflate';
import type { Budget } from '../../core/budget.js';

/** Why a chart cannot be read, as the end of a sentence. */
export class ChartFault extends Error {}

const MIB = 1024 * 1024;
/** Gzip can pack 1,000 bytes into one, so a slice of this size unpacks to a megabyte at most. */
const SLICE_BYTES = 1024;
const BYTES_PER_STEP = 16;
const BLOCK = 512;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit += 1) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** fflate does not compare the checksum, and damaged data often unpacks to something. */
function hasChecksumOf(packed: Uint8Array, bytes: Uint8Array): boolean {
  let crc = -1;
  for (const byte of bytes) crc = (CRC_TABLE[(crc ^ byte) & 0xff] ?? 0) ^ (crc >>> 8);
  return new DataView(packed.buffer, packed.byteOffset).getInt32(packed.length - 8, true) === ~crc;
}

function gunzip(packed: Uint8Array, budget: Budget): Uint8Array {
  const limit = 2 * budget.limits.characters;
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  for (let start = 0; start < packed.length; start += SLICE_BYTES) {
    const before = size;
    try {
      stream.push(packed.subarray(start, start + SLICE_BYTES), start + SLICE_BYTES >= packed.length);
    } catch {
      throw new ChartFault('is not gzip data, or is damaged or cut short');
    }
    if (size > limit) throw new ChartFault(`unpacks to more than ${Math.floor(limit / MIB)} MiB`);
    budget.charge(1 + Math.ceil((size - before) / BYTES_PER_STEP));
  }
  const bytes = new Uint8Array(size);
  size = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, size);
    size += chunk.length;
  }
  if (size === 0 || !hasChecksumOf(packed, bytes)) throw new ChartFault('is damaged or cut short');
  return bytes;
}

function textOf(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return new TextDecoder().decode(end === -1 ? bytes : bytes.subarray(0, end));
}

function readHeader(header: Uint8Array): { path: string; size: number; type: string } {
  const field = (start: number, length: number): string => textOf(header.subarray(start, start + length));
  const octal = (start: number, length: number): number => Number(`0o${field(start, length).trim()}`);
  // The checksum counts its own eight bytes as blanks.
  const sum = header.reduce((total, byte, index) => total + (index >= 148 && index < 156 ? 32 : byte), 0);
  if (sum !== octal(148, 8) || Number.isNaN(octal(124, 12))) throw new ChartFault('holds no intact tar archive');
  const folder = field(257, 6) === 'ustar' ? field(345, 155) : '';
  return { path: folder ? `${folder}/${field(0, 100)}` : field(0, 100), size: octal(124, 12), type: field(156, 1) };
}

/** The wanted files, by their path within the archive's top folder. Links are passed over. */
export function unpack(
  packed: Uint8Array,
  isWanted: (path: string) => boolean,
  budget: Budget,
): Map<string, Uint8Array> {
  const tar = gunzip(packed, budget);
  const files = new Map<string, Uint8Array>();
  let longPath: string | undefined;
  for (let offset = 0; tar[offset]; ) {
    const { path, size, type } = readHeader(tar.subarray(offset, offset + BLOCK));
    const content = tar.subarray(offset + BLOCK, offset + BLOCK + size);
    if (content.length < size) throw new ChartFault('is cut short');
    offset += BLOCK * (1 + Math.ceil(size / BLOCK));
    const within = (longPath ?? path).replace(/^(?:\.\/)?[^/]*\//, '');
    if ((type === '0' || type === '') && isWanted(within)) files.set(within, content.slice());
    // An entry of the type L or x gives the next one a path that is too long for its header.
    const extension = type === 'L' || type === 'x' ? textOf(content.subarray(0, 8 * BLOCK)) : undefined;
    longPath = type === 'x' ? /^\d+ path=(.*)$/m.exec(extension ?? '')?.[1] : extension;
  }
  return files;
}
