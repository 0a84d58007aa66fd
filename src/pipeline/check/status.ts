// A manifest that comes from a cluster may say itself that it failed there, for reasons that Lotse cannot see.
import type { FindingSink } from '../../core/findings.js';
import type { Manifest } from '../../core/manifest.js';
import { clip, quote } from '../../core/words.js';
import { isOfKind } from '../../manifests/index.js';
import { maskCredentials } from '../../masking/index.js';
import { READ_KINDS } from '../domains.js';
import { repositoryRules } from '../rules.js';

const MAX_QUOTED_MESSAGE = 600;

function reportFailedStatus(manifest: Manifest, findings: FindingSink): void {
  const kind = READ_KINDS.find((each) => isOfKind(manifest, each));
  for (const at of kind?.failuresIn?.(manifest.root.at('status')) ?? []) {
    const words = [at.at('reason').value, at.at('message').value].filter((each) => each && typeof each === 'string');
    const { text } = maskCredentials({ text: words.join(': ') || 'it gives no reason' });
    const message = `The cluster reports a failure of ${manifest.kind} ${quote(manifest.name)}: ${text}`;
    findings.add(repositoryRules['status-failed'], { message: clip(message, MAX_QUOTED_MESSAGE), at });
  }
}

/** Passes everything on, and reports the status of each manifest that is checked. */
export function watchingStatus(sink: FindingSink): FindingSink {
  const seen = new Set<Manifest>();
  return {
    add: (rule, observation) => sink.add(rule, observation),
    markChecked(manifest, pending) {
      sink.markChecked?.(manifest, pending);
      if (manifest.value.status === undefined || seen.has(manifest)) return;
      seen.add(manifest);
      reportFailedStatus(manifest, sink);
    },
  };
}
