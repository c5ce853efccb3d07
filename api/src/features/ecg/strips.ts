import { GAINS, MAX_STRIPS, printedSeconds, SPEEDS } from '@chordae/domain/ecg/strip.ts';
import { outlineOf } from '@chordae/domain/ecg/trace.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { EcgStrip } from '@chordae/domain/entities/recorders.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { captionRoutes } from '../reports/caption-routes.ts';
import { withStudyLocked } from '../reports/policy.ts';
import { ChannelIndexes, readWindow } from './recordings.ts';

const PATH = '/api/entity/StudyEntity/:id/ecgStrips';
/** Finer than a printer draws. */
const POINTS_A_MILLIMETRE = 20;

type Strips = NonNullable<ReportDocument['ecgStrips']>;

export async function stripsOf(store: Store, studyId: string): Promise<Strips> {
  const strips = await store.list(EcgStrip, { where: { studyId }, orderBy: { id: 'asc' } });
  return strips.map(({ studyFileId, caption, strip }) => ({ studyFileId, caption, strip }));
}

/** Puts back the signed strips, as an amendment is discarded. */
export async function restoreStrips(elevated: Store, studyId: string, signed: Strips = []): Promise<void> {
  for (const id of await elevated.ids(EcgStrip, { where: { studyId } })) await elevated.remove(EcgStrip, id);
  const files = await elevated.ids(StudyFile, { where: { studyId, fileType: 'RAW_EDF' } });
  const stillHere = signed.filter(({ studyFileId }) => files.includes(studyFileId));
  await elevated.createMany(
    EcgStrip,
    stillHere.map((strip) => ({ ...strip, studyId })),
  );
}

export const stripRoutes: Route[] = [
  route({
    method: 'POST',
    path: PATH,
    access: 'user',
    documented: { summary: 'Attach a page’s width of a recording to the report' },
    body: Type.Object({
      studyFileId: Type.String(),
      from: Type.Number({ minimum: 0 }),
      channels: ChannelIndexes,
      speed: Type.Enum(SPEEDS, { default: 25 }),
      gain: Type.Enum(GAINS, { default: 10 }),
      caption: Type.String({ default: '' }),
    }),
    handle: ({
      store: caller,
      params: { id: studyId },
      body: { studyFileId, from, channels, speed, gain, caption },
      platform,
    }) =>
      withStudyLocked(caller, studyId, ['edit'], async (store) => {
        if (!(await store.count(StudyFile, { id: studyFileId, studyId, fileType: 'RAW_EDF' })))
          throw invalidField('studyFileId', 'A strip must come from one of this study’s recordings.');
        if ((await store.count(EcgStrip, { studyId })) >= MAX_STRIPS)
          throw conflict('TOO_MANY_STRIPS', `A report takes ${MAX_STRIPS} strips. Remove one first.`);
        const { clock, traces } = await readWindow(platform, store, studyFileId, {
          from,
          seconds: printedSeconds(speed),
          channels,
        });
        const strip = {
          clock,
          from,
          speed,
          gain,
          traces: traces.map((trace) => outlineOf(trace, speed * POINTS_A_MILLIMETRE)),
        };
        return store.elevated().create(EcgStrip, { studyId, studyFileId, strip, caption: caption.trim() || null });
      }),
  }),
  ...captionRoutes(EcgStrip, PATH, 'stripId'),
];
