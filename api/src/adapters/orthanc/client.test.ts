import { expect } from 'chai';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { mkdtempDisposable, truncate, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { askOrthanc } from './client.ts';

describe('a call to Orthanc', () => {
  it('does not keep a file in memory while sending it', async () => {
    const size = 600 << 20;
    await using folder = await mkdtempDisposable(join(tmpdir(), 'chordae-'));
    const path = join(folder.path, 'large');
    await writeFile(path, '');
    await truncate(path, size);
    const before = process.memoryUsage().arrayBuffers;
    await using server = createServer((request, response) => {
      let received = 0;
      request.on('data', (chunk) => (received += chunk.length));
      request.on('end', () =>
        response.end(JSON.stringify({ received, held: process.memoryUsage().arrayBuffers - before })),
      );
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');

    const ORTHANC_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { received, held } = await askOrthanc<Record<string, number>>(
      { ORTHANC_URL, ORTHANC_USER: '', ORTHANC_PASSWORD: '' },
      '/instances',
      { method: 'POST', body: await openAsBlob(path) },
    );
    expect(received).to.equal(size);
    expect(held).to.be.below(size / 2);
  }).timeout(60_000);
});
