import { makeStudy, type StudyOptions } from '@chordae/phantom/study.ts';
import { expect, test, type Page } from '@playwright/test';
import { createClinic, unique } from '../support/clinic.ts';
import { openForMeasuring } from '../support/browser/measuring-page.ts';
import { CONFIRM, postReport } from '../support/reports.ts';
import { clipsOf, stow, studyWithFiles } from '../support/send-dicom.ts';

async function openPhantom(page: Page, options: StudyOptions) {
  const clinic = await createClinic();
  const { api } = clinic.doctor;
  const { studyInstanceUid, files, truth } = await makeStudy({ report: false, patient: { id: unique() }, ...options });
  await stow(api, clinic.site.id, files);
  const { id } = await studyWithFiles(api, studyInstanceUid, files.length);
  const clips = await clipsOf(api, id);
  const screen = await openForMeasuring(page, clinic.doctor, id);
  const sheet = () => api.get(`/api/entity/StudyEntity/${id}/measurements`);
  const valueOf = async (key: string, stage: string | null = null) =>
    (await sheet()).data.find((row: any) => row.key === key && row.stage === stage)?.value;

  function target(imageName: string, name: string) {
    const image = truth.images.find((candidate) => candidate.name === imageName)!;
    return { ...image.targets[name]!, clip: clips.find((clip) => clip.sopInstanceUid === image.sopInstanceUid)! };
  }

  async function expectWithin2Percent(key: string, expected: number, stage: string | null = null) {
    await expect.poll(async () => Math.abs((await valueOf(key, stage)) / expected - 1), key).toBeLessThan(0.02);
  }

  return { ...screen, clinic, id, clips, truth, sheet, valueOf, target, expectWithin2Percent };
}

test('each tool, driven by the mouse, is within 2% of the phantom’s truth', async ({ page }) => {
  const protocol = ['plax', 'a4c', 'a2c', 'mMode', 'mitralPw', 'aorticCw', 'tricuspidCw'] as const;
  const study = await openPhantom(page, { heart: 'severeAorticStenosis', protocol: [...protocol] });
  const { truth, expectWithin2Percent } = study;

  await test.step('a row leads to the first image that can give it, and a click acts without waiting for a second', async () => {
    await study.viewer.getByRole('tab', { name: 'Measurements' }).click();
    await study.viewer.getByRole('tab', { name: /Mitral/ }).click();
    await study.viewer.getByRole('button', { name: 'Measure MV E in the viewer' }).click();
    const { clip, points } = study.target('mitralPw', 'decelerationTime');
    await study.expectFrame(clip, 1);
    await page.mouse.move(...(await study.onScreen(clip, points))[0]!);
    const counted = await study.surface.evaluateHandle((surface) => {
      const count = () => (window as any).cornerstoneTools.annotation.state.getAllAnnotations().length;
      const seen = { onRelease: 0 };
      surface.ownerDocument.defaultView!.addEventListener('mouseup', () => (seen.onRelease = count()), { once: true });
      return seen;
    });
    await page.mouse.down();
    await page.mouse.up();
    expect(await counted.jsonValue()).toEqual({ onRelease: 1 });
    await expect(study.labels).toHaveCount(1);
    await page.keyboard.press('Escape');
    await page.keyboard.press('m');
  });

  async function take(image: string, name: string, tool: string, label: string) {
    const { clip, frame, points, value } = study.target(image, name);
    await study.goTo(study.clips, clip, frame);
    await study.choose(tool);
    await study.drag(clip, points);
    await expect(study.result).toBeVisible();
    await study.assign(label);
    return value;
  }

  await expectWithin2Percent('lvidd', await take('plax', 'lvidd', 'Distance', 'LVIDd'));
  await expect(study.labels).toHaveText([/^LVIDd 4\.\d\d cm$/]);
  const tracked = await study.surface.evaluate(() => {
    const { measurementService, trackedMeasurementsService } = (window as any).services;
    return [measurementService.getMeasurements()[0].toolName, ...trackedMeasurementsService.getTrackedSeries()];
  });
  expect(tracked).toEqual(['Length', study.clips[0]!.seriesInstanceUid]);
  await expectWithin2Percent('lvids', await take('plax', 'lvids', 'Distance', 'LVIDs'));
  await expectWithin2Percent(
    'lvEndocardialArea',
    await take('a2c', 'lvArea', 'Area', 'LV endocardial area, short axis'),
  );
  for (const view of ['a4c', 'a2c']) {
    for (const phase of ['edv', 'esv']) {
      const volume = await take(view, phase, 'Volume', `lv${phase} ${view}`.toUpperCase());
      await expectWithin2Percent(`lv${phase}A${view.slice(1)}`, volume);
    }
  }
  await expectWithin2Percent('lvedvBiplane', truth.edv);
  await expectWithin2Percent('efBiplane', truth.efBiplane);
  await expectWithin2Percent('lviddMMode', await take('mMode', 'lvidd', 'M-mode distance', 'LVIDd (M-mode)'));
  await expectWithin2Percent('trVmax', await take('tricuspidCw', 'trVmax', 'Velocity', 'TR Vmax'));
  await expect(study.labels).toContainText([/Peak 2[67]\.\d mmHg/]);
  await expectWithin2Percent('avVti', await take('aorticCw', 'avVti', 'VTI', 'AV VTI'));
  await expectWithin2Percent('avMeanGradient', truth.avMeanGradient);
  await expectWithin2Percent('avVmax', truth.avVmax);
  await expectWithin2Percent('mvADuration', await take('aorticCw', 'ejectionTime', 'Time', 'MV A duration'));
  await expectWithin2Percent(
    'mvDecelerationTime',
    await take('mitralPw', 'decelerationTime', 'Slope', 'MV deceleration time'),
  );
  await expectWithin2Percent(
    'mvPht',
    (await take('mitralPw', 'decelerationTime', 'Slope', 'MV pressure half-time')) * 0.2929,
  );
});

test('on a small screen, calipers can share an end, and are adjusted, removed and brought back', async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 768 });
  const study = await openPhantom(page, { protocol: ['plax', 'a4c'] });
  const { viewer, result, labels, valueOf } = study;
  const [septum, cavity] = [study.target('plax', 'ivsd'), study.target('plax', 'lvidd')];
  const { clip } = cavity;

  await test.step('measuring opens on the frame that was showing', async () => {
    const cell = viewer.getByTestId('cine').first();
    await cell.hover();
    // The player takes a moment to stop, and could pass through one chosen frame meanwhile.
    await page.keyboard.press('Space');
    for (const frame of ['20', '12', '7']) {
      await viewer.getByRole('slider', { name: 'Frame' }).first().fill(frame);
      await expect(cell).toHaveAttribute('data-frame', frame);
    }
    await page.keyboard.press('m');
    await study.expectFrame(clip, 7);
    await study.goTo(study.clips, clip, 1);
  });

  await test.step('a few letters and Enter assign, and the next caliper does not grab the last', async () => {
    await study.drag(clip, septum.points);
    await expect(viewer.getByRole('option', { name: 'AV VTI' })).toHaveCount(0);
    await viewer.getByLabel('Assign to').fill('ivsd');
    await page.keyboard.press('Enter');
    await expect.poll(() => valueOf('ivsd')).toBeCloseTo(0.9, 1);
    await study.drag(clip, cavity.points);
    await study.assign('LVIDd');
    await study.expectWithin2Percent('lvidd', 4.8);
    expect(await valueOf('ivsd')).toBeCloseTo(0.9, 1);
  });

  await test.step('Escape abandons a caliper that is half drawn', async () => {
    const [start, end] = await study.onScreen(clip, [
      [500, 420],
      [560, 460],
    ]);
    await page.mouse.move(...start!);
    await page.mouse.down();
    await page.mouse.move(...end!, { steps: 3 });
    await expect(labels).toHaveCount(3);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    await expect(labels).toHaveCount(2);
    await expect(result).toBeHidden();
  });

  const [near, far] = cavity.points as [[number, number], [number, number]];
  await test.step('pressing a label selects its drawing, and moving an end changes the reading', async () => {
    await labels.filter({ hasText: 'LVIDd' }).click({ force: true });
    await expect(result).toContainText('LVIDd');
    await study.drag(clip, [far, [near[0] + (far[0] - near[0]) * 0.75, near[1] + (far[1] - near[1]) * 0.75]]);
    await study.expectWithin2Percent('lvidd', 3.6);
  });

  await test.step('an end dragged out of the picture is refused, and goes back', async () => {
    await study.drag(clip, [near, [400, 10]]);
    await expect(viewer.getByText('goes outside the calibrated part').first()).toBeVisible();
    await expect(labels.filter({ hasText: 'LVIDd' })).toHaveText(/3\.\d\d cm/);
  });

  await test.step('Delete removes the reading, and undo restores it', async () => {
    await page.keyboard.press('Delete');
    await expect.poll(() => valueOf('lvidd')).toBeUndefined();
    await page.keyboard.press('Control+z');
    await study.expectWithin2Percent('lvidd', 3.6);
  });

  await test.step('a volume is clicked point by point, and shows its discs', async () => {
    const { clip: apical, points, value } = study.target('a4c', 'edv');
    await study.goTo(study.clips, apical);
    await page.keyboard.press('b');
    await viewer.getByText('Points', { exact: true }).click();
    const clicks = await study.onScreen(
      apical,
      points.filter((_, index) => index % 4 === 0),
    );
    for (const point of clicks.slice(0, -1)) await page.mouse.click(...point);
    await page.mouse.dblclick(...clicks.at(-1)!);
    await expect(study.surface.locator('path[stroke-opacity="0.6"]')).toHaveCSS('stroke', /^rgb/);
    await study.assign('LVEDV A4C');
    await study.expectWithin2Percent('lvedvA4c', value);
  });

  await test.step('the drawings are there after a reload', async () => {
    const before = (await study.sheet()).readings;
    await page.reload();
    await expect(viewer.getByTestId('cine').first()).toHaveAttribute('data-frame', /\d/);
    await page.keyboard.press('m');
    await viewer.getByRole('button', { name: 'IVSd · frame 1' }).click();
    await study.expectFrame(clip, 1);
    await expect(labels).toHaveText([/IVSd 0\.\d\d cm/, /LVIDd 3\.\d\d cm/]);
    await study.goTo(study.clips, study.clips[1]!);
    await expect(labels).toHaveText([/LVEDV A4C 11\d\.\d ml/]);
    expect((await study.sheet()).readings).toEqual(before);
  });
});

test('a measurement starts from its row, goes under its clip’s stage, and leads back to its drawing', async ({
  page,
}) => {
  const study = await openPhantom(page, { protocol: 'stress', heart: 'positiveStress', report: true });
  const { viewer, result, labels, clips } = study;
  const { clip, frame, points, value } = study.target('plaxPeak', 'lvids');
  await viewer.getByRole('tab', { name: 'Measurements' }).click();

  await viewer.getByRole('button', { name: 'Measure AV Vmax in the viewer' }).click();
  await expect(viewer.getByText('Velocity is measured on a Doppler spectrum')).toBeVisible();
  await viewer.getByRole('button', { name: 'Measure LVIDs in the viewer' }).click();
  await study.goTo(clips, clip, frame);
  await expect(viewer.getByLabel('Stage of new readings')).toHaveValue('Peak');
  await study.drag(clip, points);
  await study.expectWithin2Percent('lvids', value, 'Peak');
  expect(await study.valueOf('lvids')).toBe(3.2);

  await viewer.getByRole('button', { name: 'Done' }).click();
  await expect(viewer.getByTestId('cine').first()).toBeVisible();
  await viewer.getByText('Peak', { exact: true }).and(viewer.locator('[data-work-pane] *')).click();
  await viewer.locator('tr[data-key=lvids]').getByRole('button', { name: 'LVIDs', exact: true }).click();
  await viewer.getByRole('button', { name: 'Show LVIDs M1 on its frame' }).click();
  await study.expectFrame(clip, frame);
  await expect(labels).toHaveText([/^LVIDs \(Peak\) 3\.\d\d cm$/]);
  await expect(result).toContainText('LVIDs (Peak)');

  await test.step('once the report is signed, a drawing still gives its number but changes nothing', async () => {
    const { api } = study.clinic.doctor;
    expect((await postReport(api, study.id, CONFIRM, 'Positive for ischaemia.')).status).toBeLessThan(300);
    await expect(result).toContainText('The report is confirmed');
    const before = (await study.sheet()).readings;
    await study.drag(clip, [points[1]!, [300, 500]]);
    await expect(labels).toHaveCount(2);
    await expect(viewer.getByLabel('Assign to')).toBeHidden();
    expect((await study.sheet()).readings).toEqual(before);
  });
});

test('drawings are made by clicks too, reshaped by hand, and measure the same when zoomed', async ({ page }) => {
  const study = await openPhantom(page, { protocol: ['a2c', 'tricuspidCw'] });
  const { viewer, result, labels, clips } = study;
  const { clip } = study.target('a2c', 'edv');
  const cmPerPixel = clip.regions[0]!.deltaX;
  const click = async (on: typeof clip, point: readonly number[]) =>
    page.mouse.click(...(await study.onScreen(on, [point]))[0]!);
  await page.keyboard.press('a');
  await study.goTo(clips, clip);

  await test.step('an outline is reshaped by drawing across its edge', async () => {
    await study.drag(clip, [
      [300, 200],
      [500, 200],
      [500, 400],
      [300, 400],
      [300, 202],
    ]);
    await study.assign('LA area A2C');
    await study.expectWithin2Percent('laAreaA2c', 200 * 200 * cmPerPixel ** 2);
    await viewer.getByRole('button', { name: 'LA area A2C · frame 1' }).click();
    await study.drag(clip, [
      [500, 250],
      [510, 250],
      [600, 250],
      [600, 350],
      [510, 350],
      [500, 350],
      [495, 350],
    ]);
    await study.expectWithin2Percent('laAreaA2c', (200 * 200 + 100 * 100) * cmPerPixel ** 2);
    await page.keyboard.press('Delete');
    await expect(labels).toHaveCount(0);
  });

  await test.step('a caliper is two clicks, on a zoomed picture too', async () => {
    await page.keyboard.press('m');
    const line = [
      [360, 250],
      [420, 330],
    ];
    const [before] = await study.onScreen(clip, line);
    await page.mouse.move(700, 500);
    await page.mouse.down({ button: 'right' });
    await page.mouse.move(700, 620, { steps: 4 });
    await page.mouse.up({ button: 'right' });
    expect((await study.onScreen(clip, line))[0]).not.toEqual(before);
    for (const point of line) await click(clip, point);
    await study.assign('LVIDs');
    await study.expectWithin2Percent('lvids', 100 * cmPerPixel);
  });

  await test.step('on a spectrum the tool becomes velocity, and its mark can be moved', async () => {
    const { clip: spectrum, points } = study.target('tricuspidCw', 'trVmax');
    const [x, y] = points[0]!;
    const { minY, referenceY } = spectrum.regions[1]!;
    await study.goTo(clips, spectrum);
    await click(spectrum, [x, (y + minY + referenceY!) / 2]);
    await expect(result).toContainText(/Vmax 1\.[01]\d m\/s/);
    await study.drag(spectrum, [
      [x, (y + minY + referenceY!) / 2],
      [x, y],
    ]);
    await study.assign('TR Vmax');
    await study.expectWithin2Percent('trVmax', 2.2);
  });
});
