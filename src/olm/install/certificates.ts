// OLM gives a certificate to each deployment that serves a webhook or an API, and mounts it in every container.
import type { Field, Manifest } from '../../core/manifest.js';
import { childOf, type Json } from '../../kube/json.js';

const CERTIFICATES = [
  { name: 'apiservice-cert', mountPath: '/apiserver.local.config/certificates', file: 'apiserver' },
  { name: 'webhook-cert', mountPath: '/tmp/k8s-webhook-server/serving-certs', file: 'tls' },
];

/** The `deploymentName` of each webhook and each owned API service. */
export function servingReferences({ root }: Manifest): Field[] {
  const servers = [root.at('spec', 'webhookdefinitions'), root.at('spec', 'apiservicedefinitions', 'owned')];
  return servers.flatMap((list) => list.items()).map((each) => each.at('deploymentName'));
}

export function serviceNameOf(deployment: string): string {
  return `${deployment.replaceAll('.', '-')}-service`;
}

export function withCertificateVolumes(own: readonly Json[], deployment: string): Json[] {
  const volumes = [...own];
  for (const { name, file } of CERTIFICATES) {
    const items = ['crt', 'key'].map((ending) => ({ key: `tls.${ending}`, path: `${file}.${ending}` }));
    const place = volumes.findIndex((each) => childOf(each, 'name') === name);
    volumes[place === -1 ? volumes.length : place] = {
      name,
      secret: { secretName: `${serviceNameOf(deployment)}-cert`, items },
    };
  }
  return volumes;
}

/** A mount of that name stays as it is, and another one at that path is replaced. */
export function withCertificateMounts(own: readonly Json[]): Json[] {
  const mounts = [...own];
  for (const { name, mountPath } of CERTIFICATES) {
    const place = mounts.findIndex(
      (each) => childOf(each, 'name') === name || childOf(each, 'mountPath') === mountPath,
    );
    if (place === -1) mounts.push({ name, mountPath });
    else if (childOf(mounts[place], 'name') !== name) mounts[place] = { name, mountPath };
  }
  return mounts;
}
