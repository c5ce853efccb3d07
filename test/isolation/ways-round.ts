import { plural } from '@chordae/domain/counts.ts';
import { PUBLISHED_ENTITIES } from '@chordae/domain/entities/model/relations.ts';
import { camelName, pluralName } from '@chordae/domain/entities/model/wording.ts';
import { expect } from 'chai';
import { io } from 'socket.io-client';
import { eventually } from '../support/eventually.ts';
import { codeOf, graphql } from '../support/graphql.ts';
import { among, Judge } from './judge.ts';
import { everyone, signedIn, staff } from './roles.ts';
import type { World } from './world.ts';

const ENTITY = '/api/entity';

/** What a table cannot say: the indirect ways to another site's data, or to more rights. */
export function waysRound(current: () => World) {
  it('lets nobody promote themselves, by REST or GraphQL', async () => {
    const { users, admin, there, site } = current();
    for (const role of signedIn.filter((one) => one !== 'superAdmin')) {
      const { api, id } = users[role];
      const state = () =>
        graphql(admin, 'query($id: ID!) { user(id: $id) { modified sites { id modified } } }', { id });
      const before = await state();
      const [access] = before.data.user.sites;
      const userType = role === 'siteUser' ? 'REPORTING_DOCTOR' : 'SITE_USER';
      for (const change of [{ groups: ['SuperAdmin'] }, { userType }, { supervisor: true }, { status: 'PENDING' }]) {
        expect((await api.send('PUT', `${ENTITY}/UserEntity/${id}`, change)).status, role).to.equal(403);
      }
      expect((await api.send('PUT', '/api/account', { id, groups: ['SuperAdmin'] })).status, role).to.equal(403);
      const elsewhere = role.startsWith('outside') ? site.id : there.site.id;
      const inputs: object[] = [{ groups: ['SuperAdmin'] }, { sites: [{ siteId: elsewhere }] }];
      if (role.startsWith('viewOnly')) inputs.push({ sites: [{ id: access.id, accessLevel: 'FULL_ACCESS' }] });
      for (const input of inputs) {
        const save = 'mutation($in: UserEntityInput!) { saveUsers(inputs: [$in]) { id } }';
        expect(codeOf(await graphql(api, save, { in: { id, ...input } })), role).to.equal('FORBIDDEN');
      }
      expect(await state()).to.eql(before);
    }
  });

  it('refuses a row that points into another site, or is moved there', async () => {
    const { users, admin, there, otherStudy, draft, site, add, tidy } = current();
    const referrerId = await add('ReferrerEntity', { siteId: there.site.id });
    const doctor = { doctorType: 'REFERRING', lastName: 'Crossing' };
    const writes: [string, object][] = [
      ['PatientEntity', { siteId: there.site.id, patientId: 'X1', name: 'Crossing' }],
      ['StudyEntity', { patientId: otherStudy.patientId, studyType: 'ECHO', studyDate: '2026-03-02T01:15:00Z' }],
      ['DoctorEntity', { ...doctor, studyId: otherStudy.id }],
      ['DoctorEntity', { ...doctor, studyId: draft.id, referrerId }],
      ['ShareLinkEntity', { studyId: otherStudy.id, emailAddress: 'gp@practice.example' }],
      ['MeasurementEntity', { studyId: otherStudy.id, name: 'lvidd', value: 5, unit: 'cm' }],
      ['UserSiteRequestEntity', { userRequestingSiteId: users.doctor.id, siteRequestedId: there.site.id }],
    ];
    for (const [name, values] of writes) {
      const { api } = /^(Patient|Study)E/.test(name) ? users.scientist : users.doctor;
      expect((await api.send('POST', `${ENTITY}/${name}`, values)).status, name).to.equal(404);
    }
    expect((await admin.send('POST', `${ENTITY}/DoctorEntity`, writes[3]![1])).status).to.equal(400);
    const moves: [string, object][] = [
      [`StudyEntity/${draft.id}`, { siteId: there.site.id }],
      [`StudyEntity/${draft.id}`, { patientId: otherStudy.patientId }],
      [`PatientEntity/${draft.patientId}`, { siteId: there.site.id }],
    ];
    for (const [path, values] of moves) {
      expect((await admin.send('PUT', `${ENTITY}/${path}`, values)).status, path).to.equal(403);
    }
    const adopt = 'mutation($in: SiteEntityInput!) { saveSites(inputs: [$in]) { id } }';
    const input = { id: site.id, patients: [{ id: otherStudy.patientId }] };
    expect(codeOf(await graphql(users.siteAdmin.api, adopt, { in: input }))).to.equal('NOT_FOUND');
    await tidy();
  });

  it('changes and deletes by conditions only what the caller could one by one', async () => {
    const { callers, admin, draft, add, tidy } = current();
    const id = await add('DoctorEntity');
    const change = `mutation($id: ID!) { updateDoctorsConditional(ids: [$id], values: {suffix: "X"}) { value } }`;
    const where = { conditions: [[{ path: 'studyId', value: draft.id }]] };
    const remove = `mutation($conditions: [[Condition!]!]) { deleteDoctorsConditional(conditions: $conditions) { value } }`;
    const [outsider, viewer] = [callers.outsideAdmin, callers.viewOnlyDoctor];
    expect((await graphql(outsider, change, { id })).data.updateDoctorsConditional.value).to.equal(0);
    expect((await graphql(outsider, remove, where)).data.deleteDoctorsConditional.value).to.equal(0);
    expect(await outsider.post(`${ENTITY}/DoctorEntity/delete`, where)).to.eql({ deleted: 0 });
    expect(codeOf(await graphql(viewer, change, { id }))).to.equal('FORBIDDEN');
    expect(codeOf(await graphql(viewer, remove, where))).to.equal('FORBIDDEN');
    expect((await viewer.send('POST', `${ENTITY}/DoctorEntity/delete`, where)).status).to.equal(403);
    expect((await admin.get(`${ENTITY}/DoctorEntity/${id}`)).suffix).to.equal(null);
    await tidy();
  });

  it('neither filters, sorts nor searches on a secret, even for a super admin', async () => {
    const { admin, accessKey } = current();
    const SECRETS = [
      'UserEntity.password',
      'SuperAdminEntity.password',
      'SiteEntity.accessKey',
      'DeviceEntity.tokenHash',
      'ShareLinkEntity.keyHash',
      'PatientEntity.site.accessKey',
      'UserSiteAccessEntity.user.password',
    ];
    const declared = PUBLISHED_ENTITIES.flatMap(({ name, fields }) =>
      Object.keys(fields).flatMap((field) => (fields[field]?.secret ? [`${name}.${field}`] : [])),
    );
    for (const secret of new Set([...SECRETS, ...declared])) {
      const [, name, path] = /^(\w+)\.(.*)/.exec(secret)!;
      const entity = PUBLISHED_ENTITIES.find((one) => one.name === name)!;
      const condition = { path, comparison: 'startsWith', value: '$' };
      const answers = await Promise.all([
        admin.send('GET', `${ENTITY}/${name}?${path}=x`),
        admin.send('GET', `${ENTITY}/${name}?orderBy=${path}`),
        admin.send('POST', `${ENTITY}/${name}/list`, { conditions: [[condition]] }),
        admin.send('POST', `${ENTITY}/${name}/export`, [[condition]]),
      ]);
      expect(new Set(answers.map(({ status }) => status)), secret).to.have.keys([400]);
      for (const query of [
        `{ count${pluralName(entity)}(where: [{path: "${path}", value: "x"}]) }`,
        `{ ${plural(camelName(entity))}(orderBy: [{path: "${path}"}]) { id } }`,
        `{ ${plural(camelName(entity))}(take: 1) { ${path!.replace(/\.(.*)/, '{$1}')} } }`,
      ]) {
        expect((await graphql(admin, query)).errors, query).to.have.length.above(0);
      }
    }
    expect((await admin.get(`${ENTITY}/SiteEntity?searchStr=${accessKey}`)).totalCount).to.equal(0);
  });

  it('reaches no other site through a relation, a count or siteIds', async () => {
    const world = current();
    const { callers, there, marks, add, addColleague, otherStudy, tidy } = world;
    // A user and a service that both sites have are the bridges.
    const userId = await addColleague();
    await add('UserSiteAccessEntity', { userId, siteId: there.site.id });
    await add('SessionEntity', { userId, siteId: there.site.id, notes: marks.there });
    await world.tables.update(
      PUBLISHED_ENTITIES.find(({ name }) => name === 'StudyEntity')!,
      otherStudy.id,
      {
        reportingDoctorId: userId,
      },
    );
    await add('SiteServiceEntity', { sitesId: there.site.id });
    const query = `query($id: ID!, $there: JSON) {
      user(id: $id) { id sites { siteId site { patients { id } } } studies { id } sessionUsers { notes } audits { id } }
      services { siteServices { sitesId sites { siteName } } }
      users: countUsers(where: [{path: "sites.siteId", value: $there}])
      signers: countUsers(ids: [$id], where: [{path: "studies.siteId", value: $there}])
      services_: countServices(where: [{path: "siteServices.sitesId", value: $there}])
      patients: countPatients(where: [{path: "siteId", value: $there}])
    }`;
    const ask = (role: 'superAdmin' | 'siteAdmin') =>
      callers[role].send('POST', '/api/graphql', { query, variables: { id: userId, there: there.site.id } });
    expect((await ask('superAdmin')).body.data).to.include({ signers: 1, services_: 1, patients: 1 });
    const answer = await ask('siteAdmin');
    expect(answer.body.data).to.include({ users: 0, signers: 0, services_: 0, patients: 0 });
    expect(answer.body.data.user.id).to.equal(userId);

    const judge = new Judge(world);
    judge.leaksNothing('siteAdmin', 'relations', answer);
    for (const { name } of PUBLISHED_ENTITIES) {
      for (const role of ['siteAdmin', 'outsideAdmin'] as const) {
        judge.leaksNothing(role, name, await callers[role].send('POST', `${ENTITY}/${name}/list`, { titles: true }));
      }
    }
    for (const list of ['PatientEntity', 'StudyEntity/study_list', 'UserSiteAccessEntity/userSiteAccessList']) {
      expect((await callers.siteAdmin.get(`${ENTITY}/${list}?siteIds=${there.site.id}`)).totalCount, list).to.equal(0);
    }
    expect(judge.faults).to.eql([]);
    await tidy();
  });

  it("tells only a site's own users of its changes on the hub, and who is in its studies", async () => {
    const { callers, admin, draft, otherStudy } = current();
    const listeners = await Promise.all(
      everyone.map(async (role) => {
        const extraHeaders = { origin: admin.url, ...callers[role].headers };
        const options = { path: '/studyhub', transports: ['websocket'], reconnection: false, forceNew: true };
        const socket = io(admin.url, { ...options, extraHeaders });
        const heard: string[] = [];
        socket.onAny((event, { studyId }) => heard.push(`${event} ${studyId}`));
        await new Promise<unknown>((done) => socket.on('connect', () => done(null)).on('connect_error', done));
        return { role, socket, heard };
      }),
    );
    try {
      for (const { role, socket } of listeners) expect(socket.connected, role).to.equal(among(signedIn, role));
      const connected = listeners.filter(({ socket }) => socket.connected);
      const ours = connected.filter(({ role }) => among(staff, role));
      for (const { socket } of connected) socket.emit('JoinStudy', draft.id);
      await eventually(() => ours.forEach(({ heard }) => expect(heard).to.include(`ShowPresenceToast ${draft.id}`)));
      // Events keep their order, so once a later one has come, an earlier one never will.
      for (const [turn, { id }] of [draft, otherStudy, draft].entries()) {
        await admin.put(`${ENTITY}/StudyEntity/${id}`, { clinicalDetails: `Turn ${turn}` });
      }
      for (const { role, heard } of connected.filter((one) => one.role !== 'deviceUser')) {
        const [own, other, times] = among(staff, role) ? [draft, otherStudy, 2] : [otherStudy, draft, 1];
        await eventually(() => expect(heard.filter((one) => one === `Changed ${own.id}`)).to.have.length.gte(times));
        if (role !== 'superAdmin') expect(heard.join(), role).not.to.include(other.id);
      }
      expect(connected.find(({ role }) => role === 'deviceUser')?.heard).to.eql([]);
    } finally {
      for (const { socket } of listeners) socket.close();
    }
  });
}
