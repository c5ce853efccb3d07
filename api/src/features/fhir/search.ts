import { Report } from '@chordae/domain/entities/reports.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import Type, { type Static } from 'typebox';
import { related, type Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { findSignedVersion, type SignedVersion } from '../delivery/signed-version.ts';
import { identifierSystem } from './diagnostic-report.ts';

const token = Type.Optional(Type.String({ minLength: 1, maxLength: 300, description: 'value, or system|value' }));
const MOST = 100;
const COMPARISONS = { gt: '$gt', ge: '$gte', lt: '$lt', le: '$lte' };

export const SearchQuery = Type.Object({
  'patient.identifier': token,
  identifier: token,
  _lastUpdated: Type.Optional(Type.Array(Type.String(), { description: 'Such as gt2027-01-02T03:04:05Z' })),
  _count: Type.Optional(Type.Integer({ minimum: 1 })),
  _after: Type.Optional(Type.String({ description: 'Given by the link to the next page' })),
});
type Search = Static<typeof SearchQuery>;

function identified(given: string, kind: 'MR' | 'ACSN', field: string): object {
  const [, system, value] = /^(?:([^|]*)\|)?(.*)$/s.exec(given)!;
  if (!system) return { [field]: value };
  const siteId = system.split(':')[3] ?? '';
  return { [field]: value, siteId: system === identifierSystem(siteId, kind) ? siteId : '' };
}

function updated(given: string): Where<typeof Report> {
  // An offset's plus sign that was not escaped arrives as a space.
  const [, prefix, instant = ''] = /^([gl][te])(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+ -]\d\d:\d\d))$/.exec(given) ?? [];
  const time = new Date(instant.replace(' ', '+'));
  if (Number.isNaN(time.getTime()))
    throw invalidField('_lastUpdated', 'Give _lastUpdated as gt, ge, lt or le and an instant: gt2027-01-02T03:04:05Z.');
  return { created: { [COMPARISONS[prefix as keyof typeof COMPARISONS]]: time.toISOString() } };
}

/** Current signed versions in the order of signing, and where the next page begins. A page may be short. */
export async function searchReports(store: Store, query: Search): Promise<{ found: SignedVersion[]; after?: string }> {
  // Ignoring one would answer with other patients' reports as though they matched.
  const unknown = Object.keys(query).find((name) => !Object.hasOwn(SearchQuery.properties, name) && name !== '_format');
  if (unknown)
    throw invalidField(unknown, `${unknown} cannot be searched. Use patient.identifier, identifier or _lastUpdated.`);
  const { 'patient.identifier': patient, identifier, _lastUpdated = [], _after, _count = 20 } = query;
  const study = {
    amendmentNeeded: null,
    ...(identifier && identified(identifier, 'ACSN', 'accessionNumber')),
    ...(patient && { patientId: related(Patient, identified(patient, 'MR', 'patientId')) }),
  };
  const signed = { reportStatus: 'CONFIRMED' as const, studyId: related(Study, study), id: { $gt: _after ?? '' } };
  const limit = Math.min(_count, MOST);
  const rows = await store.list(Report, {
    where: { $and: [signed, ..._lastUpdated.map(updated)] },
    orderBy: { id: 'asc' },
    limit: limit + 1,
    fields: ['studyId'],
  });
  const page = rows.slice(0, limit);
  const current = await Promise.all(page.map(({ studyId }) => findSignedVersion(store, studyId)));
  return {
    found: current.filter((report, index): report is SignedVersion => report?.id === page[index]!.id),
    after: rows.length > limit ? page.at(-1)!.id : undefined,
  };
}
