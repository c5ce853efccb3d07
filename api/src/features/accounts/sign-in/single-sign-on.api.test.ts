import { expect } from 'chai';
import { ApiClient } from '../../../../../test/support/api-client.ts';
import { addSecondFactor } from '../../../../../test/support/stand-ins/authenticator.ts';
import { createClinic, unique, type Clinic } from '../../../../../test/support/clinic.ts';
import type { Hospital } from '../../../../../test/support/hospital.ts';
import type { Person } from '../../../../../test/support/stand-ins/identity-provider.ts';
import { sharedHospital } from '../../../../../test/support/shared-hospital.ts';

const PATH = '/api/authorization/sso';

describe('single sign-on', () => {
  let hospital: Hospital;
  let clinic: Clinic;
  before(async () => {
    hospital = await sharedHospital();
    clinic = await createClinic({}, hospital.installation);
  });
  const browser = () => new ApiClient(clinic.installation.url);
  const whoIs = async (api: ApiClient) => {
    const { status, body } = await api.send('GET', '/api/account/me');
    return status === 200 ? body.id : status;
  };
  function enrol(email: string, fields: Partial<Person> = {}, subject = unique()) {
    hospital.provider.people.set(subject, { email, email_verified: true, ...fields });
    return subject;
  }
  const leave = async (api: ApiClient, subject: string, redirect?: string) =>
    hospital.provider.visit((await api.post(`${PATH}/start`, { redirect })).url, subject);
  const finish = (api: ApiClient, query: string) => api.send('POST', `${PATH}/finish`, { query });
  async function signOn(subject: string, api = browser()) {
    await finish(api, await leave(api, subject));
    return whoIs(api);
  }

  it('signs in the account with the verified address, and returns only to a page of ours', async () => {
    const user = await clinic.addUser('SITE_USER');
    const subject = enrol(user.email.toUpperCase());
    for (const [wanted, redirect] of Object.entries({ '/site/1?a=b': '/site/1?a=b', '//other.example': '/' })) {
      const api = browser();
      expect((await finish(api, await leave(api, subject, wanted))).body).to.deep.equal({ redirect });
      expect(await whoIs(api)).to.equal(user.id);
    }
  });

  it('admits no unknown, unverified, look-alike or inactive address', async () => {
    const { id, email } = await clinic.addUser('SITE_USER');
    expect(await signOn(enrol('nobody@clinic.example'))).to.equal(401);
    expect(await signOn(enrol(email, { email_verified: false }))).to.equal(401);
    expect(await signOn(enrol(email.replace('clinic', 'clínic')))).to.equal(401);
    const subject = enrol(email);
    expect(await signOn(subject)).to.equal(id);
    await clinic.admin.put(`/api/entity/UserEntity/${id}`, { status: 'INACTIVE' });
    expect(await signOn(subject)).to.equal(401);
  });

  it('follows the person, not the address, until a super admin unlinks them', async () => {
    const { id, email } = await clinic.addUser('SITE_USER');
    const [first, successor] = [enrol(email), enrol(email)];
    expect(await signOn(first)).to.equal(id);
    expect(await signOn(enrol('renamed@clinic.example', {}, first))).to.equal(id);
    expect(await signOn(successor)).to.equal(401);
    await clinic.admin.delete(`/api/entity/UserEntity/${id}/single-sign-on`);
    expect(await signOn(successor)).to.equal(id);
  });

  it("takes the provider's answer once, and only in the browser that left", async () => {
    const subject = enrol((await clinic.addUser('SITE_USER')).email);
    const [ours, other] = [browser(), browser()];
    const query = await leave(ours, subject);
    expect((await finish(other, query)).status).to.equal(401);
    await other.post(`${PATH}/start`);
    expect((await finish(other, query)).status).to.equal(401);
    const kept = ours.headers;
    expect((await finish(ours, query)).status).to.equal(200);
    expect((await other.send('POST', `${PATH}/finish`, { query }, kept)).status).to.equal(401);
  });

  it('still asks for our second factor, unless the provider used one', async () => {
    const user = await clinic.addUser('SITE_USER');
    await addSecondFactor(user);
    const subject = enrol(user.email, { amr: ['pwd'] });
    expect(await signOn(subject)).to.equal(423);
    expect(await signOn(enrol(user.email, { amr: ['pwd', 'mfa'] }, subject))).to.equal(user.id);
  });

  it('unlocks the same sign-in, making the provider ask again who is there', async () => {
    const { id, email, api } = await clinic.addUser('SITE_USER');
    const xsrfToken = api.cookies.get('XSRF-TOKEN');
    await api.post('/api/authorization/lock');
    expect(new URL((await api.post(`${PATH}/start`)).url).searchParams.get('prompt')).to.equal('login');
    expect(await signOn(enrol(email), api)).to.equal(id);
    expect(api.cookies.get('XSRF-TOKEN')).to.equal(xsrfToken);
  });
});
