import { makeStudy } from '@chordae/phantom/study.ts';
import { createClinic, unique } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { clipsOf, preparedClipsOf, storescu, studyWithFiles } from '../../support/send-dicom.ts';
import { median, timed, typical, under, type Row } from '../rows.ts';

export const title = 'Arrival and serving: 60 clips of 60 frames, 800x600 JPEG';

export async function measure(installation: Installation): Promise<Row[]> {
  const { site, doctor } = await createClinic({}, installation);
  const { api } = doctor;
  const newStudy = (benchClips: number) =>
    makeStudy({ protocol: { benchClips }, report: false, patient: { id: unique() } });

  const listed = [];
  for (let run = 0; run < 5; run++) {
    const { files, studyInstanceUid } = await newStudy(1);
    await storescu(installation, site.aETitle, files);
    listed.push(await timed(() => studyWithFiles(api, studyInstanceUid, 1)));
  }

  const { files, studyInstanceUid } = await newStudy(60);
  await storescu(installation, site.aETitle, files);
  const ready = await timed(async () => preparedClipsOf(api, (await studyWithFiles(api, studyInstanceUid, 60)).id));
  const { id } = await studyWithFiles(api, studyInstanceUid, 60);
  const [clip] = await clipsOf(api, id);
  return [
    under('First image accepted to study listed', median(listed), 500),
    under('Last image accepted to all 60 prepared', ready, 5000),
    under('Clip list', await typical(() => clipsOf(api, id)), 30),
    under('One whole clip', await typical(() => api.get(`/api/files/${clip!.studyFileId}/frames`)), 50),
    under('One frame', await typical(() => api.get(`/api/files/${clip!.studyFileId}?frame=30`)), 20),
    under(
      'DICOMweb study metadata',
      await typical(() => api.get(`/dicom-web/studies/${studyInstanceUid}/metadata`)),
      75,
    ),
  ];
}
