import type { Json } from '../json.js';

export type SchemaType = 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';

/** One entry of `x-kubernetes-validations`. */
export interface ValidationRule {
  readonly rule: string;
  readonly message?: string;
  readonly messageExpression?: string;
  readonly fieldPath?: string;
  readonly optionalOldSelf?: boolean;
}

/**
 * An OpenAPI v3 schema as Kubernetes uses it, with references resolved and the `x-kubernetes-` prefix dropped.
 * Schemas from an OpenAPI document can contain themselves, so follow a value through one, never the schema alone.
 */
export interface Schema {
  /** Missing where any type will do, and for `intOrString` and `quantity`. */
  readonly type?: SchemaType;
  readonly format?: string;
  readonly nullable?: boolean;
  readonly default?: Json;
  readonly enum?: readonly Json[];

  readonly properties?: ReadonlyMap<string, Schema>;
  readonly additionalProperties?: Schema;
  readonly required?: readonly string[];
  readonly minProperties?: number;
  readonly maxProperties?: number;

  readonly items?: Schema;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly listType?: 'atomic' | 'set' | 'map';
  readonly listMapKeys?: readonly string[];

  readonly pattern?: string;
  readonly minLength?: number;
  readonly maxLength?: number;

  readonly minimum?: number;
  readonly maximum?: number;
  readonly exclusiveMinimum?: boolean;
  readonly exclusiveMaximum?: boolean;
  readonly multipleOf?: number;

  readonly allOf?: readonly Schema[];
  readonly anyOf?: readonly Schema[];
  readonly oneOf?: readonly Schema[];
  readonly not?: Schema;

  readonly intOrString?: boolean;
  /** Go's `resource.Quantity`, which only built-in kinds have. CRDs use `intOrString` and a pattern. */
  readonly quantity?: boolean;
  readonly preserveUnknownFields?: boolean;
  /** A whole object, with `apiVersion`, `kind` and `metadata` whether or not `properties` lists them. */
  readonly embeddedResource?: boolean;
  readonly validations?: readonly ValidationRule[];
  /** Whether this schema, or any below it, has `validations`. */
  readonly hasValidations?: boolean;
}

/** How the API server takes one version of one kind. */
export interface KindSchema {
  readonly schema: Schema;
  /** A CRD defines it, so its schema is enforced in full. Other kinds are decoded into Go types, and checked in code. */
  readonly isCustom: boolean;
  /** Undefined when the source does not say. */
  readonly namespaced: boolean | undefined;
  /** With this subresource, the `status` that a manifest holds is dropped. */
  readonly hasStatus: boolean;
  /** Where the scale subresource reads the number of replicas. */
  readonly replicasPath?: readonly string[];
}
