// The work of each route, from plain data to plain data, so that a server can do it in another thread.
import { admit, type HOOKS, readReview } from '../admission/index.js';
import * as chat from '../chat/index.js';
import { Budget } from '../core/budget.js';
import { limitsFor } from '../core/limits.js';
import { Problem } from '../core/problem.js';
import { isObject, type JsonObject } from '../kube/json.js';
import { parseSource } from '../manifests/index.js';
import {
  answer,
  contextState,
  OPERATIONS,
  type OptionTexts,
  type PipelineConfig,
  RESULTS,
  VERSION,
  validateOptions,
} from '../pipeline/index.js';
import { type Format, hashOf } from '../report/index.js';
import { answerReply, EMPTY_REPLY, failureReply, faultOf, jsonReply, type Reply } from './replies.js';
import type { Settings } from './settings.js';
import { formField, submissionOf } from './submission.js';

/** A request whose caller has proved who they are. */
export interface Job {
  /** An operation's id, or a key of `HANDLERS`. */
  readonly name: string;
  readonly body?: Uint8Array;
  readonly query?: OptionTexts;
  readonly contentType?: string;
  readonly acceptedFormat?: Format;
  readonly ifNoneMatch?: string;
}

export interface ServerConfig extends PipelineConfig, Pick<Settings, 'admission' | 'telegramBot'> {
  readonly maxBodyBytes: number;
  readonly loadedAt: string;
}

type Handler = (job: Job & { readonly body: Uint8Array }, config: ServerConfig) => Reply;

const results: Handler = ({ query = [], acceptedFormat, ifNoneMatch = '' }, config) => {
  const found = answer(RESULTS, { query }, { ...config, defaultFormat: acceptedFormat });
  const { contextRevision = '', findings } = found.report;
  const staleness = findings.filter(({ rule }) => rule === 'context-stale').map(({ message }) => message);
  const etag = `"${hashOf([VERSION, contextRevision, found.format, ...query.flat(), ...staleness])}"`;
  const isCurrent = ifNoneMatch.split(',').some((tag) => [etag, `W/${etag}`, '*'].includes(tag.trim()));
  return { ...(isCurrent ? { status: 304 } : answerReply(found)), etag };
};

function jsonObjectIn(body: Uint8Array, { maxBodyBytes }: ServerConfig): JsonObject | undefined {
  const value = parseSource({ content: body }, new Budget(limitsFor(maxBodyBytes))).documents[0]?.value;
  return isObject(value) ? value : undefined;
}

const ownBot: Handler = ({ body }, config) => {
  const request = jsonObjectIn(body, config);
  const code = body.length === 0 ? 'empty-body' : 'unreadable-input';
  if (!request) throw new Problem(code, 'The body must be a JSON object such as {"text": "help"}.');
  const { text, maxLength } = validateOptions(chat.chatRequestSchema, new Map(Object.entries(request)));
  const reply = chat.respond(text, config);
  return jsonReply({ ok: reply.ok, text: chat.markdownReply(reply, maxLength), shared: reply.shared });
};

const slack: Handler = ({ body }, config) => {
  const text = chat.slackText(formField(body, 'text') ?? '');
  return jsonReply(chat.slackReply(chat.respond(text, config, { checksAllKinds: true, sharesCommand: true })));
};

const mattermost: Handler = ({ body }, config) =>
  jsonReply(chat.mattermostReply(chat.respond(formField(body, 'text') ?? '', config, { checksAllKinds: true })));

const telegram: Handler = ({ body }, config) => {
  const reply = chat.telegramReply(jsonObjectIn(body, config), config.telegramBot, config);
  // Telegram sends an update again and again until it gets a 200.
  return reply ? jsonReply(reply) : EMPTY_REPLY;
};

function webhook(hook: keyof typeof HOOKS): Handler {
  return ({ body }, config) => {
    const { scope, isEnforcing } = config.admission;
    const query: OptionTexts = scope === undefined ? [] : [['scope', scope]];
    const review = readReview(body, config.maxBodyBytes);
    const { answered, failure } = admit(hook, review, { ...config, alwaysRedact: true, isEnforcing, query });
    return { ...jsonReply(answered), fault: faultOf(failure) };
  };
}

const HANDLERS = new Map<string, Handler>([
  ...OPERATIONS.map((operation): [string, Handler] => [
    operation.id,
    (job, config) => {
      const submission = submissionOf(job, operation, config.maxBodyBytes);
      return answerReply(answer(operation, submission, { ...config, defaultFormat: job.acceptedFormat }));
    },
  ]),
  ...Object.entries<Handler>({
    results,
    context: (_, config) => jsonReply(contextState(config)),
    chat: ownBot,
    slack,
    mattermost,
    telegram,
    validate: webhook('validate'),
    mutate: webhook('mutate'),
  }),
]);

/** Some operations know a way round the limits. */
export function withAdvice(error: unknown, jobName: string): unknown {
  const advice = OPERATIONS.find(({ id }) => id === jobName)?.whenTooLarge;
  if (!advice || !(error instanceof Problem) || error.code !== 'limit-exceeded') return error;
  return new Problem(error.code, `${error.detail} ${advice}`);
}

export function runJob(job: Job, config: ServerConfig): Reply {
  try {
    const handler = HANDLERS.get(job.name);
    if (!handler) throw new Error(`There is no job ${job.name}.`);
    return handler({ ...job, body: job.body ?? new Uint8Array() }, config);
  } catch (error) {
    return failureReply(withAdvice(error, job.name));
  }
}
