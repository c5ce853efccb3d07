import type { AccessLevel, UserType } from '@chordae/domain/entities/choices.ts';
import type { Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';
import { ApiClient, BearerClient } from './api-client.ts';
import { sharedInstallation, type Installation } from './installation.ts';

export const PASSWORD = 'A-test-password-1';
export const unique = () => randomBytes(5).toString('hex').toUpperCase();

export interface TestUser {
  id: string;
  email: string;
  password: string;
  name: string;
  api: ApiClient;
}

export type Clinic = Awaited<ReturnType<typeof createClinic>>;

/** A new site with a signed-in reporting doctor, so that tests sharing an installation never meet. */
export async function createClinic(siteFields: object = {}, installation: Installation = sharedInstallation()) {
  const admin = await ApiClient.signIn(installation.url, installation.admin);
  const key = unique();
  const site = await admin.post('/api/entity/SiteEntity', {
    siteName: `Test Clinic ${key}`,
    siteKey: key,
    accessKey: unique(),
    aETitle: `SITE${key}`,
    ...siteFields,
  });

  async function addUser(userType: UserType, accessLevel: AccessLevel = 'FULL_ACCESS', fields = {}): Promise<TestUser> {
    const credentials = { email: `${unique()}@clinic.example`.toLowerCase(), password: PASSWORD };
    const lastname = `Tester${unique().slice(0, 3)}`;
    const names = { name: `Alex ${lastname}`, firstname: 'Alex', lastname };
    const active = { status: 'ACTIVE', emailConfirmed: true };
    const user = await admin.post('/api/entity/UserEntity', {
      ...credentials,
      ...names,
      ...active,
      userType,
      ...fields,
    });
    const access = { accessLevel, hl7MessagingEnabled: true, providerNumber: '2426621B' };
    await admin.post('/api/entity/UserSiteAccessEntity', { userId: user.id, siteId: site.id, ...access });
    return { ...credentials, id: user.id, name: user.name, api: await ApiClient.signIn(installation.url, credentials) };
  }

  /** A study without images, with its patient and a referrer. */
  async function addStudy(patientFields: object = {}, studyFields: object = {}) {
    const patient = await admin.post('/api/entity/PatientEntity', {
      siteId: site.id,
      patientId: unique(),
      name: 'Sam Sample',
      firstName: 'Sam',
      lastName: 'Sample',
      dob: '1960-05-17',
      gender: 'MALE',
      ...patientFields,
    });
    const studyDefaults = { studyType: 'ECHO', studyDate: '2026-03-02T01:15:00Z' };
    const study = await admin.post('/api/entity/StudyEntity', {
      patientId: patient.id,
      ...studyDefaults,
      ...studyFields,
    });
    const referrer = { prefix: 'Dr', firstName: 'Robin', lastName: 'Referrer', providerNumber: '4024742F' };
    await admin.post('/api/entity/DoctorEntity', { studyId: study.id, doctorType: 'REFERRING', ...referrer });
    return { ...study, patient };
  }

  async function addToken(fields: object = {}) {
    const { id, token } = await admin.post(`/api/entity/SiteEntity/${site.id}/tokens`, { name: 'Viewer', ...fields });
    return Object.assign(new BearerClient(installation.url, token), { id: id as string });
  }

  return { installation, admin, site, doctor: await addUser('REPORTING_DOCTOR'), addUser, addStudy, addToken };
}

/** Gives a browser the user's sign-in, without going through the form. */
export async function signInPage(page: Page, { api }: { api: ApiClient }) {
  await page.context().addCookies([...api.cookies].map(([name, value]) => ({ name, value, url: api.url })));
}
