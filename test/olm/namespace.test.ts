// What else in the namespace decides an answer: LimitRanges, and pods that are not ready.
import { describe, expect, test } from 'vitest';
import { ask, findingsOf, post } from '../support/api.js';
import {
  container,
  cpu,
  csv,
  deployment,
  INSPECT,
  limitRange,
  managerCsv,
  PATCH,
  pod,
  runningDeployment,
  sidecarCsv,
  subscription,
} from './builders.js';

describe('LimitRanges', () => {
  test.each([
    [undefined, { max: { cpu: '2' } }, cpu('2', '2')],
    [undefined, { min: { cpu: '5m' } }, cpu('5m')],
    [cpu('1'), { default: { cpu: '2' } }, cpu('1', '2')],
    [cpu(null, '3'), { defaultRequest: { cpu: '1' } }, cpu('3', '3')],
  ])('%j under %j', async (declared, limit, effective) => {
    const report = await ask(INSPECT, [managerCsv(declared), limitRange(limit)]);
    expect([report.findings, report.results[0].containers[0].effective]).toEqual([[], effective]);
  });

  test('the text tells a default from an override', async () => {
    const { text } = await post(`${INSPECT}?format=text`, [
      managerCsv(cpu('1')),
      limitRange({ default: { cpu: '2' } }),
    ]);
    expect(text).toMatch(/manager +cpu=1 +cpu=2 +CSV, LimitRange/);
  });

  test('one in another namespace does nothing', async () => {
    const [{ containers }] = (await ask(INSPECT, [managerCsv(), limitRange({ max: { cpu: '2' } }, 'far')])).results;
    expect(containers[0].effective).toEqual({});
  });

  test("a refusal points at the Subscription's override, and a patch adds no limit by itself", async () => {
    const range = limitRange({ default: { cpu: '300m' } });
    const checked = await ask('/v1/check', [managerCsv(), subscription({ resources: cpu('1') }), range]);
    expect(findingsOf(checked, 'csv-resources-refused')).toMatchObject([
      { pointer: '/spec/config/resources/requests/cpu' },
    ]);
    const report = await ask(PATCH, [managerCsv(), range]);
    expect(report.findings[0].message).toContain('requests.cpu is 400m, above the default limit of 300m');
    expect(report.results[0]).toMatchObject({
      changes: [{ field: 'requests.cpu' }],
      totals: { before: cpu('300m', '300m') },
    });
  });

  test('one with a wrong amount is reported and left out', async () => {
    const report = await ask(INSPECT, [managerCsv(), limitRange({ max: { cpu: 'two' } })]);
    expect(report.findings).toMatchObject([{ rule: 'invalid-field', pointer: '/spec/limits/0/max/cpu' }]);
  });
});

describe('an operator that is not ready', () => {
  const two = csv(['ledger', 'hooks'].map((name) => deployment(name, [container('manager', cpu('1'))])));
  const inPhase = (phase, reason?) => ({ ...two, status: { phase, reason } });
  const crashing = { ...pod(cpu('1'), 'hooks'), status: { conditions: [{ type: 'Ready', status: 'False' }] } };
  const stuck = { ...runningDeployment(cpu('1')), status: { unavailableReplicas: 1 } };
  const deleted = (commands) => /delete deployment (.*) --ignore-not-found/.exec(commands.join('\n'))?.[1];

  test.each([
    ['a CSV that failed', [inPhase('Failed', 'InstallCheckFailed')], 'ledger hooks'],
    ['a pod tells which deployment', [inPhase('Installing'), crashing], 'hooks'],
    ['so does a Deployment', [inPhase('Succeeded'), stuck], 'ledger'],
    ['nothing, when all is well', [inPhase('Succeeded'), pod(cpu('1'))], undefined],
    ['nothing, when OLM would not make it anew', [inPhase('Failed', 'TooManyOperatorGroups')], undefined],
  ])('%s', async (_, input, names) => {
    expect(deleted((await ask(PATCH, input)).results[0].commands)).toBe(names);
  });

  test.each(['native', 'kyverno', 'cronjob', 'runbook', 'subscription'])(
    '%s deletes it just before the pods are checked',
    async (engine) => {
      const failed = { ...managerCsv(cpu('1')), status: { phase: 'Failed' } };
      const [{ steps }] = (
        await ask(`/v1/csv/policy?engine=${engine}&container=manager&requests=cpu=2`, [failed, subscription()])
      ).results;
      const index = steps.findIndex(({ command }) => deleted([command]));
      expect(steps[index + 1].command).toContain('get pods');
    },
  );

  test('the patches come first', async () => {
    const input = [{ ...sidecarCsv(), status: { phase: 'Failed' } }, subscription({ resources: cpu('1') })];
    const [{ commands }] = (await ask(PATCH, input)).results;
    expect(commands.map((command) => command.split(' ')[3])).toEqual(['patch', 'patch', 'delete', 'get']);
  });
});
