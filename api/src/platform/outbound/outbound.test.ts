import { expect } from 'chai';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bareConfig } from '../../../../test/support/config.ts';
import { s3At, s3Cause } from '../../adapters/s3.ts';
import { guardedFetch } from './connections.ts';
import { folderInside } from './entered.ts';
import { endpointOf, requireAllowed } from './policy.ts';

const outcome = (work: Promise<unknown>) =>
  work.then(
    () => 'allowed',
    (error: Error) => error.message,
  );

describe('which addresses an administrator may use', () => {
  const settings = { PORT: 8080, ORTHANC_URL: 'http://10.0.0.5:8042' };
  const verdict = (address: string, port: number, more = {}) =>
    outcome(requireAllowed(bareConfig({ ...settings, ...more }), address, port));

  it('allows private networks, public ones, and this machine’s other ports', async () => {
    for (const address of ['127.0.0.1', '::1', '10.0.0.5', '192.168.1.20', '172.16.0.1', 'fd12::1', '203.0.113.9'])
      expect(await verdict(address, 6661), address).to.equal('allowed');
    expect(await verdict('10.0.0.6', 8080)).to.equal('allowed');
  });

  it('refuses link-local and reserved addresses, however they are written', async () => {
    const addresses = ['169.254.1.1', '::ffff:169.254.1.1', '::ffff:a9fe:101', 'fe80::1%eth0', '0.0.0.0', '::'];
    for (const address of [...addresses, '224.0.0.1', '255.255.255.255', '64:ff9b::a9fe:101'])
      expect(await verdict(address, 80), address).to.include('link-local or reserved');
  });

  it('refuses the installation’s parts, here and on other machines', async () => {
    for (const address of ['127.0.0.1', '127.9.9.9', '::1', '::ffff:127.0.0.1'])
      expect(await verdict(address, 8080), address).to.include('Chordae itself');
    for (const url of ['http://10.0.0.5:8042', 'http://0xa000005:8042', 'http://[::ffff:10.0.0.5]:8042']) {
      const { host, port } = endpointOf(url);
      expect(await verdict(host, port), url).to.include('Chordae itself');
    }
  });

  it('keeps to OUTBOUND_NETWORKS where it is set', async () => {
    const only = { OUTBOUND_NETWORKS: '10.1.0.0/16, 192.168.1.20' };
    expect([await verdict('10.1.2.3', 104, only), await verdict('192.168.1.20', 104, only)]).to.eql([
      'allowed',
      'allowed',
    ]);
    for (const address of ['10.2.0.1', '192.168.1.21', '127.0.0.1'])
      expect(await verdict(address, 104, only), address).to.include('outside the networks');
  });
});

describe('guarded connections', () => {
  const servers: Server[] = [];
  let [partPort, reached] = [0, 0];
  const config = () => bareConfig({ ORTHANC_URL: `http://127.0.0.1:${partPort}` });

  async function listen(answer: RequestListener) {
    const server = createServer(answer).listen(0, '127.0.0.1');
    servers.push(server);
    await once(server, 'listening');
    return (server.address() as AddressInfo).port;
  }
  const read = async (port: number, options = {}) =>
    (await guardedFetch(config(), `http://localhost:${port}/`, options)).text();

  before(async () => {
    partPort = await listen((_request, response) => response.end('internal'));
    servers[0]!.on('connection', () => (reached += 1));
  });
  afterEach(() => expect(reached).to.equal(0));
  after(() => servers.forEach((server) => server.close().closeAllConnections()));

  it('reach a receiver by name, but no part of the installation', async () => {
    expect(await read(await listen((_request, response) => response.end('hello')))).to.equal('hello');
    expect(await outcome(read(partPort))).to.include('Chordae itself');
  });

  it('follow no redirect', async () => {
    const location = `http://127.0.0.1:${partPort}/`;
    const port = await listen((_request, response) => response.writeHead(307, { location }).end());
    expect(await outcome(read(port))).to.equal('fetch failed');
  });

  it('take no answer past the limit, packed or not', async () => {
    const large = Buffer.alloc(100_001);
    const plain = await listen((_request, response) => response.end(large));
    const packed = await listen((_, response) => response.setHeader('Content-Encoding', 'gzip').end(gzipSync(large)));
    expect(await read(plain, { maxResponseSize: 100_001 })).to.have.length(100_001);
    for (const port of [plain, packed])
      expect(await outcome(read(port, { maxResponseSize: 100_000 }))).not.to.equal('allowed');
  });

  it('hold for the S3 client', async () => {
    async function head(port: number) {
      const keys = { accessKeyId: 'key', secretAccessKey: 'secret', region: 'us-east-1' };
      const { client, HeadBucketCommand } = await s3At({ ...keys, endpoint: `http://127.0.0.1:${port}` }, config());
      return client.send(new HeadBucketCommand({ Bucket: 'reports' })).then(() => 'allowed', s3Cause);
    }
    expect(await head(await listen((_request, response) => response.end()))).to.equal('allowed');
    expect(await head(partPort)).to.equal('ADDRESS_NOT_ALLOWED');
  });
});

describe('a folder that an administrator names', () => {
  it('stays under its root, also through a link', () => {
    const top = mkdtempSync(join(tmpdir(), 'chordae-folders-'));
    const root = join(top, 'exchange');
    mkdirSync(join(root, 'hl7'), { recursive: true });
    symlinkSync(top, join(root, 'link'));
    expect(folderInside(root, 'hl7/new/out')).to.equal(join(root, 'hl7/new/out'));
    for (const name of ['..', 'new/../../x', 'link', 'link/new'])
      expect(() => folderInside(root, name), name).to.throw('leads outside');
    rmSync(top, { recursive: true });
  });
});
