import { Site } from '@chordae/domain/entities/sites.ts';
import type { StudyOptions } from '@chordae/phantom/study.ts';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { bytesToStore, storeFiles } from '../../adapters/dimse/store.ts';
import { scratchFolder } from '../../adapters/programs.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { pacsOf } from '../pacs/peer.ts';
import { painter } from './case-jobs.ts';
import { SITES } from './cast.ts';
import { RESTARTED } from './doubtful-arrivals.ts';

const { aETitle } = SITES.harbour;
const [HOST, TITLE] = ['127.0.0.1', 'DEMO_PACS'];

/** One to fetch, and one under another birth date, which would wait in reconciliation. */
const EARLIER: StudyOptions[] = [
  { studyDate: '2023-04-18T10:10', accessionNumber: 'DP2301', patient: RESTARTED, protocol: ['plax', 'psax', 'a4c'] },
  {
    studyDate: '2019-11-05T14:30',
    accessionNumber: 'DP1902',
    patient: { ...RESTARTED, birthDate: '1975-08-23' },
    protocol: ['plax'],
  },
];

async function freePort(): Promise<number> {
  await using server = createServer().listen(0, HOST);
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}

/** A second Orthanc, which ends with this process, plays Harbour's PACS. It answers nobody but Harbour on this machine. */
export async function startDemoPacs({ system, config, log }: Platform): Promise<void> {
  const site = await system.find(Site, { aETitle });
  if (!site || (site.scpIpAddress && site.scpAETitle !== TITLE)) return;
  const [folder, port] = [join(config.DATA_DIR, 'demo-pacs'), await freePort()];
  const configuration = {
    StorageDirectory: folder,
    IndexDirectory: folder,
    HttpServerEnabled: false,
    DicomAet: TITLE,
    DicomPort: port,
    DefaultEncoding: 'Utf8',
    DicomAlwaysAllowEcho: false,
    DicomAlwaysAllowStore: false,
    DicomCheckModalityHost: true,
    DicomModalities: { harbour: [aETitle, HOST, config.DICOM_PORT] },
  };
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'orthanc.json'), JSON.stringify(configuration));
  spawn('setpriv', ['--pdeathsig', 'KILL', 'Orthanc', join(folder, 'orthanc.json')], { stdio: 'ignore' })
    .on('error', (error) => log.warn({ err: error }, 'The demo PACS could not start'))
    .unref();
  await system.update(Site, site.id, { scpIpAddress: HOST, scpIpPort: port, scpAETitle: TITLE });
}

export const fillDemoPacs = defineJob<object>({
  kind: 'fillDemoPacs',
  async run(_nothing, { platform }) {
    const site = await platform.system.find(Site, { aETitle, scpAETitle: TITLE });
    for (const [index, study] of site ? EARLIER.entries() : []) {
      await using scratch = await scratchFolder();
      const cacheDir = join(platform.config.DATA_DIR, 'phantom');
      const options = { ...study, report: false, studyInstanceUid: `2.25.4001000${index}`, cacheDir };
      const paths = await painter.run('paintStudy', { folder: scratch.file('.'), options });
      const files = await Promise.all(paths.map(async (path) => bytesToStore(await readFile(path))));
      await storeFiles(await pacsOf(platform, site!), files);
    }
  },
});
