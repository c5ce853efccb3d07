import { entityNamed } from '@chordae/domain/entities/all.ts';
import { randomUUID } from 'node:crypto';
import { connect } from '../../api/src/data/database.ts';
import { newRow } from '../../api/src/data/input.ts';
import { Tables } from '../../api/src/data/tables.ts';
import { ApiClient, BearerClient } from '../support/api-client.ts';
import { createClinic, unique, type Clinic, type TestUser } from '../support/clinic.ts';
import { BARS, colourBars, imageFile } from '../support/pictures.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport } from '../support/reports.ts';
import { newUid, stow, studyWithFiles } from '../support/send-dicom.ts';
import { openShare } from '../support/shares.ts';
import { madeUpValues } from './made-up.ts';
import type { Role, signedIn } from './roles.ts';

export type World = Awaited<ReturnType<typeof createWorld>>;

async function imagedStudy({ admin, site }: Clinic, mark: string) {
  const uids = { StudyInstanceUID: newUid(), SeriesInstanceUID: newUid(), SOPInstanceUID: newUid() };
  const identity = { PatientID: mark, PatientName: `${mark}^Sam`, PatientBirthDate: '19600517' };
  const dicom = imageFile({ ...BARS, ...identity, ...uids }, [colourBars(0)]);
  await stow(admin, site.id, [dicom]);
  const { id, patientId } = await studyWithFiles(admin, uids.StudyInstanceUID, 1);
  await admin.post('/api/entity/DoctorEntity', {
    studyId: id,
    doctorType: 'REFERRING',
    prefix: 'Dr',
    firstName: 'Robin',
    lastName: 'Referrer',
  });
  const [file] = (await admin.get(`/api/entity/StudyFileEntity?studyId=${id}`)).data;
  return { id: id as string, patientId: patientId as string, fileId: file.id as string, uids, dicom };
}

/** Two sites with every kind of caller. The texts of each site's records carry its mark, so that a leak shows. */
export async function createWorld() {
  const [mark, otherMark, accessKey] = [`HERE${unique()}`, `THERE${unique()}`, randomUUID()];
  const [here, there] = await Promise.all([createClinic({ accessKey, streetAddress: mark }), createClinic()]);
  const { admin, site, installation } = here;
  const making = {
    superAdmin: there.addUser('SITE_USER', 'VIEW_ONLY', { groups: ['SuperAdmin'] }),
    siteAdmin: here.addUser('SITE_ADMIN'),
    viewOnlyAdmin: here.addUser('SITE_ADMIN', 'VIEW_ONLY'),
    doctor: here.doctor,
    viewOnlyDoctor: here.addUser('REPORTING_DOCTOR', 'VIEW_ONLY'),
    scientist: here.addUser('CARDIAC_SCIENTIST'),
    siteUser: here.addUser('SITE_USER'),
    deviceUser: here.addUser('CLIENT_DEVICE'),
    outsideAdmin: there.addUser('SITE_ADMIN'),
    outsideDoctor: there.doctor,
  };
  const users = Object.fromEntries(
    await Promise.all(Object.entries(making).map(async ([role, user]) => [role, await user])),
  ) as Record<(typeof signedIn)[number], TestUser>;
  const accessOf = async ({ id }: TestUser) =>
    (await admin.get(`/api/entity/UserSiteAccessEntity?userId=${id}`)).data[0];
  await admin.delete(`/api/entity/UserSiteAccessEntity/${(await accessOf(users.superAdmin)).id}`);
  const access = await accessOf(users.doctor);
  await admin.put(`/api/entity/UserSiteAccessEntity/${access.id}`, { featureSessions: true });

  const study = await imagedStudy(here, mark);
  const [draft, otherStudy] = await Promise.all([imagedStudy(here, mark), imagedStudy(there, otherMark)]);
  await measure(users.doctor.api, study.id, NORMAL_READINGS);
  const draftWords = `DRAFT${unique()}`;
  await postReport(users.doctor.api, draft.id, {}, draftWords);
  const signed = await postReport(users.doctor.api, study.id, CONFIRM, 'Normal study.');
  if (signed.status >= 400) throw new Error(JSON.stringify(signed.body));
  const [share, otherShare] = await Promise.all([openShare(admin, study.id), openShare(admin, draft.id)]);

  const gateway = { deviceName: mark, deviceMacAddress: unique(), installDate: '2026-01-01', siteId: site.id };
  const { id: deviceId } = await admin.post('/api/entity/DeviceEntity', gateway);
  const device = new BearerClient(
    installation.url,
    (await admin.post(`/api/entity/DeviceEntity/${deviceId}/token`)).token,
  );
  const [token, uploadToken, otherToken] = await Promise.all([
    here.addToken(),
    here.addToken({ mayUpload: true }),
    there.addToken({ mayUpload: true }),
  ]);

  const orm = await connect(installation.databaseUrl);
  const tables = new Tables(orm.em);
  const made: [string, string][] = [];
  /** What a reference points to, unless a line says otherwise. */
  const ids: Record<string, string> = {
    SiteEntity: site.id,
    PatientEntity: study.patientId,
    StudyEntity: study.id,
    StudyFileEntity: study.fileId,
    UserEntity: users.doctor.id,
    ReportEntity: (await admin.get(`/api/entity/ReportEntity?studyId=${study.id}&reportStatus=CONFIRMED`)).data[0].id,
  };

  /** Enough for a new record of this site, in the unsigned study. */
  async function valuesFor(name: string, given: object = {}): Promise<Record<string, unknown>> {
    const targets = { ...ids, StudyEntity: draft.id, StudyFileEntity: draft.fileId };
    return madeUpValues(entityNamed(name)!, given, mark, async (target) => targets[target] ?? (await add(target)));
  }

  /** Puts a record straight into the database, until the line ends. Answers its id. */
  async function add(name: string, given: object = {}): Promise<string> {
    const entity = entityNamed(name)!;
    const stored = entity.view?.of ?? entity;
    const inherited = entity.siteFrom && { siteId: site.id };
    const row = newRow(stored, { ...entity.view?.defaults, ...inherited, ...(await valuesFor(name, given)) });
    await tables.insert(stored, [row]);
    made.push([name, row.id]);
    return row.id;
  }

  const remove = (name: string, id: string) => tables.delete(entityNamed(name)!, id);

  return {
    here,
    there,
    site,
    admin,
    users,
    /** Signed by the doctor, and shared. */
    study,
    /** The same patient's unsigned study. */
    draft,
    otherStudy,
    ids,
    accessId: access.id as string,
    accessKey,
    share: share.link,
    marks: { here: mark, there: otherMark, draft: draftWords },
    secrets: [
      '$argon2',
      accessKey,
      device.token,
      token.token,
      otherToken.token,
      share.link.shareKey,
      otherShare.link.shareKey,
    ] as string[],
    callers: {
      ...Object.fromEntries(Object.entries(users).map(([role, { api }]) => [role, api])),
      share: share.api,
      otherShare: otherShare.api,
      device,
      token,
      uploadToken,
      otherToken,
      visitor: new ApiClient(installation.url),
    } as Record<Role, ApiClient>,
    tables,
    valuesFor,
    add,
    remove,
    /** A new user of this site, who cannot sign in. */
    addColleague: async (given: object = {}) => {
      const userId = await add('UserEntity', { status: 'ACTIVE', emailConfirmed: true, ...given });
      await add('UserSiteAccessEntity', { userId });
      return userId;
    },
    /** Removes what `add` made, but for what a workflow has since come to need. */
    tidy: async () => {
      for (const [name, id] of made.splice(0).toReversed()) {
        await remove(name, id).catch((error) => (error.code === 'IN_USE' ? undefined : Promise.reject(error)));
      }
    },
    close: () => orm.close(),
  };
}
