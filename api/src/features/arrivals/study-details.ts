import { isSameName, type PersonName } from '@chordae/domain/arrivals/person-name.ts';
import { mostSpecificType } from '@chordae/domain/arrivals/study-type.ts';
import type { StudyType } from '@chordae/domain/entities/choices.ts';
import { Doctor, Referrer } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { formatName } from '@chordae/domain/names.ts';
import type { Store } from '../../data/store.ts';
import type { InspectedFile } from './inspect-thread.ts';

type StudyRow = Row<typeof Study>;

/** Counts a new file into its locked study. Until the study is signed, the file also fills in what is still blank. */
export async function addToStudy(
  store: Store,
  study: StudyRow,
  { header, image }: InspectedFile,
  suggested: StudyType | null,
): Promise<void> {
  const isOpen = !study.reportingDoctorId;
  await store.update(Study, study.id, {
    studyFilesCount: study.studyFilesCount + 1,
    imageCount: study.imageCount + (image.rows > 0 ? 1 : 0),
    ...(isOpen && {
      studyType: await refinedType(store, study, suggested ?? study.studyType),
      accessionNumber: study.accessionNumber ?? header.study.accessionNumber,
      clinicalDetails: study.clinicalDetails ?? header.study.clinicalDetails,
      sonographer: study.sonographer ?? header.study.sonographer,
    }),
  });
  if (isOpen && header.study.referrer) await nameReferrer(store, study, header.study.referrer);
}

/** A type that differs from what the earlier files suggested was chosen by a person, and stays. */
async function refinedType(store: Store, study: StudyRow, suggested: StudyType): Promise<StudyType> {
  if (mostSpecificType(study.studyType, suggested) === study.studyType) return study.studyType;
  const earlier = await store.list(StudyFile, { where: { studyId: study.id }, fields: ['suggestedStudyType'] });
  const [first, ...others] = earlier.flatMap((file) => file.suggestedStudyType ?? []);
  return first && mostSpecificType(first, ...others) === study.studyType ? suggested : study.studyType;
}

async function nameReferrer(store: Store, study: StudyRow, named: PersonName): Promise<void> {
  if (await store.count(Doctor, { studyId: study.id, doctorType: 'REFERRING' })) return;
  const namesakes = named.firstName ? { lastName: named.lastName ?? '' } : {};
  const directory = await store.list(Referrer, { where: { siteId: study.siteId, ...namesakes } });
  // The directory keeps no middle names.
  const matches = directory.filter((entry) =>
    isSameName({ ...entry, middleName: null, name: formatName(entry) }, { ...named, middleName: null }),
  );
  const referrer = matches.length === 1 ? matches[0] : undefined;
  const { prefix, firstName, lastName, suffix } = referrer ?? named;
  await store.create(Doctor, {
    studyId: study.id,
    doctorType: 'REFERRING',
    prefix: prefix ?? named.prefix,
    firstName: lastName && firstName,
    lastName: lastName ?? named.name,
    suffix,
    providerNumber: referrer?.providerNumber,
    referrerId: referrer?.id,
  });
}
