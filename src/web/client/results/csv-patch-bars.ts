// The patch route gives totals and changes. With the containers from `inspect`, they make a bar for each container.
import { isObject, type Json, type JsonObject, valueAt } from '../../../kube/json.js';
import { type Bar, type Resources, resourceBars } from '../pictures/bars.js';
import { type Container, containerTitle } from './csv-inspect.js';
import type { ResultOf } from './parts.js';

type Patched = ResultOf<'csvPatch'>;

function barsOf(before: Resources, after: Resources, viaSubscription: Resources | null): Bar[] {
  const bars: Bar[] = [
    { label: 'now', look: 'before', resources: before },
    { label: 'patched', look: 'after', resources: after },
  ];
  return viaSubscription
    ? [...bars, { label: 'through the Subscription', look: 'other', resources: viaSubscription }]
    : bars;
}

/** The Subscription's override is gone by then, so the changes lie over what the CSV declares. */
function patchedResources({ deployment, name, declared }: Container, { changes }: Patched): Resources {
  const own = changes.filter((change) => change.deployment === deployment && change.container === name);
  function changed(section: keyof Resources): Resources['requests'] {
    const inSection = own.filter(({ field }) => field.startsWith(`${section}.`));
    return {
      ...declared[section],
      ...Object.fromEntries(inSection.map(({ field, to }) => [field.slice(section.length + 1), to])),
    };
  }
  return { requests: changed('requests'), limits: changed('limits') };
}

/** A map, or the form's list of pairs such as `cpu=400m`. */
function amountsIn(given: Json | undefined): Resources['requests'] {
  if (!Array.isArray(given)) return isObject(given) ? given : {};
  const pairs = given.map((pair) =>
    String(pair)
      .split('=')
      .map((part) => part.trim()),
  );
  return Object.fromEntries(pairs.map(([name, amount]) => [name, amount === 'null' ? null : amount]));
}

/** In a Subscription, these would replace the whole block of each container but the init containers. */
function askedFor(options: JsonObject): Resources {
  const override = valueAt(options, ['overrides', 0]) ?? options;
  return { requests: amountsIn(valueAt(override, ['requests'])), limits: amountsIn(valueAt(override, ['limits'])) };
}

export function patchBars(result: Patched, containers: readonly Container[], options: JsonObject): HTMLElement {
  const { before, after, viaSubscription } = result.totals;
  const groups = containers.map((container) => {
    const subscribed = viaSubscription && (container.init ? container.declared : askedFor(options));
    return {
      title: containerTitle(container),
      bars: barsOf(container.effective, patchedResources(container, result), subscribed),
    };
  });
  return resourceBars([...groups, { title: 'All pods together', bars: barsOf(before, after, viaSubscription) }]);
}
