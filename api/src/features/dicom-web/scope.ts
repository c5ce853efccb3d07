import { StudyFile } from '@chordae/domain/entities/files.ts';
import { conflict, notFound } from '@chordae/domain/errors.ts';
import { inAcquisitionOrder } from '@chordae/domain/images/acquisition-order.ts';
import Type, { type Static } from 'typebox';
import type { Where } from '../../data/query.ts';
import type { Call } from '../../platform/route.ts';
import type { FileRow } from '../images/prepared.ts';

export const ScopeQuery = Type.Object({ siteId: Type.Optional(Type.String()), studyId: Type.Optional(Type.String()) });

/** Any other parameter is a matching key, by its keyword or tag. */
export const SearchQuery = Type.Object({
  ...ScopeQuery.properties,
  limit: Type.Optional(Type.Integer({ minimum: 0 })),
  offset: Type.Optional(Type.Integer({ minimum: 0, maximum: 100_000 })),
  includefield: Type.Optional(Type.Array(Type.String())),
  fuzzymatching: Type.Optional(Type.Boolean()),
});

export type DicomWebCall = Call<Partial<Record<string, string>>, Static<typeof SearchQuery>>;

/** The files that the address names. `siteId` and `studyId` only narrow what the store lets the caller read. */
export function addressed({ params, query }: DicomWebCall): Where<typeof StudyFile> {
  const conditions = {
    siteId: query.siteId,
    studyId: params.studyId ?? query.studyId,
    studyInstanceUid: params.study,
    seriesInstanceUid: params.series,
    sopInstanceUid: params.instance,
  };
  const given = Object.entries(conditions).filter(([, value]) => value !== undefined);
  return { $and: [{ sopInstanceUid: { $ne: null } }, ...given.map(([field, value]) => ({ [field]: value }))] };
}

export async function addressedFiles(call: DicomWebCall): Promise<[FileRow, ...FileRow[]]> {
  const [first, ...rest] = inAcquisitionOrder(
    await call.store.list(StudyFile, { where: addressed(call), orderBy: { id: 'asc' } }),
  );
  if (!first) throw notFound(call.params.instance ? 'Instance' : call.params.series ? 'Series' : 'Study');
  if (rest.some((file) => file.siteId !== first.siteId)) {
    throw conflict('AMBIGUOUS_UID', 'More than one of your sites has this UID. Add ?siteId= to say which you mean.');
  }
  return [first, ...rest];
}

/** The standard address of a study, series or instance. Under one of our studies it cannot be ambiguous. */
export function addressOf(origin: string, studyId: string | undefined, ...uids: (string | null)[]): string {
  const levels = uids.map(
    (uid, level) => `/${['studies', 'series', 'instances'][level]}/${encodeURIComponent(uid ?? '')}`,
  );
  return `${origin}/dicom-web${studyId ? `/of-study/${studyId}` : ''}${levels.join('')}`;
}

export function originOf({ ctx }: Pick<Call, 'ctx'>): string {
  return `${ctx.protocol}://${ctx.host}`;
}

export function answerDatasets({ ctx }: Pick<Call, 'ctx'>, json: string | Buffer): void {
  ctx.type = 'application/dicom+json';
  ctx.body = json;
}
