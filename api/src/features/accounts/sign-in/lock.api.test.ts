import { expect } from 'chai';
import { ApiClient } from '../../../../../test/support/api-client.ts';
import { createClinic, PASSWORD, type Clinic, type TestUser } from '../../../../../test/support/clinic.ts';
import { sql } from '../../../../../test/support/database.ts';
import { eventually } from '../../../../../test/support/eventually.ts';
import { openSocket } from '../../../../../test/support/hub.ts';

const MINUTE_MS = 60_000;
const statusOf = async (api: ApiClient) => (await api.send('GET', '/api/entity/StudyEntity')).status;
const minutesLeft = async (api: ApiClient) =>
  Math.ceil((await api.get('/api/authorization/state')).locksInMs / MINUTE_MS);

describe('the idle lock', () => {
  let clinic: Clinic;
  before(async () => void (clinic = await createClinic({ idleLockMinutes: 20 })));
  after(() => clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}`, { idleLockMinutes: null }));
  const letPass = ({ id }: TestUser, minutes: number) => {
    const earlier = ['expires', 'locksAt', 'lastActive'].map(
      (time) => `${time} = ${time} - interval ${minutes} minute`,
    );
    return sql(clinic.installation, `update sign_ins set ${earlier.join(', ')} where userId = ?`, [id]);
  };

  it("falls after the site's limit, or the installation's, and only the password lifts it", async () => {
    expect(await minutesLeft((await createClinic()).doctor.api)).to.equal(30);
    const user = await clinic.addUser('SITE_USER');
    expect(await minutesLeft(user.api)).to.equal(20);
    await letPass(user, 20);
    expect((await user.api.post('/api/authorization/activity')).hold).to.equal('LOCKED');
    expect((await user.api.send('POST', '/api/authorization/unlock', { password: 'wrong' })).status).to.equal(400);
    expect(await statusOf(user.api)).to.equal(423);
    await user.api.post('/api/authorization/unlock', { password: PASSWORD });
    expect(await statusOf(user.api)).to.equal(200);
  });

  it("is put off by a script's calls, but by a page only when its user is there", async () => {
    const user = await clinic.addUser('SITE_USER');
    await letPass(user, 5);
    await statusOf(user.api);
    expect(await minutesLeft(user.api)).to.equal(20);
    await user.api.post('/api/authorization/activity');
    await letPass(user, 5);
    await statusOf(user.api);
    expect(await minutesLeft(user.api)).to.equal(15);
    await user.api.post('/api/authorization/activity');
    expect(await minutesLeft(user.api)).to.equal(20);
  });

  it('falls twelve hours after the password however busy the user, and the sign-in ends after a day', async () => {
    const user = await clinic.addUser('SITE_USER');
    const nearlyTwelveHours = 'update sign_ins set expires = expires - interval 717 minute where userId = ?';
    await sql(clinic.installation, nearlyTwelveHours, [user.id]);
    await user.api.post('/api/authorization/activity');
    expect(await minutesLeft(user.api)).to.equal(3);
    await letPass(user, 723);
    expect((await user.api.send('POST', '/api/authorization/unlock', { password: PASSWORD })).status).to.equal(401);
  });

  it('closes the sockets of its own sign-in alone', async () => {
    const user = await clinic.addUser('SITE_USER');
    const elsewhere = await ApiClient.signIn(clinic.installation.url, user);
    const socket = await openSocket(user.api);
    expect(socket.connected).to.equal(true);
    await user.api.post('/api/authorization/lock');
    await eventually(() => expect(socket.connected).to.equal(false));
    expect((await openSocket(user.api)).connected).to.equal(false);
    expect(await statusOf(elsewhere)).to.equal(200);
  });
});

describe("one's own sign-ins", () => {
  const PATH = '/api/account/sign-ins';

  it('are listed, and ended one by one or all but this, by nobody else', async () => {
    const { doctor, admin, installation } = await createClinic();
    const second = await ApiClient.signIn(installation.url, doctor);
    const third = await ApiClient.signIn(installation.url, doctor);
    const { data } = await second.get(PATH);
    expect(data).to.have.length(3);
    const { id, address } = data.find(({ current }: any) => current);
    expect(address).to.equal('127.0.0.1');
    expect((await admin.send('DELETE', `${PATH}/${id}`)).status).to.equal(404);

    const socket = await openSocket(second);
    expect(socket.connected).to.equal(true);
    await doctor.api.delete(`${PATH}/${id}`);
    await eventually(() => expect(socket.connected).to.equal(false));
    expect([await statusOf(second), await statusOf(third)]).to.deep.equal([401, 200]);
    await doctor.api.delete(PATH);
    expect([await statusOf(third), await statusOf(doctor.api)]).to.deep.equal([401, 200]);
  });
});
