// `GET /metrics`, for Prometheus.
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import { verdictSchema } from '../../core/wire.js';
import type { LogEntry } from '../../http/request-log.js';
import type { ContextState } from '../../pipeline/index.js';
import type { Rendered } from '../../report/index.js';

export class Metrics {
  private readonly registry = new Registry();

  private readonly requests = new Counter({
    name: 'lotse_requests_total',
    help: 'Requests that were answered. The status 499 means that the caller left first.',
    labelNames: ['method', 'route', 'status'],
    registers: [this.registry],
  });

  private readonly durations = new Histogram({
    name: 'lotse_request_duration_seconds',
    help: 'The time from the head of a request to its reply, waiting included.',
    labelNames: ['route'],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10],
    registers: [this.registry],
  });

  private readonly manifests = new Gauge({
    name: 'lotse_manifests',
    help: 'Manifests of the site context. Shared files have an empty scope.',
    labelNames: ['scope', 'verdict'],
    registers: [this.registry],
  });

  count({ method, route, status, durationMs }: LogEntry): void {
    this.requests.inc({ method, route, status });
    this.durations.observe({ route }, durationMs / 1000);
  }

  async render(context: ContextState | undefined): Promise<Rendered> {
    this.manifests.reset();
    for (const verdict of verdictSchema.options) {
      if (!context) break;
      const inScopes = context.scopes.reduce((sum, { counts }) => sum + counts[verdict], 0);
      this.manifests.set({ scope: '', verdict }, context.counts[verdict] - inScopes);
      for (const { name, counts } of context.scopes) this.manifests.set({ scope: name, verdict }, counts[verdict]);
    }
    return { mediaType: 'text/plain; version=0.0.4', body: await this.registry.metrics() };
  }
}
