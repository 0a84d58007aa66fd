// `status <name>`: people in chat have a name in mind, not a manifest.
import { didYouMean } from '../core/nearest.js';
import { qualifiedName } from '../core/view.js';
import type { Finding, Outcome, Report, Resource } from '../core/wire.js';
import { countOf, listOf, quote } from '../core/words.js';
import { type OptionTexts, type PipelineConfig, RESULTS } from '../pipeline/index.js';
import { findingText, printableLine } from '../report/index.js';
import type { Reply } from './reply.js';
import { answerInChat } from './run.js';

const MAX_SHOWN_MANIFESTS = 20;
const MAX_FINDINGS_EACH = 4;

function results(query: OptionTexts, config: PipelineConfig): Report<Outcome> {
  return answerInChat(RESULTS, query, '', config).report as Report<Outcome>;
}

/** Each part before the name is a kind or a namespace, as in `Memcached/shop/sessions`. */
function fitsQualifiers({ kind, namespace }: Resource, qualifiers: readonly string[]): boolean {
  return qualifiers.every((part) => part.toLowerCase() === kind.toLowerCase() || part === namespace);
}

/** A finding in a Secret names the Secret, and has a line of the manifest inside it. */
function isAbout({ resource, location }: Outcome, finding: Finding): boolean {
  const isSameResource = JSON.stringify(finding.resource) === JSON.stringify(resource);
  return isSameResource && finding.location?.file === location?.file;
}

function linesOf(outcome: Outcome, findings: readonly Finding[]): string[] {
  const { verdict, resource, scope, reason } = outcome;
  const own = findings.filter((finding) => isAbout(outcome, finding));
  const details = [
    ...(reason ? [reason] : []),
    ...own.slice(0, MAX_FINDINGS_EACH).flatMap((finding) => findingText(finding).split('\n')),
    ...(own.length > MAX_FINDINGS_EACH ? [`… ${countOf(own.length - MAX_FINDINGS_EACH, 'more finding')}`] : []),
  ];
  const heading = `${verdict}: ${resource.kind} ${qualifiedName(resource)}${scope ? ` in ${scope}` : ''}`;
  return [printableLine(heading), ...details.map((line) => `  ${line}`)];
}

/** A CSV's name ends in its version, which nobody remembers, so names that start alike count as near too. */
function notFound(asked: string, name: string, all: readonly Outcome[]): Reply {
  const resources = all.map(({ resource }) => resource);
  const alike = resources.filter((each) => each.name.toLowerCase().startsWith(name.toLowerCase()));
  const fullNames = [...new Set(alike.map((each) => `${each.kind}/${qualifiedName(each)}`))];
  const suggestion =
    fullNames.length > 0
      ? `Did you mean ${listOf(fullNames, 'or')}?`
      : didYouMean(name, new Set(resources.map((each) => each.name)));
  const detail = `The site context has no ${quote(asked)}. ${suggestion ?? 'Send "results" to see what it has.'}`;
  return { ok: false, headline: 'There is nothing of that name.', sections: [{ code: [printableLine(detail)] }] };
}

export function statusReply(asked: string, options: OptionTexts, config: PipelineConfig): Reply {
  const qualifiers = asked.split('/').filter((part) => part !== '');
  const name = qualifiers.pop() ?? asked;
  const { results: named, findings } = results([...options, ['names', name]], config);
  const found = named.filter(({ resource }) => fitsQualifiers(resource, qualifiers));
  if (found.length === 0) return notFound(asked, name, results(options, config).results);

  const byVerdict = (['invalid', 'pending', 'skipped', 'valid'] as const)
    .map((verdict) => found.filter((each) => each.verdict === verdict))
    .filter((group) => group.length > 0);
  const shown = byVerdict.flat().slice(0, MAX_SHOWN_MANIFESTS);
  const stale = findings
    .filter(({ rule }) => rule === 'context-stale')
    .flatMap((each) => findingText(each).split('\n'));
  return {
    ok: found.every(({ verdict }) => verdict !== 'invalid'),
    headline: `${byVerdict.map((group) => `${group.length} ${group[0]?.verdict}`).join(', ')}.`,
    sections: [
      { code: [...stale, ...shown.flatMap((outcome) => linesOf(outcome, findings))] },
      ...(found.length > shown.length
        ? [{ words: `… ${countOf(found.length - shown.length, 'more manifest')} left out.` }]
        : []),
    ],
  };
}
