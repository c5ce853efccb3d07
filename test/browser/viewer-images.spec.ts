import { expect, test, type Locator } from '@playwright/test';
import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import { chromiumOptionsWithPlainHost, PLAIN_HOST } from '../support/browser/chromium.ts';
import { createClinic, type Clinic } from '../support/clinic.ts';
import { BARS, colourBars, difference, imageFile, videoFile } from '../support/pictures.ts';
import { newUid, preparedClipsOf, stow, studyWithFiles, withTags, type DicomFile } from '../support/send-dicom.ts';
import {
  addPhantom,
  cellsOf,
  expectLoopLength,
  expectPlaying,
  openStudy,
  viewerOf,
} from '../support/browser/viewer.ts';

const samples = process.env.SAMPLES_DIR;
let clinic: Clinic;

test.use({ launchOptions: chromiumOptionsWithPlainHost(), viewport: { width: 1366, height: 768 } });
test.beforeAll(async () => {
  clinic = await createClinic();
});

async function addFiles(uid: string, files: DicomFile[]) {
  await stow(clinic.admin, clinic.site.id, files);
  const { id } = await studyWithFiles(clinic.doctor.api, uid, files.length);
  return { id, clips: await preparedClipsOf(clinic.doctor.api, id) };
}

const coarse = (picture: Buffer | string) =>
  sharp(picture).resize(32, 32, { fit: 'fill' }).toColourspace('srgb').removeAlpha().raw().toBuffer();

/** What a canvas holds, cut down to the picture that is centred in it. */
async function pictureOn(canvas: Locator, proportions?: number) {
  const encoded = await canvas.evaluate((source: HTMLCanvasElement, ratio = source.width / source.height) => {
    const width = Math.min(source.width, source.height * ratio);
    const copy = Object.assign(document.createElement('canvas'), { width, height: width / ratio });
    copy.getContext('2d')!.drawImage(source, (copy.width - source.width) / 2, (copy.height - source.height) / 2);
    return copy.toDataURL().split(',')[1]!;
  }, proportions);
  return coarse(Buffer.from(encoded, 'base64'));
}

test('every real ultrasound file has its own colours and proportions, playing and while measuring', async ({
  page,
}) => {
  test.skip(!samples, 'SAMPLES_DIR is not set');
  // DCMTK cannot retag the JPEG XL clip. Its frames are those of its JPEG twin, which the API's tests show.
  const paths = globSync(join(samples!, '{echo-cine,echo-still,echo-stress,us-other}/*.dcm')).filter(
    (path) => !path.includes('jpegxl'),
  );
  const identity = {
    StudyInstanceUID: newUid(),
    PatientID: 'REAL',
    PatientName: 'Real^Rae',
    PatientBirthDate: '19500101',
  };
  const pathOf = new Map(paths.map((path) => [newUid(), path]));
  const files = await Promise.all(
    [...pathOf].map(([SOPInstanceUID, path]) => withTags(path, { ...identity, SOPInstanceUID })),
  );
  const study = await addFiles(identity.StudyInstanceUID, files);
  const viewer = await openStudy(page, await clinic.addUser('REPORTING_DOCTOR'), study.id);
  await viewer.getByTestId('layout-1x1').click();
  await page.keyboard.press('Control+Space');

  for (const measuring of [false, true]) {
    for (const [index, clip] of study.clips.entries()) {
      const path = pathOf.get(clip.sopInstanceUid)!;
      const name = basename(path);
      const reference = path.replace(/dcm$/, 'png');
      await viewer.getByRole('button', { name: new RegExp(`^Clip ${index + 1}\\b`) }).click();
      if (measuring && index === 0) await page.keyboard.press('m');
      const cell = viewer.locator(`[data-clip="${clip.studyFileId}"][data-frame]`);
      const canvas = (measuring ? viewer.locator('[data-ready=true]') : cell).locator('canvas');
      if (clip.frameCount > 1) await viewer.getByRole('slider', { name: 'Frame', exact: true }).fill('1');

      const { width, height } = await sharp(reference).metadata();
      // The Agilent's pixels are 0.065147 cm wide and 0.052117 cm high.
      const proportions = (width / height) * (name.startsWith('agilent') ? 1.25 : 1 / clip.pixelAspect);
      const expected = await coarse(reference);
      const error = async () => difference(await pictureOn(canvas, measuring ? proportions : undefined), expected).mean;
      await expect.poll(error, { message: `${name}, measuring: ${measuring}`, intervals: [30, 100] }).toBeLessThan(3);
      if (measuring) continue;
      const box = (await canvas.boundingBox())!;
      expect(box.width / box.height, name).toBeCloseTo(proportions, 1);
    }
  }
});

test('a video and uneven frame times play for their recorded time, and a file that cannot be shown keeps its place', async ({
  page,
}) => {
  const inStudy = { StudyInstanceUID: newUid(), SeriesInstanceUID: newUid() };
  const uneven = { NumberOfFrames: 3, FrameIncrementPointer: 0x00181065, FrameTimeVector: [0, 100, 300] };
  const broken = imageFile(
    { ...BARS, ...inStudy, InstanceNumber: 2 },
    [Buffer.from('not a picture!')],
    '1.2.840.10008.1.2.4.50',
  );
  const study = await addFiles(inStudy.StudyInstanceUID, [
    imageFile({ ...BARS, ...inStudy, ...uneven, InstanceNumber: 10 }, [Buffer.concat([0, 1, 2].map(colourBars))]),
    broken,
    videoFile(15, { ...inStudy, InstanceNumber: 1 }),
  ]);
  const viewer = await openStudy(page, clinic.doctor, study.id);
  const second = viewer.getByRole('main').locator('section').nth(1);
  await expect(second).toContainText('This file cannot be shown');
  const downloading = page.waitForEvent('download');
  await second.getByRole('link', { name: 'Download' }).click();
  expect(readFileSync(await (await downloading).path()).equals(broken)).toBe(true);

  const unevenMs = study.clips[2]!.frameDurationsMs.reduce((sum, duration) => sum + duration);
  await Promise.all([
    expectLoopLength(cellsOf(page).nth(0), 15, 600),
    expectLoopLength(cellsOf(page).nth(1), 3, unevenMs),
  ]);
});

test('loops play over plain HTTP, where the browser withholds its faster decoder', async ({ page, baseURL }) => {
  const study = await addPhantom(clinic, { size: 'standard', protocol: 'brief' });
  const url = baseURL!.replace('127.0.0.1', PLAIN_HOST);
  await page.context().addCookies([...clinic.doctor.api.cookies].map(([name, value]) => ({ name, value, url })));
  await page.goto(`${url}/studypage/${study.id}`);
  await expectPlaying(cellsOf(page));
  expect(await page.evaluate(() => 'ImageDecoder' in window)).toBe(false);
  await page.keyboard.press('m');
  await expect(viewerOf(page).locator('[data-ready=true] canvas')).toBeVisible();
});
