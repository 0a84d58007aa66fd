import type { Hono } from 'hono';
import { toYaml } from '../manifests/index.js';
import { findRule, RULES, VERSION } from '../pipeline/index.js';
import { openApiDocument } from './openapi/document.js';
import { sendJson, sendRendered } from './replies.js';

/** What Lotse says of itself. */
export function addInfoRoutes(app: Hono): void {
  app.get('/healthz', (c) => sendJson(c, { status: 'ok', version: VERSION }));
  app.get('/v1/rules', (c) => sendJson(c, { rules: [...RULES.values()] }));
  app.get('/v1/rules/:id', (c) => sendJson(c, findRule(c.req.param('id'))));
  app.get('/openapi.json', (c) => sendJson(c, openApiDocument()));
  app.get('/openapi.yaml', (c) => sendRendered(c, { mediaType: 'application/yaml', body: toYaml(openApiDocument()) }));
}
