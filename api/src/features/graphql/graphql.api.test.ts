import { expect } from 'chai';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import sharp from 'sharp';
import { createClinic, unique, type Clinic, type TestUser } from '../../../../test/support/clinic.ts';
import { codeOf, graphql } from '../../../../test/support/graphql.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport } from '../../../../test/support/reports.ts';

const save = (type: string, plural: string, fields = 'id') =>
  `mutation ($inputs: [${type}EntityInput!]!, $merge: [String!]) { saved: save${plural}(inputs: $inputs, mergeReferences: $merge) { ${fields} } }`;

describe('GraphQL', () => {
  let clinic: Clinic;
  let studies: any[];
  let scientist: TestUser;
  before(async () => {
    clinic = await createClinic();
    scientist = await clinic.addUser('CARDIAC_SCIENTIST');
    studies = [];
    for (const name of ['Ann', 'Bo', 'Cy']) studies.push(await clinic.addStudy({ name }, { urgent: name === 'Bo' }));
  });
  const ask = (query: string, variables?: object) => graphql(scientist.api, query, variables);

  it('lists with conditions, counts, and reads one record with its relations', async () => {
    const answer = await ask(`{
      studies(where: [{path: "urgent", value: false}], orderBy: [{path: "patient.name", descending: true}], skip: 1, take: 1) { patient { name } }
      countPatients(conditions: [[{path: "name", value: "Ann"}, {path: "name", comparison: startsWith, value: ["C"]}]])
      study(id: "${studies[1].id}") { studyType site { siteName } doctors { lastName } reportingDoctor { id } }
      missing: study(id: "none") { id }
    }`);
    expect(answer).to.deep.equal({
      data: {
        studies: [{ patient: { name: 'Ann' } }],
        countPatients: 2,
        study: {
          studyType: 'ECHO',
          site: { siteName: clinic.site.siteName },
          doctors: [{ lastName: 'Referrer' }],
          reportingDoctor: null,
        },
        missing: null,
      },
    });
  });

  it("reads a relation once for all its owners, and pages each owner's list", async () => {
    const doctors = ['A', 'B', 'C'].map((lastName) => ({ doctorType: 'REPORTING', lastName }));
    const study = { studyType: 'ECHO', studyDate: '2026-01-01T00:00:00Z', doctors };
    // One read for each of 120 owners would cost more than a request may.
    const inputs = Array.from({ length: 120 }, () => ({
      patientId: studies[2].patientId,
      ...study,
      accessionNumber: 'MANY',
    }));
    await ask(save('Study', 'Studies'), { inputs });
    const { data } = await ask(`{ studies(where: [{path: "accessionNumber", value: "MANY"}]) {
      patient { name } doctors(orderBy: [{path: "lastName"}], skip: 1, take: 1) { lastName } } }`);
    expect(data.studies).to.deep.equal(
      Array.from({ length: 120 }, () => ({ patient: { name: 'Cy' }, doctors: [{ lastName: 'B' }] })),
    );
  });

  it('refuses a query that is too deep, too wide or too costly', async () => {
    expect(codeOf(await ask(`{ studies ${'{ patient { studies '.repeat(4)}{ id }${'}}'.repeat(4)} }`))).to.equal(
      'TOO_DEEP',
    );
    const doubling = Array.from(
      { length: 40 },
      (_, n) => `fragment f${n} on StudyEntity { ...f${n + 1} ...f${n + 1} }`,
    );
    expect(
      codeOf(await ask(`{ studies { ...f0 } } ${doubling.join(' ')} fragment f40 on StudyEntity { id }`)),
    ).to.equal('TOO_COSTLY');
    const circular = await ask('{ studies { patient { studies { patient { studies { id } } } } } }');
    expect([codeOf(circular), circular.errors.length, circular.data]).to.deep.equal(['TOO_COSTLY', 1, null]);
    expect((await ask(`{ ${'a '.repeat(6000)} }`)).errors[0].message).to.contain('5000 tokens');
    expect((await ask('{ studies(take: 1001) { id } }')).errors[0].message).to.equal('take is from 1 to 1000');
  });

  it('saves a batch with nested records, all or nothing, and names the invalid field', async () => {
    const patient = (name: string) => ({
      siteId: clinic.site.id,
      patientId: unique(),
      name,
      studies: [{ studyType: 'CTCA', studyDate: '2026-01-01T00:00:00Z' }],
    });
    const refused = await ask(save('Patient', 'Patients'), { inputs: [patient('Dee'), patient(' ')] });
    expect(refused.errors[0].extensions).to.deep.equal({
      code: 'INVALID',
      status: 400,
      errors: [{ field: 'name', message: 'This field is required' }],
    });
    expect((await ask('{ countPatients(searchStr: "Dee") }')).data.countPatients).to.equal(0);
    const { data } = await ask(save('Patient', 'Patients', 'name studies { studyType }'), {
      inputs: [patient('Dee'), { id: studies[0].patientId, name: 'Anne' }],
    });
    expect(data.saved).to.deep.equal([
      { name: 'Dee', studies: [{ studyType: 'CTCA' }] },
      { name: 'Anne', studies: [{ studyType: 'ECHO' }] },
    ]);
  });

  it('makes a merged list whole, and leaves any other alone', async () => {
    const other = await createClinic();
    const sitesOf = async (input: object, merge?: string[]) =>
      (await graphql(clinic.admin, save('SiteGroup', 'SiteGroups', 'id sites { id }'), { inputs: [input], merge })).data
        .saved[0];
    const { id } = await sitesOf({ name: unique(), sites: [{ id: clinic.site.id }] });
    expect((await sitesOf({ id, sites: [{ id: other.site.id }] })).sites).to.have.length(2);
    expect((await sitesOf({ id, sites: [{ id: other.site.id }] }, ['sites'])).sites).to.deep.equal([
      { id: other.site.id },
    ]);
  });

  it('saves files with their record, and names a refused one', async () => {
    const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const attach = (file: File) =>
      graphql(
        clinic.admin,
        save('Site', 'Sites', 'reportLogo'),
        { inputs: [{ id: clinic.site.id, streetAddress: file.name, reportLogo: null }] },
        { 'inputs.0.reportLogo': file },
      );
    expect((await attach(new File([png], 'logo.png'))).data.saved[0].reportLogo).to.have.length(64);
    expect((await attach(new File(['no'], 'ünfit.png'))).errors[0].message).to.match(
      /^ünfit.png: The file is not a PNG/,
    );
    expect((await attach(new File([Buffer.alloc(20_000_001)], 'big.png'))).errors[0].message).to.equal(
      'big.png: The file is larger than the limit of 20 MB.',
    );
    expect((await clinic.admin.get(`/api/entity/SiteEntity/${clinic.site.id}`)).streetAddress).to.equal('logo.png');
  });

  it('updates and deletes by conditions and by ids', async () => {
    const inputs = ['X', 'Y', 'Z'].map((lastName) => ({ siteId: clinic.site.id, lastName }));
    const [x] = (await ask(save('Referrer', 'Referrers'), { inputs })).data.saved;
    const { data } = await ask(`mutation {
      updateReferrersConditional(where: [{path: "lastName", comparison: in, value: ["X", "Y"]}], values: {practice: "Old"}) { value }
      deleteReferrers(ids: ["${x.id}"])
      deleteReferrersConditional(where: [{path: "practice", value: "Old"}]) { value }
    }`);
    expect(data).to.deep.equal({
      updateReferrersConditional: { value: 2 },
      deleteReferrers: [x.id],
      deleteReferrersConditional: { value: 1 },
    });
    expect(codeOf(await ask('mutation { deleteReferrersConditional(where: []) { value } }'))).to.equal('INVALID');
    expect((await ask('{ referrers { lastName } }')).data.referrers).to.deep.equal([{ lastName: 'Z' }]);
  });

  it("meets an entity's own rules, however the write is made", async () => {
    const { id: studyId } = studies[1];
    const reading = (value: number, unit: string) =>
      ask(save('Measurement', 'Measurements', 'value unit'), { inputs: [{ studyId, name: 'lvidd', value, unit }] });
    expect((await reading(50, 'mm')).data.saved).to.deep.equal([{ value: 5, unit: 'cm' }]);
    expect(codeOf(await reading(50, 'cm'))).to.equal('INVALID');
    await measure(clinic.doctor.api, studyId, NORMAL_READINGS);
    expect((await postReport(clinic.doctor.api, studyId, CONFIRM, 'Normal study.')).status).to.equal(200);
    const ofStudy = `where: [{path: "studyId", value: "${studyId}"}]`;
    for (const mutation of [
      `deleteMeasurementsConditional(${ofStudy}) { value }`,
      `updateMeasurementsConditional(${ofStudy}, values: {isPrimary: true}) { value }`,
      `saveStudies(inputs: [{id: "${studyId}", measurements: []}], mergeReferences: ["measurements"]) { id }`,
      `saveStudies(inputs: [{id: "${studyId}", measurements: [{name: "ivsd", value: 1, unit: "cm"}]}]) { id }`,
    ]) {
      expect((await ask(`mutation { ${mutation} }`)).errors[0].extensions.status, mutation).to.equal(409);
    }
  });

  it('saves and signs a report under the rules of its REST call', async () => {
    const { id } = studies[2];
    await measure(scientist.api, id, NORMAL_READINGS);
    const read = `{ workingReport(studyId: "${id}") }`;
    const mutation = `mutation ($report: JSON!) { saved: saveWorkingReport(studyId: "${id}", report: $report) }`;
    const draft = (await ask(read)).data.workingReport;
    const { saved } = (await ask(mutation, { report: { ...draft, reportStatus: 'PROVISIONAL' } })).data;
    expect(saved).to.include({ version: 1, reportStatus: 'PROVISIONAL' });
    expect(codeOf(await ask(mutation, { report: draft }))).to.equal('REPORT_OUTDATED');

    const signing = { report: { ...saved, ...CONFIRM } };
    expect(codeOf(await ask(mutation, signing))).to.equal('FORBIDDEN');
    const { api: stranger } = (await createClinic()).doctor;
    for (const query of [read, mutation]) expect(codeOf(await graphql(stranger, query, signing))).to.equal('NOT_FOUND');
    expect((await graphql(clinic.doctor.api, mutation, signing)).data.saved.reportingDoctor).to.equal(clinic.doctor.id);
  });

  it('describes itself, without the secrets, and answers no other origin', async () => {
    const schema = buildClientSchema((await ask(getIntrospectionQuery())).data);
    expect((schema.getType('UserEntity') as any).getFields())
      .to.include.keys('email', 'sites')
      .and.not.to.have.property('password');
    const query = { query: '{ countSites }' };
    const { headers } = await clinic.admin.send('POST', '/api/graphql', query, { Origin: 'https://other.example' });
    expect(headers.get('access-control-allow-origin')).to.equal(null);
    expect((await clinic.admin.send('POST', '/api/graphql', query, { 'X-XSRF-TOKEN': '' })).status).to.equal(403);
  });
});
