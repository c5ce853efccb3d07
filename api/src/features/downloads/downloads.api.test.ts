import { suggestMasks } from '@chordae/domain/images/masks.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { filesOf, resultOf, studyOfStills, tagsByDcmtk, unzipped } from '../../../../test/support/files.ts';
import { converted, difference, rgbOf } from '../../../../test/support/pictures.ts';
import { stow, studyWithFiles, withTags } from '../../../../test/support/send-dicom.ts';

const SAMPLES = process.env.SAMPLES_DIR;

/** Unzips with Info-ZIP, then has DCMTK follow the DICOMDIR's offsets and write it anew. Answers the records that it found. */
function indexByDcmtk(zip: Buffer) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'chordae-disc-'));
  writeFileSync(join(folder.path, 'disc.zip'), zip);
  const script =
    'unzip -q disc.zip && dcmmkdir --append --general-dvd-jpeg -Nxc -Nec -Nrc +I -nb DICOM/IM000001 2>&1 && dcmdump DICOMDIR';
  const dump = execFileSync('sh', ['-c', script], { cwd: folder.path }).toString();
  expect(dump).not.to.match(/^[EF]: /m);
  return [...dump.matchAll(/CS \[(.*)\].*DirectoryRecordType/g)].map(([, type]) => type);
}

describe('files that leave', () => {
  let clinic: Clinic;
  before(async () => (clinic = await createClinic()));
  const zipOf = (studyId: string) => clinic.doctor.api.get<Buffer>(`/api/files/alldicom/${studyId}`);
  async function takeIn(file: Uint8Array) {
    await stow(clinic.admin, clinic.site.id, [file]);
    return (await clinic.doctor.api.get('/api/entity/StudyFileEntity?orderBy=created&descending=true&pageSize=1'))
      .data[0];
  }
  async function deidentified(studyId: string, images: object[]) {
    const { api } = clinic.doctor;
    const { url } = await resultOf(
      api,
      await api.send('POST', `/api/files/alldicom/${studyId}/deidentify`, { images, approved: true }),
    );
    expect((await clinic.admin.send('GET', url)).status).to.equal(404);
    return api.get<Buffer>(url);
  }
  const frameByDcmtk = (file: Buffer, frame = 1) =>
    rgbOf(converted(file, 'dcmj2pnm', ['+on', '+F', String(frame), 'IN', 'OUT']));

  it('zips a study’s files unchanged, with a DICOMDIR that DCMTK can follow', async () => {
    const patient = { id: unique(), name: 'Müller^Zoë' };
    const { files, studyInstanceUid } = await makeStudy({ size: 'tiny', protocol: { benchClips: 2 }, patient });
    await stow(clinic.admin, clinic.site.id, files);
    const zip = await zipOf((await studyWithFiles(clinic.admin, studyInstanceUid, 3)).id);
    const { DICOMDIR, ...contents } = unzipped(zip);
    expect(Object.values(contents).map((bytes, index) => bytes.equals(files[index].bytes))).to.eql([true, true, true]);
    expect(indexByDcmtk(zip)).to.eql(['PATIENT', 'STUDY', 'SERIES', 'IMAGE', 'IMAGE', 'SERIES', 'SR DOCUMENT']);
    expect(tagsByDcmtk(DICOMDIR)).to.include({
      PatientName: 'Müller^Zoë',
      ReferencedFileID: 'DICOM\\IM000003',
      ReferencedSOPInstanceUIDInFile: files[2].sopInstanceUid,
    });
    expect(
      (await clinic.doctor.api.send('GET', `/api/files/alldicom/${(await clinic.addStudy()).id}`)).body.code,
    ).to.equal('NO_IMAGES');
  });

  it('carries the corrected identity on every way out, after an edit, a move and a merge, and keeps the original', async () => {
    const { api } = clinic.doctor;
    const study = await studyOfStills(clinic, 1, { OtherPatientNames: 'Former^Name', PatientAge: '065Y' });
    const single = () => api.get<Buffer>(`/api/files/${study.fileIds[0]}`);
    async function expectEverywhere(expected: object) {
      const [file, { DICOMDIR, 'DICOM/IM000001': zipped }] = [await single(), unzipped(await zipOf(study.id))];
      expect(tagsByDcmtk(file)).to.include(expected).and.not.have.any.keys('OtherPatientNames', 'PatientAge');
      expect(tagsByDcmtk(DICOMDIR)).to.include(expected);
      const wado = await api.get<Buffer>(`/dicom-web/studies/${study.studyInstanceUID}`);
      expect([zipped.equals(file), wado.includes(file)]).to.eql([true, true]);
    }
    const original = await api.get(`/api/entity/PatientEntity/${study.patientId}`);
    const edit = {
      patientId: unique(),
      name: 'Zoë Müller',
      firstName: 'Zoë',
      lastName: 'Müller',
      dob: '1961-06-18',
      gender: 'OTHER',
    };
    await api.put(`/api/entity/PatientEntity/${study.patientId}`, edit);
    await expectEverywhere({
      PatientID: edit.patientId,
      PatientName: 'Müller^Zoë',
      PatientBirthDate: '19610618',
      PatientSex: 'O',
    });

    const { patient: right } = await clinic.addStudy({ dob: '1970-01-01' });
    await api.post('/api/entity/StudyEntity/MoveStudy', { studyId: study.id, patientId: right.id });
    await expectEverywhere({ PatientID: right.patientId, PatientName: 'Sample^Sam', PatientSex: 'M' });
    await api.post('/api/entity/PatientEntity/MergePatients', { duplicateId: right.id, survivorId: study.patientId });
    await expectEverywhere({ PatientID: edit.patientId, PatientName: 'Müller^Zoë' });

    await api.put(`/api/entity/PatientEntity/${study.patientId}`, original);
    expect((await single()).equals(study.sent[0])).to.equal(true);
  });

  it('de-identifies: no name, id, date or UID is left, masks are black in every frame, and calibration stays', async () => {
    const patient = { id: unique(), name: 'Secretson^Selma', birthDate: '19610412' };
    const options = {
      patient,
      accessionNumber: 'ACC77123',
      referrer: 'Referrington^Ray',
      studyDate: '2026-03-02',
      tags: { ImageComments: 'Selma was anxious' },
    };
    const { files, studyInstanceUid } = await makeStudy({ size: 'tiny', protocol: { benchClips: 2 }, ...options });
    await stow(clinic.admin, clinic.site.id, files);
    const study = await studyWithFiles(clinic.admin, studyInstanceUid, 3);
    const rows = await filesOf(clinic.admin, study.id);
    const image = {
      studyFileId: rows.find((row) => row.sopInstanceUid === files[0].sopInstanceUid).id,
      masks: [{ x: 0, y: 0, width: 160, height: 64 }],
    };
    const start = (images: object[], approved = true) =>
      clinic.doctor.api.send('POST', `/api/files/alldicom/${study.id}/deidentify`, { images, approved });
    expect((await start([image], false)).status).to.equal(400);
    expect((await start([{ studyFileId: rows.find((row) => !row.image).id, masks: [] }])).status).to.equal(422);

    const zip = await deidentified(study.id, [image]);
    expect(indexByDcmtk(zip)).to.eql(['PATIENT', 'STUDY', 'SERIES', 'IMAGE']);
    const contents = unzipped(zip);
    const everything = Buffer.concat(Object.values(contents));
    for (const clue of [
      patient.id,
      'Secretson',
      'Selma',
      '19610412',
      '20260302',
      'ACC77123',
      'Referrington',
      studyInstanceUid,
      files[0].sopInstanceUid,
    ])
      expect(everything.includes(clue), clue).to.equal(false);
    const file = contents['DICOM/IM000001'];
    const { PhysicalDeltaX, FrameTime, NumberOfFrames } = tagsByDcmtk(files[0].bytes);
    expect(tagsByDcmtk(file)).to.include({ PatientIdentityRemoved: 'YES', PhysicalDeltaX, FrameTime, NumberOfFrames });
    for (const frame of [1, Number(NumberOfFrames)]) {
      const [before, after, masked] = [
        await frameByDcmtk(files[0].bytes, frame),
        await frameByDcmtk(file, frame),
        160 * 64 * 3,
      ];
      expect([Math.max(...before.subarray(0, masked)) > 100, Math.max(...after.subarray(0, masked)) < 8]).to.eql([
        true,
        true,
      ]);
      expect(difference(before.subarray(masked), after.subarray(masked)).mean).to.be.below(2);
    }
  });

  it('drops the private tags where GE repeats name and id, and keeps a CT’s values', async function () {
    if (!SAMPLES) this.skip();
    const privately = { '(6003,0010)': 'GEMS_Ultrasound_ImageGroup_001', '(6003,1099)': '53\\45\\43\\52\\45\\54' };
    for (const name of [
      'echo-still/ge-echopac_spectral-doppler_rgb',
      'echo-still/ge-echopac_m-mode_palette',
      'echo-cine/acme_plax-colour_palette-rle_10f',
    ]) {
      const sent = await withTags(join(SAMPLES, `${name}.dcm`), {
        PatientID: unique(),
        StudyInstanceUID: `2.25.${Date.now()}`,
        ...privately,
      });
      const row = await takeIn(sent);
      const masks = suggestMasks(row.image);
      const file = unzipped(await deidentified(row.studyId, [{ studyFileId: row.id, masks }]))['DICOM/IM000001'];
      expect([sent.includes('SECRET'), file.includes('SECRET')]).to.eql([true, false]);
      expect(converted(file, 'sh', ['-c', 'dcmdump in.dcm > out.dcm']).toString()).not.to.match(
        /^ *\(\w{3}[13579bdf],/m,
      );
      const expected = await rgbOf(join(SAMPLES, `${name}.png`));
      for (const { x, y, width, height } of masks)
        for (let line = y; line < y + height; line++)
          expected.fill(0, (line * row.image.columns + x) * 3, (line * row.image.columns + x + width) * 3);
      expect(difference(expected, await frameByDcmtk(file)).mean, name).to.be.below(
        row.image.frameCount > 1 ? 2.5 : 0.5,
      );
    }
    const slice = readFileSync(join(SAMPLES, 'ct/philips-ingenuity_head-phantom_28-slices/I10.dcm'));
    const row = await takeIn(slice);
    const file = unzipped(await deidentified(row.studyId, [{ studyFileId: row.id, masks: [] }]))['DICOM/IM000001'];
    expect(file.subarray(-512 * 512 * 2).equals(slice.subarray(-512 * 512 * 2))).to.equal(true);
    expect(Number(tagsByDcmtk(file).RescaleIntercept)).to.equal(-1024);
  });

  it('keeps a name as written from arrival to the list, the search and the PDF', async function () {
    if (!SAMPLES) this.skip();
    const { api } = clinic.doctor;
    const names = {
      chrFren: ['Jérôme'],
      chrGerm: ['Äneas', 'Rüdiger'],
      chrH31: ['山田', '太郎'],
      chrX1: ['王', '小東'],
      chrHbrw: ['שרון', 'דבורה'],
      chrArab: ['قباني', 'لنزار'],
    };
    for (const [sample, parts] of Object.entries(names)) {
      const { studyId } = await takeIn(readFileSync(join(SAMPLES, `charset/${sample}.dcm`)));
      const found = await api.get(`/api/entity/StudyEntity/study_list?searchStr=${encodeURIComponent(parts[0])}`);
      expect(
        found.data.map(({ id }: any) => id),
        sample,
      ).to.eql([studyId]);
      const pdf = await api.get(`/api/entity/StudyEntity/${studyId}/report.pdf`);
      const text = converted(pdf, 'pdftotext', ['IN', 'OUT'], ['in.pdf', 'out.txt'])
        .toString()
        .normalize('NFKC')
        .toUpperCase();
      for (const part of parts)
        expect([found.data[0].patient.name.includes(part), text.includes(part.toUpperCase())], part).to.eql([
          true,
          true,
        ]);
    }
  });
});
