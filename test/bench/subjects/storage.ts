import { makeStudy } from '@chordae/phantom/study.ts';
import { createClinic } from '../../support/clinic.ts';
import { startHealthImaging } from '../../support/stand-ins/health-imaging.ts';
import type { Installation } from '../../support/installation.ts';
import { startS3Server } from '../../support/stand-ins/s3-server.ts';
import { preparedClipsOf, stow, studyWithFiles } from '../../support/send-dicom.ts';
import { archiveNow, importNow, signImaged, STUDIES, studyBecomes, useArchive } from '../../support/archive.ts';
import { timed, under, type Row } from '../rows.ts';

export const title = 'Archive and HealthImaging';

export async function measure(installation: Installation): Promise<Row[]> {
  await using stack = new AsyncDisposableStack();
  const s3 = stack.adopt(await startS3Server(), ({ close }) => close());
  const aws = stack.adopt(await startHealthImaging(s3), ({ close }) => close());
  const clinic = await createClinic({}, installation);
  const { admin, site } = clinic;
  await useArchive(clinic, s3.settings);
  const { files, studyInstanceUid } = await makeStudy({ protocol: { benchClips: 20 } });
  await stow(admin, site.id, files);
  const { id } = await studyWithFiles(admin, studyInstanceUid, files.length);
  await preparedClipsOf(admin, id);
  await signImaged(clinic, id);

  const archiving = await timed(() => archiveNow(clinic, id));
  const asking = await timed(() => admin.post(`${STUDIES}/RestoreImages/${id}`));
  const restoring = asking + (await timed(() => studyBecomes(clinic, id, { storage: 'AVAILABLE' })));
  await preparedClipsOf(admin, id);
  await aws.serve(clinic);
  return [
    under('Archive and verify 20 clips of 60 frames, 800x600', archiving, 10_000),
    under('Restore is answered', asking, 500),
    under('They are all back', restoring, 10_000),
    under('Import them to HealthImaging and verify them', await timed(() => importNow(clinic, id)), 20_000),
    under('Zip them from HealthImaging', await timed(() => admin.get(`/api/files/alldicom/${id}`)), 2000),
  ];
}
