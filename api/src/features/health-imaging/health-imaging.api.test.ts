import { expect } from 'chai';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { filesOf, newIdentity, stills, studyOfStills, tagsByDcmtk, unzipped } from '../../../../test/support/files.ts';
import { HTJ2K, startHealthImaging } from '../../../../test/support/stand-ins/health-imaging.ts';
import { BARS, colourBars, imageFile, rgbOf } from '../../../../test/support/pictures.ts';
import { hasS3Server, keysIn, startS3Server, type S3Server } from '../../../../test/support/stand-ins/s3-server.ts';
import { newUid, storescu, stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { importNow, instancesInOrthanc, storesBecome, STUDIES } from '../../../../test/support/archive.ts';

const [THERE, HERE] = ['HEALTH_IMAGING', 'ORTHANC'];

(hasS3Server() ? describe : describe.skip)('HealthImaging as a site’s image store', () => {
  let s3: S3Server;
  let aws: Awaited<ReturnType<typeof startHealthImaging>>;
  let clinic: Clinic;
  let datastore: { id: string };
  before(async () => void (s3 = await startS3Server()));
  after(() => s3.close());
  beforeEach(async () => {
    [aws, clinic] = [await startHealthImaging(s3), await createClinic()];
    datastore = await aws.serve(clinic);
  });
  afterEach(() => aws.close());

  const ask = (call: string, query: Record<string, string>, { api } = clinic.doctor) =>
    api.send('GET', `/api/HealthImaging/${call}?${new URLSearchParams(query)}`);
  const problemOf = async (id: string) => (await clinic.admin.get(`${STUDIES}/${id}`)).storageProblem;
  const studyUidsThere = () => [...aws.imageSets.values()].map((set) => [...set.values()].map(({ study }) => study));

  /** A loop of three frames, and four stills in a series each. */
  async function importedStudy() {
    const tags = newIdentity();
    const loop = imageFile({ ...BARS, ...tags, InstanceNumber: 0, NumberOfFrames: 3, FrameTime: 40 }, [
      Buffer.concat([0, 1, 2].map(colourBars)),
    ]);
    const sent = [loop, ...[1, 2, 3, 4].flatMap(() => stills(1, { ...tags, SeriesInstanceUID: newUid() }))];
    await stow(clinic.admin, clinic.site.id, sent);
    const { id } = await studyWithFiles(clinic.admin, tags.StudyInstanceUID, 5);
    await importNow(clinic, id);
    const files = await filesOf(clinic.admin, id);
    const path = `studies/${tags.StudyInstanceUID}/series/${tags.SeriesInstanceUID}/instances/${files[0].sopInstanceUid}`;
    return {
      id,
      tags,
      sent,
      files,
      url: `${aws.settings.endpoint}/datastore/${aws.settings.datastoreId}/${path}/frames/2`,
    };
  }

  it('imports what arrives, gives up the local copy, and shows and sends the same pictures from HTJ2K', async () => {
    aws.faults.throttled = 1;
    const { id, tags, sent, files } = await importedStudy();
    const { api } = clinic.doctor;
    for (const file of files) expect(file).to.include({ store: THERE, status: 'AVAILABLE', transferSyntax: HTJ2K });
    expect(await keysIn(s3, 'chordae-import/')).to.eql([]);
    await storescu(clinic.installation, clinic.site.aETitle, [sent[0]!, ...stills(1, { ...tags, InstanceNumber: 9 })]);
    await studyWithFiles(api, tags.StudyInstanceUID, 6);
    expect((await clinic.admin.get(`${STUDIES}/${id}/storage`)).isMoving).to.equal(true);
    await importNow(clinic, id);
    await eventually(async () => expect(await instancesInOrthanc(clinic, tags.StudyInstanceUID)).to.equal(0));

    expect(await rgbOf(await api.get(`/api/files/${files[0].id}?frame=3`))).to.eql(colourBars(2));
    await api.put(`/api/entity/PatientEntity/${(await api.get(`${STUDIES}/${id}`)).patientId}`, {
      patientId: 'MENDED',
    });
    const zip = unzipped(await api.get(`/api/files/alldicom/${id}`));
    expect(Object.keys(zip)).to.have.length(7);
    expect(zip['DICOM/IM000001']!.includes(HTJ2K) && zip['DICOM/IM000001']!.includes('MENDED')).to.equal(true);

    aws.faults.isDown = true;
    const { status, body } = await api.send('GET', `/api/files/${files[0].id}`);
    expect([status, body.message]).to.eql([503, 'The call to HealthImaging failed: InternalServerException.']);
  });

  it('searches every page, and answers metadata and frames only from the site’s own datastore (A8)', async () => {
    const { tags, files, url } = await importedStudy();
    const { datastoreId, arn, endpoint } = aws.settings;
    const search = { datastoreId, studyInstanceUid: tags.StudyInstanceUID };
    const found = (await ask('SearchImageSetsByStudy', search)).body;
    expect(found.map(({ imageSetId }: any) => imageSetId)).to.have.members([...aws.imageSets.keys()]);
    expect(aws.calls.filter((call) => call.endsWith('searchImageSets'))).to.have.length(3);
    const imageSet = { datastoreId, imageSetId: files[0].ahiImageSetId };
    const { Study } = (await ask('GetImageSetMetadata', imageSet)).body;
    expect(Study.Series[tags.SeriesInstanceUID].Instances[files[0].sopInstanceUid].ImageFrames).to.have.length(3);

    const frame = (query: object, user?: Clinic['doctor']) => ask('GetImageFrameProxy', { url, ...query }, user);
    const stored = aws.imageSets.get(imageSet.imageSetId)!.get(files[0].sopInstanceUid)!;
    expect((await frame({ transferSyntax: '*', arn })).body).to.eql([...stored.frames.values()][1]);
    expect((await frame({ transferSyntax: '1.2.840.10008.1.2.1' })).body).to.eql(colourBars(1));

    const elsewhere = await startHealthImaging(s3);
    const { doctor: outsider } = await createClinic();
    const callsBefore = aws.calls.length;
    const refusals = [
      await frame({ url: url.replace(endpoint, elsewhere.settings.endpoint) }),
      await frame({ url: `${endpoint}/datastore/${datastoreId}` }),
      await frame({ arn: elsewhere.settings.arn }),
      await frame({ transferSyntax: '1.2.840.10008.1.2.4.50' }),
      await frame({ url: url.replace(/2$/, '4') }),
      await frame({}, outsider),
      await ask('GetImageSetMetadata', imageSet, outsider),
      await ask('SearchImageSetsByStudy', search, outsider),
    ];
    elsewhere.close();
    expect(refusals.map(({ status }) => status)).to.eql([400, 400, 400, 406, 404, 404, 404, 404]);
    expect([elsewhere.calls.length, aws.calls.length]).to.eql([0, callsBefore]);
  });

  it('keeps here what a failed or a completed import left out or altered, and sends it again when asked', async () => {
    const { id, sent } = await studyOfStills(clinic, 3);
    aws.faults.failsImports = true;
    await importNow(clinic, id);
    expect(await problemOf(id))
      .to.contain('did not take 3')
      .and.contain('The role cannot read the bucket.');
    aws.faults.failsImports = false;
    aws.faults.refused.add(tagsByDcmtk(sent[0]).SOPInstanceUID!);
    aws.faults.spoilt.add(tagsByDcmtk(sent[1]).SOPInstanceUID!);
    await importNow(clinic, id);
    await storesBecome(clinic, id, [HERE, HERE, THERE]);
    expect(await problemOf(id)).to.contain('did not take 2');

    for (const uids of [aws.faults.refused, aws.faults.spoilt]) uids.clear();
    await importNow(clinic, id);
    await storesBecome(clinic, id, [THERE, THERE, THERE]);
    expect(await problemOf(id)).to.equal(null);
  });

  it('follows a new Study Instance UID, gives the images back on DeleteAhi, and deletes on a purge', async () => {
    const { admin } = clinic;
    const { id, fileIds } = await studyOfStills(clinic, 2);
    await importNow(clinic, id);
    const StudyInstanceUid = newUid();
    const update = { SourceStudyId: id, StudyInstanceUid, DatastoreId: aws.settings.datastoreId };
    await admin.post(`${STUDIES}/UpdateStudyInstance`, update);
    await eventually(() => expect(studyUidsThere()).to.eql([]));
    await eventually(async () => expect((await admin.get(`${STUDIES}/${id}/storage`)).isMoving).to.equal(true));
    await importNow(clinic, id);
    expect(studyUidsThere()).to.eql([[StudyInstanceUid, StudyInstanceUid]]);
    await storesBecome(clinic, id, [THERE, THERE]);

    await admin.post(`${STUDIES}/DeleteAhi/${id}`);
    await eventually(() => expect(studyUidsThere()).to.eql([]));
    await storesBecome(clinic, id, [HERE, HERE]);
    expect(await rgbOf(await admin.get(`/api/files/${fileIds[1]}?frame=1`))).to.eql(colourBars(1));

    await eventually(async () => expect((await admin.get(`${STUDIES}/${id}/storage`)).isMoving).to.equal(false));
    await importNow(clinic, id);
    await admin.delete(`${STUDIES}/${id}`);
    expect(studyUidsThere()).to.have.length(1);
    await admin.post(`${STUDIES}/Purge/${id}`);
    await eventually(() => expect(studyUidsThere()).to.eql([]));
  });

  it('is off until it is complete, serves one site, and tells of wrong keys', async () => {
    const { admin, site } = await createClinic();
    const refusal = async (changes: object) =>
      (await admin.send('PUT', `/api/entity/SiteEntity/${site.id}`, changes)).body.message;
    expect(await refusal({ healthImaging: true })).to.equal('This site has no AHI datastore.');
    expect(await refusal({ ahiDatastoreId: datastore.id })).to.contain('Another site');
    const path = `/api/entity/AhiDatastoreEntity/${datastore.id}`;
    expect(await admin.post(`${path}/test`)).to.eql({ problem: null });
    await admin.put(path, { secretAccessKey: 'mistyped' });
    expect((await admin.post(`${path}/test`)).problem).to.contain('AccessDeniedException');
  });
});
