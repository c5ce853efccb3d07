import { expect } from 'chai';
import { zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { newIdentity, partForm, resultOf, stills, uploadInParts } from '../../../../test/support/files.ts';
import { imageFile } from '../../../../test/support/pictures.ts';
import { newUid, studyWithFiles } from '../../../../test/support/send-dicom.ts';

const PART = 5_242_880;

describe('DICOM upload', () => {
  let clinic: Clinic;
  const send = (bytes: Uint8Array, declared = {}) =>
    uploadInParts(clinic.doctor.api, clinic.site.aETitle, bytes, declared);
  const linesOf = async (bytes: Uint8Array, declared = {}) =>
    (await resultOf(clinic.doctor.api, await send(bytes, declared))).files;
  before(async () => (clinic = await createClinic()));

  it('goes on from the parts that arrived, and keeps the file unchanged', async () => {
    const { api } = clinic.doctor;
    const tags = newIdentity();
    const file = imageFile({ ...tags, Rows: 1400, Columns: 1400 }, [randomBytes(1400 * 1400 * 3)]);
    const start = { AETitle: clinic.site.aETitle, StudyInstanceUID: tags.StudyInstanceUID, resumeKey: 'the same file' };
    const { uploadId } = await api.post('/api/upload/InitiateUpload', start);
    const first = {
      ETag: (await api.post('/api/upload/UploadPart', partForm(uploadId, 1, file.subarray(0, PART)))).eTag,
      PartNumber: 1,
    };
    expect(await api.post('/api/upload/InitiateUpload', start))
      .to.include({ uploadId })
      .and.deep.include({ partETags: [first] });

    const complete = (partETags: object[]) => api.send('POST', '/api/upload/CompleteUpload', { uploadId, partETags });
    expect((await complete([first, { ETag: 'none', PartNumber: 2 }])).body.message).to.match(/^Part 2 is missing/);
    expect((await api.send('POST', '/api/upload/UploadPart', partForm(uploadId, 2, file))).status).to.equal(413);
    const colleague = await clinic.addUser('SITE_USER');
    const rest = partForm(uploadId, 2, file.subarray(PART));
    expect((await colleague.api.send('POST', '/api/upload/UploadPart', rest)).status).to.equal(404);
    const second = { ETag: (await api.post('/api/upload/UploadPart', rest)).eTag, PartNumber: 2 };
    expect((await complete([first])).status).to.equal(400);

    const [answer, again] = [await complete([second, first]), await complete([first, second])];
    expect(again.body.id).to.equal(answer.body.id);
    const [{ outcome, studyId }] = (await resultOf(api, answer)).files;
    const [stored] = (await api.get(`/api/entity/StudyFileEntity?studyId=${studyId}`)).data;
    expect([outcome, file.equals(await api.get(`/api/files/${stored.id}`))]).to.eql(['FILED', true]);
    expect(globSync(`uploads/${uploadId}/*.part`, { cwd: clinic.installation.dataDir })).to.eql([]);
  });

  it('gives every file of a zip its line, judges duplicates by UID and not by name, and has no cap of 50', async () => {
    const tags = newIdentity();
    const images = stills(52, tags);
    const lines = await linesOf(
      zipSync({
        ...Object.fromEntries(images.map((image, index) => [`S${index}/IM1`, image])),
        'COPY/IM9': images[0],
        'README.TXT': Buffer.from('Viewer for Windows'),
        CUT: images[1].subarray(0, 400),
        NOMODALITY: stills(1, { ...tags, Modality: undefined })[0],
        NOSERIES: stills(1, { ...tags, SeriesInstanceUID: undefined })[0],
        NOID: stills(1, newIdentity({ PatientID: undefined }))[0],
      }),
      { fileName: 'disc.zip' },
    );
    expect(lines.slice(0, 52).filter((line: any) => line.outcome === 'FILED')).to.have.length(52);
    expect(lines.slice(52).map((line: any) => [line.name, line.outcome, line.message.split('.')[0]])).to.eql([
      ['disc.zip/COPY/IM9', 'DUPLICATE', 'The site already has this file'],
      ['disc.zip/README.TXT', 'SKIPPED', 'Invalid or non-DICOM file selected for upload'],
      ['disc.zip/CUT', 'REFUSED', 'Failed to parse DICOM file'],
      ['disc.zip/NOMODALITY', 'REFUSED', 'Missing required DICOM tags: Modality'],
      ['disc.zip/NOSERIES', 'REFUSED', 'Missing required DICOM tags: SeriesInstanceUID'],
      ['disc.zip/NOID', 'HELD', 'It has no patient id'],
    ]);
    await studyWithFiles(clinic.doctor.api, tags.StudyInstanceUID, 52);
  });

  it('takes the birth date that was asked for, and refuses a file that is not the one announced', async () => {
    const tags = newIdentity({ PatientBirthDate: undefined });
    const [file] = stills(1, tags);
    const preview = await clinic.doctor.api.post('/api/upload/Preview', file.subarray(0, 1000));
    expect([preview.patient.dob, preview.studyInstanceUid, preview.studyDay]).to.eql([
      null,
      tags.StudyInstanceUID,
      '2026-03-02',
    ]);
    expect((await send(file, { StudyInstanceUID: newUid() })).body.message).to.equal(
      'Study Instance UID mismatch across files.',
    );
    expect(await send(Buffer.from('%PDF-1.7'))).to.nested.include({
      status: 422,
      'body.message': 'Invalid or non-DICOM file selected for upload',
    });
    await linesOf(file, { PatientBirthDate: '1971-02-03' });
    expect((await clinic.doctor.api.get(`/api/entity/PatientEntity?patientId=${tags.PatientID}`)).data[0].dob).to.equal(
      '1971-02-03',
    );
    const tooLarge = { AETitle: clinic.site.aETitle, fileSize: 4 * 1024 ** 3 + 1 };
    expect((await clinic.doctor.api.send('POST', '/api/upload/InitiateUpload', tooLarge)).status).to.equal(413);
  });

  it('refuses a zip that unpacks past the limit before taking in any of it, and names damage', async () => {
    const tags = newIdentity();
    const entries = Object.fromEntries(stills(6, tags).map((image, index) => [`IM${index}`, image]));
    const claiming = (size: number) => {
      const zip = Buffer.from(zipSync(entries));
      for (let at = zip.indexOf('PK\x01\x02'); at >= 0; at = zip.indexOf('PK\x01\x02', at + 1))
        zip.writeUInt32LE(size, at + 24);
      return zip;
    };
    expect((await send(claiming(4e9))).body.message).to.contain('unpacks to more than the limit of 20 GB');
    expect((await linesOf(claiming(100)))[0].message).to.equal('Its copy in the zip is damaged.');
    const flipped = Buffer.from(zipSync({ IM0: entries.IM0 }, { level: 0 }));
    flipped[5000] ^= 1;
    expect((await linesOf(flipped))[0].message).to.equal('Its copy in the zip is damaged.');
    expect((await send(flipped.subarray(0, 6000))).body.message).to.match(/^The zip is damaged or cut short/);
    expect((await clinic.doctor.api.get(`/api/entity/PatientEntity?patientId=${tags.PatientID}`)).totalCount).to.equal(
      0,
    );
  });

  it('takes a real disc, and lists its DICOMDIR as skipped', async function () {
    if (!process.env.SAMPLES_DIR) this.skip();
    const cwd = join(process.env.SAMPLES_DIR, 'dicomdir/pydicom-set');
    const names = globSync(['DICOMDIR', '98892001/**'], { cwd }).filter((name) => statSync(join(cwd, name)).isFile());
    const lines = await linesOf(
      zipSync(Object.fromEntries(names.map((name) => [name, readFileSync(join(cwd, name))]))),
    );
    const { FILED, SKIPPED } = Object.groupBy(lines, (line: any) => line.outcome);
    expect([FILED?.length, SKIPPED?.map((line: any) => line.message)]).to.eql([
      7,
      ['It is the index of a disc, not an image.'],
    ]);
  });
});
