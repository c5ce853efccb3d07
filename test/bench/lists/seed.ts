import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { toColumn } from '../../../api/src/data/columns.ts';
import { sql } from '../../support/database.ts';
import type { Installation } from '../../support/installation.ts';

const SYLLABLES =
  "smith mül o'br an ber cal den ev fitz gar hol ing jo kin lam mac ngu pet quin ros tan ul van wil".split(' ');
const ENDINGS = ['', '', 'ler', 'ien', 'son', 'ton', 'ez', 'ova'];
const FIRST_NAMES = 'John Mary Wei Priya Ahmed Olivia Noah Zoë Lucas Mia Ali Sofia Jack Anna Liam Ruth'.split(' ');

/** SQL for a repeatable number under the limit, which owes nothing to the row's place. */
const random = (salt: string, limit: number, of = 'seq') =>
  `conv(left(md5(concat('${salt}', ${of})), 8), 16, 10) % ${limit}`;
const quoted = (value: string) => `'${value.replaceAll("'", "''")}'`;
const oneOf = (salt: string, values: string[], of?: string) =>
  `elt(1 + ${random(salt, values.length, of)}, ${values.map(quoted).join(', ')})`;
const idOf = (number: string) => `concat('00000000-0000-7000-8000-', lpad(${number}, 12, '0'))`;

/** A field that is not given takes its default. */
function insert(entity: Entity, from: number, before: number, given: Record<string, string>) {
  const defaults = Object.entries(entity.fields).flatMap(([name, field]) => {
    const value = field.default === undefined ? undefined : toColumn(field, field.default);
    return value === undefined ? [] : [[name, typeof value === 'string' ? quoted(value) : JSON.stringify(value)]];
  });
  const values = { ...Object.fromEntries(defaults), id: idOf('seq'), modified: "'2026-01-01'", ...given };
  return `set statement foreign_key_checks = 0 for insert into ${entity.table} (${Object.keys(values).join(', ')})
    select ${Object.values(values).join(', ')} from seq_${from}_to_${before - 1}`;
}

/** Grows the archive from one number of studies to another, with a patient for every two, over ten years. */
export async function seed(
  installation: Installation,
  siteIds: string[],
  doctor: { id: string; name: string },
  from: number,
  to: number,
) {
  const lastName = `concat(${oneOf('a', SYLLABLES)}, ${oneOf('b', ['', '', '', '', ...SYLLABLES])}, ${oneOf('c', ENDINGS)})`;
  await sql(
    installation,
    insert(Patient, from / 2, to / 2, {
      created: "'2026-01-01'",
      siteId: oneOf('site', siteIds),
      patientId: "concat('MRN', lpad(seq * 7919 % 9999991, 7, '0'))",
      firstName: oneOf('first', FIRST_NAMES),
      lastName,
      name: `concat(${oneOf('first', FIRST_NAMES)}, ' ', ${lastName})`,
      dob: `'1930-01-01' + interval ${random('dob', 33_000)} day`,
      gender: oneOf('sex', ['MALE', 'FEMALE']),
    }),
  );
  const patient = random('patient', to / 2);
  const when = `now() - interval ${random('when', 5_000_000)} minute`;
  const isAssigned = `${random('doctor', 20)} = 0`;
  await sql(
    installation,
    insert(Study, from, to, {
      created: when,
      studyDate: when,
      patientId: idOf(patient),
      siteId: oneOf('site', siteIds, patient),
      studyType: oneOf('type', [...Array(12).fill('ECHO'), ...keysOf(STUDY_TYPES)]),
      accessionNumber: "concat('A', lpad(seq, 8, '0'))",
      imageCount: random('images', 120),
      urgent: `${random('urgent', 10)} = 0`,
      reportStatus: oneOf('status', [...Array(8).fill('CONFIRMED'), 'PROVISIONAL', 'NOT_REPORTED']),
      assignedDoctorId: `if(${isAssigned}, '${doctor.id}', null)`,
      assignedDoctor: `if(${isAssigned}, ${quoted(doctor.name)}, ${oneOf('other', FIRST_NAMES)})`,
      deliveryStatus: oneOf('delivery', [...Array(30).fill('DELIVERED'), 'FAILED']),
    }),
  );
}
