import type { TelegramBot } from '../chat/index.js';
import { DEFAULT_MAX_BODY_BYTES } from '../core/limits.js';
import { Problem } from '../core/problem.js';
import { itemsOf } from '../core/words.js';
import { parseDuration } from '../kube/cel/library/time-text.js';

/** The `LOTSE_*` variables, from a process's environment or a Worker's bindings. Others are passed over. */
export type Environment = Readonly<Record<string, unknown>>;

export interface Settings {
  readonly maxBodyBytes: number;
  readonly apiTokens: readonly string[];
  readonly alwaysRedact: boolean;
  readonly corsOrigins: readonly string[];
  readonly contextScopes: readonly string[];
  readonly maxSnapshotAgeMs: number | undefined;
  readonly admission: { readonly scope: string | undefined; readonly isEnforcing: boolean };
  readonly telegramBot: TelegramBot;
}

/** Undefined when the variable is unset or blank. A Worker's variables may be numbers and booleans too. */
export function textSetting(env: Environment, name: string): string | undefined {
  return String(env[name] ?? '').trim() || undefined;
}

export function listSetting(env: Environment, name: string): string[] {
  const items = textSetting(env, name)?.split(',') ?? [];
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

/** A duration as kubectl reads it, or a number of seconds. Undefined unless it is above zero. */
export function millisecondsOf(text: string): number | undefined {
  const nanos = parseDuration(/^\d+$/.test(text) ? `${text}s` : text)?.nanos ?? 0n;
  return nanos > 0n ? Number(nanos) / 1e6 : undefined;
}

/** A mistyped switch must not quietly leave a protection off. */
function choiceSetting(env: Environment, name: string, choices: readonly string[]): string | undefined {
  const value = textSetting(env, name)?.toLowerCase();
  if (value === undefined || choices.includes(value)) return value;
  throw new Problem('misconfigured', `${name} must be ${choices.join(' or ')}, or unset.`);
}

function readMaxBodyBytes(env: Environment): number {
  const text = textSetting(env, 'LOTSE_MAX_BODY_BYTES') ?? String(DEFAULT_MAX_BODY_BYTES);
  if (/^[1-9]\d{0,9}$/.test(text)) return Number(text);
  throw new Problem('misconfigured', 'LOTSE_MAX_BODY_BYTES must be a number of bytes, such as 8388608.');
}

function readMaxSnapshotAge(env: Environment): number | undefined {
  const text = textSetting(env, 'LOTSE_CONTEXT_MAX_AGE');
  const age = text === undefined ? undefined : millisecondsOf(text);
  if (text === undefined || age !== undefined) return age;
  throw new Problem('misconfigured', 'LOTSE_CONTEXT_MAX_AGE must be a duration, such as 90s, 10m or 1h30m.');
}

function readApiTokens(env: Environment): string[] {
  const tokens = listSetting(env, 'LOTSE_API_TOKENS');
  if (tokens.length === 0 && textSetting(env, 'LOTSE_API_TOKENS') !== undefined) {
    throw new Problem('misconfigured', 'LOTSE_API_TOKENS is set, and holds no token.');
  }
  const unusable = tokens.findIndex((token) => /[^\x21-\x7e]/.test(token));
  if (unusable === -1) return tokens;
  const fault = 'has a space or a character outside ASCII, which an Authorization header cannot carry';
  throw new Problem('misconfigured', `Token ${unusable + 1} of LOTSE_API_TOKENS ${fault}.`);
}

/** Throws a `misconfigured` problem that names the variable, and never its value. */
export function readSettings(env: Environment, hasContext: boolean): Settings {
  const apiTokens = readApiTokens(env);
  const isPublic = choiceSetting(env, 'LOTSE_PUBLIC', ['true', 'false']) === 'true';
  if (hasContext && apiTokens.length === 0 && !isPublic) {
    const detail = 'Anyone could read the site context. Set LOTSE_API_TOKENS, or LOTSE_PUBLIC=true if that is meant.';
    throw new Problem('misconfigured', detail);
  }
  return {
    apiTokens,
    maxBodyBytes: readMaxBodyBytes(env),
    alwaysRedact: choiceSetting(env, 'LOTSE_REDACT', ['always']) !== undefined || isPublic,
    corsOrigins: listSetting(env, 'LOTSE_CORS_ORIGINS').map((origin) => origin.replace(/\/$/, '')),
    contextScopes: [...itemsOf(textSetting(env, 'LOTSE_CONTEXT_SCOPES') ?? '')],
    maxSnapshotAgeMs: readMaxSnapshotAge(env),
    admission: {
      scope: textSetting(env, 'LOTSE_ADMISSION_SCOPE'),
      isEnforcing: choiceSetting(env, 'LOTSE_ADMISSION_MODE', ['warn', 'enforce']) === 'enforce',
    },
    telegramBot: { chatIds: listSetting(env, 'LOTSE_TELEGRAM_CHATS'), name: textSetting(env, 'LOTSE_TELEGRAM_BOT') },
  };
}
