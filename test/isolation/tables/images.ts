import { each, type Table } from '../lines.ts';
import { editors, gateways, nobody, owner, readers, staff, tokens } from '../roles.ts';
import type { World } from '../world.ts';

const SERIES = '/studies/:study/series/:series';
const INSTANCE = `${SERIES}/instances/:instance`;
const dicomWeb = (...paths: string[]) =>
  paths.flatMap((path) => [`GET /dicom-web${path}`, `GET /dicom-web/of-study/:studyId${path}`]);

const webReaders = [...readers, ...tokens];
const senders = [...editors, ...gateways, 'uploadToken'] as const;

const sending = (siteId: string, { dicom }: World['study']) => ({
  query: { siteId },
  headers: { 'Content-Type': 'multipart/related; type="application/dicom"; boundary=PART' },
  body: Buffer.concat([Buffer.from('--PART\r\n\r\n'), dicom, Buffer.from('\r\n--PART--')]),
});

export const table: Table = {
  entities: {
    StudyFileEntity: {
      existing: ({ study }) => study.fileId,
      read: staff,
      actions: { relabel: editors, download: editors, discard: nobody },
    },
    StudyFileHeaderEntity: 'internal',
    TaskEntity: { read: owner },
    ArrivalEntity: [
      { read: editors, actions: { resolve: editors } },
      { values: () => ({ siteId: null }), read: ['superAdmin'], actions: { resolve: ['superAdmin'] } },
    ],
  },
  routes: {
    ...each(
      [
        'GET /api/entity/StudyFileEntity/StudyDicomFileByStudy/:studyId',
        'GET /api/files/metadata/:id',
        'GET /api/files/:id/thumbnail',
        'GET /api/files/:id/frames',
        'GET /api/files/:id/values',
      ],
      readers,
    ),
    'GET /api/files/:id': [{ who: readers }, { who: readers, aim: () => ({ query: { frame: 1 } }) }],
    'PUT /api/files/:id/stress': {
      who: editors,
      aim: ({ draft }) => ({ params: { id: draft.fileId }, body: { stageNumber: 1, viewNumber: 1 } }),
    },
    'POST /api/files/:id/video': { who: editors, aim: () => ({ body: { masks: [], approved: true } }), costly: true },

    ...each(
      dicomWeb(
        '/studies',
        '/series',
        '/instances',
        '/studies/:study/series',
        '/studies/:study/instances',
        `${SERIES}/instances`,
      ),
      { who: webReaders, narrows: true },
    ),
    ...each(
      dicomWeb(...['/studies/:study', SERIES, INSTANCE].flatMap((path) => [path, `${path}/metadata`])),
      webReaders,
    ),
    ...each(dicomWeb(`${INSTANCE}/frames/:frames`, `${INSTANCE}/bulk/:path`), {
      who: webReaders,
      aim: () => ({ params: { frames: 1, path: '7FE00010' } }),
    }),
    'POST /dicom-web/studies': [
      { who: senders, aim: ({ site, study }) => sending(site.id, study) },
      {
        who: ['superAdmin', 'outsideAdmin', 'outsideDoctor', 'otherToken'],
        aim: ({ there, otherStudy }) => sending(there.site.id, otherStudy),
        costly: true,
      },
    ],
    'POST /dicom-web/studies/:study': {
      who: senders,
      aim: ({ site, study }) => sending(site.id, study),
      costly: true,
    },
  },
};
