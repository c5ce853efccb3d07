import { freePort } from '../../../scripts/installation/ports.ts';
import { all, each, type Table } from '../lines.ts';
import { clinicians, editors, managers, nobody, staff, superAdmin } from '../roles.ts';
import type { World } from '../world.ts';

const STUDY = '/api/entity/StudyEntity';
const ABSENT = '0'.repeat(32);

/** Nothing listens there, so the test is answered with a problem and no request leaves this machine. */
const closedArchive = async ({ here }: World) => {
  const address = { endpoint: `http://127.0.0.1:${await freePort()}`, accessKeyId: 'none', secretAccessKey: 'none' };
  const { id } = await here.admin.post('/api/entity/ArchiveEntity', { name: 'Closed', bucket: 'none', ...address });
  return { params: { id } };
};

export const table: Table = {
  entities: { ArchiveEntity: all(superAdmin), MeasurementServiceEntity: all(superAdmin) },
  routes: {
    ...each(
      ['Archive', 'ImportAhi', 'DeleteAhi'].map((call) => `POST ${STUDY}/${call}/:id`),
      managers,
    ),
    ...each([`GET ${STUDY}/:id/storage`, 'GET /api/entity/SiteEntity/:id/storage'], managers),
    ...each(
      [
        `POST ${STUDY}/RestoreImages/:id`,
        'POST /api/entity/StudyFileEntity/Restore/:id',
        'GET /api/entity/StudyFileEntity/checkRestore/:id',
      ],
      staff,
    ),
    'POST /api/entity/ArchiveEntity/:id/test': { who: superAdmin, aim: closedArchive },
    ...each(
      ['AhiDatastore', 'MeasurementService'].map((name) => `POST /api/entity/${name}Entity/:id/test`),
      superAdmin,
    ),
    [`GET ${STUDY}/:id/measurementService`]: staff,
    [`POST ${STUDY}/:id/measurementService`]: editors,
    ...each(['GET /viewport/us2auth', 'GET /viewport/us2frame'], {
      who: clinicians,
      aim: ({ draft }: World) => ({ query: { studyId: draft.id } }),
    }),
    // They answer only for a file in the datastore, which this world lacks. The feature's own test has one.
    ...each(
      ['SearchImageSetsByStudy', 'GetImageSetMetadata', 'GetImageFrameProxy'].map(
        (call) => `GET /api/HealthImaging/${call}`,
      ),
      {
        who: nobody,
        aim: () => ({
          query: {
            datastoreId: ABSENT,
            imageSetId: ABSENT,
            studyInstanceUid: '2.25.1',
            url: `https://datastore.invalid/datastore/${ABSENT}/studies/1/series/2/instances/3/frames/1`,
          },
        }),
      },
    ),
  },
};
