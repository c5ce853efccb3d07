import { createConnection } from 'mysql2/promise';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { answers } from '../../scripts/installation/answers.ts';
import { mariadb } from '../../scripts/installation/mariadb.ts';
import { Part, type PartDefinition } from '../../scripts/installation/part.ts';
import { freePort } from '../../scripts/installation/ports.ts';
import { readSettings, requireSharedParts } from '../../scripts/installation/settings.ts';
import { prepareStack } from '../../scripts/installation/stack.ts';
import { PROXY_SERVER, S3_SERVER, VALKEY_SERVER } from '../../scripts/setup/test-servers.ts';
import { freePortSettings, type Installation } from './installation.ts';
import { mysql } from './mysql.ts';
import { filesIn, startS3Server } from './stand-ins/s3-server.ts';

export const hasClusterServers = () => [S3_SERVER, VALKEY_SERVER, PROXY_SERVER].every((path) => existsSync(path));

export type Cluster = Awaited<ReturnType<typeof startCluster>>;

const newSecret = (bytes: number) => randomBytes(bytes).toString('hex');

/** A database as an operator would have it: on a port, with a user who has rights to two databases and no more. */
async function startDatabase(folder: string, start: (part: PartDefinition) => Promise<Part>) {
  const [socketPath, port, password] = [join(folder, 'socket'), await freePort(), `p@ss/${newSecret(8)}`];
  const part = await (process.env.TEST_MYSQL ? mysql : mariadb)(folder, socketPath);
  part.command.splice(part.command.indexOf('--skip-networking'), 1, `--port=${port}`, '--bind-address=127.0.0.1');
  await start(part);
  const root = await createConnection({ socketPath, user: 'root', multipleStatements: true });
  await root.query(`
    create database chordae; create database orthanc; set global log_bin_trust_function_creators = 1;
    create user clinic@'%' identified by '${password}';
    grant all on chordae.* to clinic@'%'; grant all on orthanc.* to clinic@'%'`);
  await root.end();
  return (name: string) => `mysql://clinic:${encodeURIComponent(password)}@127.0.0.1:${port}/${name}`;
}

function valkeyAt(port: number, password: string, folder: string): PartDefinition {
  let isReady = false;
  const options = ['--port', String(port), '--bind', '127.0.0.1', '--requirepass', password, '--save', ''];
  return {
    name: 'Valkey',
    command: [VALKEY_SERVER, ...options, '--dir', folder],
    isReady: async () => isReady,
    log: (line) => void (isReady = line.includes('Ready to accept') || (isReady && !line.includes('bye bye'))),
  };
}

function proxyAt(port: number, upstreams: string[], folder: string): PartDefinition {
  const file = join(folder, 'Caddyfile');
  const balancing = 'lb_policy round_robin\nlb_try_duration 5s\nlb_try_interval 10ms';
  const site = `http://127.0.0.1:${port} {\nbind 127.0.0.1\nreverse_proxy ${upstreams.join(' ')} {\n${balancing}\n}\n}`;
  writeFileSync(file, `{\nadmin off\n}\n${site}\n`);
  return {
    name: 'The proxy',
    command: [PROXY_SERVER, 'run', '--config', file],
    env: { HOME: folder, PATH: process.env.PATH },
    isReady: () => answers(`http://127.0.0.1:${port}/api/health`),
    log: () => {},
  };
}

/**
 * Two API processes behind Caddy, two workers and Orthanc, all started at once. Each has a data folder of its own, and
 * they meet only at the database, Valkey and MinIO.
 */
export async function startCluster() {
  await using untilStarted = new AsyncDisposableStack();
  const folder = mkdtempSync(join(tmpdir(), 'chordae-cluster-'));
  untilStarted.defer(() => rmSync(folder, { recursive: true, force: true }));
  async function start(definition: PartDefinition) {
    const part = new Part(definition, () => {});
    untilStarted.defer(() => part.stop());
    await part.start();
    return part;
  }
  mkdirSync(join(folder, 'database'));
  const [valkeyPort, valkeyPassword, proxyPort, orthancPort] = [
    await freePort(),
    newSecret(8),
    await freePort(),
    await freePort(),
  ];
  const s3 = await startS3Server();
  untilStarted.defer(s3.close);
  const databaseUrl = await startDatabase(join(folder, 'database'), start);
  const valkey = await start(valkeyAt(valkeyPort, valkeyPassword, folder));

  const url = `http://127.0.0.1:${proxyPort}`;
  const admin = { email: 'admin@example.test', password: `A-1${newSecret(12)}` };
  const fileSettings = filesIn(s3);
  const shared = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    ADMIN_EMAIL: admin.email,
    ADMIN_PASSWORD: admin.password,
    PUBLIC_URL: url,
    TRUST_PROXY: '1',
    SECRET_KEY: newSecret(32),
    DATABASE_URL: databaseUrl('chordae'),
    VALKEY_URL: `redis://:${valkeyPassword}@127.0.0.1:${valkeyPort}`,
    ORTHANC_URL: `http://127.0.0.1:${orthancPort}`,
    ORTHANC_PASSWORD: newSecret(16),
    ...fileSettings,
  };
  async function machine(name: string, own: NodeJS.ProcessEnv) {
    const env = { ...shared, ...(await freePortSettings()), ...own };
    const lines: string[] = [];
    requireSharedParts(env);
    const stack = await prepareStack(readSettings(env, join(folder, name)), env, (line) => lines.push(line));
    const output = () => lines.join('\n');
    /** As a machine fails: at once, and for good. */
    function kill() {
      for (const part of Object.values(stack.parts)) if (part.pid) process.kill(part.pid, 'SIGKILL');
      return stack.stop();
    }
    const start = () => stack.start().catch((cause) => Promise.reject(new Error(output(), { cause })));
    return { ...stack.addresses, admin, output, start, kill };
  }

  const ownOrthanc = {
    ORTHANC_URL: '',
    ORTHANC_PORT: String(orthancPort),
    ORTHANC_DATABASE_URL: databaseUrl('orthanc'),
  };
  const orthanc = await machine('orthanc', { ROLE: 'orthanc', ...ownOrthanc });
  const apis = [await machine('api-1', { ROLE: 'api' }), await machine('api-2', { ROLE: 'api' })] as const;
  const workers = [await machine('worker-1', { ROLE: 'worker' }), await machine('worker-2', { ROLE: 'worker' })];
  const machines = [orthanc, ...apis, ...workers];
  for (const each of machines) untilStarted.defer(each.kill);
  await Promise.all(machines.map((each) => each.start()));
  await start(
    proxyAt(
      proxyPort,
      apis.map((api) => api.url),
      folder,
    ),
  );

  const installation: Installation = { ...apis[0], url, dicomPort: orthanc.dicomPort };
  const cleanUp = untilStarted.move();
  return {
    installation,
    apis,
    workers,
    orthanc,
    valkey,
    s3,
    fileSettings,
    machine,
    stop: () => cleanUp.disposeAsync(),
  };
}
