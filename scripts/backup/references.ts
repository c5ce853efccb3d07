import { ENTITIES } from '@chordae/domain/entities/all.ts';
import type { Session } from './dump.ts';

/** What the rows point to, each with the first row that does. */
export interface References {
  /** By store key in Orthanc. */
  images: Map<string, { owner: string; fingerprint: string | null }>;
  /** By SHA-256. */
  documents: Map<string, { owner: string }>;
  /** The ids of study files that are in an archive or in HealthImaging. */
  elsewhere: string[];
}

interface Pointer {
  id: string;
  value: string | null;
  fingerprint?: string | null;
}

const IMAGES = {
  'Study file': "select id, storeKey as value, fingerprint from study_files where store = 'ORTHANC' order by id",
  'Held file': 'select id, storeKey as value from arrivals order by id',
  Job: "select id, json_value(payload, '$.storeKey') as value from jobs where kind = 'retryReception'",
};

const DOCUMENTS = {
  'Study file': "select id, storeKey as value from study_files where store = 'DISK'",
  'Unmatched file': 'select id, storeKey as value from unmatched_files',
  'Signed report':
    "select reportId as id, concat_ws(' ', pdfHash, textHash, messagePdfHash) as value from rendered_reports",
  Report: `select id, json_extract(signedDocument, '$.stationery', '$.testData') as value from reports
    where reportStatus = 'CONFIRMED'`,
};

/** Logos, signatures, templates and whatever else is declared as a file, where this database has that column yet. */
async function declaredFiles(session: Session): Promise<[string, string][]> {
  const columns = await session.ask<{ name: string }>(
    "select concat(table_name, '.', column_name) as name from information_schema.columns where table_schema = database()",
  );
  const existing = new Set(columns.map(({ name }) => name));
  return ENTITIES.filter(({ view }) => !view).flatMap(({ label, table, fields }) =>
    Object.keys(fields)
      .filter((name) => fields[name]?.file && existing.has(`${table}.${name}`))
      .map((name): [string, string] => [label, `select id, \`${name}\` as value from \`${table}\``]),
  );
}

export async function referencesOf(session: Session): Promise<References> {
  const references: References = { images: new Map(), documents: new Map(), elsewhere: [] };
  for (const [label, sql] of Object.entries(IMAGES)) {
    for await (const { id, value, fingerprint = null } of session.stream<Pointer>(sql))
      if (value && !references.images.has(value))
        references.images.set(value, { owner: `${label} ${id}`, fingerprint });
  }
  for (const [label, sql] of [...Object.entries(DOCUMENTS), ...(await declaredFiles(session))]) {
    for await (const { id, value } of session.stream<Pointer>(sql))
      for (const [name] of value?.matchAll(/\b[\da-f]{64}\b/g) ?? [])
        if (!references.documents.has(name)) references.documents.set(name, { owner: `${label} ${id}` });
  }
  const elsewhere = "select id from study_files where store not in ('ORTHANC', 'DISK')";
  for await (const { id } of session.stream<Pointer>(elsewhere)) references.elsewhere.push(id);
  return references;
}
