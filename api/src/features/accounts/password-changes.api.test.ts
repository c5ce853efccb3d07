import { expect } from 'chai';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { addSecondFactor } from '../../../../test/support/stand-ins/authenticator.ts';
import { createClinic, PASSWORD, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import type { Hospital } from '../../../../test/support/hospital.ts';
import { sharedHospital } from '../../../../test/support/shared-hospital.ts';

const NEW_PASSWORD = 'Another-password-2';

describe('a new password', () => {
  let hospital: Hospital;
  let clinic: Clinic;
  before(async () => {
    hospital = await sharedHospital();
    clinic = await createClinic({}, hospital.installation);
  });
  const visitor = (path: string, body: object, headers = {}) =>
    new ApiClient(clinic.installation.url).send('POST', path, body, headers);
  const ask = (Username: string, headers = {}) => visitor('/api/account/reset-password-request', { Username }, headers);
  const reset = (link: URL, password = NEW_PASSWORD) =>
    visitor('/api/account/reset-password', { ...Object.fromEntries(link.searchParams), password });
  const login = (username: string, password: string) => visitor('/api/authorization/login', { username, password });
  async function linkFor(email: string, headers = {}) {
    await ask(email, headers);
    return (await hospital.mailbox.take(email, /^Reset/)).link;
  }

  it('is set by a link that works once, and ends every sign-in and every other link', async () => {
    const { email, api } = await clinic.addUser('SITE_USER');
    const [link, other] = await Promise.all([linkFor(email), linkFor(email)]);
    expect((await reset(link, 'Too-short-1')).body.errors[0].field).to.equal('password');
    const attempts = await Promise.all([reset(link), reset(link)]);
    expect(attempts.map(({ status }) => status)).to.have.members([204, 400]);
    expect((await reset(other)).body.code).to.equal('BAD_LINK');
    expect((await api.send('GET', '/api/account/me')).status).to.equal(401);
    expect((await login(email, PASSWORD)).status).to.equal(401);
    expect((await login(email, NEW_PASSWORD)).status).to.equal(200);
    await hospital.mailbox.take(email, /password was changed/);
  });

  it('comes by a link to our own address, which is stored only as a hash and lasts an hour', async () => {
    const { id, email } = await clinic.addUser('SITE_USER');
    const link = await linkFor(email, { 'X-Forwarded-Host': 'other.example' });
    expect(link.origin).to.equal(clinic.installation.url);
    const stored = await sql(clinic.installation, 'select * from account_tokens where userId = ?', [id]);
    expect(stored).to.have.length(1);
    expect(JSON.stringify(stored)).not.to.include(link.searchParams.get('token'));
    await sql(clinic.installation, 'update account_tokens set expires = expires - interval 1 hour where userId = ?', [
      id,
    ]);
    expect((await reset(link)).body.code).to.equal('BAD_LINK');
  });

  it('is answered alike for any address, but offered to no deactivated account', async () => {
    const [inactive, deactivated] = await Promise.all([clinic.addUser('SITE_USER'), clinic.addUser('SITE_USER')]);
    await clinic.admin.put(`/api/entity/UserEntity/${inactive.id}`, { status: 'INACTIVE' });
    await clinic.admin.post('/api/account/deactivate', { Username: deactivated.email });
    const addresses = [inactive.email, deactivated.email, 'nobody@clinic.example'];
    for (const email of addresses) expect((await ask(email)).status).to.equal(204);
    await eventually(async () =>
      expect(await sql(clinic.installation, "select id from jobs where kind = 'offerPasswordReset'")).to.deep.equal([]),
    );
    for (const email of addresses) {
      expect((await clinic.admin.get(`/api/entity/MailEntity?recipient=${email}`)).totalCount).to.equal(0);
    }
  });

  it('leaves the second factor in force', async () => {
    const user = await clinic.addUser('SITE_USER');
    await addSecondFactor(user);
    await reset(await linkFor(user.email));
    expect((await login(user.email, NEW_PASSWORD)).body.code).to.equal('SECOND_FACTOR_NEEDED');
  });

  it('also removes the second factor of a super admin, by the link that RECOVER_ADMIN prints', async () => {
    const { admin, url, output } = hospital.installation;
    await addSecondFactor({ api: await ApiClient.signIn(url, admin), password: admin.password });
    const link = new URL(/http\S+reset-password\S+/.exec(output())?.[0] ?? '');
    expect((await reset(link, admin.password)).status).to.equal(204);
    expect((await reset(link, admin.password)).status).to.equal(400);
    expect((await login(admin.email, admin.password)).status).to.equal(200);
    // A password that is set ends the admin's sign-ins, which the other tests use.
    clinic = await createClinic({}, hospital.installation);
  });

  it('takes the old one from a signed-in user, who alone stays signed in', async () => {
    const user = await clinic.addUser('SITE_USER');
    const elsewhere = await ApiClient.signIn(clinic.installation.url, user);
    const change = (currentPassword: string) =>
      user.api.send('POST', '/api/account/password', { currentPassword, password: NEW_PASSWORD });
    expect((await change('wrong')).body.errors[0].field).to.equal('currentPassword');
    expect((await change(PASSWORD)).status).to.equal(204);
    expect((await user.api.send('GET', '/api/account/me')).status).to.equal(200);
    expect((await elsewhere.send('GET', '/api/account/me')).status).to.equal(401);
  });

  it('may not be a common one with digits and symbols round it', async () => {
    const { api } = await clinic.addUser('SITE_USER');
    for (const password of ['Password1234!', '2027-P@ssw0rd!', 'Sunshine#2027']) {
      const { body } = await api.send('POST', '/api/account/password', { currentPassword: PASSWORD, password });
      expect(body.message, password).to.include('too common');
    }
  });
});
