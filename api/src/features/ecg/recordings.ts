import { MAX_WINDOW_SECONDS, type RecordingRecord, type RecordingWindow } from '@chordae/domain/ecg/recording.ts';
import { MAX_STRIP_CHANNELS } from '@chordae/domain/ecg/strip.ts';
import { outlineOf, type Trace } from '@chordae/domain/ecg/trace.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Recording } from '@chordae/domain/entities/recorders.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import { sumBy } from 'es-toolkit/math';
import Type from 'typebox';
import { EdfFile } from '../../adapters/edf/edf-file.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { storedFiles } from '../documents/stored-files.ts';

const MAX_WINDOW_SAMPLES = 2_000_000;

export const ChannelIndexes = Type.Array(Type.Integer({ minimum: 0 }), {
  minItems: 1,
  maxItems: MAX_STRIP_CHANNELS,
  uniqueItems: true,
});

/** Some seconds of a recording that the store's actor may read. */
export async function readWindow(
  platform: Platform,
  store: Store,
  fileId: string,
  { from, seconds, channels }: { from: number; seconds: number; channels: number[] },
): Promise<{ clock: string; traces: Trace[] }> {
  const { id, fileType } = await store.get(StudyFile, fileId);
  if (fileType !== 'RAW_EDF') throw notFound(Recording.label);
  await using file = await EdfFile.open(
    await storedFiles(platform).fetch((await store.elevated().get(StudyFile, id)).storeKey),
  );
  const { channels: all, clock } = file.header;
  if (from >= file.seconds) throw invalidField('from', `The recording lasts ${file.seconds} seconds.`);
  const chosen = channels.flatMap((index) => all[index] ?? []);
  if (chosen.length < channels.length)
    throw invalidField('channel', `The recording’s channels are numbered 0 to ${all.length - 1}.`);
  if (sumBy(chosen, ({ rate }) => rate * seconds) > MAX_WINDOW_SAMPLES)
    throw invalidField('seconds', 'A window holds at most 2 million samples.');
  return { clock, traces: await file.traces(chosen, from, seconds) };
}

export const recordingRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/StudyEntity/:id/recordings',
    access: 'user',
    documented: { summary: 'A study’s EDF recordings, with their rate trends and events' },
    async handle({ store, params }) {
      const { id: studyId } = await store.get(Study, params.id);
      const files = await store.list(StudyFile, { where: { studyId, fileType: 'RAW_EDF' }, fields: ['fileName'] });
      const recordings = await store
        .elevated()
        .list(Recording, { where: { studyFileId: { $in: files.map(({ id }) => id) } } });
      const data = recordings.map(({ studyFileId: id, facts, survey, problem }): RecordingRecord => ({
        ...facts,
        id,
        fileName: files.find((file) => file.id === id)!.fileName!,
        survey,
        problem,
      }));
      return { data: data.toSorted((a, b) => a.clock.localeCompare(b.clock)), totalCount: data.length };
    },
  }),
  route({
    method: 'GET',
    path: '/api/files/:id/window',
    access: 'user',
    documented: {
      summary:
        'Some seconds of an EDF recording, in microvolts. `outline` thins it to about that many points a second.',
    },
    query: Type.Object({
      from: Type.Number({ minimum: 0, default: 0 }),
      seconds: Type.Number({ exclusiveMinimum: 0, maximum: MAX_WINDOW_SECONDS, default: 10 }),
      channel: ChannelIndexes,
      outline: Type.Optional(Type.Integer({ minimum: 10 })),
    }),
    async handle({ store, params, query: { from, seconds, channel, outline }, platform }): Promise<RecordingWindow> {
      const { traces } = await readWindow(platform, store, params.id, { from, seconds, channels: channel });
      return { from, seconds, traces: outline ? traces.map((trace) => outlineOf(trace, outline)) : traces };
    },
  }),
];
