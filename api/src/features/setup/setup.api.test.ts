import { expect } from 'chai';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { PASSWORD } from '../../../../test/support/clinic.ts';
import { startInstallation, type OwnInstallation } from '../../../../test/support/installation.ts';

describe('an empty installation', () => {
  let installation: OwnInstallation;
  before(async () => void (installation = await startInstallation({ admin: false })));
  after(() => installation.stop());

  it('is set up once, only through the link that it printed', async () => {
    const token = /setup#token=(\S+)/.exec(installation.output())?.[1];
    const person = { firstname: 'First', lastname: 'Admin', password: PASSWORD };
    const site = { siteName: 'First Site', aETitle: 'FIRST', timeZone: 'Australia/Perth' };
    const attempt = async (fields: object) =>
      (
        await new ApiClient(installation.url).send('POST', '/api/setup', {
          ...person,
          ...site,
          token,
          email: 'a@clinic.example',
          ...fields,
        })
      ).status;

    expect(await attempt({ token: 'guessed' })).to.equal(403);
    expect(await attempt({ password: 'weak' }), 'a mistake does not use the link up').to.equal(400);
    expect(await attempt({ password: 'Password123!' })).to.equal(400);
    const emails = ['a@clinic.example', 'b@clinic.example'];
    const statuses = await Promise.all(emails.map((email) => attempt({ email })));
    expect(statuses).to.have.members([204, 403]);

    const admin = await ApiClient.signIn(installation.url, {
      email: emails[statuses.indexOf(204)] as string,
      password: PASSWORD,
    });
    expect((await admin.get('/api/entity/UserEntity')).totalCount).to.equal(1);
    const { data: sites } = await admin.get('/api/entity/SiteEntity');
    expect(sites).to.have.length(1);
    expect(sites[0]).to.include(site);
  });
});
