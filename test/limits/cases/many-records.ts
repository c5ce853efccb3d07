import { makeStudy } from '@chordae/phantom/study.ts';
import { once } from 'es-toolkit/function';
import { addRows } from '../../bench/many-rows.ts';
import { createClinic, unique } from '../../support/clinic.ts';
import { sql } from '../../support/database.ts';
import { signStudy } from '../../support/deliveries.ts';
import { graphql } from '../../support/graphql.ts';
import { stow } from '../../support/send-dicom.ts';
import { pictureFile } from '../../support/report-files.ts';
import { ENTITY, lastOf, many, postBytes, wordsOf, type Limits } from '../limit.ts';

const saving = (type: string) => `mutation ($inputs: [${type}EntityInput!]!) { save${type}s(inputs: $inputs) { id } }`;
const isAnswered = /^\{"data":\{"\w+":\[/;

export const limits: Limits = (clinic) => {
  const newClinic = () => createClinic({}, clinic().installation);
  /** A site of 20,001 studies, of which 10,001 have one file, with the header of a real clip. */
  const crowded = once(async () => {
    const own = await newClinic();
    const { installation, site } = own;
    await addRows(installation, 'PatientEntity', site.id, 1, 20_002);
    await addRows(installation, 'StudyEntity', site.id, 1, 20_001);
    await addRows(installation, 'StudyFileEntity', site.id, 1, 10_001);
    await sql(installation, 'update study_files set studyId = id where siteId = ?', [site.id]);
    await stow(clinic().admin, clinic().site.id, (await makeStudy({ size: 'tiny', protocol: ['a4c'] })).files);
    const header = `select attributes from study_file_headers h join study_files f on f.id = studyFileId
      where f.fileType = 'DICOM_MEDIA' order by h.id desc limit 1`;
    await sql(
      installation,
      `insert into study_file_headers (id, created, modified, studyFileId, attributes)
       select id, created, modified, id, ? from study_files where siteId = ?`,
      [JSON.stringify((await sql(installation, header))[0].attributes), site.id],
    );
    return own;
  });
  const searched = (level: string) => async (limit: number) => {
    const answer = await (await crowded()).doctor.api.send('GET', `/dicom-web/${level}?limit=${limit}`);
    return answer.status === 200 ? `${answer.body.length} ${answer.headers.get('Warning')}` : wordsOf(answer);
  };
  const signedOften = once(async () => {
    const own = await newClinic();
    await lastOf(101, () => signStudy(own));
    return own.addToken();
  });
  const sitesAndUsers = once(async () => {
    const { admin, installation, site } = clinic();
    const newSite = (key: string) =>
      admin.post(`${ENTITY}/SiteEntity`, { siteName: key, siteKey: key, accessKey: unique(), aETitle: key });
    await addRows(installation, 'UserEntity', site.id, 1, 137);
    const users = await sql(installation, "select id from users where email like 'user%'");
    return { users, sites: await Array.fromAsync(many(100, unique), newSite) };
  });

  return {
    'Cost of a GraphQL query': {
      // One read costs 2,500, each record 5, and each value 1.
      async at(cost) {
        const fields = many((cost - 7500) / 1000, (index) => `f${index}:name`).join(' ');
        return JSON.stringify(await graphql((await crowded()).doctor.api, `{ patients(take: 1000) { ${fields} } }`));
      },
      large: 249_500,
      passes: isAnswered,
      past: 250_500,
      says: /limit of 250,000/,
      slow: true,
    },
    'Nesting of records in a GraphQL save': {
      async at(depth) {
        const studies = [
          {
            studyType: 'ECHO',
            studyDate: '2026-03-02T01:15:00Z',
            doctors: [{ doctorType: 'REFERRING', lastName: 'B' }],
          },
        ];
        const sites = [{ id: clinic().site.id, patients: [{ patientId: unique(), name: 'Dee', studies }] }];
        const [type, inputs] = depth > 4 ? ['SiteGroup', [{ name: unique(), sites }]] : ['Site', sites];
        return JSON.stringify(await graphql(clinic().admin, saving(type), { inputs }));
      },
      large: 4,
      passes: isAnswered,
      past: 5,
      says: /at most 4 deep/,
    },
    'A GraphQL save with files': {
      async at(bytes) {
        const { admin, site } = clinic();
        if (bytes > 100e6)
          return postBytes(admin, '/api/graphql', bytes, { 'Content-Type': 'multipart/form-data; boundary=a' });
        const logo = new File([Buffer.concat([await pictureFile()], bytes / 5)], 'logo.png');
        const inputs = many(5, () => ({ id: site.id, reportLogo: null }));
        const files = Object.fromEntries(many(5, (index) => [`inputs.${index}.reportLogo`, logo]));
        return JSON.stringify(await graphql(admin, saving('Site'), { inputs }, files));
      },
      large: 99.9e6,
      passes: isAnswered,
      past: 100e6 + 1,
      says: /^413 .*100 MB/,
    },
    'Studies in a page of a DICOMweb search': {
      at: searched('studies'),
      large: 999,
      passes: /^999 /,
      past: 1001,
      says: /^1000 299 /,
      slow: true,
    },
    'Series or instances in such a page': {
      at: searched('instances'),
      large: 1000,
      passes: /^1000 /,
      past: 10_001,
      says: /^10000 299 /,
      slow: true,
    },
    'Accesses granted in one call': {
      async at(count) {
        const { users, sites } = await sitesAndUsers();
        const siteCount = count % 100 === 0 ? 100 : 73;
        return clinic().admin.send('POST', `${ENTITY}/UserSiteAccessEntity/AddUsersToSites`, {
          UserIds: users.slice(0, count / siteCount).map(({ id }) => id),
          SiteIds: sites.slice(0, siteCount).map(({ id }) => id),
          accessLevel: 'FULL_ACCESS',
        });
      },
      large: 10_000,
      past: 10_001,
      says: /^400 .*at most 10000/,
      slow: true,
    },
    'A page of a FHIR search': {
      async at(count) {
        const { entry, link } = await (await signedOften()).get(`/fhir/DiagnosticReport?_count=${count}`);
        return `${entry.length} ${link.at(-1).relation}`;
      },
      large: 100,
      passes: /^100 next/,
      past: 101,
      says: /^100 next/,
      slow: true,
    },
    'Studies in a logbook’s export': {
      async at(count) {
        const [{ installation, site, doctor }, trainee] = [await crowded(), unique()];
        await sql(installation, 'update studies set trainee = ? where siteId = ? limit ?', [trainee, site.id, count]);
        return doctor.api.send('GET', `${ENTITY}/StudyEntity/logbook.csv?trainee=${trainee}`);
      },
      large: 20_000,
      past: 20_001,
      says: /^400 .*20,000 studies/,
      slow: true,
    },
  };
};
