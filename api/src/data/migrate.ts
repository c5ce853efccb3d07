import type { MikroORM } from '@mikro-orm/mariadb';
import { readdirSync } from 'node:fs';
import { parse } from 'node:path';
import { SettingsError } from '../platform/config.ts';
import { MIGRATIONS_FOLDER } from './database.ts';

export const knownMigrations = (): string[] => readdirSync(MIGRATIONS_FOLDER).map((file) => parse(file).name);

/** Older code would pass over the columns and rules that it does not know, and so damage the data. */
export function refuseNewer(what: string, migrations: string[]): void {
  const known = knownMigrations();
  const unknown = migrations.filter((name) => !known.includes(name));
  if (unknown.length === 0) return;
  throw new SettingsError(
    `${what} is from a newer release of Chordae, with changes that this one does not know: ${unknown.join(', ')}. ` +
      'Nothing was changed. Use the newer release, or restore a backup from before the upgrade.',
  );
}

export async function migrate({ migrator }: MikroORM): Promise<void> {
  const executed = (await migrator.getExecuted()).map(({ name }) => name);
  refuseNewer('The database', executed);
  await migrator.up();
}
