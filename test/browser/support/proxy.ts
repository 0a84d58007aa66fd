// An ingress that serves Lotse below a path prefix, and nothing else.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { onTestFinished } from 'vitest';

/** Gives the site as it is seen through the proxy, and the paths that were asked for outside the prefix. */
export async function behindPrefix(site, prefix) {
  const outside = [];
  const server = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith(`${prefix}/`)) {
      outside.push(url);
      return outgoing.writeHead(404).end();
    }
    const forwarded = request(site.url + url.slice(prefix.length), { method, headers }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.pipe(forwarded).on('error', () => outgoing.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { proxied: { ...site, url: `http://127.0.0.1:${server.address().port}` }, outside };
}
