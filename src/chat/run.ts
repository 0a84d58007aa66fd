// Runs an operation for a chat message, and words its report.
import type { Operation } from '../core/operation.js';
import { countOf } from '../core/words.js';
import {
  type Answer,
  answer,
  type OptionTexts,
  type PipelineConfig,
  ScopeNeeded,
  withCommandsInHints,
} from '../pipeline/index.js';
import { blockText, findingText, printableLine, verdictLine } from '../report/index.js';
import type { ChatCommand } from './commands.js';
import type { Reply, Section } from './reply.js';

const MAX_SHOWN_FINDINGS = 8;

export function answerInChat(operation: Operation, query: OptionTexts, paste: string, config: PipelineConfig): Answer {
  const inChat = { ...config, alwaysRedact: true, defaultFormat: 'text' } as const;
  return withCommandsInHints(answer(operation, { query, body: { content: paste } }, inChat), '');
}

function reportReply({ report, operation, blocks }: Answer, { maxResults = Infinity }: ChatCommand): Reply {
  const shown = report.findings.slice(0, MAX_SHOWN_FINDINGS);
  const { error, warning, note } = report.summary;
  const leftOut = (report.truncated ? error + warning + note : report.findings.length) - shown.length;
  const isCut = report.results.length > maxResults;
  const results = (isCut ? operation.view(report.results.slice(0, maxResults)) : blocks()).map((each) =>
    blockText(each),
  );
  const sections: Section[] = [
    ...(shown.length > 0 ? [{ code: shown.flatMap((finding) => findingText(finding).split('\n')) }] : []),
    ...(leftOut > 0 ? [{ words: `… ${countOf(leftOut, 'more finding')} left out.` }] : []),
    ...(isCut ? [{ words: `The first ${maxResults} of ${report.results.length}:` }] : []),
    ...(results.length > 0 ? [{ code: results.join('\n\n').split('\n') }] : []),
  ];
  return { ok: report.ok, headline: verdictLine(report), sections };
}

/** A name that lies in one scope needs no `scope`. A paste is for some cluster that only its author knows. */
export function commandReply(command: ChatCommand, query: OptionTexts, paste: string, config: PipelineConfig): Reply {
  function inOnlyScope(scopes: readonly string[] = []): Reply | undefined {
    const [scope] = scopes;
    if (scope === undefined || scopes.length > 1 || paste.trim() !== '') return undefined;
    const { ok, headline, sections } = reportReply(
      answerInChat(command.operation, [...query, ['scope', scope]], paste, config),
      command,
    );
    return {
      ok,
      headline: `In one scope. ${headline}`,
      sections: [{ code: [printableLine(`scope=${scope}`)] }, ...sections],
    };
  }

  try {
    const shared = answerInChat(command.operation, query, paste, config);
    return inOnlyScope(shared.neededScopes) ?? reportReply(shared, command);
  } catch (error) {
    const reply = error instanceof ScopeNeeded && inOnlyScope(error.scopes);
    if (reply) return reply;
    throw error;
  }
}
