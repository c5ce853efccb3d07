import { makeCtStudy, type CtProtocol } from '@chordae/phantom/ct/study.ts';
import { expect, test, type Page } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { createClinic, signInPage, unique } from '../support/clinic.ts';
import { sendReportsTo, startIndependentReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { storescu, studyWithFiles } from '../support/send-dicom.ts';
import { viewerOf } from '../support/browser/viewer.ts';

/** Sends a scan as a scanner would, and opens it from the list. */
async function arrive(page: Page, ct: CtProtocol, typeName: string, without?: number) {
  const clinic = await createClinic();
  const receiver = await startIndependentReceiver();
  await sendReportsTo(clinic, receiver.port);
  const { studyInstanceUid, files } = makeCtStudy({ ct, patient: { id: unique(), name: 'Slice^Sasha' } });
  const sent = files.filter((_, index) => index !== without);
  await storescu(clinic.installation, clinic.site.aETitle, sent);
  await studyWithFiles(clinic.doctor.api, studyInstanceUid, sent.length);
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  const fetched: string[] = [];
  page.on('request', (request) => request.url().includes('/values?') && fetched.push(request.url()));
  await signInPage(page, clinic.doctor);
  await page.goto('/patientdashboard');
  const row = page.getByRole('row', { name: /SLICE, Sasha/ });
  await expect(row).toContainText(typeName);
  await row.getByRole('link', { name: /^View/ }).click();
  const viewer = viewerOf(page);

  /** Signs, and answers the text of the PDF that the referrer received. */
  async function signAndReceive() {
    await viewer.getByRole('button', { name: 'Confirm and next' }).click();
    const dialog = viewer.getByRole('dialog');
    await expect(dialog).toContainText('To Dr Robin Referrer');
    if (await dialog.getByRole('checkbox').count()) await dialog.getByRole('checkbox').check();
    await dialog.getByRole('button', { name: /^Sign/ }).click();
    await expect.poll(() => receiver.messages.length).toBe(1);
    await receiver.close();
    expect(fetched, 'each slice is fetched once').toEqual([...new Set(fetched)]);
    expect(problems).toEqual([]);
    const pdf = Buffer.from(/\^Base64\^([^|]+)/.exec(receiver.messages[0]!.toString())?.[1] ?? '', 'base64');
    return execFileSync('pdftotext', ['-', '-'], { input: pdf, encoding: 'utf8' }).replaceAll(/\s+/g, ' ');
  }
  return { viewer, signAndReceive };
}

/** A place is in mm from the middle of the scan, as the phantom gives it: across the picture, then down it. */
function planeOf(page: Page, name: string, heightMm = 256) {
  const overlay = viewerOf(page).getByRole('region', { name, exact: true });
  async function pointAt(across: number, down: number) {
    const box = (await overlay.boundingBox())!;
    const [x, y] = await overlay.evaluate(
      (element, world) =>
        (window as any).cornerstone.getEnabledElement(element.parentElement).viewport.worldToCanvas(world),
      [across + 128, down + heightMm / 2, 0],
    );
    await page.mouse.move(box.x + x, box.y + y, { steps: 2 });
  }
  return {
    overlay,
    pointAt,
    heading: overlay.getByRole('heading'),
    async expectValue(across: number, down: number, text: string) {
      await pointAt(across, down);
      await expect(overlay.getByTestId('value')).toHaveText(text);
    },
    async expectLength(from: [number, number], to: [number, number], mm: number) {
      await pointAt(...from);
      await page.mouse.down();
      await pointAt(...to);
      await page.mouse.up();
      const label = overlay.locator('..').locator('g[data-annotation-uid] text');
      await expect(label).toHaveText(/^[\d.]+ mm$/);
      await expect.poll(async () => Math.abs(parseFloat((await label.textContent())!) / mm - 1)).toBeLessThan(0.02);
      return label;
    },
    /** The grey drawn at a place, from 0 to 255. */
    greyAt: (across: number, down: number) =>
      overlay.evaluate(
        (element, world) => {
          const { viewport } = (window as any).cornerstone.getEnabledElement(element.parentElement);
          const [x, y] = viewport.worldToCanvas(world);
          const copy = new OffscreenCanvas(1, 1).getContext('2d')!;
          copy.drawImage(viewport.canvas, -Math.round(x), -Math.round(y));
          return copy.getImageData(0, 0, 1, 1).data[0];
        },
        [across + 128, down + heightMm / 2, 0],
      ),
  };
}

test('a coronary angiogram is read in three planes, signed and delivered', async ({ page }) => {
  const { viewer, signAndReceive } = await arrive(page, { calciumScore: 4, angiogram: 40, columns: 256 }, 'CT');
  const axial = planeOf(page, 'Axial');
  const [coronal, sagittal] = [planeOf(page, 'Coronal', 120), planeOf(page, 'Sagittal', 120)];

  await test.step('it opens on the angiogram, and runs from head to feet', async () => {
    await expect(viewer.getByRole('button', { name: /^Clip/ })).toHaveCount(2);
    await expect(axial.heading).toHaveText('Axial 21/40');
    await expect(axial.overlay.locator('b')).toHaveText(['R', 'L', 'A', 'P']);
    await axial.expectValue(-80, 0, '-850 HU');
    await viewer.getByRole('slider', { name: 'Frame' }).fill('5');
    await axial.expectValue(-8, -12, '400 HU');
    await page.mouse.wheel(0, 100);
    await expect(axial.heading).toHaveText('Axial 6/40');
  });

  await test.step('presets and dragging set the window', async () => {
    // By DICOM's linear function, 400 HU at 300/800 is 160, and -850 HU at -600/1500 is 85.
    await expect.poll(() => axial.greyAt(-8, -12)).toBeCloseTo(160, -0.6);
    await viewer.getByRole('button', { name: 'Lung' }).click();
    await expect.poll(() => axial.greyAt(-80, 0)).toBeCloseTo(85, -0.6);
    await page.mouse.move(600, 500);
    await page.mouse.down();
    await page.mouse.move(650, 520);
    await page.mouse.up();
    await expect(viewer.getByRole('status', { name: 'Window' })).toHaveText('W 1600 · L -560');
    await page.keyboard.press('r');
    await expect(viewer.getByRole('status', { name: 'Window' })).toHaveText('W 800 · L 300');
  });

  await test.step('the planes cross where the reader points, and lengths are true in each', async () => {
    await page.keyboard.press('m');
    const aorta = await axial.expectLength([-24, -12], [8, -12], 32);
    await page.keyboard.press('Delete');
    await expect(aorta).toHaveCount(0);

    await page.keyboard.press('p');
    await expect(sagittal.heading).toHaveText('Sagittal 129/256');
    await axial.pointAt(30.5, -13.5);
    await page.mouse.down();
    await page.mouse.up();
    await expect(coronal.heading).toHaveText('Coronal 115/256');
    await expect(sagittal.heading).toHaveText('Sagittal 159/256');
    // The left ventricle's cavity runs from 15 mm above the middle to 45 mm below it.
    await coronal.expectValue(30, 42, '400 HU');
    await coronal.expectValue(30, 49, '100 HU');
    await page.keyboard.press('m');
    await coronal.expectLength([30, -15], [30, 45], 60);
    await sagittal.expectLength([-38, -15], [42, 45], 100);
    await page.keyboard.press('ArrowRight');
    await expect(sagittal.heading).toHaveText('Sagittal 160/256');
  });

  await page.setViewportSize({ width: 1366, height: 768 });
  await expect.poll(async () => (await coronal.overlay.boundingBox())!.width).toBeLessThan(400);
  await expect.poll(() => coronal.greyAt(30, 15)).toBeCloseTo(160, -0.6);
  await page.keyboard.press('k');
  await expect(viewer.getByText('Key image added to the report')).toBeVisible();
  await page.keyboard.press('Alt+n');
  const report = await signAndReceive();
  for (const words of ['CT Coronary Angiogram', 'SLICE, Sasha', 'CAD-RADS 0']) expect(report).toContain(words);
});

test('a calcium score is read at its threshold, signed and delivered', async ({ page }) => {
  const { viewer, signAndReceive } = await arrive(page, { calciumScore: 20, columns: 128 }, 'Calcium', 3);
  const axial = planeOf(page, 'Axial');
  await expect(axial.heading).toHaveText('Axial 10/19');
  await viewer.getByRole('slider', { name: 'Frame' }).fill('5');
  await axial.expectValue(22, -32, '600 HU');
  await viewer.getByRole('button', { name: '≥130 HU' }).click();
  await expect.poll(() => Promise.all([axial.greyAt(22, -32), axial.greyAt(-8, -12)])).toEqual([255, 0]);
  await viewer.getByRole('button', { name: '3 planes' }).click();
  await expect(viewer.getByText('Some slices of this series are missing')).toBeVisible();

  await viewer.getByRole('tab', { name: 'Calcium Score' }).click();
  for (const [vessel, score] of Object.entries({ LMA: 0, LAD: 226, LCx: 0, RCA: 0 })) {
    await viewer.getByRole('textbox', { name: vessel }).fill(`${score}`);
  }
  const report = await signAndReceive();
  expect(report).toContain('Coronary calcium score 226: intermediate risk');
});
