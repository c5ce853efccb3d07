import { expect } from 'chai';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';

describe('the study list', () => {
  let clinic: Clinic;
  let other: Clinic;
  before(async () => {
    [clinic, other] = await Promise.all([createClinic(), createClinic()]);
    const person = (firstName: string, lastName: string, patientId: string, dob: string) => ({
      firstName,
      lastName,
      name: `${firstName} ${lastName}`,
      patientId,
      dob,
    });
    await clinic.addStudy(person('John', 'Smith', 'AB100', '1950-01-02'), {
      studyDate: '2026-03-01T00:00:00Z',
      accessionNumber: 'ACC-7',
    });
    await clinic.addStudy(person('Eva', 'Müller', 'AB200', '1980-11-30'), {
      studyDate: '2026-03-03T00:00:00Z',
      urgent: true,
    });
    await clinic.addStudy(person('Pat', "O'Brien", 'AB300', '1970-06-15'), {
      studyDate: '2026-03-02T00:00:00Z',
      studyType: 'STRESS_ECHO',
    });
    await other.addStudy(person('John', 'Smith', 'AB100', '1950-01-02'));
  });
  const list = (query: string) => clinic.doctor.api.get(`/api/entity/StudyEntity/study_list?${query}`);

  const cases: [string, string[]][] = [
    ['', ['Müller', "O'Brien", 'Smith']],
    ['orderBy=patientName&descending=true', ['Smith', "O'Brien", 'Müller']],
    ['orderBy=dob', ['Smith', "O'Brien", 'Müller']],
    ['searchStr=smith john', ['Smith']],
    ['searchStr=Muller', ['Müller']],
    ["searchStr=o'brien", ["O'Brien"]],
    ['searchStr=ab2', ['Müller']],
    ['searchStr=acc-7', ['Smith']],
    ['searchStr=2/1/1950', ['Smith']],
    ['searchStr=2 Jan 1950 john', ['Smith']],
    ['searchStr=mueller', ['Müller']],
    ['searchStr=obrien', ["O'Brien"]],
    ['searchStr=smith eva', []],
    ['searchStr=%25', []],
    ['orderBy=studyDate&descending=false', ['Smith', "O'Brien", 'Müller']],
    ['orderBy=urgent', ["O'Brien", 'Smith', 'Müller']],
    ['orderBy=studyType&descending=true', ["O'Brien", 'Müller', 'Smith']],
    ['orderBy=patientId&descending=true', ["O'Brien", 'Müller', 'Smith']],
    ['STRESS_ECHO=true&NOT_REPORTED=true', ["O'Brien"]],
    ['routine=true&getAll=true', ["O'Brien", 'Smith']],
    ['assignedDoctor=["none"]', ['Müller', "O'Brien", 'Smith']],
    ['urgent=true', ['Müller']],
    ['studyType=STRESS_ECHO', ["O'Brien"]],
    ['reportStatus=CONFIRMED', []],
    ['studyDateStart=2026-03-02T00:00:00Z&studyDateEnd=2026-03-03T00:00:00Z', ["O'Brien"]],
    ['studyDateStart=2026-03-02 00:00:00&studyDateEnd=2026-03-03', ["O'Brien"]],
  ];
  for (const [query, lastNames] of cases) {
    it(`answers ?${query}`, async () => {
      const { data, totalCount } = await list(query);
      expect(data.map((study: any) => study.patient.lastName)).to.deep.equal(lastNames);
      expect(totalCount).to.equal(lastNames.length);
    });
  }

  it('takes its filters in the body of a POST too, as the patient list does', async () => {
    const { api } = clinic.doctor;
    const studies = await api.post('/api/entity/StudyEntity/study_list', { searchStr: 'ab', routine: true });
    expect(studies.data.map((study: any) => study.patient.lastName)).to.deep.equal(["O'Brien", 'Smith']);
    expect((await api.post('/api/entity/PatientEntity/patient_list', { searchStr: 'eva' })).totalCount).to.equal(1);
  });

  const patientCases: [string, string[]][] = [
    ['', ["O'Brien", 'Müller', 'Smith']],
    ['orderBy=name', ['Müller', "O'Brien", 'Smith']],
    ['orderBy=lastExamination&descending=true', ['Müller', "O'Brien", 'Smith']],
    ['searchStr=acc7', ['Smith']],
    ['dobStart=1970-06-15&dobEnd=1980-11-30', ["O'Brien"]],
    ['lastExaminationStart=2026-03-03T00:00:00Z', ['Müller']],
    ['genderFemale=true', []],
    ['genderFemale=true&genderMale=true&searchStr=30111980', ['Müller']],
  ];
  for (const [query, lastNames] of patientCases) {
    it(`answers patient_list?${query}`, async () => {
      const { data, totalCount } = await clinic.doctor.api.get(`/api/entity/PatientEntity/patient_list?${query}`);
      expect(data.map((patient: any) => patient.lastName)).to.deep.equal(lastNames);
      expect(totalCount).to.equal(lastNames.length);
    });
  }

  it('follows a patient’s new name, new study and deleted study at once', async () => {
    const { api } = other.doctor;
    const patients = async (search: string) =>
      (await api.get(`/api/entity/PatientEntity/patient_list?searchStr=${search}`)).data;
    const [{ id }] = await patients('smith');
    expect((await api.put(`/api/entity/PatientEntity/${id}`, { lastName: 'Jones' })).name).to.equal('John Jones');
    const later = await other.admin.post('/api/entity/StudyEntity', {
      patientId: id,
      studyType: 'ECHO',
      studyDate: '2026-05-01T00:00:00Z',
    });
    expect(await patients('smith')).to.deep.equal([]);
    expect((await patients('jones'))[0]).to.include({ studiesCount: 2, lastExamination: '2026-05-01T00:00:00.000Z' });
    await api.delete(`/api/entity/StudyEntity/${later.id}`);
    expect((await patients('jones'))[0]).to.include({ studiesCount: 1, lastExamination: '2026-03-02T01:15:00.000Z' });
  });

  it('keeps one set of default filters for each user', async () => {
    const path = '/api/entity/FilterConfigurationEntity';
    await clinic.doctor.api.put(path, { urgency: 'URGENT', userId: other.doctor.id });
    await clinic.doctor.api.put(path, { urgency: null, studyType: ['ECHO'] });
    const { data } = await clinic.doctor.api.get(path);
    expect(data.map(({ urgency, studyType }: any) => [urgency, studyType])).to.deep.equal([[null, ['ECHO']]]);
    expect((await other.doctor.api.get(path)).totalCount).to.equal(0);
  });

  it('pages, and counts every page', async () => {
    const { data, totalCount } = await list('pageSize=2&pageNo=2');
    expect([data.length, data[0].patient.lastName, totalCount]).to.deep.equal([1, 'Smith', 3]);
  });

  it('lets siteIds narrow the scope and never widen it', async () => {
    expect((await list(`siteIds=["${other.site.id}"]`)).totalCount).to.equal(0);
    const elsewhere = `siteFilter=${other.site.id}`;
    expect((await clinic.doctor.api.get(`/api/entity/PatientEntity/patient_list?${elsewhere}`)).totalCount).to.equal(0);
    expect((await clinic.doctor.api.get(`/api/entity/StudyEntity/study_queues?${elsewhere}`)).unreported).to.equal(0);
    expect((await list(`siteIds=${other.site.id}&siteIds=${clinic.site.id}`)).totalCount).to.equal(3);
  });
});
