import { entityNamed } from '@chordae/domain/entities/all.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { toColumn } from '../../api/src/data/columns.ts';
import { sql } from '../support/database.ts';
import type { Installation } from '../support/installation.ts';

export const ROWS = 100_000;

const pick = (...values: string[]) => `elt(1 + crc32(seq * 7) % ${values.length}, '${values.join("', '")}')`;
const idOf = (number: string) => `concat('01900000-0000-7000-8000-', lpad(${number}, 12, '0'))`;
const MOMENT = `timestamp('2020-01-01') + interval seq * 30 minute`;
const FIRST = pick('Alex', 'Robin', 'Sam', 'Jordan', 'Casey', 'Morgan', 'Taylor', 'Jamie');
const LAST = `concat(${pick('Ash', 'Birch', 'Cole', 'Dun', 'Elm', 'Fair', 'Green')}, left(md5(seq % 20000), 4))`;
const UID = `concat('2.25.', conv(left(md5(seq), 15), 16, 10), seq)`;

/** SQL for the values that a clinic would have, over the row's number `seq`. */
const FILLED: Record<string, Record<string, string>> = {
  PatientEntity: {
    patientId: `concat('P', seq)`,
    name: `concat(${FIRST}, ' ', ${LAST})`,
    firstName: FIRST,
    lastName: LAST,
    dob: `date('1930-01-01') + interval crc32(seq) % 30000 day`,
  },
  StudyEntity: {
    accessionNumber: `concat('A', seq)`,
    studyInstanceUID: UID,
    clinicalDetails: pick('Breathless on exertion', 'Systolic murmur', 'Palpitations', 'Before chemotherapy'),
    sonographer: `concat(${FIRST}, ' Scanner')`,
  },
  StudyFileEntity: {
    studyId: idOf('1 + seq div 50'),
    sopInstanceUid: UID,
    seriesInstanceUid: UID,
    studyInstanceUid: UID,
    instanceId: 'seq % 80',
    modality: `'US'`,
  },
  ReportEntity: { reportData: `repeat('The left ventricle is normal in size. ', 25)`, authorName: FIRST },
  MeasurementEntity: {
    studyId: idOf('1 + seq div 50'),
    name: pick('lvidd', 'lvids', 'ivsd', 'pwtd'),
    value: 'crc32(seq) % 600 / 100',
    unit: `'cm'`,
  },
  DoctorEntity: { firstName: FIRST, lastName: LAST },
  UserEntity: { email: `concat('user', seq, '@clinic.example')`, name: `concat(${FIRST}, ' ', ${LAST})` },
  AuditEntity: {
    eventDetail: pick('Study', 'Patient', 'Report', 'Study: urgent from false to true'),
    actorName: `concat(${FIRST}, ' Reader')`,
    patientId: idOf('1 + seq % 20000'),
    studyId: idOf('1 + seq % 20000'),
    entityName: `'StudyEntity'`,
    sequence: '-cast(seq as signed)',
  },
};

/** The entities that grow with a clinic's work, owners first. */
export const GROWING = Object.keys(FILLED);

function valueOf(name: string, field: Field, siteId: string): string | undefined {
  if (name === 'id') return idOf('seq');
  if (name === 'siteId') return `'${siteId}'`;
  if (field.choices && (field.required || field.default)) return pick(...Object.keys(field.choices));
  if (field.default !== undefined) {
    const value = toColumn(field, field.default) as string | number | boolean;
    return typeof value === 'string' ? `'${value}'` : String(value);
  }
  if (!field.required && !field.filled) return undefined;
  if (field.target) return idOf(`1 + seq % ${ROWS}`);
  return { instant: MOMENT, integer: '1', json: `'{}'` }[field.kind as string] ?? 'md5(seq)';
}

export async function addRows(installation: Installation, name: string, siteId: string, first = 1, last = ROWS) {
  const { table, fields } = entityNamed(name)!;
  const columns = Object.entries(fields)
    .map(([column, field]) => [`\`${column}\``, FILLED[name]?.[column] ?? valueOf(column, field, siteId)])
    .filter(([, value]) => value);
  const [names, values] = [0, 1].map((part) => columns.map((column) => column[part]).join(', '));
  await sql(installation, `insert into ${table} (${names}) select ${values} from seq_${first}_to_${last}`);
  await sql(installation, `analyze table ${table}`);
}
