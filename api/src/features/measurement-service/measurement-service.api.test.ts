import { expect } from 'chai';
import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { cartReport, findings, LV, num } from '../../../../test/support/cart-report.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { resultOf, studyOfStills, tagsByDcmtk } from '../../../../test/support/files.ts';
import { SIGNING_KEY, useMeasurementService } from '../../../../test/support/stand-ins/measurement-service.ts';
import { sheetPath } from '../../../../test/support/measurements.ts';
import { startStorescp } from '../../../../test/support/stand-ins/pacs.ts';
import { storescu } from '../../../../test/support/send-dicom.ts';

const SERVICES = '/api/entity/MeasurementServiceEntity';

describe('a measurement service', () => {
  let clinic: Clinic;
  beforeEach(async () => void (clinic = await createClinic()));

  it('is sent the images by C-STORE, and its report fills only what the cart and people left, marked as its own', async () => {
    const { api } = clinic.doctor;
    const { id, tags } = await studyOfStills(clinic, 2);
    const forward = () => api.send('POST', `/api/entity/StudyEntity/${id}/measurementService`);
    expect((await forward()).body.code).to.equal('NO_SERVICE');
    const receiver = await startStorescp();
    try {
      const service = await useMeasurementService(clinic, { host: '127.0.0.1', port: receiver.port });
      expect(await clinic.admin.post(`${SERVICES}/${service.id}/test`)).to.eql({ problem: null });
      expect(await resultOf(api, await forward())).to.eql({ fileCount: 2 });
      const patients = receiver.paths().map((path) => tagsByDcmtk(readFileSync(path)).PatientID);
      expect(patients).to.eql([tags.PatientID, tags.PatientID]);
    } finally {
      await receiver.stop();
    }

    const study = await api.get(`/api/entity/StudyEntity/${id}`);
    const send = (from: string, ContentTime: string, ...items: ReturnType<typeof num>[]) =>
      storescu(
        clinic.installation,
        clinic.site.aETitle,
        [cartReport([findings(LV, ...items)], study, { ContentTime })],
        from,
      );
    const readingsBecome = (expected: string[]) =>
      eventually(async () => {
        const { readings } = await api.get(sheetPath(id));
        expect(readings.map(({ name, value, source }: any) => `${name} ${value} ${source}`)).to.have.members(expected);
      });
    await api.post(sheetPath(id), { readings: [{ name: 'ivsd', value: 1, unit: 'cm' }] });
    await send('TESTCART', '091500', num('LN:29436-3', 50, 'mm'));
    await send(
      'TEST_AI',
      '093000',
      num('LN:29436-3', 53, 'mm'),
      num('LN:29438-9', 32, 'mm'),
      num('LN:18154-5', 12, 'mm'),
    );
    await readingsBecome(['ivsd 1 TYPED', 'lvidd 5 CART', 'lvids 3.2 SERVICE_REPORT']);
    const { unused } = await api.get(sheetPath(id));
    expect(unused.find(({ key }: any) => key === 'lvidd')).to.include({
      value: 5.3,
      reason: "Test AI sent it, and the cart's value was kept.",
    });

    await send('TESTCART', '092000', num('LN:29438-9', 32, 'mm'));
    await readingsBecome(['ivsd 1 TYPED', 'lvidd 5 CART', 'lvids 3.2 CART']);
  });

  it('hands its viewer a five-minute token for one user and study, on a page that admits only that origin', async () => {
    const { api, id: userId } = clinic.doctor;
    const { id, tags } = await studyOfStills(clinic, 1);
    await useMeasurementService(clinic, { frameUrl: 'https://measure.example/view?a="b"', codeMap: { 7: 'lvidd' } });
    const { origin, codeMap, auth } = await api.get(`/viewport/us2auth?studyId=${id}`);
    expect([origin, codeMap]).to.eql(['https://measure.example', { 7: 'lvidd' }]);
    const [head, body, signature] = auth.token.split('.');
    expect(signature).to.equal(createHmac('sha256', SIGNING_KEY).update(`${head}.${body}`).digest('base64url'));
    const { iat, exp, ...claims } = JSON.parse(Buffer.from(body, 'base64url').toString());
    expect(claims).to.include({ sub: userId, aud: origin, studyInstanceUid: tags.StudyInstanceUID });
    expect(exp - iat).to.be.closeTo(300, 2);

    const page = await api.send('GET', `/viewport/us2frame?studyId=${id}`);
    expect(page.headers.get('Content-Security-Policy')!.split('; ')).to.include('frame-src https://measure.example');
    expect(page.body.toString()).to.contain('&quot;b&quot;');
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, { us2ViewerEnabled: false });
    expect((await api.send('GET', `/viewport/us2auth?studyId=${id}`)).body.code).to.equal('NO_VIEWER');
  });

  it('refuses settings that cannot work, by field', async () => {
    const refused = async (settings: object) =>
      (await clinic.admin.send('POST', SERVICES, { name: 'A', ...settings })).body.errors[0].field;
    const signingKey = SIGNING_KEY;
    expect(await refused({ frameUrl: 'http://measure.example', signingKey })).to.equal('frameUrl');
    expect(await refused({ frameUrl: 'https://a.example;b', signingKey })).to.equal('frameUrl');
    expect(await refused({ frameUrl: 'https://measure.example' })).to.equal('signingKey');
    expect(await refused({ signingKey: 'short' })).to.equal('signingKey');
    expect(await refused({ codeMap: { 1: 'LVIDd' } })).to.equal('codeMap');
    expect(await refused({ host: '127.0.0.1' })).to.equal('port');
  });
});
