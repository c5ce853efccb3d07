import { expect } from 'chai';
import { ApiClient } from '../../../../../test/support/api-client.ts';
import { createClinic, PASSWORD, unique, type Clinic } from '../../../../../test/support/clinic.ts';
import { eventually } from '../../../../../test/support/eventually.ts';
import { openSocket } from '../../../../../test/support/hub.ts';
import { sharedHospital } from '../../../../../test/support/shared-hospital.ts';

describe('signing in', () => {
  let clinic: Clinic;
  before(async () => void (clinic = await createClinic()));
  const login = (username: string, password: string) =>
    new ApiClient(clinic.installation.url).send('POST', '/api/authorization/login', { username, password });

  it('answers the user with their sites, and keeps the cookie from scripts', async () => {
    const { body, headers } = await login(` ${clinic.doctor.email.toUpperCase()}`, PASSWORD);
    expect(body).to.include({ id: clinic.doctor.id, userType: 'REPORTING_DOCTOR' });
    expect(body.sites.map((site: any) => site.id)).to.deep.equal([clinic.site.id]);
    const [session, xsrf] = headers.getSetCookie();
    expect(session)
      .to.match(/httponly/)
      .and.match(/samesite=lax/);
    expect(xsrf)
      .to.match(/^XSRF-TOKEN=/)
      .and.not.match(/httponly/);
  });

  it('makes the cookies secure behind a proxy that speaks HTTPS', async () => {
    const { url, admin } = (await sharedHospital()).installation;
    const credentials = { username: admin.email, password: admin.password };
    const { headers } = await new ApiClient(url).send('POST', '/api/authorization/login', credentials, {
      'X-Forwarded-Proto': 'https',
    });
    expect(headers.getSetCookie().map((cookie) => /; secure/.test(cookie))).to.deep.equal([true, true]);
  });

  it('answers alike for a wrong password, an unknown address and an account that may not sign in', async () => {
    const barred = [
      { status: 'PENDING', emailConfirmed: true },
      { status: 'INACTIVE', emailConfirmed: true },
      { status: 'ACTIVE' },
    ];
    const answers = [await login(clinic.doctor.email, 'wrong'), await login('nobody@clinic.example', PASSWORD)];
    for (const fields of barred) {
      const { email } = await clinic.admin.post('/api/entity/UserEntity', {
        email: `${unique()}@clinic.example`,
        password: PASSWORD,
        ...fields,
      });
      answers.push(await login(email, PASSWORD));
    }
    for (const { status, body } of answers) expect([status, body]).to.deep.equal([401, answers[0]?.body]);
  });

  it('refuses even the right password after ten wrong ones, however the address is spelt', async () => {
    const { email } = await clinic.addUser('SITE_USER');
    await Promise.all(Array.from({ length: 10 }, () => login(email, 'wrong')));
    expect((await login(email.replace('clinic', 'clínic').toUpperCase(), PASSWORD)).status).to.equal(429);
    expect((await login(clinic.doctor.email, PASSWORD)).status).to.equal(200);
  });

  it('refuses a change without the anti-forgery header, or with that of another sign-in', async () => {
    const study = await clinic.addStudy();
    for (const token of ['', clinic.admin.headers['X-XSRF-TOKEN']]) {
      const { status, body } = await clinic.doctor.api.send(
        'PUT',
        `/api/entity/StudyEntity/${study.id}`,
        { urgent: true },
        { 'X-XSRF-TOKEN': token },
      );
      expect([status, body.code]).to.deep.equal([403, 'XSRF']);
    }
    expect((await clinic.admin.get(`/api/entity/StudyEntity/${study.id}`)).urgent).to.equal(false);
  });

  it('ends the sign-in on the server, and redirects only within the application', async () => {
    const { api } = await clinic.addUser('SITE_USER');
    const { cookie } = api.headers;
    expect((await api.send('GET', '/api/authorization/logout')).status).to.equal(404);
    expect(await api.post('/api/authorization/logout?redirect=//other.example')).to.deep.equal({ redirect: '/' });
    expect((await api.send('GET', '/api/account/me', undefined, { cookie })).status).to.equal(401);
  });

  for (const change of [{ status: 'INACTIVE' }, { emailConfirmed: false }, { password: 'Another-password-2' }]) {
    it(`ends a user's sign-ins and sockets at once on a change of ${Object.keys(change)[0]}`, async () => {
      const user = await clinic.addUser('SITE_USER');
      const socket = await openSocket(user.api);
      expect(socket.connected).to.equal(true);
      await clinic.admin.put(`/api/entity/UserEntity/${user.id}`, change);
      await eventually(() => expect(socket.connected).to.equal(false));
      expect((await user.api.send('GET', '/api/account/me')).status).to.equal(401);
    });
  }

  it('refuses a weak password, naming the field', async () => {
    const { status, body } = await clinic.admin.send('POST', '/api/entity/UserEntity', {
      email: `${unique()}@clinic.example`,
      password: 'Short-1',
    });
    expect([status, body.errors]).to.deep.equal([
      400,
      [{ field: 'password', message: 'Password must be at least 12 characters long' }],
    ]);
  });

  it('refuses a common password from an administrator too', async () => {
    const path = `/api/entity/UserEntity/${clinic.doctor.id}`;
    const { status, body } = await clinic.admin.send('PUT', path, { password: 'Sunsh1ne-2026' });
    expect([status, body.errors[0].field]).to.deep.equal([400, 'password']);
    expect(body.errors[0].message).to.include('too common');
  });

  it('takes a password that an administrator gave only together with a new one', async () => {
    const { id, email: username } = await clinic.addUser('SITE_USER');
    const [given, own] = ['Given-at-the-desk-1', 'Known-to-me-alone-2'];
    await clinic.admin.put(`/api/entity/UserEntity/${id}`, { password: given });
    const api = new ApiClient(clinic.installation.url);
    const attempt = async (password: string, newPassword?: string) => {
      const { status, body } = await api.send('POST', '/api/authorization/login', { username, password, newPassword });
      return body.code ?? status;
    };
    expect(await attempt(given)).to.equal('NEW_PASSWORD_NEEDED');
    expect(await attempt('wrong', own)).to.equal('LOGIN_FAILED');
    for (const poor of [given, '', 'Password123!']) expect(await attempt(given, poor)).to.equal('INVALID');
    expect(api.cookies.size).to.equal(0);
    expect(await attempt(given, own)).to.equal(200);
    expect((await api.get('/api/account/me')).id).to.equal(id);
    expect([await attempt(given), await attempt(own)]).to.deep.equal(['LOGIN_FAILED', 200]);
  });

  it('keeps preferences apart by user', async () => {
    await clinic.doctor.api.put('/api/account/preferences/layout', { value: '2x2' });
    await clinic.doctor.api.put('/api/account/preferences/layout', { value: '3x3' });
    expect(await clinic.doctor.api.get('/api/account/preferences')).to.deep.equal({ layout: '3x3' });
    expect(await (await clinic.addUser('SITE_USER')).api.get('/api/account/preferences')).to.deep.equal({});
  });
});
