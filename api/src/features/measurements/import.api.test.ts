import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { spawnSync } from 'node:child_process';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { findings, LV, num, says, SELECTED, wall } from '../../../../test/support/cart-report.ts';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { cartStudy, sheetPath, valuesOf } from '../../../../test/support/measurements.ts';
import { CONFIRM, postReport, reportPath } from '../../../../test/support/reports.ts';
import { newUid, storescu, stow, studyWithFiles, withTags } from '../../../../test/support/send-dicom.ts';

const READINGS = '/api/entity/MeasurementEntity';
const lvidd = (mm: number, ...marks: Record<string, unknown>[]) => num('LN:29436-3', mm, 'mm', ...marks);
const tapse = (mm: number) => num('99GEMS:GEU-106-0030', mm, 'mm');
const ivrt = (ms: number) => num('LN:18071-1', ms, 'ms');

describe("a cart's structured report", () => {
  let clinic: Clinic;
  const api = () => clinic.doctor.api;
  const readingOf = async (studyId: string, name: string) =>
    (await api().get(`${READINGS}?studyId=${studyId}&name=${name}`)).data[0];
  before(async () => void (clinic = await createClinic()));

  async function phantomStudy(options: Parameters<typeof makeStudy>[0]) {
    const made = await makeStudy({ size: 'tiny', protocol: 'brief', ...options });
    await storescu(clinic.installation, clinic.site.aETitle, made.files);
    return { ...made, id: (await studyWithFiles(api(), made.studyInstanceUid, made.files.length)).id };
  }

  it("gives the phantom's true measurements, and leaves nothing unused", async () => {
    const { id, truth } = await phantomStudy({ patient: { id: unique() }, heart: 'severeAorticStenosis' });
    await eventually(async () => expect(await valuesOf(api(), id)).to.have.property('lvidd'));
    const values = await valuesOf(api(), id);
    for (const key of ['lvidd', 'efBiplane', 'avaVti', 'avVmax'] as const)
      expect(values[key], key).to.be.closeTo(truth[key], 1e-3);
    expect((await api().get(sheetPath(id))).unused).to.eql([]);
  });

  it('is not needed for the height and weight in an image header', async () => {
    const { id } = await phantomStudy({ patient: { id: unique(), heightCm: 170, weightKg: 70 }, report: false });
    await eventually(async () => expect((await valuesOf(api(), id)).bsa).to.be.closeTo(1.8097, 1e-4));
  });

  it('is updated by a later report, and not by an earlier one that arrives late', async () => {
    const study = await cartStudy(clinic, [findings(LV, lvidd(46), lvidd(48), tapse(20))], '090000');
    await study.send([findings(LV, lvidd(52), ivrt(80))], '100000');
    await study.send([findings(LV, lvidd(40))], '093000');
    expect(await valuesOf(api(), study.id)).to.include({ lvidd: 5.2, tapse: 2, ivrt: 80 });
  });

  it('starts the wall-motion plot, and a defect that arrives late stops an unseen signature', async () => {
    const study = await cartStudy(clinic, [findings(LV, lvidd(46))], '090000');
    const seen = await api().get(reportPath(study.id));
    await study.send([wall('SRT:T-32619', 'SRT:F-30004')], '100000');
    const report = await api().get(reportPath(study.id));
    expect(report.reportDataGenerated.rwmaPlotData.Rest.join('')).to.equal('3---------------');
    expect(report.reportData).to.include('akinesis of the basal anterior segment');
    expect(report.basis).not.to.equal(seen.basis);
  });

  it("never overwrites a person's change, removal or own reading, and lists what it held back", async () => {
    const study = await cartStudy(clinic, [findings(LV, lvidd(46), tapse(20))], '090000');
    await api().put(`${READINGS}/${(await readingOf(study.id, 'lvidd')).id}`, { value: 4.9 });
    await api().delete(`${READINGS}/${(await readingOf(study.id, 'tapse')).id}`);
    await api().post(READINGS, { studyId: study.id, name: 'ivrt', value: 70, unit: 'ms' });
    expect((await api().get(sheetPath(study.id))).unused).to.eql([]);

    await study.send([findings(LV, lvidd(52, SELECTED), tapse(22), ivrt(80), num('LN:18154-5', 9, 'mm'))], '100000');
    expect(await valuesOf(api(), study.id))
      .to.include({ lvidd: 4.9, ivrt: 70, ivsd: 0.9 })
      .and.not.have.property('tapse');
    const { unused } = await api().get(sheetPath(study.id));
    expect(unused.map(({ kind, key, value }: any) => `${kind} ${key} ${value}`)).to.have.members([
      'HELD_BACK lvidd 5.2',
      'HELD_BACK tapse 2.2',
      'HELD_BACK ivrt 80',
    ]);
  });

  it('changes nothing once the report is confirmed, waits for an amendment, and is undone with a discarded one', async () => {
    const study = await cartStudy(clinic, [findings(LV, lvidd(46))], '090000');
    const referrer = { doctorType: 'REFERRING', prefix: 'Dr', firstName: 'Robin', lastName: 'Referrer' };
    await api().post('/api/entity/DoctorEntity', { studyId: study.id, ...referrer });
    expect((await postReport(api(), study.id, CONFIRM, 'Normal study.')).status).to.equal(200);
    await study.send([findings(LV, lvidd(52))], '100000');

    const path = `${READINGS}/${(await readingOf(study.id, 'lvidd')).id}`;
    const refusals = await Promise.all([
      api().send('POST', READINGS, { studyId: study.id, name: 'ivsd', value: 1, unit: 'cm' }),
      api().send('PUT', path, { value: 5 }),
      api().send('DELETE', path),
      api().send('PUT', `${sheetPath(study.id)}/aggregation`, { name: 'lvidd', aggregation: 'MAX' }),
      api().send('POST', `${sheetPath(study.id)}/import`),
      clinic.admin.send('POST', `${sheetPath(study.id)}/import`),
    ]);
    expect(new Set(refusals.map(({ body }) => body.code))).to.eql(new Set(['MEASUREMENTS_LOCKED']));
    expect((await valuesOf(api(), study.id)).lvidd).to.equal(4.6);
    expect((await api().get(sheetPath(study.id))).unused[0]).to.include({ kind: 'WAITING', key: 'lvidd', value: 5.2 });

    await postReport(api(), study.id, { isAutosave: true });
    await api().post(`${sheetPath(study.id)}/import`);
    expect((await valuesOf(api(), study.id)).lvidd).to.equal(5.2);

    await api().post(READINGS, { studyId: study.id, name: 'ivsd', value: 1, unit: 'cm', isPrimary: true });
    await api().delete(`${reportPath(study.id)}/amendment`);
    const restored = await api().get(sheetPath(study.id));
    expect(restored.readings.map(({ name, value, source }: any) => [name, value, source])).to.eql([
      ['lvidd', 4.6, 'CART'],
    ]);
    expect(restored.measurementStructure).to.eql({});
  });

  it("loses the cart's own EF when a person removes a volume behind it", async () => {
    const biplane = says('SRT:G-C036', 'DCM:125207');
    const study = await cartStudy(clinic, [
      findings(LV, biplane, num('LN:18026-5', 120, 'ml'), num('LN:18148-7', 48, 'ml'), num('LN:18043-0', 57, '%')),
    ]);
    const { data } = await api().get(sheetPath(study.id));
    expect(data.find(({ key }: any) => key === 'efBiplane')).to.include({ value: 60, cartValue: 57 });
    await api().delete(`${READINGS}/${(await readingOf(study.id, 'lvesvBiplane')).id}`);
    await api().post(`${sheetPath(study.id)}/import`);
    expect(await valuesOf(api(), study.id)).to.eql({ lvedvBiplane: 120 });
  });

  it('lists an unknown item, which a super admin alone can map for this and later reports', async () => {
    const items = [findings(LV, num(`99X:${unique()} Strain`, -19, '%'))];
    const study = await cartStudy(clinic, items);
    const [{ path, parentPath, label, context }] = (await api().get(sheetPath(study.id))).unused;
    const mapping = { path, parentPath, name: label, parentContainer: context, tickerName: 'gls' };
    expect((await api().send('POST', '/api/entity/DicomMappingEntity', mapping)).status).to.equal(403);
    expect(
      (await clinic.admin.send('POST', '/api/entity/DicomMappingEntity', { ...mapping, tickerName: 'x' })).status,
    ).to.equal(400);
    const { id } = await clinic.admin.post('/api/entity/DicomMappingEntity', mapping);
    await clinic.admin.post(`${sheetPath(study.id)}/import`);
    expect(await valuesOf(api(), study.id)).to.eql({ gls: -19 });
    expect(await valuesOf(api(), (await cartStudy(clinic, items)).id)).to.eql({ gls: -19 });

    await clinic.admin.delete(`/api/entity/DicomMappingEntity/${id}`);
    expect((await api().get(sheetPath(study.id))).importWaiting).to.equal(true);
    expect((await api().post(`${sheetPath(study.id)}/import`)).data).to.eql([]);
  });

  it('is exported as a file that dsrdump reads and that imports unchanged', async () => {
    const { id } = await phantomStudy({
      patient: { id: unique(), name: 'Müller^Zoë' },
      heart: 'severeMitralRegurgitation',
    });
    await eventually(async () => expect(await valuesOf(api(), id)).to.have.property('lvidd'));
    await api().post(READINGS, {
      studyId: id,
      name: 'pulmonaryAnnulusLongAxis',
      value: 7 / 3,
      unit: 'cm',
      stage: 'Low Dose',
    });
    const path = `/api/entity/StudyEntity/StructuredReport/${id}`;
    expect((await api().send('POST', path)).status).to.equal(403);
    const file = await clinic.admin.post(path);

    await using folder = await mkdtempDisposable(`${tmpdir()}/chordae-sr-`);
    await writeFile(`${folder.path}/sr.dcm`, file);
    const { status, stdout, stderr } = spawnSync('dsrdump', ['+Pc', `${folder.path}/sr.dcm`], { encoding: 'utf8' });
    expect([status, stderr.split('\n').filter((line) => line && !line.includes('VR checker'))]).to.eql([0, []]);
    expect(stdout).to.contain('Müller^Zoë').and.contain('(29436-3,LN,"LVIDd")');

    const StudyInstanceUID = newUid();
    await stow(api(), clinic.site.id, [await withTags(file, { StudyInstanceUID })]);
    const copy = await studyWithFiles(api(), StudyInstanceUID, 1);
    const original = await valuesOf(api(), id);
    await eventually(async () => expect(await valuesOf(api(), copy.id)).to.eql(original));
    const { data } = await clinic.admin.get(`/api/entity/AuditEntity?studyId=${id}&eventType=EXPORT`);
    expect(data).to.have.length(1);
  });
});
