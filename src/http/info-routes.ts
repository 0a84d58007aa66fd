import type { Hono, MiddlewareHandler } from 'hono';
import { getRuntimeKey } from 'hono/adapter';
import { compress } from 'hono/compress';
import { etag } from 'hono/etag';
import { toYaml } from '../manifests/index.js';
import { configJsonSchema, findRule, RULES, VERSION } from '../pipeline/index.js';
import { ASSETS } from '../web/assets.generated.js';
import { openApiDocument } from './openapi/document.js';
import { jsonReply, renderedReply, send } from './replies.js';

/** The icons of the editor and of Swagger UI are `data:` images. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Workers compresses replies itself, and would do it a second time. */
function compression(): MiddlewareHandler {
  return getRuntimeKey() === 'workerd' ? (_, next) => next() : compress();
}

/** The playground and the API reference. They hold nothing of the site, so they need no token. */
function addPageRoutes(app: Hono): void {
  for (const asset of ASSETS) {
    app.get(asset.path, compression(), etag(), (c) => {
      c.header('etag', asset.etag);
      c.header('vary', 'Accept-Encoding');
      c.header('content-security-policy', CONTENT_SECURITY_POLICY);
      c.header('referrer-policy', 'no-referrer');
      return send(c, renderedReply(asset));
    });
  }
}

/** What Lotse says of itself. */
export function addInfoRoutes(app: Hono): void {
  addPageRoutes(app);
  app.get('/healthz', (c) => send(c, jsonReply({ status: 'ok', version: VERSION })));
  app.get('/v1/rules', (c) => send(c, jsonReply({ rules: [...RULES.values()] })));
  app.get('/v1/rules/:id', (c) => send(c, jsonReply(findRule(c.req.param('id')))));
  app.get('/lotse.schema.json', (c) => send(c, jsonReply(configJsonSchema())));
  app.get('/openapi.json', (c) => send(c, jsonReply(openApiDocument())));
  app.get('/openapi.yaml', (c) =>
    send(c, renderedReply({ mediaType: 'application/yaml', body: toYaml(openApiDocument()) })),
  );
}
