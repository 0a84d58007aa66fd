import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { decodeEntities, escapeEntities, fitReply, type Reply, responseType, type Section } from './reply.js';

const MAX_CLOCK_SKEW_SECONDS = 5 * 60;
const MAX_BLOCKS = 50;
const MAX_SECTION_LENGTH = 3000;
/** Slack would take 150,000 characters, which nobody reads in a chat. */
const MAX_TOTAL_LENGTH = 12_000;
const FENCE = '```';
const ROOM_IN_FENCE = MAX_SECTION_LENGTH - 2 * FENCE.length - 1;
/** It fits into a section even with every character escaped. */
const SHORT_PIECE = /.{1,500}/gsu;

/** A `<` that someone typed arrives as an entity, so a bare one is Slack's own markup around a link. */
const LINK = /<((?:https?|mailto):[^<>|]*)(?:\|([^<>]*))?>/g;

/** What `X-Slack-Signature` must be. Undefined when the timestamp is too far from now. */
export function slackSignature(secret: string, timestamp: string, body: Uint8Array, nowMs: number): string | undefined {
  if (!/^\d{1,12}$/.test(timestamp) || Math.abs(nowMs / 1000 - Number(timestamp)) > MAX_CLOCK_SKEW_SECONDS)
    return undefined;
  const mac = hmac
    .create(sha256, utf8ToBytes(secret))
    .update(utf8ToBytes(`v0:${timestamp}:`))
    .update(body);
  return `v0=${bytesToHex(mac.digest())}`;
}

export function slackText(field: string): string {
  return decodeEntities(field.replace(LINK, (_, url: string, label?: string) => label ?? url));
}

/** Slack has no way to escape a backtick, so a look-alike stands in for it. */
function escapedLine(line: string): string {
  return `${escapeEntities(line).replaceAll('`', 'ˋ')}\n`;
}

/** A line that outgrows a section is broken before it is escaped, so that no entity is. */
function escapedPieces(line: string): string[] {
  const whole = escapedLine(line);
  return whole.length <= ROOM_IN_FENCE ? [whole] : (line.match(SHORT_PIECE) ?? []).map(escapedLine);
}

function fencedChunks(lines: readonly string[]): string[] {
  const chunks = [''];
  for (const piece of lines.flatMap(escapedPieces)) {
    const last = chunks.pop() ?? '';
    chunks.push(...(last.length + piece.length > ROOM_IN_FENCE ? [last, piece] : [last + piece]));
  }
  return chunks.map((chunk) => `${FENCE}\n${chunk}${FENCE}`);
}

function sectionTexts({ words, code }: Section): string[] {
  return [...(words === undefined ? [] : [escapeEntities(words)]), ...(code ? fencedChunks(code) : [])];
}

export function slackReply(reply: Reply): object {
  const texts = fitReply(reply, {
    write: ({ headline, sections }) => [`*${escapeEntities(headline)}*`, ...sections.flatMap(sectionTexts)],
    fits: (all) => all.length <= MAX_BLOCKS && all.join('').length <= MAX_TOTAL_LENGTH,
  });
  const blocks = texts.map((text) => ({ type: 'section', text: { type: 'mrkdwn', text, verbatim: true } }));
  return { response_type: responseType(reply), text: escapeEntities(reply.headline), blocks };
}
