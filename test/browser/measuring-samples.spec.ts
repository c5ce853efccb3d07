import { expect, test } from '@playwright/test';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { createClinic, unique } from '../support/clinic.ts';
import { openForMeasuring } from '../support/browser/measuring-page.ts';
import { clipsOf, newUid, stow, studyWithFiles, withTags } from '../support/send-dicom.ts';

const samples = process.env.SAMPLES_DIR ?? '';
test.skip(!samples, 'SAMPLES_DIR is not set');

const BLOCKS = 12;

/** The mean of each colour in each block of a grid, which resampling leaves alone and a wrong colour does not. */
async function blockMeans(picture: Buffer | string) {
  const image = sharp(picture).removeAlpha().toColourspace('srgb');
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  const sums = new Float64Array(BLOCKS * BLOCKS * 3);
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    const [across, down] = [(pixel % info.width) / info.width, Math.floor(pixel / info.width) / info.height];
    const block = Math.floor(down * BLOCKS) * BLOCKS + Math.floor(across * BLOCKS);
    for (let colour = 0; colour < 3; colour++) sums[block * 3 + colour]! += data[pixel * 3 + colour]!;
  }
  return sums.map((sum) => (sum * BLOCKS * BLOCKS) / (info.width * info.height));
}

/** DCMTK does not know JPEG XL, but edits the header readily while the file claims to be MPEG-4. */
async function retagged(path: string, tags: Record<string, string>) {
  if (!path.includes('jpegxl')) return withTags(path, tags);
  const claiming = (bytes: Buffer, from: string, to: string) => {
    bytes.write(to, bytes.indexOf(from), 'latin1');
    return bytes;
  };
  const [jpegXl, mpeg4] = ['1.2.840.10008.1.2.4.111', '1.2.840.10008.1.2.4.102'];
  return claiming(await withTags(claiming(readFileSync(path), jpegXl, mpeg4), tags), mpeg4, jpegXl);
}

test('real carts’ images are measured in their own colours and proportions', async ({ page }) => {
  const clinic = await createClinic();
  const { api } = clinic.doctor;
  const identity = { PatientID: unique(), PatientName: 'Sample^Sam', PatientBirthDate: '19600101', PatientSex: 'F' };
  const StudyInstanceUID = newUid();
  const pictures = globSync(join(samples, '{echo-*,us-other}/*.png'));
  const pictureOf = new Map(pictures.map((path) => [newUid(), path]));
  for (const [SOPInstanceUID, path] of pictureOf) {
    const tags = { ...identity, StudyInstanceUID, SOPInstanceUID, SeriesInstanceUID: newUid() };
    await stow(api, clinic.site.id, [await retagged(path.replace(/png$/, 'dcm'), tags)]);
  }
  const { id } = await studyWithFiles(api, StudyInstanceUID, pictures.length);
  const clips = await clipsOf(api, id);
  const named = (part: string) => clips.find((clip) => pictureOf.get(clip.sopInstanceUid)!.includes(part))!;
  const screen = await openForMeasuring(page, clinic.doctor, id);
  await page.keyboard.press('m');

  for (const clip of clips) {
    const path = pictureOf.get(clip.sopInstanceUid)!;
    await screen.goTo(clips, clip);
    const corners = [
      [-0.5, -0.5],
      [clip.columns - 0.5, clip.rows - 0.5],
    ];
    const [[left, top], [right, bottom]] = (await screen.onScreen(clip, corners)) as [
      [number, number],
      [number, number],
    ];
    const [width, height] = [right - left, bottom - top];
    const truePixel = path.includes('agilent') ? 0.052117 / 0.065147 : clip.pixelAspect;
    expect(height / width, path).toBeCloseTo((clip.rows * truePixel) / clip.columns, 1);

    const canvas = screen.surface.locator('canvas');
    const box = (await canvas.boundingBox())!;
    const shown = await canvas.evaluate(
      (source: HTMLCanvasElement, { from, size }) => {
        const copy = Object.assign(document.createElement('canvas'), size);
        copy.getContext('2d')!.drawImage(source, ...from, 0, 0, size.width, size.height);
        return copy.toDataURL().split(',')[1]!;
      },
      { from: [left - box.x, top - box.y, width, height] as const, size: { width: clip.columns, height: clip.rows } },
    );
    const [found, expected] = [await blockMeans(Buffer.from(shown, 'base64')), await blockMeans(path)];
    const worst = Math.max(...found.map((level, index) => Math.abs(level - expected[index]!)));
    expect.soft(worst, path).toBeLessThan(6);
  }

  const epiq = named('epiq');
  await screen.goTo(clips, epiq);
  await screen.drag(epiq, [
    [629, 319],
    [689, 435],
  ]);
  await expect(screen.labels).toHaveText([/^3\.3\d cm$/]);

  const aloka = named('aloka');
  await screen.goTo(clips, aloka);
  await screen.drag(aloka, [
    [300, 200],
    [400, 200],
  ]);
  await expect(screen.labels).toHaveText(['No measurement']);
  await expect(screen.result).toContainText('crosses from one picture into another');

  await screen.goTo(clips, named('sonosite'));
  await screen.drag(named('sonosite'), [
    [150, 80],
    [150, 160],
  ]);
  await expect(screen.viewer.getByText('resized or cropped')).toBeVisible();
  await expect(screen.labels).toHaveCount(0);
});
