import { StudyFile } from '@chordae/domain/entities/files.ts';
import { AhiDatastore } from '@chordae/domain/entities/outside-services.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { ImageCounts, SiteStorage, StudyStorage } from '@chordae/domain/archive.ts';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { importLane } from '../health-imaging/datastore.ts';
import { reasonToStay } from './archive-study.ts';

async function countImages(store: Store, scope: { studyId: string } | { siteId: string }): Promise<ImageCounts> {
  const where = { ...scope, fileType: 'DICOM_MEDIA' } as const;
  const tallies = await store.tally<{ place: string }, typeof StudyFile>(StudyFile, where, { place: 'store' });
  const counts = Object.fromEntries(tallies.map(({ place, count }) => [place, count]));
  return { ORTHANC: 0, ARCHIVE: 0, HEALTH_IMAGING: 0, ...counts };
}

export const storageRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/StudyEntity/:id/storage',
    access: 'user',
    documented: { summary: 'Where a study’s images are kept' },
    async handle({ store, params, platform: { system } }): Promise<StudyStorage> {
      const study = await store.get(Study, params.id, { action: 'store' });
      const where = { studyId: study.id, store: 'HEALTH_IMAGING' } as const;
      const there = await store.list(StudyFile, {
        where,
        fields: ['ahiDatastoreId', 'ahiImageSetId', 'studyInstanceUid'],
      });
      const datastore = there[0] && (await system.get(AhiDatastore, there[0].ahiDatastoreId!));
      const studyInstanceUids = [...new Set(there.map((file) => file.studyInstanceUid!))];
      const lanes = new Set([importLane(study.id), ...there.map((file) => file.ahiImageSetId!)]);
      return {
        counts: await countImages(store, { studyId: study.id }),
        healthImaging: datastore ? { datastoreId: datastore.datastoreId, studyInstanceUids } : null,
        isMoving: (await system.count(Job, { status: 'WAITING', lane: { $in: [...lanes] } })) > 0,
        staysBecause: await reasonToStay(system, study),
      };
    },
  }),
  route({
    method: 'GET',
    path: '/api/entity/SiteEntity/:id/storage',
    access: 'user',
    documented: { summary: 'Where a site’s images are kept, and which could not be moved' },
    async handle({ store, params }): Promise<SiteStorage> {
      const { id: siteId } = await store.get(Site, params.id, { action: 'update' });
      const troubled = await store.list(Study, {
        where: { siteId, storageProblem: { $ne: null } },
        fields: ['storageProblem'],
        orderBy: { modified: 'desc' },
        limit: 10,
      });
      const problems = troubled.map(({ id, storageProblem }) => ({ studyId: id, problem: storageProblem! }));
      return { counts: await countImages(store, { siteId }), problems };
    },
  }),
];
