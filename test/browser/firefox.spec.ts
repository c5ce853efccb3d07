// The main job in the system's Firefox. Playwright drives only its own build of it, so this uses Puppeteer.
import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, test } from '@playwright/test';
import { launch, type Frame } from 'puppeteer-core';
import { findProgram } from '../../scripts/programs.ts';
import { createClinic } from '../support/clinic.ts';
import { sendReportsTo, startIndependentReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { valuesOf } from '../support/measurements.ts';
import { clipsOf, storescu, studyWithFiles, withTags } from '../support/send-dicom.ts';

const named = (frame: Frame, element: string, text: string) =>
  frame.locator(`::-p-xpath(//${element}[normalize-space()="${text}" or @aria-label="${text}"])`).setTimeout(60_000);

test('in Firefox, a study goes from the cart to the referrer', async () => {
  const clinic = await createClinic();
  const { api, email, password } = clinic.doctor;
  const receiver = await startIndependentReceiver();
  await sendReportsTo(clinic, receiver.port);
  const { files, truth, studyInstanceUid } = await makeStudy({ protocol: 'brief' });
  const referred = await Promise.all(files.map((file) => withTags(file, { ReferringPhysicianName: 'Referrer^Robin' })));
  await storescu(clinic.installation, clinic.site.aETitle, referred);
  const study = await studyWithFiles(api, studyInstanceUid, files.length);
  const [clip] = await clipsOf(api, study.id);

  const executablePath = findProgram('firefox-esr');
  await using browser = await launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  const errors: unknown[] = [];
  page.on('pageerror', (error) => errors.push(error));
  const shot = (name: string) => page.screenshot({ path: test.info().outputPath(`${name}.png`) as `${string}.png` });
  await page.setViewport({ width: 1920, height: 1080 });
  await page.goto(api.url);
  await page.locator('input[name=username]').fill(email);
  await page.locator('input[type=password]').fill(password);
  await page.keyboard.press('Enter');
  await named(page.mainFrame(), 'a', 'View').click();

  const viewer = (await (await page.waitForSelector('#viewer'))!.contentFrame())!;
  const cine = (await viewer.waitForSelector('[data-testid=cine][data-frame]'))!;
  const frames = new Set<unknown>();
  await expect
    .poll(async () => frames.add(await cine.evaluate((cell) => cell.getAttribute('data-frame'))).size, {
      intervals: [30],
    })
    .toBeGreaterThan(5);
  await shot('playing');

  await named(viewer, 'button', 'Measure').click();
  const canvas = (await viewer.waitForSelector('[data-testid=drawing-surface][data-ready=true] canvas'))!;
  await named(viewer, 'button', 'Distance').click();
  const box = (await canvas.boundingBox())!;
  const [from, to] = await viewer.evaluate(
    (points) => {
      const viewport = (window as any).services.cornerstoneViewportService.getCornerstoneViewport('chordae');
      return points.map(([x, y]) => viewport.worldToCanvas([x, y, 0]) as [number, number]);
    },
    [
      [360, 250],
      [360 + 72, 250 + 96 * clip!.pixelAspect],
    ],
  );
  await page.mouse.move(Math.round(box.x + from![0]), Math.round(box.y + from![1]));
  await page.mouse.down();
  await page.mouse.move(Math.round(box.x + to![0]), Math.round(box.y + to![1]), { steps: 3 });
  await page.mouse.up();
  await named(viewer, '*[@role="option"]', 'Sinotubular junction').click();
  // A 3-4-5 triangle: the line is 120 pixels long.
  await expect
    .poll(async () => (await valuesOf(api, study.id)).sinotubularJunction)
    .toBeCloseTo(120 * truth.images[0]!.regions[0]!.deltaX, 1);
  await shot('measuring');

  await viewer.locator('button::-p-text(Confirm and next)').click();
  const sign = viewer.locator('::-p-xpath(//*[@role="dialog"]//button[starts-with(normalize-space(), "Sign")])');
  await sign.wait();
  await (await viewer.$('[role=dialog] input[type=checkbox]'))?.click();
  await shot('signing');
  await sign.click();
  await named(page.mainFrame(), 'td', 'Sent').wait();

  await receiver.close();
  expect(receiver.messages).toHaveLength(1);
  expect(receiver.messages[0]?.toString()).toContain('EF 60%');
  expect(errors).toEqual([]);
});
