import { expect } from 'chai';
import { ApiClient } from '../../../../../test/support/api-client.ts';
import { addSecondFactor, codeOf, nextCodeOf } from '../../../../../test/support/stand-ins/authenticator.ts';
import { createClinic, PASSWORD, type Clinic, type TestUser } from '../../../../../test/support/clinic.ts';
import { eventually } from '../../../../../test/support/eventually.ts';
import { openSocket } from '../../../../../test/support/hub.ts';
import { sharedHospital } from '../../../../../test/support/shared-hospital.ts';

const PATH = '/api/account/second-factor';
const statusOf = async (api: ApiClient, path = '/api/account/me') => (await api.send('GET', path)).status;
const enter = async (api: ApiClient, code: string) =>
  (await api.send('POST', '/api/authorization/second-factor', { code })).status;

async function afterPassword({ api: { url }, email }: TestUser) {
  const api = new ApiClient(url);
  const { status, body } = await api.send('POST', '/api/authorization/login', { username: email, password: PASSWORD });
  expect([status, body.code]).to.deep.equal([401, 'SECOND_FACTOR_NEEDED']);
  return api;
}

describe('the second factor', () => {
  let clinic: Clinic;
  before(async () => void (clinic = await createClinic()));

  it("is tested with an app that gives RFC 6238's own example", () => {
    expect(codeOf('GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ', 59_000)).to.equal('287082');
  });

  it('is on only once the password and a first code have been given', async () => {
    const { api } = await clinic.addUser('SITE_USER');
    expect((await api.send('POST', `${PATH}/begin`, { password: 'wrong' })).status).to.equal(400);
    const { secret, uri } = await api.post(`${PATH}/begin`, { password: PASSWORD });
    expect(new URL(uri).searchParams.get('secret')).to.equal(secret);
    expect((await api.send('POST', `${PATH}/confirm`, { code: 'wrong' })).status).to.equal(400);
    expect((await api.get(PATH)).enabled).to.equal(false);
    await api.post(`${PATH}/confirm`, { code: codeOf(secret) });
    expect(await api.get(PATH)).to.include({ enabled: true, recoveryCodesLeft: 10 });
    expect((await api.send('POST', `${PATH}/begin`, { password: PASSWORD })).status).to.equal(409);
  });

  it('holds a sign-in until a fresh code comes, and takes no code twice', async () => {
    const user = await clinic.addUser('SITE_USER');
    const { secret, spentCode } = await addSecondFactor(user);
    const api = await afterPassword(user);
    expect(await statusOf(api, '/api/entity/StudyEntity')).to.equal(423);
    expect((await openSocket(api)).connected).to.equal(false);
    await api.post('/api/authorization/unlock', { password: PASSWORD });
    expect(await statusOf(api)).to.equal(423);

    expect(await enter(api, spentCode)).to.equal(400);
    expect(await enter(api, codeOf(secret, Date.now() + 600_000))).to.equal(400);
    const code = nextCodeOf(secret);
    expect(await enter(api, `${code.slice(0, 3)} ${code.slice(3)}`)).to.equal(204);
    expect(await statusOf(api)).to.equal(200);
    expect(await enter(await afterPassword(user), code)).to.equal(400);
  });

  it('takes each recovery code once, and none that has been replaced', async () => {
    const user = await clinic.addUser('SITE_USER');
    const [first, second, third] = (await addSecondFactor(user)).recoveryCodes;
    expect(await enter(await afterPassword(user), ` ${first.toUpperCase()} `)).to.equal(204);
    const api = await afterPassword(user);
    expect(await enter(api, first)).to.equal(400);
    const { recoveryCodes } = await user.api.post(`${PATH}/recovery-codes`, { code: second });
    expect(await enter(api, third)).to.equal(400);
    expect(await enter(api, recoveryCodes[0])).to.equal(204);
  });

  it('refuses even a right code after five wrong ones, on whichever sign-in', async () => {
    const user = await clinic.addUser('SITE_USER');
    const { secret } = await addSecondFactor(user);
    const api = await afterPassword(user);
    await Promise.all(Array.from({ length: 5 }, () => enter(api, 'wrong')));
    expect(await enter(await afterPassword(user), nextCodeOf(secret))).to.equal(429);
  });

  it("is removed with a code, or by a super admin, and never by a site's admin or a plain update", async () => {
    const [user, siteAdmin] = await Promise.all([clinic.addUser('SITE_USER'), clinic.addUser('SITE_ADMIN')]);
    const account = `/api/entity/UserEntity/${user.id}`;
    const { recoveryCodes } = await addSecondFactor(user);
    await user.api.send('PUT', account, { secondFactorEnabled: false });
    expect((await siteAdmin.api.send('DELETE', `${account}/second-factor`)).status).to.equal(403);
    expect((await user.api.get(PATH)).enabled).to.equal(true);
    await user.api.post(`${PATH}/remove`, { code: recoveryCodes[0] });
    expect((await user.api.get(PATH)).enabled).to.equal(false);

    await addSecondFactor(user);
    await clinic.admin.delete(`${account}/second-factor`);
    expect(await statusOf(user.api)).to.equal(401);
    expect(await statusOf(await ApiClient.signIn(clinic.installation.url, user))).to.equal(200);
  });

  // It would close the shared installation's super admin role to every other test.
  it('closes a site that requires it, and the super admin role, to all who have none', async () => {
    const strict = await createClinic({}, (await sharedHospital()).installation);
    const { doctor, admin, site } = strict;
    const study = `/api/entity/StudyEntity/${(await strict.addStudy()).id}`;
    const siteAdmin = await strict.addUser('SITE_ADMIN');
    await addSecondFactor(siteAdmin);
    const socket = await openSocket(doctor.api);
    expect(socket.connected).to.equal(true);

    await siteAdmin.api.put(`/api/entity/SiteEntity/${site.id}`, { requireSecondFactor: true });
    try {
      await eventually(() => expect(socket.connected).to.equal(false));
      expect([await statusOf(doctor.api, study), await statusOf(admin, study)]).to.deep.equal([404, 404]);
      expect(await doctor.api.get('/api/account/me')).to.deep.include({ sites: [], withheldSites: [site.siteName] });
      const { recoveryCodes } = await addSecondFactor(doctor);
      expect(await statusOf(doctor.api, study)).to.equal(200);
      await doctor.api.post(`${PATH}/remove`, { code: recoveryCodes[0] });
      expect(await statusOf(doctor.api, study)).to.equal(404);
    } finally {
      await siteAdmin.api.put(`/api/entity/SiteEntity/${site.id}`, { requireSecondFactor: false });
    }
  });
});

describe("an administrator's role", () => {
  for (const [role, type, fields] of [
    ['super admin', 'REPORTING_DOCTOR', { groups: ['SuperAdmin'] }],
    ['site admin', 'SITE_ADMIN', {}],
  ] as const) {
    it(`waits for a second factor from a week after it was given: ${role}`, async () => {
      const clinic = await createClinic();
      const user = await clinic.addUser(type, 'FULL_ACCESS', fields);
      const [path, doctor] = [user.id, clinic.doctor.id].map((id) => `/api/entity/UserEntity/${id}`);
      const { secondFactorDue } = await user.api.get('/api/account/me');
      expect((Date.parse(secondFactorDue) - Date.now()) / 86_400_000).to.be.closeTo(7, 0.1);
      expect(await statusOf(user.api, doctor)).to.equal(200);

      await clinic.admin.put(path, { secondFactorDue: '2026-01-01T00:00:00Z' });
      expect(await statusOf(user.api, doctor)).to.equal(404);
      expect((await user.api.send('PUT', path, { secondFactorDue: null })).status).to.equal(403);
      await addSecondFactor(user);
      expect(await statusOf(user.api, doctor)).to.equal(200);
      await clinic.admin.put(path, { status: 'INACTIVE' });
    });
  }
});
