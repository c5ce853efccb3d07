import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { BearerClient } from '../../../../test/support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';

const DEVICES = '/api/entity/DeviceEntity';

describe('a device', () => {
  let clinic: Clinic;
  let other: Clinic;
  before(async () => void ([clinic, other] = await Promise.all([createClinic(), createClinic()])));

  async function install(installDate = '2026-01-05') {
    const fields = { deviceName: unique(), deviceMacAddress: unique(), installDate, siteId: clinic.site.id };
    const { id } = await clinic.admin.post(DEVICES, fields);
    const gateway = new BearerClient(
      clinic.installation.url,
      (await clinic.admin.post(`${DEVICES}/${id}/token`)).token,
    );
    return { id, path: `${DEVICES}/${id}`, gateway };
  }
  const reportIn = (gateway: BearerClient, report = {}) => gateway.send('POST', '/api/device/heartbeat', report);

  it('reports its version and logs, and collects a command from the fixed list once', async () => {
    const { path, gateway } = await install();
    expect((await clinic.admin.send('PUT', path, { command: 'FORMAT_DISK' })).status).to.equal(400);
    await clinic.admin.put(path, { command: 'RESTART' });
    const { body } = await reportIn(gateway, { version: '1.2', recentLogs: `${'x'.repeat(70_000)}last line` });
    expect(body).to.deep.equal({ siteId: clinic.site.id, command: 'RESTART' });
    expect((await reportIn(gateway)).body.command).to.equal(null);
    const device = await clinic.admin.get(path);
    expect([device.version, device.recentLogs.length, device.recentLogs.slice(-9)]).to.deep.equal([
      '1.2',
      65_536,
      'last line',
    ]);
    expect(device).not.to.have.property('tokenHash');
  });

  it('uploads for its own site only, and reads nothing', async () => {
    const { gateway } = await install();
    const { files, studyInstanceUid } = await makeStudy({ size: 'tiny', protocol: 'brief', report: false });
    expect((await stow(gateway, other.site.id, files)).status).to.be.oneOf([403, 404]);
    expect((await stow(gateway, clinic.site.id, files)).status).to.equal(200);
    const study = await studyWithFiles(clinic.doctor.api, studyInstanceUid, 1);
    for (const path of [`/api/entity/StudyEntity/${study.id}`, '/dicom-web/studies', DEVICES]) {
      expect((await gateway.send('GET', path)).status).to.equal(401);
    }
  });

  it('loses its token when that is replaced or revoked, or the device moves to another site', async () => {
    const endings = [
      (path: string) => clinic.admin.post(`${path}/token`),
      (path: string) => clinic.admin.delete(`${path}/token`),
      (path: string) => clinic.admin.put(path, { siteId: other.site.id }),
    ];
    for (const end of endings) {
      const { path, gateway } = await install();
      expect((await reportIn(gateway)).status).to.equal(200);
      await end(path);
      expect((await reportIn(gateway)).status).to.equal(401);
    }
  });

  it('is counted and mailed about once it has been quiet for 15 minutes, and again only after it was back', async () => {
    const primaryContactEmail = `${unique()}@clinic.example`.toLowerCase();
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, { primaryContactEmail });
    const { path, gateway } = await install();
    const heard = (minutesAgo: number) =>
      clinic.admin.put(path, { lastContact: new Date(Date.now() - minutesAgo * 60_000).toISOString() });
    const troubled = async () => (await clinic.admin.get(`${DEVICES}/troubled`)).count;
    const warned = () => eventually(async () => expect(await clinic.admin.get(path)).to.include({ warnedQuiet: true }));
    const mails = async () => (await clinic.admin.get(`/api/entity/MailEntity?recipient=${primaryContactEmail}`)).data;

    await heard(14);
    const before = await troubled();
    await heard(16);
    expect(await troubled()).to.equal(before + 1);
    await warned();
    await heard(30);
    await reportIn(gateway);
    expect(await troubled()).to.equal(before);
    await heard(16);
    await warned();
    await reportIn(gateway);
    expect((await mails()).map(({ subject }: any) => subject.endsWith('has gone quiet'))).to.eql([true, true]);
    const { data: toAdmin } = await clinic.admin.get(
      `/api/entity/MailEntity?recipient=${clinic.installation.admin.email}`,
    );
    expect(toAdmin.filter(({ subject }: any) => subject.endsWith('has gone quiet'))).to.eql([]);
  });

  it('is found by site, install date and last contact, by super admins alone', async () => {
    const [early, late] = [await install('2020-03-01'), await install('2020-03-02')];
    await reportIn(late.gateway);
    const list = `${DEVICES}/device_list?siteIds=${clinic.site.id}&installDateStart=2020-03-01`;
    const found = async (filters: string) =>
      (await clinic.admin.get(`${list}&${filters}`)).data.map(({ id }: any) => id);
    expect(await found('installDateEnd=2020-03-01')).to.deep.equal([early.id]);
    expect(await found('installDateEnd=2020-03-02&lastContactStart=2020-01-01T00:00:00Z')).to.deep.equal([late.id]);
    expect((await (await clinic.addUser('SITE_ADMIN')).api.send('GET', list)).status).to.equal(403);
  });
});
