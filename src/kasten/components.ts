// The containers in Kasten's chart, with their default resources and the values that each one reads.
import type { Resources } from '../kube/resources/block.js';

export const CHART_VERSION = '9.0.1101';

/** A Helm value that switches something on, and whether it is on by default. */
export type Switch = readonly [path: string, isOn: boolean];

export interface Component {
  readonly workload: string;
  readonly container: string;
  readonly defaults: Resources;
  /**
   * - `entry`: its entry as a whole; else `global.resources` over the defaults.
   * - `own`: its own block over the defaults, and those over `global.resources`.
   * - `global`: only `global.resources`, over the defaults.
   */
  readonly reads: 'entry' | 'own' | 'global' | 'nothing';
  /** Of its entry or its own block, below the K10's `spec`. */
  readonly path: readonly string[];
  /** It exists when each of these lists has a switch that is on. */
  readonly needs: readonly (readonly Switch[])[];
}

const PERSISTENCE: Switch = ['global.persistence.enabled', true];
const LOGGING: Switch = ['logging.internal', true];
const CONSOLE_PLUGIN: Switch = ['openshift.consolePlugin.enabled', true];
const PROMETHEUS_SERVER: Switch = ['prometheus.server.enabled', true];
const LDAP: Switch = ['auth.ldap.enabled', false];
const OPENSHIFT_LOGIN: Switch = ['auth.openshift.enabled', false];

function requests(cpu: string, memory: string): Resources {
  return { requests: { cpu, memory } };
}

/** `name` is "deployment/container", or one name for both. */
function service(name: string, defaults: Resources, ...switches: Switch[]): Component {
  const [workload = name, container = workload] = name.split('/');
  const needs = switches.map((each) => [each]);
  return { workload, container, defaults, reads: 'entry', path: ['resources', workload, container], needs };
}

/** A service that runs in the pod of another. */
function colocated(workload: string, name: string, defaults: Resources): Component {
  return service(`${workload}/${name}-svc`, defaults, [`optionalColocatedServices.${name}.enabled`, true]);
}

function withOwnBlock(component: Component, path: string): Component {
  return { ...component, reads: 'own', path: path.split('.') };
}

export const GATEWAY = withOwnBlock(
  service('gateway', { ...requests('200m', '300Mi'), limits: { cpu: '1000m', memory: '1Gi' } }),
  'gateway.resources',
);

export const COMPONENTS: readonly Component[] = [
  service('aggregatedapis-svc', requests('90m', '180Mi')),
  service('auth-svc', requests('3m', '120Mi')),
  { ...service('auth-svc/dex', {}), reads: 'nothing', needs: [[LDAP, OPENSHIFT_LOGIN]] },
  service('auth-svc/dex-init', {}, LDAP),
  service('catalog-svc', requests('6m', '150Mi')),
  service(
    'catalog-svc/kanister-sidecar',
    { ...requests('100m', '800Mi'), limits: { cpu: '1200m', memory: '800Mi' } },
    PERSISTENCE,
  ),
  service('catalog-svc/schema-upgrade-check', requests('6m', '150Mi'), PERSISTENCE),
  service('catalog-svc/upgrade-init', requests('5m', '20Mi'), PERSISTENCE),
  { ...service('console-plugin', requests('10m', '50Mi'), CONSOLE_PLUGIN), reads: 'global' },
  { ...service('console-plugin-proxy/nginx', requests('10m', '50Mi'), CONSOLE_PLUGIN), reads: 'global' },
  service('controllermanager-svc', requests('9m', '160Mi')),
  service('crypto-svc', requests('3m', '120Mi')),
  colocated('crypto-svc', 'bloblifecyclemanager', requests('3m', '120Mi')),
  colocated('crypto-svc', 'garbagecollector', requests('3m', '130Mi')),
  colocated('crypto-svc', 'repositories', requests('3m', '130Mi')),
  service('dashboardbff-svc', requests('9m', '170Mi')),
  colocated('dashboardbff-svc', 'vbrintegrationapi', requests('3m', '120Mi')),
  service('executor-svc', requests('3m', '160Mi')),
  service('frontend-svc', requests('1m', '40Mi')),
  GATEWAY,
  service('jobs-svc', requests('3m', '120Mi')),
  service('jobs-svc/upgrade-init', requests('5m', '20Mi'), PERSISTENCE),
  service('kanister-svc', requests('3m', '100Mi')),
  service('logging-svc', requests('3m', '120Mi'), LOGGING),
  service('logging-svc/upgrade-init', requests('5m', '20Mi'), LOGGING, PERSISTENCE),
  service('metering-svc', requests('12m', '170Mi')),
  service('metering-svc/upgrade-init', requests('5m', '20Mi'), PERSISTENCE),
  service('state-svc', requests('3m', '130Mi')),
  colocated('state-svc', 'events', requests('3m', '120Mi')),
  withOwnBlock(
    service('prometheus/server', requests('20m', '200Mi'), PROMETHEUS_SERVER),
    'prometheus.server.resources',
  ),
  withOwnBlock(
    service('prometheus/configmap-reload', requests('10m', '50Mi'), PROMETHEUS_SERVER),
    'prometheus.configmapReload.prometheus.resources',
  ),
];

export function nameOf({ workload, container }: Pick<Component, 'workload' | 'container'>): string {
  return `${workload}/${container}`;
}
