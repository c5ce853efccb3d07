import { suggestMasks } from '@chordae/domain/images/masks.ts';
import { makeStudy } from '@chordae/phantom/study.ts';
import { createClinic, unique } from '../../support/clinic.ts';
import { filesOf, resultOf } from '../../support/files.ts';
import type { Installation } from '../../support/installation.ts';
import { preparedClipsOf, stow, studyWithFiles } from '../../support/send-dicom.ts';
import { median, timed, under, type Row } from '../rows.ts';

export const title = 'Merge, split and download';

const STUDIES = '/api/entity/StudyEntity';

export async function measure(installation: Installation): Promise<Row[]> {
  const { site, admin } = await createClinic({}, installation);
  const task = async (path: string, body: object) => resultOf(admin, await admin.send('POST', path, body));
  async function addStudy(id: string, benchClips: number, size: 'tiny' | 'standard') {
    const { files, studyInstanceUid } = await makeStudy({
      size,
      protocol: { benchClips },
      patient: { id },
      studyDate: '2026-03-02',
    });
    await stow(admin, site.id, files);
    const study = await studyWithFiles(admin, studyInstanceUid, files.length);
    await preparedClipsOf(admin, study.id);
    return study;
  }

  const patientId = unique();
  const [kept, other] = [await addStudy(patientId, 100, 'tiny'), await addStudy(patientId, 100, 'tiny')];
  const StudyFileEntityIds = (await filesOf(admin, other.id)).map(({ id }) => id);
  const [merges, splits] = [[], []] as [number[], number[]];
  for (let run = 0, SourceStudyId = other.id; run < 3; run++) {
    merges.push(await timed(() => task(`${STUDIES}/StudyMerge`, { SourceStudyId, DestinationStudyId: kept.id })));
    const start = performance.now();
    SourceStudyId = (await task(`${STUDIES}/StudySplit`, { SourceStudyId: kept.id, StudyFileEntityIds }))
      .destinationStudyId;
    splits.push(performance.now() - start);
  }

  const study = await addStudy(unique(), 20, 'standard');
  const zip = () => timed(() => admin.get(`/api/files/alldicom/${study.id}`));
  const unchanged = await zip();
  await admin.put(`/api/entity/PatientEntity/${study.patientId}`, { patientId: unique() });
  const corrected = await zip();
  const clips = (await filesOf(admin, study.id)).filter(({ image }) => image);
  const images = clips.map(({ id, image }) => ({ studyFileId: id, masks: suggestMasks(image) }));
  return [
    under('Merge two studies of 100 clips and a report', median(merges), 2000),
    under('Split 100 clips and a report off', median(splits), 2000),
    under('Zip 20 clips of 60 frames, 800x600', unchanged, 2000),
    under('The same, with a corrected identity', corrected, 2000),
    under(
      'The same, de-identified',
      await timed(() => task(`/api/files/alldicom/${study.id}/deidentify`, { images, approved: true })),
      20_000,
    ),
  ];
}
