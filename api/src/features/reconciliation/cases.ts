import { isSameName } from '@chordae/domain/arrivals/person-name.ts';
import type { Agreement, HeldCase, LikelyMatch } from '@chordae/domain/reconciliation.ts';
import { keysOf } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Arrival } from '@chordae/domain/entities/files.ts';
import { Patient, Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';

export type HeldRow = Row<typeof Arrival>;

const [CANDIDATES, MATCHES] = [50, 5];

/** Newest first. Only the cases on the page are shown, so only they are audited as viewed. */
export async function listCases(
  store: Store,
  dismissed: boolean,
  { limit, offset }: { limit: number; offset: number },
): Promise<{ data: HeldCase[]; totalCount: number }> {
  const id = { $in: store.valuesOf(Arrival, 'id', { dismissal: dismissed ? { $ne: null } : null }) };
  const files = await store.elevated().list(Arrival, { where: { id }, fields: ['caseKey'], orderBy: { id: 'asc' } });
  const cases = [...Map.groupBy(files, ({ caseKey }) => caseKey).values()].toReversed();
  const counts = new Map(cases.slice(offset, offset + limit).map((group) => [group[0]!.id, group.length]));
  const firsts = await store.list(Arrival, { where: { id: { $in: [...counts.keys()] } }, orderBy: { id: 'desc' } });
  return { data: firsts.map((first) => ({ ...first, fileCount: counts.get(first.id)! })), totalCount: cases.length };
}

export function filesOfCase(store: Store, { caseKey, dismissal }: HeldRow): Promise<string[]> {
  return store.ids(Arrival, { where: { caseKey, dismissal }, orderBy: { id: 'asc' } });
}

/** Best first. They are only offered: a person decides. */
export async function likelyMatches(store: Store, held: HeldRow): Promise<LikelyMatch[]> {
  const atSite = held.siteId ? { siteId: held.siteId } : {};
  const sameUid = store.valuesOf(StudyUid, 'studyId', { ...atSite, uid: held.studyInstanceUid ?? '' });
  const studies = await store.elevated().list(Study, { where: { id: { $in: sameUid } }, fields: ['patientId'] });
  const owners = studies.map(({ patientId }) => patientId);
  const { sentPatientId: patientId, patientName: name, dob, sentName } = held;
  const clues: (Where<typeof Patient> | false)[] = [
    { id: { $in: owners } },
    patientId !== null && { patientId },
    name !== null && { name },
    dob !== null && Boolean(sentName?.lastName) && { dob, lastName: sentName?.lastName },
    dob !== null && Boolean(sentName?.firstName) && { dob, firstName: sentName?.firstName },
  ];
  const ids = [];
  for (const clue of clues)
    if (clue) ids.push(...(await store.ids(Patient, { where: { ...atSite, ...clue }, limit: CANDIDATES })));
  const patients = await store.list(Patient, { where: { id: { $in: ids } }, orderBy: { id: 'desc' } });
  const matches = patients.map((patient) => {
    const agreements: Record<Agreement, boolean> = {
      study: owners.includes(patient.id),
      patientId: patient.patientId === patientId,
      name: sentName !== null && isSameName(patient, sentName),
      dob: dob !== null && patient.dob === dob,
    };
    return { patient, agrees: keysOf(agreements).filter((key) => agreements[key]) };
  });
  const weight = ({ agrees }: LikelyMatch): number =>
    agrees.length + (agrees.includes('study') || agrees.includes('patientId') ? 0.5 : 0);
  return matches.toSorted((a, b) => weight(b) - weight(a)).slice(0, MATCHES);
}
