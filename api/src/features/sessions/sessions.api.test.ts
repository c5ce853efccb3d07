import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { createClinic, type Clinic, type TestUser } from '../../../../test/support/clinic.ts';
import { addSessionKeeper, SESSIONS } from '../../../../test/support/sessions.ts';
import { makePdf } from '../../../../test/support/study-documents.ts';

describe('a scanning session', () => {
  let clinic: Clinic;
  let user: TestUser;
  before(async () => {
    clinic = await createClinic();
    user = await addSessionKeeper(clinic, { trainee: true });
  });
  async function create(fields = {}) {
    const usual = { sessionType: 'SCANNING', sessionDate: '2026-03-02', sessionPeriod: 'AM' };
    return `${SESSIONS}/${(await user.api.post(SESSIONS, { userId: user.id, siteId: clinic.site.id, ...usual, ...fields })).id}`;
  }
  const problems = async (path: string, body: object) =>
    (await user.api.send('PUT', path, body)).body.errors.map(({ message }: any) => message);

  it('is open one at a time, and ends with a count, a worklist and, for a trainee, a supervisor', async () => {
    const paths = [await create(), await create()];
    const starts = await Promise.all(paths.map((path) => user.api.send('PUT', path, { open: true })));
    expect(starts.map(({ status }) => status)).to.have.members([200, 409]);
    const path = paths[starts.findIndex(({ status }) => status === 200)]!;

    expect(await problems(path, { open: false })).to.deep.equal([
      'At least 1 test must be completed.',
      'Set a supervisor',
      'At least 1 file must be uploaded',
    ]);
    await user.api.put(`${path}/imageWorklist?fileName=list.pdf`, await makePdf());
    expect(await problems(path, { countEchos: -1 })).to.have.length(1);
    expect(await problems(path, { supervisorId: (await createClinic()).doctor.id })).to.have.length(1);
    const ended = await user.api.put(path, {
      allComplete: true,
      countEchos: 3,
      countIp12LeadECG: 2,
      supervisorId: clinic.doctor.id,
      notes: '=1+1',
    });
    expect(ended).to.include({ open: false, allComplete: true });
    expect(ended.sessionEnded >= ended.sessionStarted).to.equal(true);
    expect(await problems(path, { open: true })).to.deep.equal(['A completed session cannot be started again']);
    expect(await problems(path, { countEchos: 0, countIp12LeadECG: 0 })).to.have.length(1);

    const exported = async (query: string) =>
      parse(await user.api.get(`${SESSIONS}/counts.csv?${query}`), { columns: true, bom: true });
    const [row, ...others] = await exported('from=2026-03-02&to=2026-03-02');
    expect(row).to.include({
      'OP Echo': '3',
      'IP 12 Lead ECG': '2',
      Total: '5',
      Supervisor: clinic.doctor.name,
      Notes: "'=1+1",
    });
    expect([...others, ...(await exported('from=2026-03-03'))]).to.have.length(0);
  });

  it('of daily duties needs its times', async () => {
    expect(await problems(await create(), { sessionType: 'DAILY_DUTIES' })).to.deep.equal([
      'Start time is required',
      'End time is required',
    ]);
  });

  it("offers its period's studies by the site's clock, and the user's own where some name them", async () => {
    // Brisbane is ten hours ahead: these are 23:50 the day before, 00:00, 11:59 and 12:00.
    for (const time of ['01T13:50', '01T14:00', '02T01:59', '02T02:00'])
      await clinic.addStudy({}, { studyDate: `2026-03-${time}:00Z` });
    await clinic.addStudy({}, { studyType: 'HOLTERTWENTYFOURHR' });
    const marked = await clinic.addUser('REPORTING_DOCTOR', 'FULL_ACCESS', { name: 'Zoe Last', supervisor: true });
    const context = async (sessionPeriod: string) => user.api.get(`${await create({ sessionPeriod })}/context`);
    expect(await context('AM')).to.deep.include({
      isTrainee: true,
      supervisors: [
        { id: marked.id, name: 'Zoe Last' },
        { id: clinic.doctor.id, name: clinic.doctor.name },
      ],
      suggested: { countEchos: 2 },
      onlyOwn: false,
    });
    expect((await context('FULL_DAY')).suggested).to.deep.equal({ countEchos: 3 });
    await clinic.addStudy({}, { studyType: 'STRESS_ECHO', trainee: user.name });
    expect(await context('AM')).to.deep.include({ suggested: { countStressEchos: 1 }, onlyOwn: true });
  });

  it('offers the tests that both the site and the user list, and 12-lead ECGs always', async () => {
    const path = await create();
    const offered = async () => (await user.api.get(`${path}/context`)).offered;
    const [echo, ecg] = [
      ['countEchos', 'countIpEchos'],
      ['countOp12LeadECG', 'countIp12LeadECG'],
    ];
    expect(await offered()).to.have.length(12);
    await clinic.admin.put(`/api/entity/SiteEntity/${clinic.site.id}/services`, {
      studyTypes: ['ECHO', 'STRESS_ECHO', 'CTCA'],
    });
    expect(await offered()).to.have.members([...echo, 'countStressEchos', 'countIpStressEchos', ...ecg]);
    await user.api.put(`/api/entity/UserEntity/${user.id}/services`, { studyTypes: ['ECHO', 'PAEDIATRIC_ECHO'] });
    expect(await offered()).to.have.members([...echo, ...ecg]);
  });
});
