import type { Clip } from '@chordae/domain/images/clip.ts';
import { expect, type Page } from '@playwright/test';
import { signInPage, type TestUser } from '../clinic.ts';

type Point = readonly number[];

export async function openForMeasuring(page: Page, user: TestUser, studyId: string) {
  await signInPage(page, user);
  await page.goto(`/studypage/${studyId}`);
  const screen = measuringPage(page);
  await expect(screen.viewer.getByTestId('cine').first()).toHaveAttribute('data-frame', /\d/);
  return screen;
}

/** Drives the open study's measuring view with the mouse and the keyboard. */
export function measuringPage(page: Page) {
  const viewer = page.frameLocator('#viewer');
  const surface = viewer.getByTestId('drawing-surface');

  const shownImage = () =>
    surface.evaluate(() =>
      (window as any).services?.cornerstoneViewportService.getCornerstoneViewport('chordae')?.getCurrentImageId(),
    );

  async function expectFrame(clip: Clip, frame: number) {
    await expect.poll(shownImage).toContain(`${clip.studyFileId}/`);
    await expect(surface).toHaveAttribute('data-ready', 'true');
    await expect.poll(shownImage).toMatch(new RegExp(`/${frame}$`));
  }

  /** Where on the page these pixels of the image are. A mouse has only whole pixels. */
  async function onScreen(clip: Clip, points: Point[]) {
    const box = (await surface.locator('canvas').boundingBox())!;
    const onCanvas: Point[] = await surface.evaluate(
      (_, world) => {
        const viewport = (window as any).services.cornerstoneViewportService.getCornerstoneViewport('chordae');
        return world.map((point) => viewport.worldToCanvas(point));
      },
      points.map(([x, y]) => [x! + 0.5, (y! + 0.5) * clip.pixelAspect, 0]),
    );
    return onCanvas.map(([x, y]) => [Math.round(box.x + x!), Math.round(box.y + y!)] as const);
  }

  return {
    viewer,
    surface,
    result: viewer.getByRole('region', { name: 'Result' }),
    labels: surface.locator('g[data-annotation-uid] text'),
    expectFrame,
    onScreen,

    /** From the measuring view, goes to a clip by its thumbnail and steps to a frame. */
    async goTo(clips: Clip[], clip: Clip, frame = 1) {
      await viewer.getByRole('button', { name: new RegExp(`^Clip ${clips.indexOf(clip) + 1}(,|$)`) }).click();
      await expect.poll(shownImage).toContain(clip.studyFileId);
      await expect(surface).toHaveAttribute('data-ready', 'true');
      if (clip.frameCount > 1) await viewer.getByRole('slider', { name: 'Frame' }).fill(String(frame));
      await expectFrame(clip, frame);
    },

    choose: (tool: string) =>
      viewer.getByRole('toolbar', { name: 'Measuring tools' }).getByRole('button', { name: tool, exact: true }).click(),

    async drag(clip: Clip, points: Point[]) {
      const [first, ...rest] = await onScreen(clip, points);
      await page.mouse.move(...first!);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point, { steps: rest.length === 1 ? 3 : 1 });
      await page.mouse.up();
    },

    assign: (label: string) => viewer.getByRole('option', { name: label, exact: true }).click(),
  };
}
