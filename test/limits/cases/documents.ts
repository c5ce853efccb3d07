import { makeEdf } from '@chordae/phantom/ecg/edf.ts';
import sharp from 'sharp';
import { unique } from '../../support/clinic.ts';
import { studyOfStills } from '../../support/files.ts';
import { uploadRecording } from '../../support/recorders.ts';
import { templateWith, WORD_ESSENTIALS, wordFile } from '../../support/report-files.ts';
import { CONFIRM, postReport, reportPath } from '../../support/reports.ts';
import { makePdf, uploadDocument } from '../../support/study-documents.ts';
import { ENTITY, lastOf, many, postBytes, type Limits } from '../limit.ts';

const blank = (megapixels: number) =>
  sharp({
    create: { width: 10_000, height: megapixels * 100, channels: 3, background: 'white' },
    limitInputPixels: false,
  })
    .png({ compressionLevel: 1 })
    .toBuffer();

function edfWith(fields: Record<number, number>, extraBytes = 0) {
  const file = makeEdf({ seconds: 10, leads: ['II'] });
  for (const [at, value] of Object.entries(fields)) file.write(String(value).padEnd(8), Number(at));
  return Buffer.concat([file, Buffer.alloc(extraBytes)]);
}
/** Where its header gives these. */
const [RECORD_SECONDS, ANNOTATION_SAMPLES] = [244, 696];

export const limits: Limits = (clinic) => {
  const api = () => clinic().doctor.api;
  const site = () => `${ENTITY}/SiteEntity/${clinic().site.id}`;
  const study = async (studyType = 'ECHO') => (await clinic().addStudy({}, { studyType })).id as string;
  const attach = async (file: Buffer) => uploadDocument(api(), await study(), 'HOLTER_ECG', file);
  const record = (file: Buffer) => uploadRecording(api(), { siteId: clinic().site.id }, file);
  async function template(field: string, file: Buffer) {
    const { id } = await clinic().admin.post(`${ENTITY}/ReportTemplateEntity`, {
      siteId: clinic().site.id,
      templateName: unique(),
    });
    return clinic().admin.send('PUT', `${ENTITY}/ReportTemplateEntity/${id}/${field}?fileName=a`, file);
  }
  const announce = (path: string, bytes: number) => postBytes(api(), path, bytes);
  const directory = (rows: string) =>
    clinic().admin.send('POST', `${site()}/referrers`, Buffer.from(`Last Name\n${rows}`));
  const pressures = async (rows: string) =>
    api().send(
      'POST',
      `${ENTITY}/StudyEntity/${await study('AMBULATORY_BP')}/ambulatoryReadings`,
      Buffer.from(`Time,Sys,Dia\n${rows}`),
    );
  const report = async (content: object) => postReport(api(), await study(), { reportDataGenerated: content });
  const readings = (id: string, count: number) =>
    api().send('POST', `${ENTITY}/StudyEntity/${id}/measurements`, {
      readings: many(count, (index) => ({ name: 'lvidd', value: 5, unit: 'cm', stage: `Stage ${index % 50}` })),
    });

  return {
    'A document of a study': {
      at: async (bytes) =>
        bytes > 200e6
          ? announce(`${ENTITY}/StudyEntity/${await study()}/documents?fileType=HOLTER_ECG&fileName=a`, bytes)
          : attach(Buffer.concat([await makePdf(), Buffer.alloc(bytes, ' '), await makePdf()])),
      large: 50e6,
      past: 200e6 + 1,
      says: /^413 .*200 MB/,
    },
    'A picture among a study’s documents': {
      at: async (size) => attach(await blank(size)),
      large: 120,
      past: 151,
      says: /150 megapixels/,
      slow: true,
    },
    'A file in a record’s field': {
      at: async (bytes) => clinic().admin.send('PUT', `${site()}/reportLogo`, Buffer.concat([await blank(1)], bytes)),
      large: 20e6,
      past: 20e6 + 1,
      says: /^413 .*20 MB/,
    },
    'A logo or signature': {
      at: async (size) => clinic().admin.send('PUT', `${site()}/reportLogo`, await blank(size)),
      large: 60,
      past: 61,
      says: /60 megapixels/,
      slow: true,
    },
    'A translation file': {
      at: (bytes) => clinic().admin.send('PUT', `${site()}/translationFile`, Buffer.from('{}'.padEnd(bytes))),
      large: 1e6,
      past: 1e6 + 1,
      says: /^4.*1 MB/,
    },
    'Tags of a template': {
      at: (count) => template('txtTemplate', templateWith('{{title}}\n'.repeat(count - 8))),
      large: 1000,
      past: 2001,
      says: /^400 .*more than 2000 tags/,
    },
    'A filled text template': {
      at: (length) => template('txtTemplate', templateWith(`${'x'.repeat(49)}\n`.repeat(length / 50))),
      large: 50_000,
      past: 1_000_000,
      says: /^400 .*far too long/,
    },
    'Time to fill a template': {
      at: (depth) =>
        template('txtTemplate', templateWith('{{#each @root.findings}}'.repeat(depth) + '{{/each}}'.repeat(depth))),
      large: 3,
      past: 40,
      says: /^400 .*too long to fill/,
      slow: true,
    },
    'Pages that a template makes of the sample': {
      at: (pages) => template('htmlTemplate', templateWith('<p style="break-after: page">Page</p>'.repeat(pages - 1))),
      large: 10,
      past: 21,
      says: /^400 .*into 2\d pages/,
      slow: true,
    },
    'HTML templates being tried at once': {
      at: async (count) =>
        String(
          Math.max(
            ...(await Promise.all(many(count, () => template('htmlTemplate', templateWith(''))))).map(
              ({ status }) => status,
            ),
          ),
        ),
      large: 2,
      past: 3,
      says: /^429/,
      slow: true,
    },
    'A Word template once unpacked': {
      at: (bytes) => template('hL7DocxTemplate', wordFile(WORD_ESSENTIALS, { 'word/media/a.png': 'x'.repeat(bytes) })),
      large: 10e6,
      past: 50e6,
      says: /^400 .*more than 50 MB/,
      slow: true,
    },
    'XML tags of a Word template': {
      // A paragraph has six.
      at: (count) => template('hL7DocxTemplate', wordFile([...WORD_ESSENTIALS, ...many(count / 6, () => 'A line')])),
      large: 60_000,
      past: 100_002,
      says: /^400 .*100000 XML tags/,
    },
    'An EDF recording': {
      at: (bytes) =>
        bytes > 8e9
          ? announce(`${site()}/recordings?fileName=a`, bytes)
          : record(makeEdf({ seconds: Math.floor(bytes / 1264) })),
      large: 100e6,
      past: 8e9 + 1,
      says: /^413/,
    },
    'Length of an EDF recording': {
      at: (days) => record(edfWith({ [RECORD_SECONDS]: days * 8640 })),
      large: 32,
      past: 33,
      says: /^400 .*32 days/,
    },
    'Signals of an EDF recording': {
      at: (count) => record(makeEdf({ seconds: 10, leads: many(count - 1, () => 'II' as const) })),
      large: 128,
      past: 129,
      says: /^400 .*limit is 128/,
    },
    'Samples of an EDF recording': {
      at: (rate) => record(makeEdf({ seconds: 2, leads: ['II'], samplesPerSecond: rate - 32 })),
      large: 50_000,
      past: 50_001,
      says: /^400 .*50,000 samples/,
    },
    'Annotations in an EDF data record': {
      at: (bytes) => record(edfWith({ [RECORD_SECONDS]: 20, [ANNOTATION_SAMPLES]: bytes / 2 }, 10 * (bytes - 64))),
      large: 1e6,
      past: 1e6 + 2,
      says: /^400 .*1 MB of annotations/,
    },
    'Lines of a CSV file': {
      at: (count) => directory('\n'.repeat(count - 1)),
      large: 100_000,
      past: 100_001,
      says: /^400 .*100000 lines/,
    },
    'Cells of a CSV file': {
      at: (count) => directory(`A${','.repeat(count)}`),
      large: 2e6,
      past: 2e6 + 1,
      says: /^400 .*2000000 cells/,
    },
    'Rows of a referrer directory': {
      at: (count) => directory(many(count, (index) => `Doctor ${index}`).join('\n')),
      large: 10_000,
      past: 50_001,
      says: /^400 .*50000 referrers/,
      slow: true,
    },
    'A file of ambulatory pressures': {
      at: (bytes) => pressures('09:00,120,80\n#'.padEnd(bytes - 13, '(')),
      large: 1e6,
      past: 1e6 + 1,
      says: /^400 .*1 MB/,
    },
    'Ambulatory readings': {
      at: (count) =>
        pressures(
          many(count, (index) => `${Math.floor(index / 60)}:${String(index % 60).padStart(2, '0')},120,80`).join('\n'),
        ),
      large: 1000,
      past: 1001,
      says: /^400 .*1000 readings/,
    },
    'A sentence of a report': {
      at: (length) => report({ recommendations: 'x '.repeat(length).slice(0, length) }),
      large: 10_000,
      past: 10_001,
      says: /^400 .*10,?000/,
    },
    'Conclusions of a report': {
      at: (count) => report({ conclusions: many(count, (id) => ({ id, sentence: `Note ${id}.` })) }),
      large: 100,
      past: 101,
      says: /^400 .*more than 100/,
    },
    'Copies of a report': {
      at: (count) => report({ ccRecipients: many(count, (index) => ({ lastName: `Copy ${index}` })) }),
      large: 20,
      past: 21,
      says: /^400 .*more than 20/,
    },
    'A whole report': {
      // Each sentence is stored twice.
      at: (length) => report({ conclusions: many(100, (id) => ({ id, sentence: 'x '.repeat(length / 200) })) }),
      large: 100_000,
      past: 300_000,
      says: /^400 .*too long/,
    },
    'Addenda of a report': {
      async at(count) {
        const id = await study();
        await postReport(api(), id, CONFIRM, 'Normal study.');
        return lastOf(count, () => api().send('POST', `${reportPath(id)}/addendum`, { text: 'Seen again.' }));
      },
      large: 10,
      past: 51,
      says: /^409 .*50 addenda/,
      slow: true,
    },
    'Key images of a report': {
      async at(count) {
        const { id, fileIds } = await studyOfStills(clinic(), count);
        const add = (studyFileId: string) =>
          api().send('POST', `${ENTITY}/StudyEntity/${id}/keyImages`, { studyFileId, frame: 1 });
        return lastOf(count, (index) => add(fileIds[index]));
      },
      large: 6,
      past: 7,
      says: /^409 .*6 key images/,
    },
    'ECG strips of a report': {
      async at(count) {
        const studyId = await study('HOLTERTWENTYFOURHR');
        await uploadRecording(api(), { studyId }, makeEdf({ serial: unique() }));
        const [{ id }] = (await api().get(`${ENTITY}/StudyFileEntity?studyId=${studyId}&fileType=RAW_EDF`)).data;
        const path = `${ENTITY}/StudyEntity/${studyId}/ecgStrips`;
        return lastOf(count, (from) => api().send('POST', path, { studyFileId: id, from, channels: [0, 1, 2] }));
      },
      large: 20,
      past: 21,
      says: /^409 .*20 strips/,
    },
    'Readings of a study': {
      async at(count) {
        const id = await study();
        return lastOf(Math.ceil(count / 200), (index) => readings(id, Math.min(count - 200 * index, 200)));
      },
      large: 1000,
      past: 5001,
      says: /^409 .*5000 readings/,
      slow: true,
    },
    'Readings added in one call': {
      at: async (count) => readings(await study(), count),
      large: 200,
      past: 201,
      says: /^400 .*more than 200/,
    },
  };
};
