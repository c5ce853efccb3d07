import { expect } from 'chai';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { askOrthanc } from '../../api/src/adapters/orthanc/client.ts';
import { certificateFiles } from '../../test/support/certificates.ts';
import { newIdentity, stills } from '../../test/support/files.ts';
import { storescu } from '../../test/support/send-dicom.ts';
import { orthanc, orthancAccess } from './orthanc.ts';
import { Part } from './part.ts';
import { freePort } from './ports.ts';
import { readSettings } from './settings.ts';

describe('DICOM TLS without certificates to trust', () => {
  it('takes a cart that shows no certificate, and none without TLS', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'chordae-dicom-tls-'));
    const { cert, key } = certificateFiles(folder, 'server');
    const env = {
      DATA_DIR: folder,
      DICOM_PORT: String(await freePort()),
      DICOM_TLS_CERT_FILE: cert,
      DICOM_TLS_KEY_FILE: key,
    };
    const [settings, access] = [readSettings(env, folder), await orthancAccess({})];
    const part = new Part(orthanc(settings, folder, access, env), () => {});
    await part.start();
    try {
      const send = (tls: string[]) => storescu(settings, 'SITE', stills(1, newIdentity()), 'CART', tls);
      expect(await send([]).catch(() => 'refused')).to.equal('refused');
      await send(['+tla', '+cf', cert]);
      const config = { ORTHANC_URL: access.url, ORTHANC_USER: access.user, ORTHANC_PASSWORD: access.password };
      expect(await askOrthanc(config, '/instances')).to.have.length(1);
    } finally {
      const stopped = part.stop();
      process.kill(part.pid!, 'SIGKILL');
      await stopped;
      rmSync(folder, { recursive: true });
    }
  });
});
