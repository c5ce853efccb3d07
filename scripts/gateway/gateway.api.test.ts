import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { createServer } from 'node:https';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { certificateFiles } from '../../test/support/certificates.ts';
import { createClinic, unique, type Clinic } from '../../test/support/clinic.ts';
import { eventually } from '../../test/support/eventually.ts';
import { childrenOf, isRunning, launch } from '../../test/support/launcher.ts';
import { storescu, studyWithFiles, withTags } from '../../test/support/send-dicom.ts';
import { freePort } from '../installation/ports.ts';
import { Outbox } from './outbox.ts';
import { readGatewaySettings } from './settings.ts';

describe('a gateway', () => {
  const folder = mkdtempSync(join(tmpdir(), 'chordae-gateway-'));
  let clinic: Clinic;
  let device: string;
  let settings: NodeJS.ProcessEnv;
  let gateway: ReturnType<typeof launch>;
  let line: ReturnType<typeof createServer>;
  /** What the HTTPS proxy answers an upload with by itself, if anything. */
  let ownAnswer: number | undefined;

  const connect = () => once(line.listen(Number(new URL(settings.SERVER_URL!).port), '127.0.0.1'), 'listening');
  const cut = () => line.close().closeAllConnections();
  const says = (text: string) => eventually(() => expect(gateway.output()).to.include(text));
  const reports = (values: object) => eventually(async () => expect(await clinic.admin.get(device)).to.include(values));
  const scan = () => makeStudy({ size: 'tiny', protocol: 'brief', patient: { id: unique() } });
  const store = (files: Parameters<typeof storescu>[2], called = 'CHORDAE') =>
    storescu({ dicomPort: Number(settings.DICOM_PORT) }, called, files);
  function start() {
    gateway = launch(settings, 'gateway');
    return says('Taking images');
  }
  async function pullThePlug() {
    const children = childrenOf(gateway.pid);
    for (const pid of [gateway.pid, ...children]) process.kill(pid, 'SIGKILL');
    await eventually(() => expect([gateway.pid, ...children].some(isRunning)).to.equal(false));
  }

  before(async () => {
    clinic = await createClinic();
    const { key, cert } = certificateFiles(folder, 'server');
    line = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (asked, answer) => {
      if (ownAnswer && asked.url?.startsWith('/dicom-web/studies'))
        return void asked.resume().on('end', () => answer.writeHead(ownAnswer!).end('<html>'));
      const onward = request(clinic.installation.url + asked.url, { method: asked.method, headers: asked.headers });
      onward.on('response', (got) => got.pipe(answer.writeHead(got.statusCode!, got.headers)));
      asked.on('error', () => onward.destroy()).pipe(onward.on('error', () => answer.destroy()));
    });
    const fields = {
      deviceName: unique(),
      deviceMacAddress: unique(),
      installDate: '2026-01-05',
      siteId: clinic.site.id,
    };
    device = `/api/entity/DeviceEntity/${(await clinic.admin.post('/api/entity/DeviceEntity', fields)).id}`;
    settings = {
      SERVER_URL: `https://127.0.0.1:${await freePort()}`,
      DEVICE_TOKEN: (await clinic.admin.post(`${device}/token`)).token,
      DICOM_PORT: String(await freePort()),
      DATA_DIR: join(folder, 'data'),
      HEARTBEAT_SECONDS: '0.3',
      NODE_EXTRA_CA_CERTS: cert,
    };
    await Promise.all([connect(), start()]);
  });
  after(async () => {
    await pullThePlug();
    cut();
    rmSync(folder, { recursive: true, force: true });
  });

  it('will not send its token over plain HTTP to another machine', () => {
    expect(() => readGatewaySettings({ SERVER_URL: 'http://chordae.example', DEVICE_TOKEN: 'a' })).to.throw(/https/);
    expect(() => readGatewaySettings({ SERVER_URL: 'https://chordae.example' })).to.throw(/DEVICE_TOKEN/);
  });

  it('holds a study through an outage and a power cut, with both versions of a file that was sent twice', async () => {
    const { files, studyInstanceUid } = await scan();
    await reports({ filesWaiting: 0 });
    cut();
    await store(files);
    await store([await withTags(files[0]!, { HeartRate: 99 })]);
    await says('Forwarding failed, and will be tried again. The server cannot be reached');
    await pullThePlug();
    await start();
    await connect();
    await studyWithFiles(clinic.doctor.api, studyInstanceUid, files.length);
    await eventually(async () => {
      const { data } = await clinic.admin.get(`/api/entity/ArrivalEntity?studyInstanceUid=${studyInstanceUid}`);
      expect(data.map(({ reason }: any) => reason)).to.eql(['CONTENT_DIFFERS']);
    });
    await reports({ filesWaiting: 0 });
  });

  it('takes nothing but the server’s own word for delivery, and offers what was refused again after a restart', async () => {
    const { files, studyInstanceUid } = await scan();
    ownAnswer = 200;
    await store(files);
    await says('not as Chordae does');
    await reports({ filesWaiting: files.length, filesRefused: 0 });
    ownAnswer = 413;
    await reports({ filesWaiting: files.length, filesRefused: files.length });
    ownAnswer = undefined;
    await clinic.admin.put(device, { command: 'RESTART' });
    await studyWithFiles(clinic.doctor.api, studyInstanceUid, files.length);
    await reports({ filesWaiting: 0, filesRefused: 0 });
  });

  it('has an unlisted cart’s files held, until the site lists it', async () => {
    const site = `/api/entity/SiteEntity/${clinic.site.id}`;
    const { files, studyInstanceUid } = await scan();
    await clinic.admin.put(site, { callingAETitles: ['ANOTHER'] });
    await store(files);
    const held = await eventually(async () => {
      const { data } = await clinic.admin.get(`/api/entity/ArrivalEntity?studyInstanceUid=${studyInstanceUid}`);
      expect(data.map(({ reason }: any) => reason)).to.eql(files.map(() => 'UNLISTED_SENDER'));
      return data[0];
    });
    await clinic.admin.put(site, { callingAETitles: [held.callingAETitle], callingAddresses: ['127.0.0.1'] });
    await studyWithFiles(clinic.doctor.api, studyInstanceUid, files.length);
  });

  it('answers only to its AE title, and sends its logs, which name no patient', async () => {
    const { files } = await scan();
    expect(await store(files, 'OTHER').catch(String)).to.match(/Called AE Title Not Recognized/);
    await clinic.admin.put(device, { command: 'SEND_LOGS' });
    await eventually(async () =>
      expect((await clinic.admin.get(device)).recentLogs).to.match(/^Orthanc\n[^]*Forwarded/),
    );
    expect((await clinic.admin.get(device)).recentLogs)
      .not.to.include('Phantom')
      .and.not.to.include(settings.DEVICE_TOKEN);
  });

  it('deletes a file two minutes after it was forwarded, and never one that was refused', async () => {
    const { HttpPort, RegisteredUsers } = JSON.parse(readFileSync(join(folder, 'data/run/orthanc.json'), 'utf8'));
    const orthanc = {
      ORTHANC_URL: `http://127.0.0.1:${HttpPort}`,
      ORTHANC_USER: 'chordae',
      ORTHANC_PASSWORD: RegisteredUsers.chordae,
    };
    async function collected() {
      const outbox = new Outbox(orthanc, () => {});
      await outbox.collect();
      return outbox;
    }
    const outbox = await collected();
    const all = [...outbox.waiting];
    const verdicts = ['Unreadable'];
    await outbox.forward(async ({ body }) => (await Array.fromAsync(body), verdicts.pop()));
    await outbox.removeForwarded(Date.now() + 60_000);
    expect([...(await collected()).waiting]).to.eql(all);
    await outbox.removeForwarded(Date.now() + 120_000);
    expect([...(await collected()).waiting]).to.eql([all[0]]);
  });
});
