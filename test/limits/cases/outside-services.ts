import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';
import { createClinic } from '../../support/clinic.ts';
import { sql } from '../../support/database.ts';
import { eventually } from '../../support/eventually.ts';
import { newIdentity } from '../../support/files.ts';
import { imageFile } from '../../support/pictures.ts';
import { stow, studyWithFiles } from '../../support/send-dicom.ts';
import { startHealthImaging } from '../../support/stand-ins/health-imaging.ts';
import { SIGNING_KEY } from '../../support/stand-ins/measurement-service.ts';
import { startS3Server } from '../../support/stand-ins/s3-server.ts';
import { ENTITY, many, type Limits } from '../limit.ts';

const STUDIES = `${ENTITY}/StudyEntity`;

export const limits: Limits = (clinic) => {
  /** Imports a study of that many images. Answers its problem, or how many files each job took. */
  async function imported(count: number, metadataBytes = 0) {
    await using cleanUp = new AsyncDisposableStack();
    const s3 = cleanUp.adopt(await startS3Server(), ({ close }) => close());
    const aws = cleanUp.adopt(await startHealthImaging(s3), ({ close }) => close());
    aws.faults.metadataBytes = metadataBytes;
    const own = await createClinic({}, clinic().installation);
    const { admin, site, installation } = own;
    const tags = { ...newIdentity(), Rows: 8, Columns: 8 };
    await stow(
      admin,
      site.id,
      many(count, (index) => imageFile({ ...tags, InstanceNumber: index }, [Buffer.alloc(192)])),
    );
    const { id } = await studyWithFiles(admin, tags.StudyInstanceUID, count);
    await aws.serve(own);
    await admin.post(`${STUDIES}/ImportAhi/${id}`);
    const ofStudy = (statement: string) => sql(installation, statement, [id]);
    const problem = await eventually(async () => {
      const [{ storageProblem }] = await ofStudy('select storageProblem from studies where id = ?');
      const left = await ofStudy("select id from study_files where studyId = ? and store = 'ORTHANC' limit 1");
      if (left.length > 0 && !storageProblem) throw await pause(500, new Error('The import goes on'));
      return storageProblem;
    }, 10 * 60_000);
    const jobs = await ofStudy('select count(*) n from study_files where studyId = ? group by jobid order by n desc');
    return problem ?? `Jobs of ${jobs.map(({ n }) => n).join(' and ')}.`;
  }

  return {
    'An outside service’s answer': {
      async at(bytes) {
        await using service = createServer((_, answer) => answer.end('[]'.padEnd(bytes)));
        await once(service.listen(0, '127.0.0.1'), 'listening');
        const { admin, site } = clinic();
        const moAPIURL = `http://127.0.0.1:${(service.address() as AddressInfo).port}/`;
        await admin.put(`${ENTITY}/SiteEntity/${site.id}`, { moAPIURL });
        const lookup = { siteId: site.id, lookupString: 'Nobody' };
        return await admin.send('POST', `${STUDIES}/MedicalObjects/provider/lookup`, lookup);
      },
      large: 20e6,
      passes: /^200 .*"problems":\[\]/,
      past: 20e6 + 1,
      says: /limit of 20 MB/,
    },
    'Codes in the outside viewer’s map': {
      at: (count) =>
        clinic().admin.send('POST', `${ENTITY}/MeasurementServiceEntity`, {
          name: `Of ${count}`,
          frameUrl: 'https://measure.example/',
          signingKey: SIGNING_KEY,
          codeMap: Object.fromEntries(many(count, (code) => [code, 'lvidd'])),
        }),
      large: 2000,
      past: 2001,
      says: /^400 .*2000/,
    },
    'Files in an import to HealthImaging': {
      at: imported,
      large: 600,
      passes: /^Jobs of 600\./,
      past: 5001,
      says: /^Jobs of 5000 and 1\./,
      slow: true,
    },
    'Metadata from HealthImaging': {
      at: (bytes) => imported(1, bytes),
      large: 50e6,
      passes: /^Jobs of 1\./,
      past: 50e6 + 1,
      says: /limit of 50 MB/,
      slow: true,
    },
  };
};
