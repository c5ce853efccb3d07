import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { ActionOf, Row } from '@chordae/domain/entities/model/entity.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import type { Store } from '../../data/store.ts';

export async function holterStudy(
  store: Store,
  id: string,
  options: { action: ActionOf<typeof Study>; lock?: boolean },
): Promise<Row<typeof Study>> {
  const study = await store.get(Study, id, options);
  if (isHolterLike(study.studyType)) return study;
  throw conflict('NOT_HOLTER', `This call is for Holter-like studies, not ${STUDY_TYPES[study.studyType]}.`);
}
