import { Measurement } from '@chordae/domain/entities/measurements.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { MAX_DRAWING_POINTS, type ImagePoint } from '@chordae/domain/measuring/drawing.ts';
import { VIEWER_TOOLS } from '@chordae/domain/measuring/tools.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import Type from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { Name, StageName } from '../measurements/reading-routes.ts';
import { removeDrawing, saveDrawing } from './drawings.ts';

const PATH = '/api/entity/StudyEntity/:studyId/drawings/:id';
const MAX_ID_LENGTH = 64;

const Point = Type.Unsafe<ImagePoint>({ type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 });

export const measuring: Feature = {
  routes: [
    route({
      method: 'PUT',
      path: PATH,
      access: 'user',
      body: Type.Object({
        name: Name,
        stage: StageName,
        studyFileId: Type.String({ maxLength: 36 }),
        frame: Type.Integer({ minimum: 1 }),
        tool: Type.Unsafe<ViewerTool>({ type: 'string', enum: VIEWER_TOOLS }),
        points: Type.Array(Point, { maxItems: MAX_DRAWING_POINTS }),
        handles: Type.Optional(Type.Array(Point, { minItems: 3, maxItems: MAX_DRAWING_POINTS })),
      }),
      async handle({ store, params: { studyId, id }, body }) {
        if (id.length > MAX_ID_LENGTH) throw invalidField('id', `An id has at most ${MAX_ID_LENGTH} characters.`);
        const readings = await saveDrawing(store, studyId, { ...body, id, stage: body.stage ?? null });
        return { data: readings.map((reading) => store.present(Measurement, reading)) };
      },
    }),
    route({
      method: 'DELETE',
      path: PATH,
      access: 'user',
      handle: ({ store, params: { studyId, id } }) => removeDrawing(store, studyId, id),
    }),
  ],
};
