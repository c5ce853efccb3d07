import { makeStudy } from '@chordae/phantom/study.ts';
import { IsolationLevel } from '@mikro-orm/core';
import { expect } from 'chai';
import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { createClinic, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { filesOf, resultOf, studyOfStills } from '../../../../test/support/files.ts';
import { startInstallation, type OwnInstallation } from '../../../../test/support/installation.ts';
import { BARS, colourBars, imageFile } from '../../../../test/support/pictures.ts';
import { clipsOf, newUid, storescu, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { askOrthanc } from '../../adapters/orthanc/client.ts';
import { connect } from '../../data/database.ts';

const still = (tags: object) => imageFile({ ...BARS, ...tags }, [colourBars()]);

describe('arrival through outages', () => {
  let installation: OwnInstallation;
  let clinics: Clinic[];
  const send = ({ site }: Clinic, files: Uint8Array[]) => storescu(installation, site.aETitle, files);
  const instancesInOrthanc = async () => {
    const { url, user, password } = installation.orthanc;
    return (
      await askOrthanc<string[]>({ ORTHANC_URL: url, ORTHANC_USER: user, ORTHANC_PASSWORD: password }, '/instances')
    ).length;
  };

  before(async () => {
    installation = await startInstallation();
    clinics = await Promise.all([0, 1, 2].map(() => createClinic({}, installation)));
  });
  after(() => installation.stop());

  it('misses and doubles nothing that came while the API was down, even under equal UIDs', async () => {
    const [first, second, third] = clinics;
    const earlier = await makeStudy({ size: 'tiny', protocol: 'brief', patient: { id: unique() } });
    await storescu(installation, first.site.aETitle, earlier.files.slice(0, 1));
    await studyWithFiles(first.doctor.api, earlier.studyInstanceUid, 1);

    await installation.stopPart('api');
    const ids = {
      PatientID: 'SHARED',
      StudyInstanceUID: newUid(),
      SeriesInstanceUID: newUid(),
      SOPInstanceUID: newUid(),
    };
    const [one, two] = ['One^Oona', 'Two^Tam'].map((PatientName) => still({ ...ids, PatientName }));
    await send(first, [one, still({ ...ids, PatientName: 'One^Oona', ImageComments: 'resent' })]);
    await send(second, [two]);
    await send(third, [two]);
    await storescu(installation, first.site.aETitle, earlier.files);
    await installation.startPart('api');

    await studyWithFiles(first.doctor.api, earlier.studyInstanceUid, 2);
    for (const [{ doctor }, name] of [
      [first, 'One^Oona'],
      [second, 'Two^Tam'],
      [third, 'Two^Tam'],
    ] as const) {
      const [clip] = await clipsOf(doctor.api, (await studyWithFiles(doctor.api, ids.StudyInstanceUID, 1)).id);
      const original = await doctor.api.get<Buffer>(`/api/files/${clip.studyFileId}`);
      expect([original.includes(name), original.includes('resent')]).to.eql([true, false]);
    }
    const { data: held } = await first.admin.get('/api/entity/ArrivalEntity');
    expect(held.map(({ reason, siteId }) => [reason, siteId])).to.eql([['CONTENT_DIFFERS', first.site.id]]);
  });

  it('keeps at most one spare copy of a file however often it is resent', async () => {
    const before = await instancesInOrthanc();
    const ids = { PatientID: unique(), StudyInstanceUID: newUid() };
    const file = still(ids);
    await send(clinics[0], [file, file, file, file, file, still(ids)]);
    const study = await studyWithFiles(clinics[0].doctor.api, ids.StudyInstanceUID, 2);
    expect(await instancesInOrthanc()).to.equal(before + 3);
    for (const { studyFileId } of await clipsOf(clinics[0].doctor.api, study.id))
      await clinics[0].doctor.api.get(`/api/files/${studyFileId}`);
  });

  it('holds nothing for a spare copy that was removed while a job still waited to take it in', async () => {
    const id = randomUUID();
    const sender = { calledAETitle: clinics[0].site.aETitle, callingAETitle: 'CART', callingAddress: '127.0.0.1' };
    const payload = { storeKey: `${'0'.repeat(8)}/${id}`, sender, displaced: true };
    const lastAttempt = { id, kind: 'retryReception', payload: JSON.stringify(payload), attempts: 9 };
    const columns = 'id, kind, payload, attempts, status, running, created, modified, runAt';
    const insert = `insert into jobs (${columns}) values (?, 'WAITING', false, now(), now(), '2000-01-01')`;
    await sql(installation, insert, [Object.values(lastAttempt)]);
    await eventually(async () => expect(await sql(installation, 'select id from jobs where id = ?', [id])).to.eql([]));
    expect(await sql(installation, 'select id from arrivals where storeKey = ?', [payload.storeKey])).to.eql([]);
  });

  for (const kind of ['Merge', 'Split']) {
    it(`loses and doubles no image when the server is killed in the middle of a ${kind.toLowerCase()}`, async () => {
      const [clinic] = clinics;
      const source = await studyOfStills(clinic, 4);
      const destination = await studyOfStills(clinic, 2, { PatientID: source.tags.PatientID });
      const moving = source.fileIds.slice(kind === 'Merge' ? 0 : 1);
      const orm = await connect(installation.databaseUrl);
      const [holder, watcher] = [orm.em.fork(), orm.em.fork()];
      const countIn = async (study: any) =>
        Number((await watcher.execute('select count(*) n from study_files where studyId = ?', [study.id]))[0].n);
      const isPrepared = async () =>
        expect(await watcher.execute("select id from jobs where kind = 'prepareImage'")).to.eql([]);
      await eventually(isPrepared);

      // The move stops at its last file, until our lock is released.
      await holder.begin();
      await holder.execute("select get_lock('midway', 0)");
      await watcher.execute(
        "create trigger midway before update on study_files for each row set @waited = if(new.id = ?, get_lock('midway', 60), 0)",
        [moving.at(-1)],
      );
      const body = { SourceStudyId: source.id, DestinationStudyId: destination.id, StudyFileEntityIds: moving };
      const started = await clinic.admin.send('POST', `/api/entity/StudyEntity/Study${kind}`, body);
      expect([started.status, started.body.status]).to.eql([202, 'RUNNING']);
      await watcher.begin({ isolationLevel: IsolationLevel.READ_UNCOMMITTED });
      await eventually(async () => expect(await countIn(destination)).to.equal(2 + moving.length - 1));
      await watcher.rollback();

      installation.killPart('api');
      await holder.execute("select release_lock('midway')");
      await holder.rollback();
      await watcher.execute('drop trigger midway');
      expect([await countIn(source), await countIn(destination)]).to.eql([4, 2]);
      // In place of waiting for the dead worker's lease to end.
      await watcher.execute('update jobs set runAt = utc_timestamp(3)');
      await orm.close();

      await resultOf(clinic.admin, started);
      const arrived = await filesOf(clinic.admin, destination.id);
      expect(arrived.map(({ id }) => id)).to.have.members([...destination.fileIds, ...moving]);
      await studyWithFiles(clinic.admin, destination.studyInstanceUID, 2 + moving.length);
      if (kind === 'Split') await studyWithFiles(clinic.admin, source.studyInstanceUID, 1);
    });
  }

  it('reads on after Orthanc has lost its list of changes, as after a restore', async () => {
    await installation.stopPart('orthanc');
    rmSync(join(installation.dataDir, 'orthanc'), { recursive: true });
    await installation.startPart('orthanc');
    const StudyInstanceUID = newUid();
    await send(clinics[0], [still({ StudyInstanceUID })]);
    await studyWithFiles(clinics[0].doctor.api, StudyInstanceUID, 1);
  });

  it('waits for the database, and then takes in what came meanwhile', async () => {
    const StudyInstanceUID = newUid();
    await installation.stopPart('mariadb');
    await send(clinics[0], [still({ StudyInstanceUID }), still({ StudyInstanceUID })]);
    await installation.startPart('mariadb');
    await studyWithFiles(clinics[0].doctor.api, StudyInstanceUID, 2);
  });

  it('reports Orthanc in the health check, plays prepared loops without it, and goes on when it is back', async () => {
    const { api } = clinics[0].doctor;
    const StudyInstanceUID = newUid();
    await send(clinics[0], [still({ StudyInstanceUID })]);
    const [clip] = await clipsOf(api, (await studyWithFiles(api, StudyInstanceUID, 1)).id);
    await api.get(clip.thumbnail);

    await installation.stopPart('orthanc');
    expect((await api.send('GET', '/api/health')).body.parts).to.include({ orthanc: 'down', database: 'up' });
    await api.get(`/api/files/${clip.studyFileId}/frames`);
    const { status, body } = await api.send('GET', `/api/files/${clip.studyFileId}`);
    expect([status, body.code]).to.eql([503, 'IMAGE_STORE_DOWN']);
    await installation.startPart('orthanc');

    await eventually(() => api.get('/api/health'));
    await send(clinics[0], [still({ StudyInstanceUID })]);
    await studyWithFiles(api, StudyInstanceUID, 2);
    expect(installation.output()).to.not.match(/Pattern|Oona|SHARED/);
  });
});
