import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { familyOf } from '@chordae/domain/worklist/study-state.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { answerTask, defineTask } from '../../platform/task.ts';

/** A person's change, which keeps the study in its family. */
export function updateStudy(caller: Store, id: string, fields: Partial<Row<typeof Study>>): Promise<void> {
  return caller.transaction(async (store) => {
    const before = await store.get(Study, id, { lock: true });
    const after = await store.update(Study, id, fields);
    if (familyOf(after.studyType) !== familyOf(before.studyType)) {
      throw invalidField(
        'studyType',
        `${STUDY_TYPES[before.studyType]} cannot become ${STUDY_TYPES[after.studyType]}.`,
      );
    }
  });
}

const UID = /^(0|[1-9]\d*)(\.(0|[1-9]\d*))+$/;

async function holderOf(store: Store, study: Row<typeof Study>, uid: string): Promise<unknown> {
  const holder = await store.find(StudyUid, { siteId: study.siteId, uid });
  if (holder && holder.studyId !== study.id) throw invalidField('StudyInstanceUid', 'Another study has this UID');
  return holder;
}

export const renumberStudy = defineTask<{ studyId: string; uid: string }, null>({
  kind: 'renumberStudy',
  atomic: true,
  async run({ studyId, uid }, { store, progress }) {
    const study = await store.get(Study, studyId, { lock: true });
    // The earlier UID stays the study's too, since the cart may send more under it.
    if (!(await holderOf(store, study, uid))) await store.create(StudyUid, { studyId, uid });
    const earlier = study.studyInstanceUID;
    const files = earlier ? await store.ids(StudyFile, { where: { studyId, studyInstanceUid: earlier } }) : [];
    for (const [index, id] of files.entries()) {
      await progress(index, files.length);
      await store.update(StudyFile, id, { studyInstanceUid: uid });
    }
    await store.update(Study, studyId, { studyInstanceUID: uid });
    return null;
  },
});

export const updateStudyInstanceRoute: Route = route({
  method: 'POST',
  path: '/api/entity/StudyEntity/UpdateStudyInstance',
  access: 'superAdmin',
  documented: { summary: 'Give a study another Study Instance UID. Answers a task' },
  body: Type.Object({ SourceStudyId: Type.String(), StudyInstanceUid: Type.String({ maxLength: 64 }) }),
  async handle(call) {
    const { store, body } = call;
    const uid = body.StudyInstanceUid.trim();
    if (!UID.test(uid))
      throw invalidField('StudyInstanceUid', 'A UID is numbers between full stops, such as 1.2.840.1');
    const study = await store.get(Study, body.SourceStudyId);
    await holderOf(store.elevated(), study, uid);
    return answerTask(call, await renumberStudy.start(store, { studyId: study.id, uid }));
  },
});
