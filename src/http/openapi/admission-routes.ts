import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import { answeredReviewSchema, reviewSchema } from '../../admission/index.js';
import { jsonReply, problemReplies } from './schemas.js';

const EXAMPLE = {
  apiVersion: 'admission.k8s.io/v1',
  kind: 'AdmissionReview',
  request: {
    uid: '0b1e5f3c',
    operation: 'CREATE',
    object: {
      apiVersion: 'managed-services.deckhouse.io/v1alpha2',
      kind: 'Memcached',
      metadata: { name: 'sessions', namespace: 'shop' },
      spec: { memcachedClassName: 'default', instance: { cpu: { cores: 64 }, memory: { size: '1Gi' } } },
    },
  },
};

export function admissionRoutes(): RouteConfig[] {
  const shared = {
    method: 'post' as const,
    tags: ['admission'],
    security: [],
    request: {
      params: z.object({
        secret: z.string().describe('`LOTSE_ADMISSION_SECRET`. While that is not set, this is a 404.'),
      }),
      body: { content: { 'application/json': { schema: reviewSchema, example: EXAMPLE } } },
    },
    responses: {
      200: jsonReply('The review, answered.', answeredReviewSchema),
      ...problemReplies(400, 401, 404, 413, 429),
    },
  };
  return [
    {
      ...shared,
      path: '/v1/admission/{secret}/validate',
      operationId: 'admissionValidate',
      summary: 'The validating webhook',
      description:
        'Checks the object against the site context, and warns. With `LOTSE_ADMISSION_MODE=enforce`, new errors deny.',
    },
    {
      ...shared,
      path: '/v1/admission/{secret}/mutate',
      operationId: 'admissionMutate',
      summary: 'The mutating webhook',
      description: "Applies the site context's OperatorResources to a CSV, or to a Deployment of a ClusterExtension.",
    },
  ];
}
