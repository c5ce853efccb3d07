import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { filesOf, newIdentity, resultOf, stills, studyOfStills, tagsByDcmtk } from '../../../../test/support/files.ts';
import { BARS, colourBars, imageFile } from '../../../../test/support/pictures.ts';
import { storescu, stow, studyWithFiles, withTags } from '../../../../test/support/send-dicom.ts';

const HELD = '/api/entity/ArrivalEntity';

describe('reconciliation', () => {
  let clinic: Clinic;
  beforeEach(async () => (clinic = await createClinic()));
  const cases = async (query = '') => (await clinic.doctor.api.get(`${HELD}/held_list${query}`)).data;
  const resolve = async (held: any, body: object, api = clinic.doctor.api) =>
    resultOf(api, await api.send('POST', `${HELD}/${held.id}/resolve`, body));
  async function holdAs(files: Uint8Array[]) {
    await stow(clinic.doctor.api, clinic.site.id, files);
    const [held, ...others] = await cases();
    expect(others).to.eql([]);
    return held;
  }
  const firstFileOf = async (uid: string, count: number) => {
    const [file] = await filesOf(clinic.admin, (await studyWithFiles(clinic.admin, uid, count)).id);
    return tagsByDcmtk(await clinic.admin.get(`/api/files/${file.id}`));
  };

  it('offers likely matches, and files a case under the chosen patient, whose identity it then carries', async () => {
    const known = await studyOfStills(clinic, 1, { PatientName: 'Smith^Jane' });
    const namesake = await studyOfStills(clinic, 1, { PatientName: 'Smyth^Jane' });
    await studyOfStills(clinic, 1, { PatientName: 'Jones^Ann' });
    const tags = newIdentity({ PatientID: known.tags.PatientID, PatientName: 'Smyth^Jane' });
    const files = stills(3, tags);
    const held = await holdAs(files);
    expect(held).to.include({
      reason: 'NAME_DIFFERS',
      fileCount: 3,
      patientName: 'Jane Smyth',
      studyDay: '2026-03-02',
    });
    const { data } = await clinic.doctor.api.get(`${HELD}/${held.id}/matches`);
    expect(data.map(({ patient, agrees }: any) => [patient.id, agrees])).to.eql([
      [known.patientId, ['patientId', 'dob']],
      [namesake.patientId, ['name', 'dob']],
    ]);
    const elsewhere = await (await createClinic()).addStudy();
    expect(
      (
        await clinic.admin.send('POST', `${HELD}/${held.id}/resolve`, {
          action: 'ATTACH',
          patientKey: elsewhere.patientId,
        })
      ).status,
    ).to.equal(400);

    expect(await resolve(held, { action: 'ATTACH', patientKey: known.patientId })).to.eql({
      filed: 3,
      repeats: 0,
      held: 0,
    });
    expect(await firstFileOf(tags.StudyInstanceUID, 3)).to.include({ PatientName: 'Smith^Jane' });
    await stow(clinic.doctor.api, clinic.site.id, files);
    expect(await cases()).to.eql([]);

    const born = await holdAs(
      stills(
        1,
        newIdentity({ PatientID: known.tags.PatientID, PatientName: 'Smith^Jane', PatientBirthDate: '19600518' }),
      ),
    );
    await resolve(born, { action: 'ATTACH', patientKey: known.patientId, correctPatient: true });
    expect(await firstFileOf(known.studyInstanceUID, 1)).to.include({ PatientBirthDate: '19600518' });
  });

  it('moves a study that was sent again with a corrected id, and doubles no picture', async () => {
    const study = await studyOfStills(clinic, 2);
    const PatientID = unique();
    const resent = await Promise.all(
      [...study.sent, ...stills(1, study.tags)].map((file) => withTags(file, { PatientID })),
    );
    const held = await holdAs(resent);
    expect(held.reason).to.equal('STUDY_OF_ANOTHER_PATIENT');
    const taken = await clinic.doctor.api.send('POST', `${HELD}/${held.id}/resolve`, {
      action: 'NEW_PATIENT',
      newPatient: { patientId: study.tags.PatientID },
    });
    expect(taken.body.message).to.equal('Patient already exists');
    const outcome = await resolve(held, {
      action: 'NEW_PATIENT',
      newPatient: { patientId: PatientID },
      moveStudy: true,
    });
    expect(outcome).to.eql({ filed: 1, repeats: 2, held: 0 });
    expect(await firstFileOf(study.studyInstanceUID, 3)).to.include({ PatientID });
  });

  it('keeps two patients’ studies apart, and two different pictures, under UIDs of their own', async () => {
    const study = await studyOfStills(clinic, 1);
    const [{ sopInstanceUid: SOPInstanceUID }] = await filesOf(clinic.admin, study.id);
    const different = imageFile({ ...BARS, ...study.tags, SOPInstanceUID }, [colourBars(1)]);
    await resolve(await holdAs([different]), { action: 'ATTACH', patientKey: study.patientId });
    await stow(clinic.admin, clinic.site.id, [different]);
    const uids = (await filesOf(clinic.admin, study.id)).map((file) => file.sopInstanceUid);
    expect([new Set(uids).size, await cases()]).to.eql([2, []]);

    const patientId = unique();
    await resolve(await holdAs(stills(1, { ...study.tags, PatientID: patientId })), {
      action: 'NEW_PATIENT',
      newPatient: { patientId },
    });
    const studies = (await clinic.doctor.api.get('/api/entity/StudyEntity?orderBy=created')).data;
    expect(new Set(studies.flatMap((each: any) => [each.patientId, each.studyInstanceUID])).size).to.equal(4);
  });

  it('lets a super admin give a site to what was sent to an unknown AE title', async () => {
    const tags = newIdentity();
    await storescu(clinic.installation, 'NOWHERE', stills(1, tags));
    const held = await eventually(async () => {
      const { data } = await clinic.admin.get(`${HELD}?studyInstanceUid=${tags.StudyInstanceUID}`);
      return data[0] ?? Promise.reject(new Error('Not held yet'));
    });
    expect(await cases()).to.eql([]);
    await resolve(held, { action: 'ACCEPT', siteId: clinic.site.id }, clinic.admin);
    await studyWithFiles(clinic.doctor.api, tags.StudyInstanceUID, 1);
    expect((await clinic.admin.send('GET', `${HELD}/${held.id}`)).status).to.equal(404);
  });

  it('keeps what is set aside, and files it later under a new patient', async () => {
    const vivid =
      process.env.SAMPLES_DIR &&
      join(process.env.SAMPLES_DIR, 'echo-cine/ge-vivid-e95_colour_jpeg-baseline_27f_DERIVED.dcm');
    const file = vivid ? readFileSync(vivid) : stills(1, newIdentity({ PatientID: undefined }))[0];
    const held = await holdAs([file]);
    expect(held.reason).to.equal('NO_PATIENT_ID');
    expect(file.equals(await clinic.doctor.api.get(`${HELD}/${held.id}/original`))).to.equal(true);
    await clinic.doctor.api.post(`${HELD}/${held.id}/dismiss`, { reason: 'A test pattern' });
    expect([await cases(), (await cases('?dismissed=true'))[0].dismissal]).to.eql([[], 'A test pattern']);
    await resolve(held, {
      action: 'NEW_PATIENT',
      newPatient: { patientId: 'V1', firstName: 'Zoë', lastName: 'Müller', dob: '1950-01-02' },
    });
    expect(await firstFileOf(held.studyInstanceUid, 1)).to.include({
      PatientID: 'V1',
      PatientName: 'Müller^Zoë',
      PatientBirthDate: '19500102',
    });
  });
});
