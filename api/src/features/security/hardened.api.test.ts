import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, getCACertificates, setDefaultCACertificates } from 'node:tls';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { certificateFiles } from '../../../../test/support/certificates.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { signStudy } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { openSocket } from '../../../../test/support/hub.ts';
import { startInstallation, type OwnInstallation } from '../../../../test/support/installation.ts';
import { launch } from '../../../../test/support/launcher.ts';
import { storescu, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { startStorescp, transferBecomes, usePacs } from '../../../../test/support/stand-ins/pacs.ts';

const outcome = (work: Promise<unknown>) => work.then(() => 'done').catch(() => 'refused');

describe('an installation with TLS', () => {
  const authorities = getCACertificates();
  let folder: string;
  let [server, cart] = [
    { key: '', cert: '' },
    { key: '', cert: '' },
  ];
  let installation: OwnInstallation;
  let clinic: Clinic;

  before(async () => {
    folder = mkdtempSync(join(tmpdir(), 'chordae-tls-'));
    [server, cart] = [certificateFiles(folder, 'server'), certificateFiles(folder, 'cart')];
    setDefaultCACertificates([readFileSync(server.cert, 'utf8')]);
    installation = await startInstallation({
      env: {
        TLS_CERT_FILE: server.cert,
        TLS_KEY_FILE: server.key,
        DICOM_TLS_CERT_FILE: server.cert,
        DICOM_TLS_KEY_FILE: server.key,
        DICOM_TLS_CA_FILE: cart.cert,
        TRUST_PROXY: '127.0.0.1',
      },
    });
    clinic = await createClinic({}, installation);
  });
  after(async () => {
    setDefaultCACertificates(authorities);
    await installation.stop();
    rmSync(folder, { recursive: true });
  });

  it('speaks HTTPS alone, with cookies that never travel without it', async () => {
    const { email: username, password } = clinic.doctor;
    const api = new ApiClient(installation.url);
    const proxied = { 'X-Forwarded-For': '198.51.100.1, 192.0.2.7' };
    const { headers } = await api.send('POST', '/api/authorization/login', { username, password }, proxied);
    const [signIn, xsrf] = headers.getSetCookie();
    expect(signIn).to.match(/^__Host-chordae-\d+=[\w-]{43}; path=\/; samesite=lax; secure; httponly$/);
    expect(xsrf).to.match(/^XSRF-TOKEN=.*; secure$/);
    expect(headers.get('strict-transport-security')).to.include('max-age=31536000');
    const { data } = await clinic.admin.get(`/api/entity/AuditEntity?userId=${clinic.doctor.id}&eventType=SIGN_IN`);
    expect(data.map(({ eventDetail }: any) => eventDetail)).to.include('From 192.0.2.7');
    expect(await outcome(fetch(installation.url.replace('https', 'http')))).to.equal('refused');

    const socket = await openSocket(api);
    expect(socket.connected).to.equal(true);
    socket.close();
  });

  it('takes no old protocol, and no cipher without forward secrecy', async () => {
    async function shake(options: object) {
      const socket = connect({ host: '127.0.0.1', port: Number(new URL(installation.url).port), ...options });
      return outcome(once(socket, 'secureConnect').finally(() => socket.destroy()));
    }
    expect(await shake({ maxVersion: 'TLSv1.2' })).to.equal('done');
    expect(await shake({ maxVersion: 'TLSv1.2', ciphers: 'AES256-GCM-SHA384' })).to.equal('refused');
    expect(await shake({ minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'ALL@SECLEVEL=0' })).to.equal('refused');
  });

  it('files a report over TLS only in the PACS that its certificate names, and shows its own', async () => {
    const own = await createClinic({}, installation);
    const pacs = certificateFiles(folder, 'pacs');
    const [asksForUs, asksForAnother] = await Promise.all(
      [server, cart].map(({ cert }) => startStorescp(undefined, ['+tls', pacs.key, pacs.cert, '+cf', cert])),
    );
    async function problemWith(port: number, settings: object = {}) {
      await usePacs(own, port, { scpTls: true, ...settings });
      return (await own.admin.post(`/api/entity/SiteEntity/${own.site.id}/testPacs`)).problem;
    }
    try {
      const { port, paths } = asksForUs!;
      expect(await problemWith(port)).to.include('certificate that is not trusted');
      const scpTrustedCertificate = readFileSync(pacs.cert, 'utf8');
      expect(await problemWith(port, { scpTrustedCertificate, scpIpAddress: 'localhost' })).to.include('another name');
      expect(await problemWith(asksForAnother!.port)).to.include('a certificate of ours');
      expect(await problemWith(port)).to.equal(null);
      await transferBecomes(own, await signStudy(own), 'REPORT', 'DELIVERED');
      expect(paths().join()).to.include('/PDF');
    } finally {
      await Promise.all([asksForUs!.stop(), asksForAnother!.stop()]);
    }
  });

  it('takes images only from a cart with a trusted certificate', async () => {
    const study = await makeStudy({ size: 'tiny', protocol: 'brief' });
    const send = (tls: string[]) =>
      outcome(storescu(installation, clinic.site.aETitle, [study.files[0]!], 'CART', tls));
    const showing = ({ key, cert }: typeof cart) => ['+tls', key, cert, '+cf', server.cert];
    for (const tls of [[], ['+tla', '+cf', server.cert], showing(certificateFiles(folder, 'stranger'))])
      expect(await send(tls), tls.join(' ')).to.equal('refused');
    expect(await send(showing(cart))).to.equal('done');
    await studyWithFiles(clinic.admin, study.studyInstanceUid, 1);
  });

  // These ruin the trail, so they need an installation of their own.
  describe('whose audit trail is cut short', () => {
    const check = (query = '') => clinic.admin.get(`/api/entity/AuditEntity/chain${query}`);
    const run = (statement: string, values: unknown[] = []) => sql(installation, statement, values);
    async function settled() {
      await ApiClient.signIn(installation.url, installation.admin);
      await eventually(async () => expect(await run('select id from audits where sequence is null')).to.eql([]));
      const [{ value }] = await run("select value from settings where name = 'auditChainEnd'");
      const [sequence, hash] = value.split(' ');
      return { mark: value, sequence: Number(sequence), kept: `?kept=${sequence}+${hash}` };
    }
    const putMark = (mark: string) => run("update settings set value = ? where name = 'auditChainEnd'", [mark]);
    const cutAfter = (sequence: number) => run('delete from audits where sequence > ?', [sequence]);

    it('finds it, by a kept hash even after a whole earlier state was put back', async () => {
      const [early, late] = [await settled(), await settled()];
      expect(await check(late.kept)).to.include({ fault: null });
      await cutAfter(early.sequence);
      expect(await check()).to.include({ checked: early.sequence, fault: 'CUT_OFF' });
      await putMark(early.mark);
      expect(await check(late.kept)).to.include({ checked: early.sequence, fault: 'CUT_OFF' });
      for (let written = early.sequence; written < late.sequence;) written = (await settled()).sequence;
      expect(await check(late.kept)).to.include({ fault: 'REPLACED' });
    });

    it('finds it under a forged mark, also once new entries have followed', async () => {
      const { sequence, mark } = await settled();
      await cutAfter(sequence - 1);
      const [{ hash }] = await run('select hash from audits where sequence = ?', [sequence - 1]);
      await putMark(`${sequence - 1} ${hash} ${mark.split(' ')[2]}`);
      expect(await check()).to.include({ checked: sequence - 1, fault: 'CUT_OFF' });
      await settled();
      expect(await check()).to.include({ checked: sequence - 1, fault: 'MISSING' });
      const operator = launch({ DATA_DIR: installation.dataDir }, 'audit');
      expect([await operator.exitCode, operator.output().includes(`Entry ${sequence} is missing`)]).to.eql([1, true]);
    });
  });
});
