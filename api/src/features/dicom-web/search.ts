import { StudyFile } from '@chordae/domain/entities/files.ts';
import { inAcquisitionOrder } from '@chordae/domain/images/acquisition-order.ts';
import { datasetOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { TAGS, type Keyword } from '@chordae/domain/images/tags.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import type { FileRow } from '../images/prepared.ts';
import { describeEach } from './headers.ts';
import { conditionsFor } from './matching.ts';
import { addressed, addressOf, answerDatasets, originOf, type DicomWebCall } from './scope.ts';
import { readSearchRequest } from './search-request.ts';

const UID_FIELDS = ['studyInstanceUid', 'seriesInstanceUid', 'sopInstanceUid'] as const;
const FIELDS = [
  ...UID_FIELDS,
  'studyId',
  'modality',
  'seriesNumber',
  'instanceId',
  'contentTime',
  'transferSyntax',
] as const;
type Found = Pick<FileRow, 'id' | (typeof FIELDS)[number]>;

/** A level is the number of UIDs that name one of its results. */
export const [STUDIES, SERIES, INSTANCES] = [1, 2, 3];

// DICOM PS3.18 tables 10.6.3-3 to 10.6.3-5. A result also carries the attributes of the levels above it.
const ANSWERED: Keyword[][] = [
  [
    'SpecificCharacterSet',
    'StudyDate',
    'StudyTime',
    'AccessionNumber',
    'ReferringPhysicianName',
    'StudyDescription',
    'PatientName',
    'PatientID',
    'PatientBirthDate',
    'PatientSex',
    'StudyInstanceUID',
    'StudyID',
  ],
  ['Modality', 'SeriesDate', 'SeriesTime', 'SeriesDescription', 'SeriesInstanceUID', 'SeriesNumber'],
  ['SOPClassUID', 'SOPInstanceUID', 'InstanceNumber', 'Rows', 'Columns', 'BitsAllocated', 'NumberOfFrames'],
];

const uidsOf = (file: Found, level: number): (string | null)[] =>
  UID_FIELDS.slice(0, level).map((field) => file[field]);
const keyOf = (file: Found, level: number): string => JSON.stringify([file.studyId, ...uidsOf(file, level)]);

/** One matching file for each result, the study that arrived last first. Reads no further than it is asked to. */
async function firstMatches(
  store: Store,
  where: Where<typeof StudyFile>,
  level: number,
  wanted: number,
): Promise<Found[]> {
  const results: Found[] = [];
  for (let before: string | undefined; results.length < wanted;) {
    const next = await store.list(StudyFile, {
      where: { $and: [where, before ? { studyId: { $lt: before } } : {}] },
      orderBy: { studyId: 'desc' },
      limit: Math.min(wanted * 20, 2000),
      fields: ['studyId'],
    });
    const studyIds = [...new Set(next.map((file) => file.studyId))].slice(0, wanted - results.length);
    if (studyIds.length === 0) break;
    const files = await store.list(StudyFile, {
      where: { $and: [where, { studyId: { $in: studyIds } }] },
      orderBy: { id: 'asc' },
      fields: FIELDS,
    });
    const byStudy = Map.groupBy(files, (file) => file.studyId);
    for (const studyId of studyIds) {
      const groups = Map.groupBy(inAcquisitionOrder(byStudy.get(studyId) ?? []), (file) => keyOf(file, level));
      for (const [first] of groups.values()) results.push(first!);
    }
    before = studyIds.at(-1);
  }
  return results;
}

/** QIDO-RS. */
export async function search(call: DicomWebCall, level: number): Promise<void> {
  const { store, ctx } = call;
  const request = readSearchRequest(call.query, level === STUDIES ? 1000 : 10_000);
  const where = { $and: [addressed(call), ...(await conditionsFor({ store, ...request }))] };
  const end = request.offset + request.limit;
  const matches = await firstMatches(store, where, level, end + 1);
  if (matches.length > end) ctx.set('Warning', '299 Chordae "There are additional results that can be requested"');
  const page = matches.slice(request.offset, end);

  const studyIds = [...new Set(page.map((file) => file.studyId))];
  const siblings =
    level === INSTANCES ? page : await store.list(StudyFile, { where: { studyId: { $in: studyIds } }, fields: FIELDS });
  const members = Map.groupBy(siblings, (file) => keyOf(file, level));
  const tags = new Set([
    ...request.included,
    ...ANSWERED.slice(0, level).flatMap((keywords) => keywords.map((keyword) => TAGS[keyword])),
  ]);
  const answersAll = request.included.has('ALL') && level === INSTANCES;
  answerDatasets(
    call,
    await describeEach(store, page, (file, header) => ({
      ...Object.fromEntries(Object.entries(header).filter(([tag]) => answersAll || tags.has(tag))),
      ...datasetOf({
        InstanceAvailability: ['CS', 'ONLINE'],
        RetrieveURL: ['UR', addressOf(originOf(call), call.params.studyId, ...uidsOf(file, level))],
      }),
      ...summaryOf(members.get(keyOf(file, level)) ?? [], level),
    })),
  );
}

function summaryOf(files: Found[], level: number): DicomDataset {
  if (level === INSTANCES) return datasetOf({ AvailableTransferSyntaxUID: ['UI', files[0]?.transferSyntax] });
  if (level === SERIES) return datasetOf({ NumberOfSeriesRelatedInstances: ['IS', files.length] });
  return datasetOf({
    ModalitiesInStudy: ['CS', ...new Set(files.map((file) => file.modality))],
    NumberOfStudyRelatedSeries: ['IS', new Set(files.map((file) => file.seriesInstanceUid)).size],
    NumberOfStudyRelatedInstances: ['IS', files.length],
  });
}
