import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import type { ListedStudy, StudyRecord } from '@chordae/domain/worklist/records.ts';
import type { Store } from '../../data/store.ts';
import { failedInPacs } from '../pacs/failed-reports.ts';

const byId = <Item extends { id: string }>(items: Item[]): Map<string, Item> =>
  new Map(items.map((item) => [item.id, item]));

/** Studies with their patients and sites, in two queries however many there are. */
export async function studyRecords(store: Store, studies: Row<typeof Study>[]): Promise<StudyRecord[]> {
  const [patients, sites] = await Promise.all([
    store.list(Patient, { where: { id: { $in: studies.map((study) => study.patientId) } } }).then(byId),
    store
      .list(Site, {
        where: { id: { $in: studies.map((study) => study.siteId) } },
        fields: ['siteName', 'timeZone', 'hl7MessagingEnabled', 'archiveId', 'ahiDatastoreId', 'measurementServiceId'],
      })
      .then(byId),
  ]);
  return studies.flatMap((study) => {
    const [patient, site] = [patients.get(study.patientId), sites.get(study.siteId)];
    return patient && site ? [{ ...store.present(Study, study), patient: { ...patient, site } }] : [];
  });
}

/** The signer's name is on the report, so whoever may read the study may know it. */
export async function listedStudies(store: Store, studies: Row<typeof Study>[]): Promise<ListedStudy[]> {
  const where = { id: { $in: studies.flatMap(({ reportingDoctorId }) => reportingDoctorId ?? []) } };
  const [records, notInPacs, signers] = await Promise.all([
    studyRecords(store, studies),
    failedInPacs(store, { studyId: { $in: studies.map(({ id }) => id) } }),
    store
      .elevated()
      .list(User, { where, fields: ['name', 'firstname', 'lastname', 'email'] })
      .then(byId),
  ]);
  return records.map((study) => {
    const signer = signers.get(study.reportingDoctorId ?? '');
    return { ...study, reportingDoctorName: signer ? userName(signer) : null, failedInPacs: notInPacs.has(study.id) };
  });
}
