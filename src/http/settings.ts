import { DEFAULT_MAX_BODY_BYTES } from '../core/limits.js';
import { Problem } from '../core/problem.js';
import { itemsOf } from '../core/words.js';

/** The `LOTSE_*` variables, from a process's environment or a Worker's bindings. Others are passed over. */
export type Environment = Readonly<Record<string, unknown>>;

export interface Settings {
  readonly maxBodyBytes: number;
  readonly apiTokens: readonly string[];
  readonly alwaysRedact: boolean;
  readonly corsOrigins: readonly string[];
  readonly contextScopes: readonly string[];
}

/** Undefined when the variable is unset or blank. A Worker's variables may be numbers and booleans too. */
export function textSetting(env: Environment, name: string): string | undefined {
  return String(env[name] ?? '').trim() || undefined;
}

export function listSetting(env: Environment, name: string): string[] {
  const items = textSetting(env, name)?.split(',') ?? [];
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

/** A mistyped switch must not quietly leave a protection off. */
export function choiceSetting(env: Environment, name: string, choices: readonly string[]): string | undefined {
  const value = textSetting(env, name)?.toLowerCase();
  if (value === undefined || choices.includes(value)) return value;
  throw new Problem('misconfigured', `${name} must be ${choices.join(' or ')}, or unset.`);
}

function readMaxBodyBytes(env: Environment): number {
  const text = textSetting(env, 'LOTSE_MAX_BODY_BYTES') ?? String(DEFAULT_MAX_BODY_BYTES);
  if (/^[1-9]\d{0,9}$/.test(text)) return Number(text);
  throw new Problem('misconfigured', 'LOTSE_MAX_BODY_BYTES must be a number of bytes, such as 8388608.');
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
  };
}
