import { formatDate } from '@chordae/domain/dates.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { userName } from '@chordae/domain/names.ts';
import type { AssignableDoctor } from '@chordae/domain/worklist/records.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { route, type Route } from '../../platform/route.ts';
import { MAX_PAGE_SIZE } from '../entities/paging.ts';

/** The active reporting doctors of those sites, each with the sites at which they can sign. The store is elevated. */
async function reportingDoctorsAt(store: Store, siteIds: string[]): Promise<AssignableDoctor[]> {
  const grants = await store.list(UserSiteAccess, { where: { siteId: { $in: siteIds }, accessLevel: 'FULL_ACCESS' } });
  const byUser = Map.groupBy(grants, ({ userId }) => userId);
  const users = await store.list(User, {
    where: { id: { $in: [...byUser.keys()] }, status: 'ACTIVE', userType: 'REPORTING_DOCTOR' },
  });
  const byName = Map.groupBy(users, userName);
  return users
    .map((user) => {
      const [name, own] = [userName(user), byUser.get(user.id)!];
      // Reports show a provider number already, while colleagues may not read an e-mail address.
      const number = [...own, user].find(({ providerNumber }) => providerNumber)?.providerNumber;
      const mark = number ?? `joined ${formatDate(user.created.slice(0, 10))}`;
      const label = byName.get(name)!.length > 1 ? `${name} (${mark})` : name;
      return { id: user.id, name, label, siteIds: own.map(({ siteId }) => siteId) };
    })
    .toSorted((a, b) => a.label.localeCompare(b.label));
}

/** Keeps the assigned doctor's id and name together. A name that is not one doctor's alone gives no id. */
export const matchAssignedDoctor: WriteHook = beforeWrite(Study, async ({ changes, before, store }) => {
  const { assignedDoctorId: id, assignedDoctor: name } = changes;
  if (!id && !name) {
    if (id === null || name === null) Object.assign(changes, { assignedDoctorId: null, assignedDoctor: null });
    return;
  }
  const { siteId } = before ?? (await store.get(Patient, changes.patientId as string));
  const doctors = await reportingDoctorsAt(store, [siteId]);
  const [doctor, namesake] = doctors.filter((each) => (id ? each.id === id : each.name === name));
  if (id && !doctor) {
    throw invalidField('assignedDoctorId', 'Choose a reporting doctor with full access to the study’s site.');
  }
  changes.assignedDoctorId = doctor && !namesake ? doctor.id : null;
  changes.assignedDoctor = doctor?.name ?? name;
});

export const assignmentRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/UserEntity/reporting_doctors',
    access: 'user',
    documented: { summary: 'The reporting doctors of the caller’s sites' },
    handle: async ({ store }) => ({ data: await reportingDoctorsAt(store.elevated(), await store.ids(Site, {})) }),
  }),
  route({
    method: 'POST',
    path: '/api/entity/StudyEntity/AssignDoctor',
    access: 'user',
    documented: { summary: 'Assign all of these studies to a doctor, or none of them. Null takes the assignment away' },
    body: Type.Object({
      ids: Type.Array(Type.String(), { minItems: 1, maxItems: MAX_PAGE_SIZE, uniqueItems: true }),
      assignedDoctorId: Type.Union([Type.String(), Type.Null()]),
    }),
    handle: ({ store: caller, body: { ids, assignedDoctorId } }) =>
      caller.transaction(async (store) => {
        const change = assignedDoctorId ? { assignedDoctorId } : { assignedDoctorId: null, assignedDoctor: null };
        for (const id of ids.toSorted()) await store.update(Study, id, change);
        return { assigned: ids.length };
      }),
  }),
];
