import { parseHeader } from '@chordae/api/adapters/dicom/parse.ts';
import { readWaveform } from '@chordae/domain/ecg/waveform.ts';
import { damagedFile } from '../dicom.ts';
import { waveformSeed } from '../seeds.ts';
import { isSentence, requireFinite, type Target } from '../target.ts';

const seed = waveformSeed();

export const target: Target = {
  cases: 50,
  make: (dice) => damagedFile(dice, seed),
  read: (file) => requireFinite(readWaveform(parseHeader(file).dataset)),
  isRefusal: isSentence,
};
