import { makeStudy } from '@chordae/phantom/study.ts';
import { expect, type Locator, type Page } from '@playwright/test';
import { signInPage, type Clinic, type TestUser } from '../clinic.ts';
import { preparedClipsOf, stow, studyWithFiles } from '../send-dicom.ts';

/** Sends a phantom study, small unless told otherwise, and answers it once its pictures are ready. */
export async function addPhantom(clinic: Clinic, options: Parameters<typeof makeStudy>[0] = {}) {
  const { studyInstanceUid, files } = await makeStudy({ size: 'tiny', report: false, ...options });
  for (let at = 0; at < files.length; at += 12) await stow(clinic.admin, clinic.site.id, files.slice(at, at + 12));
  const study = await studyWithFiles(clinic.doctor.api, studyInstanceUid, files.length);
  return { id: study.id as string, studyInstanceUid, clips: await preparedClipsOf(clinic.doctor.api, study.id) };
}

export const viewerOf = (page: Page) => page.frameLocator('#viewer');

export const cellsOf = (page: Page) => viewerOf(page).getByTestId('cine');

export async function openStudy(page: Page, user: TestUser, studyId: string) {
  await signInPage(page, user);
  await page.goto(`/studypage/${studyId}`);
  await expect(cellsOf(page).first()).toHaveAttribute('data-frame');
  return viewerOf(page);
}

const frameOf = async (cell: Locator) => Number(await cell.getAttribute('data-frame'));

export async function expectPlaying(cell: Locator) {
  await expect(cell).toHaveAttribute('data-frame');
  for (let change = 0; change < 2; change++) {
    await expect(cell).not.toHaveAttribute('data-frame', `${await frameOf(cell)}`);
  }
}

/** The frame on which a paused cell comes to rest: the same one for twenty refreshes of the screen. */
export function restingFrameOf(cell: Locator) {
  return cell.evaluate(async ({ dataset }: HTMLElement) => {
    for (let same = 0, last = dataset.frame; same < 20; last = dataset.frame) {
      await new Promise(requestAnimationFrame);
      same = dataset.frame === last ? same + 1 : 0;
    }
    return Number(dataset.frame);
  });
}

/** The ids of the clips on screen, in reading order. */
export const clipsShown = (page: Page) =>
  cellsOf(page).evaluateAll((cells: HTMLElement[]) => cells.map((cell) => cell.dataset.clip));

/** Waits until a loop's mean length over two seconds or more is within 2% of `loopMs`. A busy machine takes longer. */
export async function expectLoopLength(cell: Locator, frameCount: number, loopMs: number) {
  const watch = await cell.evaluateHandle((element: HTMLElement, count) => {
    const passes: number[] = [];
    let last = Number(element.dataset.frame);
    new MutationObserver(() => {
      const frame = Number(element.dataset.frame);
      if (frame < last - count / 4) passes.push(performance.now());
      last = frame;
    }).observe(element, { attributeFilter: ['data-frame'] });
    return passes;
  }, frameCount);
  await expect
    .poll(
      async () => {
        const passes = await watch.jsonValue();
        // A stalled browser skips whole passes, so any recent run of them will do.
        const errors = passes.slice(0, -1).map((start, index) => {
          const span = passes.at(-1)! - start;
          return span < 2000 ? 1 : Math.abs(span / (passes.length - 1 - index) / loopMs - 1);
        });
        return Math.min(1, ...errors);
      },
      { intervals: [250], timeout: 60_000 },
    )
    .toBeLessThan(0.02);
}
