import { chromium } from '@playwright/test';
import { ApiClient } from '../../support/api-client.ts';
import { chromiumLaunchOptions } from '../../support/browser/chromium.ts';
import { createClinic, signInPage, unique } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { loadedKilobytes } from '../../support/browser/portal-page.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'Accounts and dashboards';

const [USERS, SITES, RUNS] = [1000, 10, 9];

async function timed(work: () => Promise<unknown>, runs = RUNS) {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const { admin, doctor } = clinic;
  await clinic.addStudy();
  const siteAdmin = await clinic.addUser('SITE_ADMIN');
  const [SiteIds, UserIds] = [[clinic.site.id], [] as string[]];
  while (SiteIds.length < SITES) SiteIds.push((await createClinic({}, installation)).site.id);
  while (UserIds.length < USERS) {
    const user = { email: `${unique()}@clinic.example`, name: `Person ${unique()}`, userType: 'SITE_USER' };
    UserIds.push((await admin.post('/api/entity/UserEntity', user)).id);
  }
  const grant = { UserIds, SiteIds, accessLevel: 'VIEW_ONLY' };
  const granting = await timed(() => admin.post('/api/entity/UserSiteAccessEntity/AddUsersToSites', grant), 1);
  const accesses = '/api/entity/UserSiteAccessEntity/userSiteAccessList?pageSize=20';
  const accounts = '/api/entity/UserEntity/user_accounts_list?pageSize=20';
  const calls = [
    under('Signing in', await timed(() => ApiClient.signIn(installation.url, doctor)), 300),
    under('Granting 10 sites to 1,000 users', granting, 5000),
    under('A page of 10,000 accesses', await timed(() => admin.get(accesses)), 100),
    under('The same, searched and sorted', await timed(() => admin.get(`${accesses}&searchStr=son&orderBy=user`)), 100),
    under("A page of a site admin's 1,000 accounts", await timed(() => siteAdmin.api.get(accounts)), 100),
    under(
      'What each call of that admin costs at least',
      await timed(() => siteAdmin.api.get('/api/account/groups')),
      25,
    ),
  ];

  await using browser = await chromium.launch(chromiumLaunchOptions());
  const loads = [];
  for (const [name, encoding] of Object.entries({ Brotli: 'br', gzip: 'gzip' })) {
    await using page = await browser.newPage({ extraHTTPHeaders: { 'Accept-Encoding': encoding } });
    await signInPage(page, doctor);
    await page.goto(installation.url);
    await page.getByRole('row', { name: /SAMPLE/ }).waitFor();
    loads.push(under(`The study list's first load, by ${name}`, await loadedKilobytes(page), 300, 'KB'));
  }
  return [...loads, ...calls];
}
