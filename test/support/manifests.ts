import { toYamlStream } from '../../src/manifests/index.js';

export const manifest = (apiVersion, kind, metadata, rest = {}) => ({ apiVersion, kind, metadata, ...rest });

export const yamlOf = (...manifests) => toYamlStream(manifests);

/** A CRD for `gadget`, whose spec has this schema. `version` adds to its only version. */
export const gadgetCrd = (spec, version = {}, kind = 'Gadget') => {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  const versions = [{ name: 'v1', served: true, storage: true, schema, ...version }];
  return manifest(
    'apiextensions.k8s.io/v1',
    'CustomResourceDefinition',
    { name: `${plural}.example.com` },
    { spec: { group: 'example.com', scope: 'Namespaced', names: { kind, plural }, versions } },
  );
};

export const gadget = (spec, name = 'one') => manifest('example.com/v1', 'Gadget', { name }, { spec });
