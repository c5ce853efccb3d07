import { parseDate } from '@chordae/domain/arrivals/dicom-time.ts';
import { identityConflict } from '@chordae/domain/arrivals/holds.ts';
import { readPersonName, type PersonName } from '@chordae/domain/arrivals/person-name.ts';
import type { Gender } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { HL7Sender } from '@chordae/domain/entities/orders.ts';
import { Patient } from '@chordae/domain/entities/studies.ts';
import type { Hl7Message, Hl7Segment } from '@medplum/core';
import type { Store } from '../../data/store.ts';
import { mergePatients } from '../patients/identity.ts';
import { Refusal, repeatsOf, valueOf } from './message.ts';

export type Sender = Row<typeof HL7Sender>;
type PatientRow = Row<typeof Patient>;

interface Named {
  patientId: string;
  name: PersonName;
  dob: string | null;
  gender: Gender;
}

const MOST_MERGES = 50;
const GENDERS: Record<string, Gender> = { M: 'MALE', F: 'FEMALE', O: 'OTHER', A: 'OTHER' };

function identifierIn(
  segment: Hl7Segment | undefined,
  field: number,
  place: string,
  { patientIdAuthority }: Sender,
): string {
  const given = repeatsOf(segment, field).filter((repeat) => valueOf(segment, field, 1, repeat));
  const having = (component: number, value: string): number[] =>
    given.filter((repeat) => valueOf(segment, field, component, repeat).toUpperCase() === value.toUpperCase());
  const records = having(5, 'MR');
  const chosen = patientIdAuthority ? having(4, patientIdAuthority) : records.length > 0 ? records : given;
  if (chosen.length === 0)
    throw new Refusal(`${place} has no patient identifier${patientIdAuthority ? ` of ${patientIdAuthority}` : ''}.`);
  if (chosen.length > 1) throw new Refusal(`${place} has several identifiers. Set the sender's patient id authority.`);
  return valueOf(segment, field, 1, chosen[0]);
}

function namedIn(pid: Hl7Segment | undefined, sender: Sender): Named {
  const patientId = identifierIn(pid, 3, 'PID-3', sender);
  const legal = repeatsOf(pid, 5).find((repeat) => valueOf(pid, 5, 7, repeat) === 'L') ?? 0;
  // HL7 has the suffix before the prefix, and DICOM after it.
  const parts = [1, 2, 3, 5, 4].map((component) => valueOf(pid, 5, component, legal).replaceAll('^', ' '));
  const name = readPersonName({ Alphabetic: parts.join('^') });
  if (!name) throw new Refusal('PID-5 has no name.');
  const born = valueOf(pid, 7);
  const dob = parseDate(born.slice(0, 8));
  if (born && !dob) throw new Refusal('PID-7 is not a date of birth as YYYYMMDD.');
  return { patientId, name, dob, gender: GENDERS[valueOf(pid, 8).toUpperCase()] ?? 'NA' };
}

const holderOf = (store: Store, { siteId }: Sender, patientId: string): Promise<PatientRow | undefined> =>
  store.find(Patient, { siteId, patientId }, { lock: true });

const survivorOf = async (store: Store, patient: PatientRow): Promise<PatientRow> =>
  patient.mergedIntoId ? store.get(Patient, patient.mergedIntoId, { lock: true }) : patient;

const register = (store: Store, { siteId }: Sender, { name, ...rest }: Named): Promise<PatientRow> =>
  store.create(Patient, { siteId, ...name, ...rest });

/** An order never changes who a patient is. */
export async function patientOfOrder(store: Store, sender: Sender, message: Hl7Message): Promise<PatientRow> {
  const named = namedIn(message.getSegment('PID'), sender);
  const known = await holderOf(store, sender, named.patientId);
  if (!known) return register(store, sender, named);
  const conflict = identityConflict(known, named);
  if (conflict) {
    const what = conflict === 'NAME_DIFFERS' ? 'name' : 'birth date';
    throw new Refusal(`The patient with this identifier has another ${what} here. Correct it, or send an A08 first.`);
  }
  const { id, dob, gender } = await survivorOf(store, known);
  return store.update(Patient, id, {
    deletedAt: null,
    dob: dob ?? named.dob,
    gender: gender === 'NA' ? named.gender : gender,
  });
}

/** One of name and birth date may be corrected at a time. With both changed, it is more likely another person. */
function refuseStranger(known: PatientRow, named: Named): void {
  const isRenamed = identityConflict(known, named) === 'NAME_DIFFERS';
  if (isRenamed && known.dob && named.dob && known.dob !== named.dob)
    throw new Refusal(
      'Both the name and the birth date differ from the patient with this identifier. Correct it by hand.',
    );
}

function correct(store: Store, known: PatientRow, named: Named): Promise<PatientRow> {
  refuseStranger(known, named);
  const { patientId, name, dob, gender } = named;
  return store.update(Patient, known.id, {
    patientId,
    ...name,
    ...(dob && { dob }),
    ...(gender !== 'NA' && { gender }),
  });
}

/** A04 and A08. What the message leaves empty stays as it is. */
export async function updatePatient(store: Store, sender: Sender, message: Hl7Message): Promise<void> {
  const named = namedIn(message.getSegment('PID'), sender);
  const known = await holderOf(store, sender, named.patientId);
  if (known?.mergedIntoId) throw new Refusal('This identifier has been merged into another patient.');
  await (known ? correct(store, known, named) : register(store, sender, named));
}

/** A40: the patient of each MRG becomes the patient of the PID before it. */
export async function mergePatientsOf(store: Store, sender: Sender, message: Hl7Message): Promise<void> {
  const [pids, merges] = [message.getAllSegments('PID'), message.getAllSegments('MRG')];
  if (merges.length === 0 || merges.length !== pids.length) throw new Refusal('An A40 needs one MRG for each PID.');
  if (merges.length > MOST_MERGES) throw new Refusal(`A message takes at most ${MOST_MERGES} merges.`);
  for (const [index, pid] of pids.entries()) {
    const named = namedIn(pid, sender);
    const duplicate = await holderOf(store, sender, identifierIn(merges[index], 1, 'MRG-1', sender));
    const holder = await holderOf(store, sender, named.patientId);
    if (!duplicate || duplicate.mergedIntoId || duplicate.id === holder?.id) continue;
    if (holder?.deletedAt) throw new Refusal('The patient to keep has been deleted or merged here.');
    if (holder) refuseStranger(holder, named);
    await mergePatients(store, duplicate, holder ?? (await register(store, sender, named)));
  }
}
