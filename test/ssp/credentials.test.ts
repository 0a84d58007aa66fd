import { describe, expect, test } from 'vitest';
import { findingsOf, post } from '../support/api.js';
import { MERGE } from '../support/texts.js';
import { config, EXTRACT, merge, patch } from './support.js';

const RULE = 'ssp-plaintext-credential';
const KEYS = ['password', 'adminPassword', 'PGPASSWORD', 'DB_PASS', 'api_key', 'apiKey', 'clientSecret', 'secretKey'];

const CERTAIN = [
  ...[...KEYS, 'secret', 'token', 'secretAccessKey', 'tls.key', 'bindPW', 'db_pw', 'rootpw', 'passcode'].map((key) => ({
    [key]: 'hunter2',
  })),
  { password: { value: 'hunter2' } },
  { env: [{ name: 'API_TOKEN', value: 'hunter2' }] },
  { env: { db: { name: 'DB_PASSWORD', value: 'hunter2' } } },
  { url: 'pg://app:hunter2@db/x' },
  { url: 'redis://:a/hunter2@hunter3@db' },
  { url: 'https://example.com/hook?id=1&access_token=hunter2' },
  { url: 'https://hooks.slack.com/services/T1/B2/hunter2' },
  { connection: 'Server=db;Password=hunter2;' },
  { source: 'app:hunter2@tcp(db:3306)/x' },
  { args: ['--password=hunter2'] },
  { args: ['--password', 'hunter2'] },
  { key: '-----BEGIN RSA PRIVATE KEY-----\nhunter2\n-----END RSA PRIVATE KEY-----' },
];

const LIKELY = [
  { credentials: { cloud: ['hunter2'] } },
  { passwordHash: 'hunter2' },
  { authorization: 'hunter2' },
  { authorization: { credentials: 'hunter2' } },
  { extraObjects: [{ kind: 'Secret', stringData: { a: 'hunter2' } }] },
  { extraObjects: { db: { kind: 'Secret', data: { a: 'hunter2' } } } },
  { tls: { key: 'hunter2' } },
  { tokenKey: 'hunter2' },
  { repo: 'https://hunter2@example.com/x.git' },
  { headers: ['Authorization: Bearer hunter2'] },
  { file: 'user: app\npassword: my hunter2\n' },
  { file: 'password: |\n  hunter2\n' },
  { file: '[db]\npassword = hunter2\n' },
  { file: '{"token":"hunter2"}' },
  { file: '[OUTPUT]\n    HTTP_Passwd my hunter2\n    Port 80\n' },
  { file: 'Passwd hunter2' },
  { file: 'machine example.com login app password hunter2\n' },
  { file: 'env:\n  - name: DB_PASSWORD\n    value: hunter2\n' },
  { file: 'kind: Secret\nstringData: {a: hunter2}\n' },
  { file: '{"auths":{"example.com":{"auth":"hunter2"}}}' },
  { xml: '<user><password>hunter2</password></user>' },
  { xml: '<Password type="plain"><![CDATA[hunter2]]></Password>' },
  { xml: '<property name="db.password" value="hunter2"/>' },
  { probe: 'curl -su admin:hunter2 http://localhost' },
  { probe: ['curl', '--user', 'admin:hunter2'] },
  { probe: 'mysqladmin ping -uroot -phunter2' },
  { sql: "CREATE USER app IDENTIFIED BY 'hunter2';" },
  { file: 'PASS=hunter2' },
  { file: 'ADMIN_PW=hunter2' },
  { file: 'rootpw hunter2' },
  { file: 'encryption_key = hunter2' },
  { file: 'client-key-data: hunter2' },
  { file: 'credentials: hunter2' },
  { file: 'password:hunter2' },
  { file: 'password := "hunter2"' },
  { file: 'password:\n  hunter2\n' },
  { file: 'passwords:\n  - hunter2\n  - hunter22\n' },
  { file: '- value: hunter2\n  name: DB_PASSWORD\n' },
  { header: 'Authorization: Token hunter2' },
  { header: 'Cookie: session=hunter2' },
  { db: 'app:hunter2@db:5432/shop' },
  { db: 'jdbc:oracle:thin:app/hunter2@db:1521:shop' },
  { db: 'Server=db;Pwd=my hunter2;' },
  { patches: [{ op: 'add', path: '/data/password', value: 'hunter2' }] },
];

const HARMLESS = [
  { existingSecret: 'db', secretName: 'tls', existingSecretPasswordKey: 'password', passwordFile: '/run/x' },
  { imagePullSecrets: [{ name: 'registry' }], automountServiceAccountToken: true, password: '', token: null },
  { tolerations: [{ key: 'role', value: 'infra' }], topologyKey: 'zone', tokenTTL: 60, bypass: 'x', keycloak: 'y' },
  { env: [{ name: 'DB_PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } }] },
  { url: 'https://example.com:8443/a@b', git: 'ssh://git@example.com/x', host: 'http://my-secret:8080' },
  { image: 'nginx:1.27@sha256:0a1b', other: 'example.com/external-secrets:v0.9', file: 'secret:\n  name: tls\n' },
  { authorization: { mode: 'Webhook' } },
  { run: 'docker run -u 1000:1000 app', about: 'Token lifetime in seconds', rule: "self.token == 'x'" },
  { 'external-secrets': { replicas: 2 }, auth: { enabled: true, user: 'app' } },
];

test.each([...CERTAIN, ...LIKELY])('%j is masked in every field and view', async (values) => {
  const other = JSON.parse(JSON.stringify(values).replaceAll('hunter', 'hunterX'));
  const body = {
    manifests: [config(other), patch('p', null, values), patch('q', null, other)],
    previous: [config(values)],
    chartDefaults: { web: { sub: values } },
    path: '',
  };
  expect((await post(MERGE, body)).text).toContain('hunter');
  for (const query of ['redact=true', 'format=text', 'format=markdown', 'format=yaml&redact=true']) {
    const replies = [
      await post(`${MERGE}?${query}`, body),
      await post(`${EXTRACT}?${query}`, { manifests: [config(other)], previous: body.previous }),
    ];
    for (const { status, text } of replies) {
      expect([status, text.includes('[redacted]')]).toEqual([200, true]);
      expect(text).not.toContain('hunter');
    }
  }
});

test.each(CERTAIN)('%j gets a warning that does not quote it', async (values) => {
  const report = await merge([config(values)]);
  expect(findingsOf(report, RULE)).toHaveLength(1);
  expect(JSON.stringify(report.findings)).not.toContain('hunter');
});

test.each(HARMLESS)('%j is left alone', async (values) => {
  const report = await merge([config(values)], { redact: true });
  expect([report.findings, report.result.values, report.result.redacted]).toEqual([[], values, undefined]);
});

test.each([
  { password: '$(DB_PASSWORD)', token: '{{ .Values.token }}', url: 'pg://app:$(PASSWORD)@db' },
  { tlsSecret: 'shop-tls', secretKey: 'admin-password', secretKeys: { password: 'db' }, maxTokens: 100 },
  { 'nginx.ingress.kubernetes.io/auth-tls-secret': 'shop/client-ca', 'checksum/secret': '9f86d081884c7d65' },
  { clientKey: '/client.pem', tlsKey: 'tls.key', s3: { secretName: 's3', secretKey: 'secret-access-key' } },
])('%j gets no warning', async (values) => {
  expect((await merge([config(values)])).findings).toEqual([]);
});

test.each([{ apiKey: 'topsecret' }, { secretKey: 'my-secret-key' }, { env: [{ name: 'API_KEY', value: 'a-token' }] }])(
  '%j is not taken for the name of a key',
  async (values) => {
    expect(findingsOf(await merge([config(values)]), RULE)).toHaveLength(1);
  },
);

test('a name in one layer masks the value in another, even when a patch renames it', async () => {
  const manifests = [
    config({ e: { name: 'DB_PASSWORD', value: 'hunter1' } }),
    patch('p', 1, { e: { name: 'HARMLESS', value: 'hunter2' } }),
  ];
  expect(JSON.stringify(await merge(manifests, { redact: true, without: ['p'] }))).not.toContain('hunter');
  expect(JSON.stringify(await merge(manifests, { redact: true }))).not.toContain('hunter');
});

test.each(['password: "hunter2', 'password: *hunter2', 'password: !hunter2! x', 'password: @hunter2', 'hunter2'])(
  'an error in the text %j does not quote it',
  async (text) => {
    const report = await merge([config(text)], { chartDefaults: { web: text } });
    expect(report.summary.error).toBe(2);
    expect(JSON.stringify(report)).not.toContain('hunter');
  },
);

describe('raw', () => {
  test.each([
    ['', { password: 'hunter2' }, 200],
    ['&redact=true', { password: 'hunter2' }, 422],
    ['&redact=true', { port: 80 }, 200],
  ])('with %j and %j gives %i', async (query, values, status) => {
    const reply = await post(`${MERGE}?format=raw${query}`, [config(values)]);
    expect(reply.status).toBe(status);
    expect(reply.text).not.toContain('[redacted]');
  });
});

test('redact=false unmasks text', async () => {
  expect((await post(`${MERGE}?format=text&redact=false`, [config({ token: 'hunter2' })])).text).toContain('hunter2');
});
