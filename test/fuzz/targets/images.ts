import { parseHeader } from '@chordae/api/adapters/dicom/parse.ts';
import { openImage } from '@chordae/api/adapters/pixels/dicom-image.ts';
import { readFileHeader } from '@chordae/domain/arrivals/file-header.ts';
import { calibrationAt } from '@chordae/domain/measuring/calibration.ts';
import { readImageFacts } from '@chordae/domain/images/image-facts.ts';
import { damagedFile } from '../dicom.ts';
import { imageSeeds, videoSeed } from '../seeds.ts';
import { isSentence, requireFinite, type Target } from '../target.ts';

const [seeds, video] = [await imageSeeds(), videoSeed()];

export const target: Target = {
  cases: 200,
  make: (dice) => damagedFile(dice, dice.below(100) > 0 ? dice.pick(seeds) : video),
  async read(file) {
    const { dataset } = parseHeader(file);
    const facts = readImageFacts(dataset);
    requireFinite([readFileHeader(dataset), facts, calibrationAt(facts, [[1, 1]])]);
    const image = openImage(file);
    await Array.fromAsync(image.pictures(0, image.frameCount, 'playback'));
    await (facts.slice ? image.values(0) : Array.fromAsync(image.samples(0, 1)));
  },
  isRefusal: isSentence,
};
