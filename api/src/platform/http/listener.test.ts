import { expect } from 'chai';
import { once } from 'node:events';
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { connect } from 'node:tls';
import { certificateFiles, newCertificate } from '../../../../test/support/certificates.ts';
import { createListener } from './listener.ts';

describe('a renewed certificate', () => {
  afterEach(() => mock.timers.reset());

  it('is taken up within the hour, and a half-written one leaves the last in use', async () => {
    using folder = mkdtempDisposableSync(join(tmpdir(), 'chordae-renewal-'));
    const files = certificateFiles(folder.path, 'first');
    const error = mock.fn();
    mock.timers.enable({ apis: ['setInterval'] });
    const settings = { TLS_CERT_FILE: files.cert, TLS_KEY_FILE: files.key };
    await using server = createListener(settings as never, { error } as never, () => {});
    await once(server.listen(0, '127.0.0.1'), 'listening');
    async function shownAnHourLater() {
      mock.timers.tick(60 * 60_000);
      const socket = connect({
        host: '127.0.0.1',
        port: (server.address() as AddressInfo).port,
        rejectUnauthorized: false,
      });
      await once(socket, 'secureConnect');
      const { subject } = socket.getPeerCertificate();
      socket.destroy();
      return subject.CN;
    }

    const renewed = newCertificate('second');
    writeFileSync(files.cert, renewed.cert);
    expect([await shownAnHourLater(), error.mock.callCount()]).to.eql(['first', 1]);
    writeFileSync(files.key, renewed.key);
    expect(await shownAnHourLater()).to.equal('second');
  });
});
