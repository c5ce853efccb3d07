import * as accounts from './accounts.ts';
import * as apiTokens from './api-tokens.ts';
import * as assets from './assets.ts';
import * as criticalFindings from './critical-findings.ts';
import * as deliveries from './deliveries.ts';
import * as devices from './devices.ts';
import * as doctors from './doctors.ts';
import * as demo from './demo.ts';
import type { Entity } from './model/entity.ts';
import * as files from './files.ts';
import * as filters from './filters.ts';
import * as hl7Providers from './hl7-providers.ts';
import * as holter from './holter.ts';
import * as measurements from './measurements.ts';
import * as orders from './orders.ts';
import * as outsideServices from './outside-services.ts';
import * as pacs from './pacs.ts';
import * as platform from './platform.ts';
import * as processes from './processes.ts';
import * as recorders from './recorders.ts';
import * as reports from './reports.ts';
import * as services from './services.ts';
import * as sessions from './sessions.ts';
import * as shares from './shares.ts';
import * as sites from './sites.ts';
import * as studies from './studies.ts';
import * as superAdmins from './super-admins.ts';
import * as tasks from './tasks.ts';
import * as templates from './templates.ts';
import * as users from './users.ts';

const modules: object[] = [
  sites,
  hl7Providers,
  users,
  accounts,
  services,
  devices,
  studies,
  doctors,
  files,
  measurements,
  recorders,
  reports,
  holter,
  assets,
  outsideServices,
  filters,
  sessions,
  shares,
  superAdmins,
  templates,
  deliveries,
  pacs,
  apiTokens,
  criticalFindings,
  orders,
  platform,
  processes,
  tasks,
  demo,
];

/** Every entity that those modules declare. */
export const ENTITIES: readonly Entity[] = modules
  .flatMap((module): unknown[] => Object.values(module))
  .filter((value): value is Entity => typeof value === 'object' && value !== null && 'rights' in value);

const byName = new Map(ENTITIES.map((entity) => [entity.name.toLowerCase(), entity]));

export function entityNamed(name: string): Entity | undefined {
  return byName.get(name.toLowerCase());
}
