import { connect } from '../../api/src/data/database.ts';
import type { Installation } from './installation.ts';

/** Goes behind the API, for a state that no call can make: the passing of time, tampering, or great numbers. */
export async function sql(installation: Installation, statement: string, values: unknown[] = []): Promise<any[]> {
  const orm = await connect(installation.databaseUrl);
  return orm.em.execute(statement, values).finally(() => orm.close());
}

/** Another database on the same server. */
export function withDatabase(databaseUrl: string, database: string): string {
  return Object.assign(new URL(databaseUrl), { pathname: database }).href;
}
