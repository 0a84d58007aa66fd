// Options that hold files. They can come as multipart files or as paths on the command line too,
// so an operation reads them from `attachments`, where they keep their names and lines.
import { z } from 'zod';
import { isObject } from '../kube/json.js';
import { jsonObjectSchema } from './wire.js';

/**
 * `manifests`: one set of manifests. `named-values`: a values file for each name. `named-files`: several files for each
 * name. That option's name is a plural, and a form's part or a flag has the singular.
 */
export type FileOptionKind = 'manifests' | 'named-values' | 'named-files';

export const fileOptionKinds = z.registry<{ kind: FileOptionKind }>();

export const fileSchema = z
  .object({ name: z.string(), content: z.string().describe('YAML or JSON text.') })
  .meta({ id: 'File', description: 'A named text. Findings in it carry the name.' });

export const manifestsSchema = z
  .union([z.string(), z.array(z.union([z.string(), fileSchema, jsonObjectSchema])), jsonObjectSchema])
  .meta({ id: 'Manifests', description: 'YAML text, one object, or an array of objects, YAML texts and files.' });

export function manifestsOption(description: string): z.ZodOptional<typeof manifestsSchema> {
  return manifestsSchema.optional().describe(description).register(fileOptionKinds, { kind: 'manifests' });
}

/** For the option `manifest`, which the loading stage reads. */
export const contextManifestOption = z
  .string()
  .max(1024)
  .optional()
  .describe('A manifest of the site context, taken as if it had been sent: `Kind/name` or `Kind/namespace/name`.');

const namedValuesSchema = z.record(z.string(), z.union([z.string(), jsonObjectSchema]));

export function namedValuesOption(description: string): z.ZodOptional<typeof namedValuesSchema> {
  return namedValuesSchema.optional().describe(description).register(fileOptionKinds, { kind: 'named-values' });
}

const namedFilesSchema = z.record(z.string(), z.array(fileSchema));

export const chartsOption = namedFilesSchema
  .optional()
  .describe(
    "For each service, its Helm chart's files. A form takes a .tgz as the part `chart.<service>`, and the command a " +
      "folder or a .tgz. A chart among the files or in the site context is found by the config's `spec.chart`.",
  )
  .register(fileOptionKinds, { kind: 'named-files' });

/** An option that holds a caller's own map. It is passed on untouched, since zod would drop a `__proto__` key. */
export function freeMapOption(description: string): z.ZodOptional<z.ZodType<Record<string, unknown>>> {
  const map = z.unknown().refine(isObject, 'must be a map').meta({ type: 'object', additionalProperties: true });
  return (map as z.ZodType<Record<string, unknown>>).optional().describe(description);
}
