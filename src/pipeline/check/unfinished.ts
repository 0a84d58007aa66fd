// Manifests that something else finishes on their way to the cluster. What that may still change is no error.
import { commonRules } from '../../core/common-rules.js';
import type { FindingSink } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import { dottedPath } from '../../manifests/index.js';

/** For a part of an object, only a value that is written can be wrong, and not one that a template fills in. */
export function forPartialObjects(sink: FindingSink): FindingSink {
  return {
    add(rule, observation) {
      const value = observation.at?.value;
      const isWritten = value !== undefined && typeof value !== 'object' && !String(value).includes('{{');
      if (rule.id === 'unknown-field' || (rule.id === 'invalid-field' && isWritten)) sink.add(rule, observation);
    },
  };
}

export function substitutesVariables({ group, kind, root }: Manifest): boolean {
  return group === 'kustomize.toolkit.fluxcd.io' && kind === 'Kustomization' && !!root.at('spec', 'postBuild').value;
}

const FLUX_VARIABLE = /(?<!\$)\$\{\w/;

/** Flux replaces `${VAR}` after the build, often from a Secret, so the value that the cluster gets is not known. */
export function forFluxVariables(sink: FindingSink): FindingSink {
  return {
    add(rule, observation) {
      const { at } = observation;
      const texts = rule.severity === 'error' && rule.id !== 'unknown-field' ? [at?.value, at?.path().at(-1)] : [];
      if (!at || !texts.some((text) => typeof text === 'string' && FLUX_VARIABLE.test(text))) {
        sink.add(rule, observation);
        return;
      }
      const message = `${dottedPath(at.path())} holds a variable that Flux fills in, so it was not checked.`;
      const hint = 'To check it, pipe the output of "flux build kustomization" into "lotse check -".';
      sink.add(commonRules['schema-not-evaluated'], { message, hint, at, routine: true });
    },
  };
}
