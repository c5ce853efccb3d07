import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { plainWords } from '@chordae/domain/worklist/search.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { findSignedVersion } from '../delivery/signed-version.ts';

type Identity = Pick<Row<typeof Patient>, 'patientId' | 'name' | 'firstName' | 'lastName' | 'dob' | 'gender'>;

const PATIENT_CORRECTED = 'The patient’s details were corrected after signing.';

const namesOf = ({ name, firstName, lastName }: Identity): string[] =>
  plainWords(lastName ? `${firstName ?? ''} ${lastName}` : name);

/** People marry, and blanks get filled in. Neither makes an earlier report wrong, as a wholly different name does. */
function contradicts(earlier: Identity, now: Identity): boolean {
  return (
    earlier.patientId !== now.patientId ||
    (earlier.dob !== null && earlier.dob !== now.dob) ||
    (earlier.gender !== 'NA' && earlier.gender !== now.gender) ||
    !namesOf(earlier).some((word) => namesOf(now).includes(word))
  );
}

/** Each signed report is compared with the record, so that undoing a slip also takes its flag away. */
export const flagCorrectedPatient: WriteHook = beforeWrite(Patient, async ({ changes, before, store }) => {
  if (!before) return;
  const after = { ...before, ...changes };
  if (!contradicts(before, after) && namesOf(before).join() === namesOf(after).join()) return;
  for (const { id, amendmentNeeded } of await store.list(Study, { where: { patientId: before.id }, lock: true })) {
    if (amendmentNeeded && amendmentNeeded !== PATIENT_CORRECTED) continue;
    const report = await findSignedVersion(store, id);
    if (!report) continue;
    const isWrong = contradicts(report.signedDocument.patient, after);
    await store.update(Study, id, { amendmentNeeded: isWrong ? PATIENT_CORRECTED : null });
  }
});

/** A signed report names its study's date and type. */
export const flagChangedStudy: WriteHook = beforeWrite(Study, async ({ changes, before, store }) => {
  if (!before?.reportingDoctorId || !(changes.studyType || changes.studyDate)) return;
  if (before.amendmentNeeded && before.amendmentNeeded !== PATIENT_CORRECTED) return;
  await store.update(Study, before.id, { amendmentNeeded: 'The study’s date or type was changed after signing.' });
});
