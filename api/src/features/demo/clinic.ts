import { localDate } from '@chordae/domain/dates.ts';
import { USER_TYPES, type UserType } from '@chordae/domain/entities/choices.ts';
import { Referrer } from '@chordae/domain/entities/doctors.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import type { DemoSignIn } from '@chordae/domain/setup.ts';
import { fromNow, HOUR_MS, nowIso } from '@chordae/domain/time.ts';
import { randomInt } from 'node:crypto';
import type { Store } from '../../data/store.ts';
import { createActiveUser, createSite } from '../setup/first-records.ts';
import { addAdministration } from './administration.ts';
import { addQuietCart } from './quiet-cart.ts';
import { addDemoCase } from './case-jobs.ts';
import { CASES } from './cases.ts';
import { REFERRERS, SITES, STAFF } from './cast.ts';
import { HOLTER_CASES } from './holter-cases.ts';
import { addDemoHolter } from './holter-job.ts';
import { addDoubtfulArrivals } from './doubtful-arrivals.ts';
import { addDemoRecorders } from './recorder-cases.ts';
import { addHistory } from './history.ts';
import { addListCases } from './list-cases.ts';
import { addOrders } from './orders.ts';
import { fillDemoPacs } from './pacs.ts';
import { saveDemoClinic } from './stored-clinic.ts';

function generatePassword(): string {
  const letters = (): string => Array.from({ length: 5 }, () => 'abcdefghjkmnpqrstuvwxyz'[randomInt(23)]).join('');
  return `Demo-${letters()}-${letters()}-${randomInt(100, 1000)}`;
}

const roleOf = (userType: UserType | null): string => (userType ? USER_TYPES[userType] : 'Super Admin');

/** Two sites with their staff and referrers. The studies follow as jobs. */
export async function createDemoClinic(store: Store): Promise<void> {
  // The inbox takes a free port at each start, and writes it here.
  const provider = await store.create(HL7Provider, { name: 'Demo referrer inbox', host: '127.0.0.1', port: 1 });
  const siteIds = new Map<string, string>();
  for (const [key, fields] of Object.entries(SITES)) {
    const site = await createSite(store, { ...fields, hl7MessagingEnabled: true, hL7ProviderId: provider.id });
    await store.createMany(
      Referrer,
      REFERRERS.map((referrer) => ({ ...referrer, siteId: site.id })),
    );
    siteIds.set(key, site.id);
  }

  const signIns: DemoSignIn[] = [];
  for (const { sites, ...person } of STAFF) {
    const password = generatePassword();
    const name = [person.prefix, person.firstname, person.lastname].filter(Boolean).join(' ');
    const user = await createActiveUser(store, {
      ...person,
      name,
      password,
      groups: [person.userType ? 'User' : 'SuperAdmin'],
    });
    await store.update(User, user.id, { secondFactorDue: null });
    const access = {
      userId: user.id,
      accessLevel: 'FULL_ACCESS',
      hl7MessagingEnabled: true,
      providerNumber: person.providerNumber,
    } as const;
    await store.createMany(
      UserSiteAccess,
      sites.map((key) => ({ ...access, siteId: siteIds.get(key) as string })),
    );
    const [onlySite] = sites.length === 1 ? sites : [];
    signIns.push({
      role: roleOf(person.userType),
      sites: onlySite ? SITES[onlySite].siteName : 'Both sites',
      email: person.email,
      password,
    });
  }
  await addQuietCart(store, siteIds.get('valley') as string);
  await addAdministration(store, siteIds.get('harbour') as string, siteIds.get('valley') as string);
  await addListCases(store, siteIds.get('harbour') as string);
  // The day's last study is at 15:00, and none may lie in the future.
  const today = localDate(fromNow(-15 * HOUR_MS), 'Australia/Brisbane');
  for (const index of CASES.keys()) await store.enqueue(addDemoCase, { index, today }, { orderKey: 'demo cases' });
  for (const index of HOLTER_CASES.keys()) await store.enqueue(addDemoHolter, { index, today });
  await store.enqueue(addDoubtfulArrivals, { today }, { orderKey: 'demo cases' });
  await store.enqueue(fillDemoPacs, {}, { orderKey: 'demo cases' });
  await store.enqueue(addDemoRecorders, { now: nowIso() });
  await addHistory(store, siteIds.get('harbour') as string, today);
  for (const [key, siteId] of siteIds) await addOrders(store, siteId, key.toUpperCase());
  await saveDemoClinic(store, { providerId: provider.id, signIns });
}
