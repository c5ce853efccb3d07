import { PUBLISHED_ENTITIES, sortPath } from '@chordae/domain/entities/model/relations.ts';
import { listedFields } from '@chordae/domain/entities/model/wording.ts';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import sharp from 'sharp';
import { createClinic, PASSWORD, unique, type Clinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { graphql } from '../../../../test/support/graphql.ts';
import { measure } from '../../../../test/support/reports.ts';

describe('the generic lists', () => {
  let clinic: Clinic;
  let ann: any;
  before(async () => {
    clinic = await createClinic();
    ann = await clinic.addStudy(
      { name: "Ann O'Brien", dob: '1971-03-04', gender: 'FEMALE' },
      { studyType: 'STRESS_ECHO', studyDate: '2026-03-01T14:30:00Z' },
    );
    await clinic.addStudy({ name: 'Bo 100% Müller', dob: '1971-04-03' }, { accessionNumber: 'B2', urgent: true });
    await clinic.addStudy({ name: 'Cy Young', dob: null }, { accessionNumber: 'C3' });
  });
  const list = (name: string, body: object) => clinic.doctor.api.post(`/api/entity/${name}/list`, body);
  const patients = async (body: object) =>
    (await list('PatientEntity', { orderBy: 'name', ...body })).data.map((row: any) => row.name.split(' ')[0]);
  const where = (path: string, comparison: string, value: unknown) => ({ conditions: [[{ path, comparison, value }]] });

  it("searches each word as the field's own type", async () => {
    const found = {
      "o'brien ann": ['Ann'],
      muller: ['Bo'],
      ÜLLE: ['Bo'],
      '?': [],
      '\\': [],
      '%': ['Bo'],
      '4/3/1971': ['Ann'],
      '1971-04-03': ['Bo'],
      male: ['Bo', 'Cy'],
      female: ['Ann'],
      '00/00/0000': [],
      [ann.patientId]: ['Ann'],
    };
    for (const [searchStr, names] of Object.entries(found))
      expect(await patients({ searchStr }), searchStr).to.deep.equal(names);
  });

  it("finds a study by its patient, its type's label, and its day at the site", async () => {
    for (const searchStr of ['brien', 'stress echo', 'ann 02/03/2026']) {
      expect(
        (await list('StudyEntity', { searchStr })).data.map((row: any) => row.id),
        searchStr,
      ).to.deep.equal([ann.id]);
    }
    expect((await clinic.doctor.api.get('/api/entity/StudyEntity?searchStr=ann+01/03/2026')).totalCount).to.equal(0);
  });

  it('meets one condition of every group, through relations too', async () => {
    const either = [
      { path: 'gender', value: 'FEMALE' },
      { path: 'studies.urgent', value: 'true' },
    ];
    expect(await patients({ conditions: [either] })).to.deep.equal(['Ann', 'Bo']);
    expect(
      await patients({ conditions: [either, [{ path: 'dob', comparison: 'greaterThan', value: '1971-03-04' }]] }),
    ).to.deep.equal(['Bo']);
    expect(await patients(where('dob', 'equal', null))).to.deep.equal(['Cy']);
    expect(await patients(where('dob', 'notEqual', '1971-03-04'))).to.deep.equal(['Bo', 'Cy']);
    expect(await patients(where('dob', 'notIn', [null]))).to.deep.equal(['Ann', 'Bo']);
    expect(await patients(where('studies.studyDate', 'lessThan', '2026-03-01 15:00:00'))).to.deep.equal(['Ann']);
    expect(await patients(where('name', 'in', []))).to.deep.equal([]);
  });

  it('names what is wrong with a condition', async () => {
    const refusal = async (body: object) =>
      (await clinic.admin.send('POST', '/api/entity/PatientEntity/list', body)).body.errors[0].message;
    expect(await refusal(where('colour', 'equal', 'red'))).to.equal('There is no field colour to filter or sort by');
    expect(await refusal(where('constructor', 'equal', 'x'))).to.match(/^There is no field/);
    expect(await refusal(where('dob', 'equal', 'soon'))).to.equal('dob: This field must be a date such as 1970-12-31');
    expect(await refusal(where('name', 'equal', { $ne: null }))).to.equal('name: This field must be text');
    expect(await refusal(where('dob', 'contains', '19'))).to.equal('contains compares text, and dob is not text');
    expect(await refusal({ searchStr: 'a b c d e f g h i' })).to.equal('Search for at most 8 words');
  });

  it('sorts by a related field, and names related records', async () => {
    const { data, titles } = await list('StudyEntity', { orderBy: 'patient.name', descending: true, titles: true });
    expect(data.map((row: any) => row.accessionNumber)).to.deep.equal(['C3', 'B2', null]);
    expect(titles[ann.id]).to.equal(`Ann O'Brien · ${ann.patient.patientId} · Stress Echo · 02/03/2026 00:30`);
    expect(titles[clinic.site.id]).to.equal(clinic.site.siteName);
  });

  it('sorts by the name behind two references, the same on every page as in the whole list', async () => {
    const { doctor, addStudy } = await createClinic();
    const studies = [];
    for (const name of ['Moss', 'Abel', 'Zane', 'Moss']) studies.push((await addStudy({ name })).id);
    const [moss, abel, zane, namesake] = studies;
    for (const studyId of studies)
      await doctor.api.post('/api/entity/DoctorEntity', { studyId, doctorType: 'REFERRING', lastName: 'Second' });
    const expected = [abel, moss, namesake, zane].flatMap((id) => [id, id]);
    for (const descending of [false, true]) {
      for (const pageSize of [2, 3, 20]) {
        const found = [];
        for (let pageNo = 1; pageNo <= Math.ceil(8 / pageSize); pageNo++) {
          const request = { orderBy: 'study.patient.name', descending, pageNo, pageSize };
          found.push(...(await doctor.api.post('/api/entity/DoctorEntity/list', request)).data);
        }
        expect(found.map((row) => row.studyId)).to.eql(descending ? expected.toReversed() : expected);
        expect(new Set(found.map((row) => row.id)).size).to.equal(8);
      }
    }
  });

  it('puts rows with an empty link first or last, and gives each once across the pages', async () => {
    const { doctor, addStudy, site } = await createClinic();
    const { id: studyId } = await addStudy();
    const add = async (name: string, body: object) => (await doctor.api.post(`/api/entity/${name}`, body)).id;
    const referrer = (firstName: string) => add('ReferrerEntity', { siteId: site.id, firstName, lastName: 'Example' });
    const named = (referrerId?: string) =>
      add('DoctorEntity', { studyId, doctorType: 'REPORTING', lastName: 'Example', referrerId });
    const [zoe, blank1, abe, blank2, blank3] = [
      await named(await referrer('Zoe')),
      await named(),
      await named(await referrer('Abe')),
      await named(),
      await named(),
    ];
    const expected = [blank1, blank2, blank3, abe, zoe];
    for (const descending of [false, true]) {
      for (const pageSize of [1, 2, 3]) {
        const found = [];
        for (let pageNo = 1; pageNo <= 6; pageNo++) {
          const order = `orderBy=referrer.firstName&descending=${descending}&pageNo=${pageNo}&pageSize=${pageSize}`;
          found.push(...(await doctor.api.get(`/api/entity/DoctorEntity?doctorType=REPORTING&${order}`)).data);
        }
        expect(found.map(({ id }) => id)).to.eql(descending ? expected.toReversed() : expected);
      }
    }
  });

  it('sorts every list by each of its columns of links', async () => {
    for (const entity of PUBLISHED_ENTITIES) {
      const sorted = listedFields(entity)
        .flatMap((name) => sortPath(entity, name) ?? [])
        .filter((path) => path.includes('.'))
        .map((orderBy) => clinic.admin.post(`/api/entity/${entity.name}/list`, { orderBy, pageSize: 1 }));
      for (const { data } of await Promise.all(sorted)) expect(data).to.be.an('array');
    }
  });

  it('finds a word past the end of the search key, and one that over a thousand rows hold', async () => {
    const { admin, site, installation, addStudy } = await createClinic();
    const [rare, common] = [unique(), unique()];
    const long = 'x'.repeat(255);
    const names = { name: long, prefix: long, firstName: long, middleName: long, lastName: long };
    await admin.post('/api/entity/PatientEntity', {
      siteId: site.id,
      patientId: long.slice(0, 64),
      ...names,
      suffix: long.slice(10) + rare,
    });
    await sql(
      installation,
      `insert into patients (id, created, modified, siteId, patientId, name, gender)
       select uuid(), now(), now(), ?, seq, concat('Zoë', ?), 'NA' from json_table(?, '$[*]' columns (seq for ordinality)) numbers`,
      [site.id, common, JSON.stringify(Array(1100).fill(0))],
    );
    const search = (searchStr: string, uncounted = false) =>
      admin.post('/api/entity/PatientEntity/list', { searchStr, pageSize: 10, uncounted });
    expect((await search(rare, true)).totalCount).to.equal(1);
    expect((await search(`zoe${common}`)).totalCount).to.equal(1100);
    expect(await search(common, true))
      .to.include({ totalCount: null })
      .and.have.property('data')
      .with.length(10);
    const { id } = await addStudy({ name: common });
    await addStudy();
    const referrers = await admin.post('/api/entity/DoctorEntity/list', { searchStr: common });
    expect(referrers.data.map((row: any) => row.studyId)).to.eql([id]);
    await sql(installation, "delete from patients where siteId = ? and name like 'Zoë%'", [site.id]);
  });

  it('gives every page of a long list in order, and exports it whole', async () => {
    const names = Array.from({ length: 1230 }, (_, n) => `Doctor ${String(n).padStart(4, '0')}`);
    const inputs = names.map((lastName) => ({ siteId: clinic.site.id, lastName }));
    await graphql(
      clinic.doctor.api,
      'mutation ($inputs: [ReferrerEntityInput!]!) { saveReferrers(inputs: $inputs) { id } }',
      { inputs },
    );
    for (const pageNo of [1, 10, 11, 13, 14]) {
      const page = await list('ReferrerEntity', { orderBy: 'lastName', pageNo, pageSize: 100 });
      expect(page.data.map((row: any) => row.lastName)).to.deep.equal(names.slice(pageNo * 100 - 100, pageNo * 100));
      expect(page.totalCount).to.equal(1230);
    }
    const rows: any[] = parse(await clinic.doctor.api.post('/api/entity/ReferrerEntity/export', []), {
      bom: true,
      columns: true,
    });
    expect(rows.map((row) => row.lastName)).to.deep.equal(names.toReversed());
  });

  it('exports formulas as text and numbers as numbers, and audits each patient', async () => {
    const other = await createClinic();
    const hostile = ['=HYPERLINK("x")', '+1', '-1+1', '@SUM(A1)', 'a;=1+1', 'two, "quoted" 山田'];
    const studies = await Promise.all(hostile.map((name) => other.addStudy({ name })));
    const { headers, body } = await other.doctor.api.send('POST', '/api/entity/PatientEntity/export', [
      [{ path: 'gender', value: 'MALE' }],
    ]);
    expect(headers.get('content-disposition')).to.match(/filename="?export-PatientEntity\.csv/);
    const cells = parse<any>(body, { bom: true, columns: true }).map((row) => row.name);
    expect(cells).to.have.members([`'=HYPERLINK("x")`, "'+1", "'-1+1", "'@SUM(A1)", 'a;=1+1', hostile[5]]);
    expect(String(body)).to.contain('"a;=1+1"');
    const exported = await other.admin.get(`/api/entity/AuditEntity?eventType=EXPORT&siteId=${other.site.id}`);
    expect(exported.data.map((entry: any) => entry.patientId)).to.have.members(studies.map((study) => study.patientId));
  });

  it('deletes all of a selection or none, and never on an empty or misspelt one', async () => {
    const { api } = clinic.doctor;
    const practice = unique();
    const add = (lastName: string) =>
      api.post('/api/entity/ReferrerEntity', { siteId: clinic.site.id, lastName, practice });
    const [, inUse] = [await add('One'), await add('Two'), await add('Three')];
    await api.post('/api/entity/DoctorEntity', {
      studyId: ann.id,
      doctorType: 'REFERRING',
      lastName: 'Two',
      referrerId: inUse.id,
    });
    const remove = async (body: object) => (await api.send('POST', '/api/entity/ReferrerEntity/delete', body)).body;
    for (const body of [{}, { conditions: [[]] }, { searchStr: ' , ' }, { condition: [], excludedIds: [] }])
      expect((await remove(body)).code).to.equal('INVALID');
    expect((await remove({ searchStr: practice })).code).to.equal('IN_USE');
    expect(await remove({ searchStr: practice, excludedIds: [inUse.id] })).to.deep.equal({ deleted: 2 });
  });

  it("deletes in bulk by the entity's own rules", async () => {
    await measure(clinic.doctor.api, ann.id, { height: '170 cm' });
    const selection = where('studyId', 'equal', ann.id);
    expect(await clinic.doctor.api.post('/api/entity/MeasurementEntity/delete', selection)).to.deep.equal({
      deleted: 1,
    });
    expect((await list('MeasurementChangeEntity', selection)).data.map((row: any) => row.kind)).to.deep.equal([
      'REMOVED',
      'ADDED',
    ]);
  });

  it('shows super admins as a view of the users', async () => {
    const account = { email: `${unique()}@clinic.example`, password: PASSWORD };
    const { id } = await clinic.admin.post('/api/entity/SuperAdminEntity', account);
    const signedIn = await clinic.admin.get(`/api/entity/UserEntity/${id}`);
    expect(signedIn).to.deep.include({ groups: ['SuperAdmin'], status: 'ACTIVE', emailConfirmed: true });
    for (const method of ['GET', 'PUT', 'DELETE']) {
      const body = method === 'PUT' ? { name: 'Changed' } : undefined;
      expect(
        (await clinic.admin.send(method, `/api/entity/SuperAdminEntity/${clinic.doctor.id}`, body)).status,
      ).to.equal(404);
    }
    await clinic.admin.delete(`/api/entity/SuperAdminEntity/${id}`);
    expect((await clinic.admin.send('GET', `/api/entity/UserEntity/${id}`)).status).to.equal(404);
  });

  it('judges the files of a file list by their content', async () => {
    const session = {
      userId: clinic.doctor.id,
      sessionType: 'SCANNING',
      sessionDate: '2026-03-02',
      sessionPeriod: 'AM',
    };
    const path = `/api/entity/SessionEntity/${(await clinic.admin.post('/api/entity/SessionEntity', session)).id}/imageWorklist`;
    const page = await clinic.admin.send('PUT', `${path}?fileName=list.png`, Buffer.from('<svg onload="alert(1)"/>'));
    expect(page.body.message).to.equal(
      'Content type application/octet-stream is not valid for image/*, application/pdf',
    );
    expect((await clinic.admin.send('PUT', `${path}?fileName=big.png`, Buffer.alloc(20_000_001))).status).to.equal(413);
    const png = await sharp({ create: { width: 2, height: 2, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const [{ hash }] = (await clinic.admin.put(`${path}?fileName=list.html`, png)).imageWorklist;
    const read = await clinic.admin.send('GET', `${path}?hash=${hash}`);
    expect([read.headers.get('content-type'), read.body]).to.deep.equal(['image/png', png]);
    await clinic.admin.delete(`${path}?hash=${hash}`);
    expect((await clinic.admin.send('GET', `${path}?hash=${hash}`)).status).to.equal(404);
  });
});
