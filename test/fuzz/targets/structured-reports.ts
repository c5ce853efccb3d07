import { parseHeader } from '@chordae/api/adapters/dicom/parse.ts';
import { readCartItems, UnreadableReport } from '@chordae/domain/measurements/sr/content.ts';
import { planImport } from '@chordae/domain/measurements/sr/import-plan.ts';
import { damagedFile } from '../dicom.ts';
import { reportSeed } from '../seeds.ts';
import { isSentence, requireFinite, type Target } from '../target.ts';

const seed = await reportSeed();

export const target: Target = {
  cases: 30,
  make: (dice) => damagedFile(dice, seed),
  read(file) {
    const items = readCartItems(parseHeader(file).dataset);
    const reports = [{ studyFileId: 'file', arrived: '2026-03-02T00:00:00.000Z', items }];
    requireFinite(planImport({ reports, mappings: [], readings: [], editedSince: new Map() }).add);
  },
  isRefusal: (error) => error instanceof UnreadableReport || isSentence(error),
};
