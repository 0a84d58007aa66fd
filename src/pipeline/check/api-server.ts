// The API server's share of a repository's check. It watches the domains' findings, so that a fault is told once.

import { z } from 'zod';
import { type FindingSink, type Observation, pointerTo } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import type { RequestState } from '../../core/operation.js';
import type { Rule } from '../../core/rule.js';
import type { ApiServerVerdict } from '../../kube/api-server.js';
import { cached } from '../../kube/cached.js';
import type { FieldError } from '../../kube/field-errors.js';
import { valueAt } from '../../kube/json.js';
import { toPointer } from '../../kube/pointer.js';
import { declaresField } from '../../kube/schema/unknown-fields.js';
import {
  type ClusterSchemas,
  type FieldValidation,
  fieldValidationOption,
  findingOf,
  isOfKind,
  judgeManifest,
  OPEN_API_DOCUMENT,
  reportParseWarnings,
} from '../../manifests/index.js';
import { DOMAINS, OWN_KINDS } from '../domains.js';
import type { Verdicts } from './verdicts.js';

export const apiServerOptions = z.object({
  allKinds: z
    .boolean()
    .optional()
    .describe("Also give the API server's verdict on every other kind whose schema is known, such as Deployments."),
  fieldValidation: fieldValidationOption,
});
export type ApiServerOptions = z.infer<typeof apiServerOptions> & { readonly isAdmitted?: boolean };

export const NEEDS_ALL_KINDS = 'This kind is checked only with the option allKinds.';
const IS_SCHEMA = 'It is no manifest. Other manifests are checked against its schemas.';

interface Judgement extends Omit<ApiServerVerdict, 'object'> {
  readonly fieldValidation?: FieldValidation;
}

/** What the checks of all clusters share. */
export interface ApiServerState {
  readonly options: ApiServerOptions;
  readonly verdicts: Verdicts;
  /** A manifest that many clusters see is judged again only by another schema, or against another earlier state. */
  readonly shared: Map<Manifest, { judgement: Judgement; source: unknown; old: Manifest | undefined }>;
}

export interface ApiServerCluster extends RequestState {
  readonly schemas: ClusterSchemas;
  readonly partial?: boolean;
  readonly previousOf: (manifest: Manifest) => Manifest | undefined;
  readonly isSeenAgain: (manifest: Manifest) => boolean;
}

function isAtOrBelow(pointer: string, above: string): boolean {
  return pointer === above || pointer.startsWith(`${above}/`);
}

/** Judges the manifests of one cluster. */
export class ApiServerCheck {
  /** For the domains. It holds back their guesses about fields and versions where a schema knows better. */
  readonly findings: FindingSink = { add: (rule, observation) => this.watch(rule, observation) };

  private readonly judgements = new Map<Manifest, Judgement>();
  /** Where the domains found errors. */
  private readonly refused = new Map<Manifest, string[]>();

  constructor(
    private readonly cluster: ApiServerCluster,
    private readonly state: ApiServerState,
  ) {}

  /** Call it once the domains are done. */
  report(manifest: Manifest): void {
    const { verdicts } = this.state;
    const { errors, reason, fieldValidation } = this.judgements.get(manifest) ?? this.judge(manifest);
    const wasRead = manifest.host !== undefined || verdicts.of(manifest)?.checkedBy?.includes('lotse');
    if (reason === undefined && !wasRead) reportParseWarnings(manifest.root, this.cluster);
    if (reason === undefined) verdicts.markChecked(manifest, false, 'schema');
    else verdicts.markSkipped(manifest, reason);
    if (this.state.options.isAdmitted && !manifest.host) return;
    for (const error of errors) {
      if (this.isToldByDomain(error, manifest)) continue;
      this.cluster.findings.add(...findingOf(error, manifest.root, fieldValidation));
    }
  }

  private judge(manifest: Manifest): Judgement {
    const { schemas, previousOf, isSeenAgain, budget } = this.cluster;
    const { options, shared } = this.state;
    if (isOfKind(manifest, OPEN_API_DOCUMENT)) return { errors: [], reason: IS_SCHEMA };
    const isOurs = manifest.host !== undefined || OWN_KINDS.some((kind) => isOfKind(manifest, kind));
    const { source, reason } = schemas.for(manifest).locate(manifest.resource.apiVersion, manifest.kind, budget);
    if (!isOurs && !options.allKinds) return { errors: [], reason: reason ?? NEEDS_ALL_KINDS };

    const old = previousOf(manifest);
    const earlier = shared.get(manifest);
    if (earlier && earlier.source === source && earlier.old === old) return earlier.judgement;
    const judgement = this.judgeAnew(manifest, old, isOurs);
    if (isSeenAgain(manifest)) shared.set(manifest, { judgement, source, old });
    return judgement;
  }

  private judgeAnew(manifest: Manifest, old: Manifest | undefined, isOurs: boolean): Judgement {
    const { budget, partial } = this.cluster;
    const schemas = this.cluster.schemas.for(manifest);
    const domain = isOurs ? DOMAINS.find(({ kinds }) => kinds.some((kind) => isOfKind(manifest, kind))) : undefined;
    const submitted = partial ? undefined : domain?.submits?.(manifest, schemas, budget);
    if (typeof submitted === 'string') return { errors: [], reason: submitted };
    const options = { schemas, meter: budget, old: submitted ? undefined : old?.value, isApplied: isOurs, partial };
    const { errors, schema, reason } = judgeManifest(manifest, options, submitted);
    return { errors, schema, reason, fieldValidation: submitted ? 'Warn' : this.state.options.fieldValidation };
  }

  private watch(rule: Rule, observation: Observation): void {
    const { at } = observation;
    const manifest = at?.manifest;
    if (at && manifest && rule.severity === 'error') {
      const pointers = this.refused.get(manifest) ?? [];
      pointers.push(pointerTo(at));
      this.refused.set(manifest, pointers);
    }
    const isGuess = rule.severity === 'warning' && (rule.id === 'unknown-field' || rule.id === 'unknown-kind');
    if (!isGuess || !this.knowsBetter(rule, observation)) this.cluster.findings.add(rule, observation);
  }

  private knowsBetter(rule: Rule, { at }: Observation): boolean {
    const manifest = at?.manifest;
    if (!at || !manifest || !this.state.verdicts.of(manifest)) return false;
    const judgement = cached(this.judgements, manifest, () => this.judge(manifest));
    const { errors, schema } = judgement;
    if (rule.id === 'unknown-kind') return errors[0]?.rule === 'api-not-served';
    this.cluster.budget.charge(5 * errors.length);
    const pointer = pointerTo(at);
    const isTold = errors.some(
      (error) => error.rule === 'unknown-field' && isAtOrBelow(pointer, toPointer(error.path)),
    );
    return isTold || (schema !== undefined && declaresField(schema, at.path()));
  }

  /** What a domain misses inside a value that is missing or no map is the same fault too. */
  private isToldByDomain({ rule, path }: FieldError, manifest: Manifest): boolean {
    const pointers = this.refused.get(manifest);
    if (!pointers || rule === 'schema-not-evaluated') return false;
    this.cluster.budget.charge(1 + (pointers.length >> 2));
    const pointer = toPointer(path);
    const value = valueAt(manifest.value, path) ?? false;
    if (typeof value === 'object') return rule !== 'schema-rule' && pointers.includes(pointer);
    return pointers.some((each) => isAtOrBelow(each, pointer));
  }
}
