import { UPLOAD_LIMITS } from '@chordae/domain/uploads.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Socket } from 'socket.io-client';
import { fileStore } from '../../api/src/adapters/file-store/file-store.ts';
import { sweepBucket } from '../../api/src/features/housekeeping/sweep.ts';
import { ApiClient } from '../support/api-client.ts';
import { createClinic, unique, type Clinic, type TestUser } from '../support/clinic.ts';
import { hasClusterServers, startCluster, type Cluster } from '../support/cluster.ts';
import { sql } from '../support/database.ts';
import { eventually } from '../support/eventually.ts';
import { newIdentity, partForm, resultOf, stills, studyOfStills, unzipped, uploadInParts } from '../support/files.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { addSender, order, PID } from '../support/stand-ins/hl7-sender.ts';
import { openSocket } from '../support/hub.ts';
import { imageFile, BARS } from '../support/pictures.ts';
import { CONFIRM, postReport, reportPath } from '../support/reports.ts';
import { clipsOf, storescu, studyWithFiles } from '../support/send-dicom.ts';
import { makePdf, uploadDocument } from '../support/study-documents.ts';

const LOGIN = '/api/authorization/login';

describe('two API processes and two workers that share no disk', () => {
  let cluster: Cluster;
  let clinic: Clinic;
  const sockets: Socket[] = [];

  before(async function () {
    if (!hasClusterServers()) this.skip();
    cluster = await startCluster();
    clinic = await createClinic({}, cluster.installation);
  });
  afterEach(() => sockets.splice(0).forEach((socket) => socket.close()));
  after(() => cluster?.stop());

  /** The same sign-in at each API process, past the proxy. */
  const atEach = (api: ApiClient) =>
    cluster.apis.map(({ url }) => {
      const client = new ApiClient(url);
      for (const [name, value] of api.cookies) client.cookies.set(name, value);
      return client;
    });

  async function openPage(api: ApiClient, studyId?: string) {
    const socket = await openSocket(api);
    sockets.push(socket);
    const page = { socket, told: [] as string[], changed: [] as string[] };
    socket.on('ShowPresenceToast', ({ names }) => page.told.push(...names));
    socket.on('Changed', (change) => page.changed.push(change.studyId));
    if (studyId) socket.emit('JoinStudy', studyId);
    return page;
  }

  async function seeEachOther(first: TestUser, firstApi: ApiClient, second: TestUser, secondApi: ApiClient) {
    const { id } = await clinic.addStudy();
    const pages = [await openPage(firstApi, id), await openPage(secondApi, id)];
    await eventually(() => expect(pages.map(({ told }) => told[0])).to.eql([second.name, first.name]));
  }

  const leaders = () => cluster.workers.filter((worker) => worker.output().includes('This worker now leads'));

  it('start together on an empty database, with one first user and one leading worker', async () => {
    expect(
      await sql(cluster.installation, 'select id from users where email = ?', [clinic.installation.admin.email]),
    ).to.have.length(1);
    expect(leaders()).to.have.length(1);
    expect((await new ApiClient(cluster.workers[0].url).send('POST', LOGIN, {})).status).to.equal(404);
  });

  it('refuse a process with another key', async () => {
    const stranger = await cluster.machine('stranger', { ROLE: 'api', SECRET_KEY: '0'.repeat(64) });
    const outcome = await stranger.start().catch(String).finally(stranger.kill);
    expect(outcome).to.include('SECRET_KEY is not the key');
  });

  it('count wrong passwords together', async () => {
    const [clients, guess] = [atEach(clinic.admin), { username: `${unique()}@clinic.example`, password: 'wrong' }];
    const statuses = [];
    for (let attempt = 0; attempt < 12; attempt++)
      statuses.push((await clients[attempt % 2].send('POST', LOGIN, guess)).status);
    expect(statuses).to.eql([...Array(10).fill(401), 429, 429]);
  });

  it('show readers to each other, and close the socket of one who loses the site', async () => {
    const other = await clinic.addUser('SITE_USER');
    await seeEachOther(clinic.doctor, atEach(clinic.doctor.api)[0], other, atEach(other.api)[1]);
    const [access] = (await clinic.admin.get(`/api/entity/UserSiteAccessEntity?userId=${other.id}`)).data;
    await atEach(clinic.admin)[0].delete(`/api/entity/UserSiteAccessEntity/${access.id}`);
    await eventually(() => expect(sockets.map(({ connected }) => connected)).to.eql([true, false]));
  });

  it("take a cart's study in, tell every page, and play the frames that a worker prepared", async () => {
    const apis = atEach(clinic.doctor.api);
    const pages = await Promise.all(apis.map((api) => openPage(api)));
    const tags = newIdentity();
    await storescu(cluster.installation, clinic.site.aETitle, stills(1, tags));
    const { id } = await studyWithFiles(apis[0], tags.StudyInstanceUID, 1);
    await eventually(() => pages.forEach(({ changed }) => expect(changed).to.include(id)));
    const prepared = () => cluster.s3.client.listObjectsV2({ Bucket: cluster.s3.settings.bucket, Prefix: 'derived/' });
    const { Key } = await eventually(
      async () =>
        (await prepared()).Contents!.find(({ Key }) => Key!.endsWith('/frames'))! ??
        Promise.reject(new Error('Not prepared')),
    );
    const made = await cluster.s3.client.getObject({ Bucket: cluster.s3.settings.bucket, Key });
    const frames = Buffer.from(await made.Body!.transformToByteArray());
    const [{ studyFileId }] = await clipsOf(apis[0], id);
    for (const api of apis) expect(frames.equals(await api.get(`/api/files/${studyFileId}/frames`))).to.equal(true);

    const indexed = await sql(cluster.installation, 'select * from orthanc.DicomIdentifiers where value = ?', [
      tags.StudyInstanceUID,
    ]);
    expect(indexed).to.have.length(1);
    expect(existsSync(join(cluster.orthanc.dataDir, 'orthanc/index'))).to.equal(false);
  });

  it('take each part of an upload at a different process', async () => {
    const [one, other] = atEach(clinic.doctor.api);
    const [tags, side] = [newIdentity(), 1400];
    const file = imageFile({ ...BARS, ...tags, Rows: side, Columns: side }, [randomBytes(side * side * 3)]);
    const { uploadId } = await one.post('/api/upload/InitiateUpload', { AETitle: clinic.site.aETitle });
    const parts = [file.subarray(0, UPLOAD_LIMITS.partBytes), file.subarray(UPLOAD_LIMITS.partBytes)];
    const partETags = [];
    for (const [index, api] of [other, one].entries()) {
      const { eTag } = await api.post('/api/upload/UploadPart', partForm(uploadId, index + 1, parts[index]));
      partETags.push({ ETag: eTag, PartNumber: index + 1 });
    }
    const { files } = await resultOf(
      one,
      await other.send('POST', '/api/upload/CompleteUpload', { uploadId, partETags }),
    );
    const [{ studyFileId }] = await clipsOf(one, files[0].studyId);
    expect((await one.get(`/api/files/${studyFileId}`)).subarray(-1e6).equals(file.subarray(-1e6))).to.equal(true);
  });

  it("serve each other's documents and a worker's export", async () => {
    const [one, other] = atEach(clinic.doctor.api);
    const [study, pdf] = [await studyOfStills(clinic, 2), await makePdf()];
    const holter = await clinic.addStudy({}, { studyType: 'HOLTERTWENTYFOURHR' });
    const { id } = (await uploadDocument(one, holter.id, 'HOLTER_DIARY', pdf)).body;
    expect(pdf.equals(await other.get(`/api/files/${id}`))).to.equal(true);
    expect((await other.send('GET', `/api/files/${id}`, undefined, { Range: 'bytes=1-3' })).body.toString()).to.equal(
      'PDF',
    );
    expect((await other.send('GET', `/api/files/${id}/firstPage`)).headers.get('content-type')).to.equal('image/jpeg');

    const images = study.fileIds.map((studyFileId) => ({ studyFileId, masks: [] }));
    const started = await one.send('POST', `/api/files/alldicom/${study.id}/deidentify`, { images, approved: true });
    expect(Object.keys(unzipped(await other.get((await resultOf(one, started)).url)))).to.have.length(3);
  });

  it("keep each process's list in step with the other's changes", async () => {
    const [one, other] = atEach(clinic.admin);
    const { id, patient } = await clinic.addStudy({ lastName: 'Zzyzx', name: 'Sam Zzyzx' });
    const count = async () => (await other.get('/api/entity/StudyEntity/study_list?searchStr=Zzyzx')).totalCount;
    expect(await count()).to.equal(1);
    await one.delete(`/api/entity/StudyEntity/${id}`);
    await one.delete(`/api/entity/PatientEntity/${patient.id}`);
    await one.post(`/api/entity/PatientEntity/Purge/${patient.id}`);
    await eventually(async () => expect(await count()).to.equal(0));
  });

  it("put an order that either API process took on Orthanc's worklist", async () => {
    const tomorrow = new Date(Date.now() + 86_400_000).toISOString().slice(0, 10).replaceAll('-', '');
    for (const { hl7Port } of cluster.apis) {
      const sender = await addSender({ ...clinic, installation: { ...clinic.installation, hl7Port } });
      expect((await sender.send('ORM^O01', PID, ...order('NW', unique(), { when: `${tomorrow}0930` }))).code).to.equal(
        'AA',
      );
    }
    const query = [
      '-W',
      '-aec',
      clinic.site.aETitle,
      '-k',
      'PatientID=P100',
      '127.0.0.1',
      String(cluster.orthanc.dicomPort),
    ];
    await eventually(
      async () =>
        expect((await promisify(execFile)('findscu', query)).stderr.match(/Find Response: /g)).to.have.length(2),
      20_000,
    );
  });

  it('refuse a message folder that only one machine would have', async () => {
    const { body } = await clinic.admin.send('POST', '/api/entity/HL7ProviderEntity', {
      name: unique(),
      transport: 'FOLDER',
    });
    expect(body.errors[0].message).to.include('EXCHANGE_DIR');
  });

  it('go on without Valkey, and then close the sockets that it could not be told to', async () => {
    const user = await clinic.addUser('SITE_USER');
    const { socket } = await openPage(atEach(user.api)[1]);
    await cluster.valkey.stop();
    const [access] = (await clinic.admin.get(`/api/entity/UserSiteAccessEntity?userId=${user.id}`)).data;
    await atEach(clinic.admin)[0].delete(`/api/entity/UserSiteAccessEntity/${access.id}`);
    await ApiClient.signIn(cluster.installation.url, clinic.doctor);
    expect((await clinic.admin.send('GET', '/api/health')).body.parts).to.include({ valkey: 'down', database: 'up' });
    await cluster.valkey.start();
    await eventually(() => expect(socket.connected).to.equal(false));
    const all = [...cluster.apis, ...cluster.workers, cluster.orthanc];
    await eventually(() => all.forEach(({ output }) => expect(output()).to.include('Valkey is reached again')));
    for (const { output } of all) expect(output()).not.to.include('Restarting');
  });

  it('carry on when an API process and the leading worker are killed under load', async () => {
    const { doctor, site, installation } = clinic;
    const receiver = await startScriptedReceiver((message) => void message.socket.write(ack('AA', message.controlId)));
    await sendReportsTo(clinic, receiver.port);
    const signed: string[] = [];
    const failures: string[] = [];
    /** The proxy cannot repeat a write that was under way in the killed process. Its sender does. */
    const twice = <Result>(call: () => Promise<Result>) =>
      call().catch((error) => {
        failures.push(String(error));
        return call();
      });

    async function examine(send: (file: Uint8Array) => Promise<unknown>) {
      const options = { size: 'tiny', protocol: ['a4c', 'plax'], referrer: 'Referrer^Robin' } as const;
      const { files, studyInstanceUid } = await makeStudy({ ...options, patient: { id: unique() } });
      const api = await twice(() => ApiClient.signIn(installation.url, doctor));
      for (const { bytes } of files) await twice(() => send(bytes));
      const { id } = await studyWithFiles(api, studyInstanceUid, files.length);
      await eventually(async () => {
        if ((await api.get(reportPath(id))).reportStatus === 'CONFIRMED') return;
        expect((await postReport(api, id, CONFIRM, 'Normal study.')).status).to.equal(200);
      });
      signed.push(id);
    }
    const byCart = (file: Uint8Array) => storescu(installation, site.aETitle, [file]);
    const byUpload = async (file: Uint8Array) =>
      resultOf(doctor.api, await uploadInParts(doctor.api, site.aETitle, file));
    const load = Promise.all(
      [byCart, byCart, byUpload, byUpload].map(async (send) => {
        for (let count = 0; count < 3; count++) await examine(send);
      }),
    );
    await Promise.race([load, eventually(() => expect(signed.length).to.be.above(1))]);
    await Promise.all([cluster.apis[0].kill(), leaders()[0].kill()]);
    await load;

    const other = await clinic.addUser('SITE_USER');
    await seeEachOther(doctor, doctor.api, other, other.api);
    const statuses = 'select status from deliveries where studyId in (?)';
    await eventually(async () =>
      expect(await sql(installation, statuses, [signed])).to.eql(Array(12).fill({ status: 'DELIVERED' })),
    );
    expect(new Set(receiver.messages.map(({ controlId }) => controlId)).size).to.equal(12);
    for (const id of signed)
      expect(String((await doctor.api.get(`${reportPath(id)}.pdf`)).subarray(0, 4))).to.equal('%PDF');
    expect(failures.filter((failure) => !failure.includes('502'))).to.eql([]);
    expect(failures.length).to.be.at.most(4);
    expect(leaders()).to.have.length(2);
    await eventually(async () =>
      expect(await sql(installation, 'select id from audits where sequence is null')).to.eql([]),
    );
    expect((await clinic.admin.get('/api/entity/AuditEntity/chain')).fault).to.equal(null);
    receiver.close();
  });

  it('sweep uploads and prepared frames from the bucket in time, and never a document', async () => {
    const files = fileStore({ config: { ...cluster.fileSettings, DATA_DIR: cluster.orthanc.dataDir } });
    async function leftAfter(days: number) {
      await sweepBucket(files, Date.now() + days * 86_400_000);
      return Promise.all(
        ['uploads', 'derived', 'documents'].map(async (name) => (await Array.fromAsync(files.list(name))).length > 0),
      );
    }
    expect(await leftAfter(0.5)).to.eql([true, true, true]);
    expect(await leftAfter(2)).to.eql([false, true, true]);
    expect(await leftAfter(91)).to.eql([false, false, true]);
  });
});
