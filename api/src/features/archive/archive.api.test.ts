import { expect } from 'chai';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { refuse, startColdStorage } from '../../../../test/support/stand-ins/cold-storage.ts';
import { sql } from '../../../../test/support/database.ts';
import { amend } from '../../../../test/support/deliveries.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { filesOf, resultOf, studyOfStills, unzipped } from '../../../../test/support/files.ts';
import { startInstallation } from '../../../../test/support/installation.ts';
import { postReport, reportPath } from '../../../../test/support/reports.ts';
import { hasS3Server, keysIn, startS3Server, type S3Server } from '../../../../test/support/stand-ins/s3-server.ts';
import { clipsOf, storescu } from '../../../../test/support/send-dicom.ts';
import { openShare } from '../../../../test/support/shares.ts';
import {
  archiveNow,
  instancesInOrthanc,
  signImaged,
  storesBecome,
  STUDIES,
  studyBecomes,
  useArchive,
} from '../../../../test/support/archive.ts';

const FILES = '/api/entity/StudyFileEntity';

(hasS3Server() ? describe : describe.skip)('the archive', () => {
  let s3: S3Server;
  let cold: Awaited<ReturnType<typeof startColdStorage>>;
  let clinic: Clinic;
  before(async () => void (s3 = await startS3Server()));
  after(() => s3.close());
  beforeEach(async () => {
    [cold, clinic] = [await startColdStorage(s3), await createClinic()];
  });
  afterEach(() => cold.close());

  const keys = () => keysIn(s3, `images/${clinic.site.id}/`);
  const keyOf = (fileId: string) => ({ Bucket: s3.settings.bucket, Key: `images/${clinic.site.id}/${fileId}.dcm` });
  const restore = (id: string) => clinic.doctor.api.post(`${STUDIES}/RestoreImages/${id}`);
  const becomes = (id: string, storage: string) => studyBecomes(clinic, id, { storage });
  const bytesOf = (fileIds: string[]) => Promise.all(fileIds.map((id) => clinic.admin.get(`/api/files/${id}`)));

  async function signedStudy(count = 2, tags = {}) {
    const study = await studyOfStills(clinic, count, tags);
    await signImaged(clinic, study.id);
    return { ...study, originals: study.sent.map((file: Uint8Array) => Buffer.from(file)) };
  }

  async function archivedStudy(settings: object = s3.settings) {
    await useArchive(clinic, settings);
    const study = await signedStudy();
    await archiveNow(clinic, study.id);
    return study;
  }

  it('moves the images out and back byte for byte, and keeps the report readable', async () => {
    const { id, fileIds, originals, tags } = await archivedStudy();
    const { api } = await clinic.addUser('REPORTING_DOCTOR', 'VIEW_ONLY');
    const object = await s3.client.getObject(keyOf(fileIds[0]));
    expect(Buffer.from(await object.Body!.transformToByteArray())).to.eql(originals[0]);
    await eventually(async () => expect(await instancesInOrthanc(clinic, tags.StudyInstanceUID)).to.equal(0));
    const [listed] = (await api.get(`${STUDIES}/study_list`)).data;
    expect(listed.storage).to.equal('ARCHIVED');
    expect(listed.archiveDate).to.be.a('string');
    expect((await api.get(`${reportPath(id)}.pdf`)).toString('latin1', 0, 5)).to.equal('%PDF-');

    await api.post(`${STUDIES}/RestoreImages/${id}`);
    await studyBecomes(clinic, id, { storage: 'AVAILABLE', archiveDate: null });
    expect(await bytesOf(fileIds)).to.eql(originals);
    expect((await api.send('GET', `/api/files/${fileIds[0]}/frames`)).status).to.equal(200);
  });

  it('refuses every way to an archived image with the reason, and still answers what the rows know', async () => {
    const { id, fileIds, tags } = await archivedStudy();
    const { admin } = clinic;
    const [file] = await filesOf(admin, id);
    const study = `/dicom-web/studies/${tags.StudyInstanceUID}`;
    const instance = `${study}/series/${tags.SeriesInstanceUID}/instances/${file.sopInstanceUid}`;
    const own = ['', '?frame=1', '/thumbnail', '/frames'].map((end) => `/api/files/${fileIds[0]}${end}`);
    const web = [study, instance, `${instance}/frames/1`, `${instance}/bulk/7FE00010`];
    const images = [{ studyFileId: file.id, masks: [] }];
    const answers = await Promise.all([
      ...[...own, ...web, `/api/files/alldicom/${id}`].map((path) => admin.send('GET', path)),
      admin.send('POST', `/api/files/${file.id}/video`, { masks: [], approved: true }),
      admin.send('POST', `/api/files/alldicom/${id}/deidentify`, { images, approved: true }),
    ]);
    for (const { status, body } of answers) expect([status, body.code]).to.eql([409, 'ARCHIVED']);
    expect(await admin.get(`${study}/metadata`)).to.have.length(2);
    expect((await clipsOf(admin, id))[0]).to.deep.include({ archived: { studyId: id, status: 'ARCHIVED' } });
  });

  it('waits for cold storage, asks for each file once, and restores one file or all', async () => {
    cold.hasExpeditedRoom = false;
    const { id, fileIds, originals } = await archivedStudy({
      ...cold.settings,
      storageClass: 'GLACIER',
      restoreTier: 'EXPEDITED',
    });
    const { api } = clinic.doctor;
    expect([...cold.objects.values()].map(({ storageClass }) => storageClass)).to.eql(['GLACIER', 'GLACIER']);
    expect((await api.send('GET', `${FILES}/Restore/${fileIds[0]}`)).status).to.be.oneOf([404, 405]);
    expect((await api.post(`${FILES}/Restore/${fileIds[0]}`)).status).to.equal('RESTORING');
    await eventually(() => expect(cold.restores).to.eql(['Standard']));
    expect(await api.get(`${FILES}/checkRestore/${fileIds[0]}`)).to.equal(true);
    expect((await api.send('GET', `/api/files/${fileIds[0]}`)).body.message).to.equal('Image is still restoring');

    cold.thaw();
    await storesBecome(clinic, id, ['ORTHANC', 'ARCHIVE']);
    expect(await api.get(`${FILES}/checkRestore/${fileIds[0]}`)).to.equal(false);
    await becomes(id, 'ARCHIVED');
    cold.hasExpeditedRoom = true;
    await restore(id);
    await eventually(() => expect(cold.restores).to.eql(['Standard', 'Expedited']));
    cold.thaw();
    await becomes(id, 'AVAILABLE');
    expect(await bytesOf(fileIds)).to.eql(originals);
  });

  it('keeps every image here when one copy is refused or is not confirmed', async () => {
    await useArchive(clinic, cold.settings);
    const { id, fileIds, originals } = await signedStudy();
    const failure = () => archiveNow(clinic, id).catch((error: Error) => error.message);
    const isSecond = (url = '') => url.includes(fileIds[1]);
    cold.intercept = ({ method, url }, answer) =>
      method === 'PUT' && isSecond(url) && refuse(answer, 403, 'AccessDenied');
    expect(await failure()).to.contain('AccessDenied');
    // A server that says it has stored the file, and has not.
    cold.intercept = ({ method, url }, answer) => method === 'PUT' && isSecond(url) && Boolean(answer.end());
    expect(await failure()).to.contain('did not confirm');
    await storesBecome(clinic, id, ['ORTHANC', 'ORTHANC']);
    expect(await bytesOf(fileIds)).to.eql(originals);
    const { problems } = await clinic.admin.get(`/api/entity/SiteEntity/${clinic.site.id}/storage`);
    expect(problems[0].problem).to.contain('did not confirm');

    cold.intercept = undefined;
    await archiveNow(clinic, id);
    await studyBecomes(clinic, id, { storage: 'ARCHIVED', storageProblem: null });
  });

  it('never takes back an altered or missing copy, and says so. The cart’s resend mends it', async () => {
    const { id, fileIds, sent, originals } = await archivedStudy();
    await s3.client.putObject({ ...keyOf(fileIds[0]), Body: originals[1] });
    await restore(id);
    await studyBecomes(clinic, id, { storage: 'ARCHIVED' });
    await storesBecome(clinic, id, ['ARCHIVE', 'ORTHANC']);
    expect((await clinic.admin.get(`${STUDIES}/${id}`)).storageProblem).to.contain('not what was sent');
    await s3.client.deleteObject(keyOf(fileIds[0]));
    await restore(id);
    await studyBecomes(clinic, id, {
      storage: 'ARCHIVED',
      storageProblem: 'The images could not be restored. An image is missing from the archive.',
    });

    await storescu(clinic.installation, clinic.site.aETitle, [sent[0]]);
    await studyBecomes(clinic, id, { storage: 'AVAILABLE', storageProblem: null });
    expect(Object.keys(unzipped(await clinic.admin.get(`/api/files/alldicom/${id}`)))).to.have.length(3);
  });

  it('takes by the site’s rule only what is old, signed, settled, unshared and not just restored', async () => {
    await useArchive(clinic, s3.settings);
    const [old, recent, amending, shared, restored] = await Promise.all([1, 2, 3, 4, 5].map(() => signedStudy(1)));
    const unsigned = await studyOfStills(clinic, 1);
    await postReport(clinic.doctor.api, amending.id, { reportStatus: 'PROVISIONAL' }, 'Small effusion.');
    await openShare(clinic.doctor.api, shared.id);
    await archiveNow(clinic, restored.id);
    await restore(restored.id);
    await becomes(restored.id, 'AVAILABLE');
    const age = (days: number, ...studies: { id: string }[]) =>
      sql(clinic.installation, 'update studies set firstSignedAt = firstSignedAt - interval ? day where id in (?)', [
        days,
        studies.map(({ id }) => id),
      ]);
    // The oldest go first, so these have been passed over by the time that `old` is taken.
    await age(400, amending, shared, restored);
    await age(366, old);
    await age(364, recent);
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, { archiveAfterDays: 365 });
    await becomes(old.id, 'ARCHIVED');
    const { counts } = await clinic.admin.get(`/api/entity/SiteEntity/${clinic.site.id}/storage`);
    expect(counts).to.eql({ ORTHANC: 5, ARCHIVE: 1, HEALTH_IMAGING: 0 });
    for (const { id } of [unsigned, amending, shared])
      expect((await clinic.admin.send('POST', `${STUDIES}/Archive/${id}`)).body.code).to.equal('STAYS');
  });

  it('leaves key images for an amendment, follows a split, restores for a link, and erases on a purge', async () => {
    await useArchive(clinic, s3.settings);
    const { admin, doctor } = clinic;
    const { id, fileIds } = await studyOfStills(clinic, 3);
    await doctor.api.post(`${STUDIES}/${id}/keyImages`, { studyFileId: fileIds[0], frame: 1 });
    await signImaged(clinic, id);
    await archiveNow(clinic, id);
    await storesBecome(clinic, id, ['ORTHANC', 'ARCHIVE', 'ARCHIVE']);

    await postReport(doctor.api, id, { reportStatus: 'PROVISIONAL' }, 'One image is of another study.');
    const archivedKey = await doctor.api.send('POST', `${STUDIES}/${id}/keyImages`, {
      studyFileId: fileIds[1],
      frame: 1,
    });
    expect(archivedKey.body.code).to.equal('ARCHIVED');
    const split = { SourceStudyId: id, StudyFileEntityIds: [fileIds[2]] };
    const { destinationStudyId } = await resultOf(admin, await admin.send('POST', `${STUDIES}/StudySplit`, split));
    await becomes(destinationStudyId, 'ARCHIVED');
    await amend(clinic, id);
    expect((await doctor.api.get(`${reportPath(id)}.pdf`)).toString('latin1')).to.contain('DCTDecode');

    const visitor = await openShare(doctor.api, id);
    await becomes(id, 'AVAILABLE');
    expect((await visitor.api.send('GET', `/api/files/${fileIds[1]}/frames`)).status).to.equal(200);
    await admin.delete(`${STUDIES}/${id}`);
    await admin.post(`${STUDIES}/Purge/${id}`);
    await eventually(async () => expect(await keys()).to.eql([keyOf(fileIds[2]).Key]));
  });

  it('follows a merge into or out of an archived study, and restores the images in their new one', async () => {
    const { api } = clinic.doctor;
    const archived = await archivedStudy({ ...cold.settings, storageClass: 'GLACIER' });
    const sibling = () => studyOfStills(clinic, 1, { PatientID: archived.tags.PatientID });
    const [late, last] = [await sibling(), await sibling()];
    const merge = async (SourceStudyId: string, DestinationStudyId: string) =>
      resultOf(api, await api.send('POST', `${STUDIES}/StudyMerge`, { SourceStudyId, DestinationStudyId }));

    await merge(late.id, archived.id);
    await studyBecomes(clinic, archived.id, { storage: 'ARCHIVED', imageCount: 3 });
    expect(await bytesOf(late.fileIds)).to.have.length(1);

    await postReport(api, archived.id, { reportStatus: 'PROVISIONAL' }, 'The images belong to the later study.');
    await restore(archived.id);
    await eventually(() => expect(cold.restores).to.have.length(2));
    await merge(archived.id, last.id);
    await studyBecomes(clinic, archived.id, { storage: 'AVAILABLE', archiveDate: null, imageCount: 0 });
    await studyBecomes(clinic, last.id, { storage: 'RESTORING', imageCount: 4 });
    cold.thaw();
    await becomes(last.id, 'AVAILABLE');
    expect(await bytesOf(archived.fileIds)).to.eql(archived.originals);
  });

  it('refuses settings that would put images out of reach', async () => {
    const { admin, site } = clinic;
    const fieldOf = async (method: string, path: string, body: object) =>
      (await admin.send(method, `/api/entity/${path}`, body)).body.errors[0].field;
    expect(await fieldOf('PUT', `SiteEntity/${site.id}`, { archiveAfterDays: 30 })).to.equal('archiveAfterDays');
    const keyless = { name: 'A', bucket: 'b', endpoint: s3.settings.endpoint };
    expect(await fieldOf('POST', 'ArchiveEntity', keyless)).to.equal('accessKeyId');
    await archivedStudy();
    const path = `ArchiveEntity/${(await admin.get(`/api/entity/SiteEntity/${site.id}`)).archiveId}`;
    expect(await fieldOf('PUT', path, { bucket: 'other' })).to.equal('bucket');
    expect((await admin.send('DELETE', `/api/entity/${path}`)).status).to.equal(409);
    expect(await admin.post(`/api/entity/${path}/test`)).to.eql({ problem: null });
  });

  it('loses nothing when the server is killed as it archives and as it restores', async function () {
    this.timeout(180_000);
    const installation = await startInstallation();
    try {
      clinic = await createClinic({}, installation);
      await useArchive(clinic, cold.settings);
      const { id, fileIds, originals, tags } = await signedStudy(6);
      async function killDuring(method: string, call: string, storage: string) {
        const killed = Promise.withResolvers<void>();
        cold.intercept = (request) => {
          if (request.method !== method || !request.url!.includes(fileIds[5])) return false;
          cold.intercept = undefined;
          installation.killPart('api');
          killed.resolve();
          return false;
        };
        await Promise.all([clinic.admin.send('POST', `${STUDIES}/${call}/${id}`).catch(() => {}), killed.promise]);
        // As if the dead worker's lease had run out.
        await sql(installation, 'update jobs set runAt = utc_timestamp(3) where running');
        await becomes(id, storage);
      }
      await killDuring('PUT', 'Archive', 'ARCHIVED');
      await eventually(async () => expect(await instancesInOrthanc(clinic, tags.StudyInstanceUID)).to.equal(0));
      await killDuring('GET', 'RestoreImages', 'AVAILABLE');
      expect(await bytesOf(fileIds)).to.eql(originals);
    } finally {
      await installation.stop();
    }
  });
});
