import { Device } from '@chordae/domain/entities/devices.ts';
import { Site, SiteGroup } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { DAY_MS, fromNow, nowIso } from '@chordae/domain/time.ts';
import type { Store } from '../../data/store.ts';

/** Something for the dashboards to show: a site group, a new and a quiet device, and two requests that wait for Harbour's admin. */
export async function addAdministration(store: Store, harbour: string, valley: string): Promise<void> {
  const group = await store.create(SiteGroup, { name: 'Demo Heart Network' });
  for (const id of [harbour, valley]) await store.update(Site, id, { siteGroupId: group.id });
  await store.create(Device, {
    deviceName: 'Valley gateway',
    deviceMacAddress: '00:00:5E:00:53:01',
    siteId: valley,
    installDate: nowIso().slice(0, 10),
  });
  await store.create(Device, {
    deviceName: 'Outreach van',
    deviceMacAddress: '00:00:5E:00:53:02',
    siteId: valley,
    installDate: fromNow(-90 * DAY_MS).slice(0, 10),
    tokenIssued: fromNow(-90 * DAY_MS),
    lastContact: fromNow(-DAY_MS),
    version: '0.1.0',
    filesWaiting: 14,
  });

  const newcomer = await store.create(User, {
    email: 'newcomer@demo.example',
    name: 'Nova Demo',
    firstname: 'Nova',
    lastname: 'Demo',
    userType: 'CARDIAC_SCIENTIST',
    emailConfirmed: true,
  });
  const atValley = await store.list(User, { where: { email: 'reception@demo.example' } });
  await store.createMany(UserSiteRequest, [
    { userRequestingSiteId: newcomer.id, siteRequestedId: harbour, accessLevel: 'FULL_ACCESS' },
    ...atValley.map(({ id }) => ({ userRequestingSiteId: id, siteRequestedId: harbour })),
  ]);
}
