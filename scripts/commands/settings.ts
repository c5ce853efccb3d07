import { writeFileSync } from 'node:fs';
import { setUp } from '../setup/set-up.ts';

/** Writes docs/settings.md from the settings' declarations. */
export async function settings(): Promise<number> {
  await setUp({ programs: 'product' });
  const { SETTINGS_PAGE, settingsPage } = await import('../../api/src/platform/settings-page.ts');
  writeFileSync(SETTINGS_PAGE, settingsPage());
  return 0;
}
