import { expect } from 'chai';
import type { Socket } from 'socket.io-client';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { studyOfStills } from '../../../../test/support/files.ts';
import { openSocket } from '../../../../test/support/hub.ts';

describe('the hub', () => {
  let here: Clinic;
  let elsewhere: Clinic;
  const sockets: Socket[] = [];
  before(async () => void ([here, elsewhere] = await Promise.all([createClinic(), createClinic()])));
  afterEach(() => sockets.splice(0).forEach((socket) => socket.close()));

  async function listen(api: ApiClient, origin?: string) {
    const socket = await openSocket(api, origin);
    sockets.push(socket);
    const studyIds: string[] = [];
    socket.on('Changed', ({ studyId }) => studyIds.push(studyId));
    return { socket, studyIds };
  }

  it("tells a site's users of its studies, and nobody else", async () => {
    const [ours, theirs] = [await listen(here.doctor.api), await listen(elsewhere.doctor.api)];
    const study = await here.addStudy();
    // Events keep their order, so once the later one has come, the earlier one never will.
    const later = await elsewhere.addStudy();
    await eventually(() => expect(ours.studyIds).to.include(study.id));
    await eventually(() => expect(theirs.studyIds).to.include(later.id));
    expect(theirs.studyIds).not.to.include(study.id);
  });

  it("has the lists read again for a study's first image, and not for each one after it", async () => {
    const { socket } = await listen(here.doctor.api);
    const heard: boolean[] = [];
    socket.on('Changed', ({ entity, unlisted = false }) => entity === 'StudyEntity' && heard.push(unlisted));
    await studyOfStills(here, 3);
    await eventually(() => expect(heard).to.eql([false, true, true]));
  });

  it("admits neither a visitor nor another site's page", async () => {
    expect((await listen(new ApiClient(here.installation.url))).socket.connected).to.equal(false);
    expect((await listen(here.doctor.api, 'http://other.example')).socket.connected).to.equal(false);
  });

  it('drops an open socket when its user loses a site', async () => {
    const user = await here.addUser('SITE_USER');
    const { socket } = await listen(user.api);
    expect(socket.connected).to.equal(true);
    const [access] = (await here.admin.get(`/api/entity/UserSiteAccessEntity?userId=${user.id}`)).data;
    await here.admin.delete(`/api/entity/UserSiteAccessEntity/${access.id}`);
    await eventually(() => expect(socket.connected).to.equal(false));
  });
});
