import type { NewRow, Row } from '@chordae/domain/entities/model/entity.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { FirstSetup } from '@chordae/domain/setup.ts';
import { randomUUID } from 'node:crypto';
import type { Store } from '../../data/store.ts';

export function createActiveUser(store: Store, fields: NewRow<typeof User>): Promise<Row<typeof User>> {
  return store.create(User, { ...fields, status: 'ACTIVE', emailConfirmed: true });
}

export function createSite(
  store: Store,
  fields: Omit<NewRow<typeof Site>, 'siteKey' | 'accessKey'>,
): Promise<Row<typeof Site>> {
  return store.create(Site, { ...fields, siteKey: randomUUID(), accessKey: randomUUID() });
}

export async function createFirstRecords(store: Store, setup: FirstSetup): Promise<void> {
  const { firstname, lastname, email, password, isReportingDoctor, siteName, aETitle, timeZone, host, port } = setup;
  if (!host !== !port) throw invalidField(host ? 'port' : 'host', 'An HL7 receiver needs both a host and a port');
  const provider = host && port ? await store.create(HL7Provider, { name: host, host, port }) : undefined;
  const hl7MessagingEnabled = provider !== undefined;
  const site = await createSite(store, {
    siteName,
    aETitle,
    timeZone,
    hl7MessagingEnabled,
    hL7ProviderId: provider?.id,
  });
  const user = await createActiveUser(store, {
    firstname,
    lastname,
    email,
    password,
    name: `${firstname.trim()} ${lastname.trim()}`,
    groups: ['SuperAdmin'],
    ...(isReportingDoctor && { userType: 'REPORTING_DOCTOR', prefix: 'Dr' }),
  });
  await store.create(UserSiteAccess, {
    userId: user.id,
    siteId: site.id,
    accessLevel: 'FULL_ACCESS',
    hl7MessagingEnabled,
  });
}
