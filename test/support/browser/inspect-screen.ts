import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { join } from 'node:path';

export const SMALL = { width: 1366, height: 768 };
const LARGE = { width: 1920, height: 1080 };

/** Text that is cut off with no ellipsis, and a page that scrolls sideways. */
function clipped() {
  const cut = [...document.querySelectorAll<HTMLElement>('body *')].filter((element) => {
    const { overflowX, textOverflow } = getComputedStyle(element);
    const hides = overflowX === 'hidden' || overflowX === 'clip';
    const overflows = element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 2;
    const isText = [...element.childNodes].some((node) => node.nodeType === 3 && node.textContent?.trim());
    return hides && overflows && isText && textOverflow !== 'ellipsis' && element.checkVisibility();
  });
  const sideways = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
  return [...sideways, ...cut.map((element) => `cut off: ${element.innerText.slice(0, 60)}`)];
}

/** What takes the focus without looking any different for it. */
function focusUnseen() {
  const look = (element: Element) =>
    [
      element,
      element.parentElement,
      element.nextElementSibling,
      element.closest('tr, label, .mantine-Input-input'),
    ].flatMap((each) => {
      const style = each && getComputedStyle(each);
      return style ? [style.outline, style.boxShadow, style.borderColor, style.backgroundColor] : [];
    });
  const still = new CSSStyleSheet();
  still.replaceSync('* { transition: none !important }');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, still];
  const root = [...document.querySelectorAll('[role=dialog]')].at(-1) ?? document;
  const controls = [...root.querySelectorAll<HTMLElement>('a[href], button, input, select, textarea, [tabindex]')];
  const kinds = new Map(controls.filter((each) => each.tabIndex >= 0).map((each) => [each.className, each]));
  const before = document.activeElement as HTMLElement;
  const unseen = [...kinds.values()].filter((control) => {
    (document.activeElement as HTMLElement).blur();
    const plain = look(control).join();
    control.focus({ preventScroll: true, focusVisible: true } as FocusOptions);
    return document.activeElement === control && look(control).join() === plain;
  });
  before.focus({ preventScroll: true });
  return unseen.map((control) => `no visible focus: ${control.outerHTML.slice(0, 140)}`);
}

/** Judges each screen that it is shown. With `SCREENSHOTS` naming a folder, it also keeps pictures at both sizes. */
export function inspector(page: Page) {
  const complaints: string[] = [];
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => {
    // The browser itself logs every refusal, and some screens are about one.
    const isRefusal = /status of 4\d\d/.test(message.text());
    if (message.type() === 'error' && !isRefusal) complaints.push(message.text());
  });

  return async function inspect(name: string) {
    const frames = page.frames().filter((frame) => frame === page.mainFrame() || page.url().includes('/studypage/'));
    for (const frame of frames) await expect(frame.locator('.mantine-Loader-root:visible')).toHaveCount(0);
    await page.waitForFunction(() =>
      document
        .getAnimations()
        .every((each) => each.playState !== 'running' || !each.effect?.getComputedTiming().endTime),
    );
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'] })
      .analyze();
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html.slice(0, 140)} ${any[0]?.message ?? ''}`),
      );
    for (const size of process.env.SCREENSHOTS ? [LARGE, SMALL] : []) {
      await page.setViewportSize(size);
      const file = `${name.replaceAll(/\W+/g, '-')}-${size.width}.png`;
      await page.screenshot({ path: join(process.env.SCREENSHOTS!, file) });
    }
    for (const frame of frames) faults.push(...(await frame.evaluate(clipped)), ...(await frame.evaluate(focusUnseen)));
    expect.soft([...faults, ...complaints.splice(0)], name).toEqual([]);
  };
}
