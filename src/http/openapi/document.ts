import { OpenAPIHono } from '@hono/zod-openapi';
import { VERSION } from '../../pipeline/index.js';
import { documentedRoutes } from './routes.js';

const DESCRIPTION = `Send Kubernetes manifests as JSON or YAML, and learn what the cluster will do with them before you apply.
Lotse keeps no state and calls no cluster.

Within \`/v1\`, routes, options, fields and rule ids stay and keep their meaning. Fields, options, rules and enum values
may be added, and the wording of Lotse's own messages may change.`;

const TAGS = [
  { name: 'csv', description: 'Resources per container of an OLM operator' },
  { name: 'kasten', description: "Resources of Kasten's own services" },
  { name: 'ssp', description: 'The values that Helm receives for a Shturval service' },
  { name: 'memcached', description: 'Deckhouse Memcached instances and classes' },
  { name: 'cluster-profiles', description: 'Shturval ClusterProfiles' },
  { name: 'check', description: 'Every check over a whole repository' },
  { name: 'chat', description: 'Slash commands' },
  { name: 'admission', description: "The API server's webhooks" },
  { name: 'about', description: 'Rules and health' },
];

function generate(): object {
  // Only its registry is used: its routes would answer curl's default content type with a 415.
  const documenter = new OpenAPIHono();
  const bearer = {
    type: 'http',
    scheme: 'bearer',
    description: 'One of `LOTSE_API_TOKENS`, where that is set.',
  } as const;
  documenter.openAPIRegistry.registerComponent('securitySchemes', 'bearer', bearer);
  for (const route of documentedRoutes()) documenter.openAPIRegistry.registerPath(route);
  return documenter.getOpenAPI31Document({
    openapi: '3.1.0',
    info: {
      title: 'Lotse',
      version: VERSION,
      description: DESCRIPTION,
      license: { name: 'Apache-2.0', url: 'https://www.apache.org/licenses/LICENSE-2.0' },
    },
    // Relative to the document's own address, so that Lotse can sit behind a path prefix.
    servers: [{ url: '.' }],
    tags: TAGS,
  });
}

let generated: object | undefined;

/** Generated on first use, to keep a Worker's start-up short. */
export function openApiDocument(): object {
  generated ??= generate();
  return generated;
}
