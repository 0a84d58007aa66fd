// What operators use, from samples of PodMetrics. Of several samples the peak counts.
import { z } from 'zod';
import { groupBy } from '../../core/grouping.js';
import type { Manifest } from '../../core/manifest.js';
import type { Input, RequestState } from '../../core/operation.js';
import { qualifiedName } from '../../core/view.js';
import { type Amount, quantityOf } from '../../kube/resources/block.js';
import { readFields } from '../../manifests/index.js';
import { entryFault } from '../../resources/schema.js';
import type { Link, Links } from '../drift/links.js';
import { POD, POD_METRICS } from '../kinds.js';
import type { Container, Deployment } from '../operators/csv.js';
import type { Installation } from '../operators/installations.js';
import { type CpuAndMemory, NOTHING, sumOf } from './result.js';

const STEPS_PER_READING = 10;

function amountSchema(name: string): z.ZodType<Amount> {
  return z.unknown().superRefine((amount, context) => {
    const message = amount === undefined || amount === null ? 'is required' : entryFault(name, amount);
    if (message !== undefined) context.addIssue({ code: 'custom', message });
  }) as z.ZodType<Amount>;
}

const usageSchema = z.object({ cpu: amountSchema('cpu'), memory: amountSchema('memory') });
const sampleSchema = z.object({
  metadata: z.object({ name: z.string() }),
  containers: z.array(z.object({ name: z.string(), usage: usageSchema })).nullable(),
});

export interface Usage {
  /** The peak of each container that has a sample, and the number of its samples. */
  readonly containers: ReadonlyMap<Container, CpuAndMemory & { readonly samples: number }>;
  /** All pods together. */
  readonly total: CpuAndMemory;
}

/** With fractions, since a sample counts CPU in billionths. */
export function loadOf({ cpu = 0, memory = 0 }: { cpu?: Amount; memory?: Amount }): CpuAndMemory {
  return { cpuMillis: Number(quantityOf(cpu).nanos) / 1e6, memoryBytes: Number(quantityOf(memory).nanos) / 1e9 };
}

/** A sum of fractions can lie a hair above the whole number that it stands for. */
export function roundUp(value: number, step = 1): number {
  return Math.max(0, Math.ceil(value / step - 1e-9)) * step;
}

export function rounded({ cpuMillis, memoryBytes }: CpuAndMemory): CpuAndMemory {
  return { cpuMillis: roundUp(cpuMillis), memoryBytes: Math.round(memoryBytes) };
}

function peakOf(left: CpuAndMemory, right: CpuAndMemory): CpuAndMemory {
  return {
    cpuMillis: Math.max(left.cpuMillis, right.cpuMillis),
    memoryBytes: Math.max(left.memoryBytes, right.memoryBytes),
  };
}

/** A sample has no owner, so its Pod tells whose it is, or else its name. */
export function linkSamples({ known }: Input, links: Links): Link[] {
  const running = new Map(links.pods.map((pod) => [qualifiedName(pod.manifest), pod]));
  const pods = new Set(known.ofKind(POD).map(qualifiedName));
  return known.ofKind(POD_METRICS).map((manifest) => {
    const name = qualifiedName(manifest);
    if (!pods.has(name)) return links.linkByName(manifest);
    return { name: '', installation: undefined, ...running.get(name), manifest };
  });
}

/** By container name. Undefined after errors, which are reported. */
export function readSample(sample: Manifest, state: RequestState): Map<string, CpuAndMemory> | undefined {
  const { data } = readFields(sample.root, sampleSchema, state);
  const readings = data?.containers ?? [];
  state.budget.charge(STEPS_PER_READING * readings.length);
  const loads = new Map<string, CpuAndMemory>();
  for (const { name, usage } of readings) loads.set(name, peakOf(loads.get(name) ?? NOTHING, loadOf(usage)));
  return data && loads;
}

/** A sidecar that a webhook put into the pod is not the operator's, and is left out. */
function usageOfDeployment({ containers, replicas }: Deployment, samples: readonly Map<string, CpuAndMemory>[]): Usage {
  const peaks = new Map<Container, CpuAndMemory & { samples: number }>();
  const byName = new Map(containers.map((container) => [container.name, container]));
  let podPeak = NOTHING;
  for (const sample of samples) {
    const loads: CpuAndMemory[] = [];
    for (const [name, load] of sample) {
      const container = byName.get(name);
      if (!container) continue;
      const before = peaks.get(container) ?? { ...NOTHING, samples: 0 };
      peaks.set(container, { ...peakOf(before, load), samples: before.samples + 1 });
      loads.push(load);
    }
    podPeak = peakOf(podPeak, sumOf(loads));
  }
  const { cpuMillis, memoryBytes } = rounded(podPeak);
  return { containers: peaks, total: { cpuMillis: cpuMillis * replicas, memoryBytes: memoryBytes * replicas } };
}

/** Undefined without samples. So it is when one is malformed, since that one may have held the peak. */
export function usageOf({ deployments }: Installation, links: readonly Link[], state: RequestState): Usage | undefined {
  const samples = links.flatMap(({ manifest, name }) => {
    const readings = readSample(manifest, state);
    return readings ? [{ name, readings }] : [];
  });
  if (samples.length < links.length) return undefined;
  const byDeployment = groupBy(samples, ({ name }) => [name]);
  const usages = deployments.map((deployment) => {
    const own = (byDeployment.get(deployment.name) ?? []).map(({ readings }) => readings);
    state.budget.charge(own.length);
    return usageOfDeployment(deployment, own);
  });
  const containers = new Map(usages.flatMap((usage) => [...usage.containers]));
  return containers.size === 0 ? undefined : { containers, total: sumOf(usages.map(({ total }) => total)) };
}
