import type { Change } from '@chordae/domain/hub-events.ts';
import { setTimeout as pause } from 'node:timers/promises';
import type { TestUser } from '../../support/clinic.ts';
import { openSocket } from '../../support/hub.ts';
import { CONFIRM, reportPath } from '../../support/reports.ts';
import type { Meter } from './meter.ts';
import { LOOPS } from './study.ts';

export const VISIT_MS = 60_000;
const STUDIES = '/api/entity/StudyEntity';
const UNSIGNED = `${STUDIES}/study_list?reportStatus=NOT_REPORTED&reportStatus=PROVISIONAL&pageNo=1&pageSize=50`;

interface Shift {
  /** Studies that have arrived at the reader's site, and that nobody has taken. */
  waiting: string[];
  firstStudyId: string;
  start: number;
  end: number;
}

/** A doctor who makes the calls that the pages make, on a study a minute. Answers how many reports they signed. */
export async function read({ api }: TestUser, meter: Meter, { waiting, firstStudyId, start, end }: Shift) {
  const call = meter.browserOf(api);
  const all = (paths: string[]) => Promise.all(paths.map((path) => call(path)));
  const until = (moment: number) => pause(Math.max(Math.min(moment, end) - Date.now(), 0));
  let [studyId, signed] = [firstStudyId, 0];
  let lists: string[] = [];
  let listsDue: NodeJS.Timeout | undefined;

  // An open page reads again whatever the hub says has changed.
  const stale = new Set<string>();
  function markStale(paths: string[]) {
    if (stale.size === 0 && paths.length > 0) setTimeout(refresh, 80);
    for (const path of paths) stale.add(path);
  }
  function refresh() {
    all([...stale]).catch(meter.failed);
    stale.clear();
  }
  const socket = await openSocket(api);
  socket.on('disconnect', (reason) => reason === 'io client disconnect' || meter.failed(`Socket: ${reason}`));
  socket.on('Changed', ({ entity, studyId: changed, unlisted, spreadMs = 0 }: Change) => {
    if (!unlisted && (entity === 'StudyEntity' || entity === 'PatientEntity')) {
      listsDue ??= setTimeout(() => {
        listsDue = undefined;
        markStale(lists);
      }, Math.random() * spreadMs);
    }
    if (changed !== studyId) return;
    if (entity === 'StudyEntity') markStale([`${STUDIES}/${studyId}`]);
    if (entity === 'ReportEntity') markStale([reportPath(studyId)]);
    if (entity === 'MeasurementChangeEntity')
      markStale([`${STUDIES}/${studyId}/measurements`, `${reportPath(studyId)}/context`]);
  });

  async function visit(began: number) {
    lists = [`${STUDIES}/study_list?pageNo=1&pageSize=20`, `${STUDIES}/study_queues`];
    await Promise.all([all(lists), call('/api/authorization/activity', {})]);
    await until(began + 3000);

    const path = reportPath(studyId);
    socket.emit('JoinStudy', studyId);
    const [clips, study] = await all([
      `/api/entity/StudyFileEntity/StudyDicomFileByStudy/${studyId}`,
      `${STUDIES}/${studyId}`,
    ]);
    const clipAt = (index: number) => clips[index % clips.length];
    let [report] = await all([path, `${path}/context`]);
    lists = [UNSIGNED, `${STUDIES}/study_list?patientId=${study.patientId}&pageSize=100`];
    await all([
      ...lists,
      '/api/entity/SentenceTemplateEntity?studyType=ECHO&orderBy=name',
      `/api/entity/DoctorEntity?studyId=${studyId}&doctorType=REFERRING&pageSize=1`,
      `/api/entity/KeyImageEntity?studyId=${studyId}&orderBy=id`,
      `/api/entity/CriticalFindingEntity?studyId=${studyId}`,
      `${STUDIES}/${studyId}/documents`,
      `${STUDIES}/${studyId}/measurements`,
    ]);
    await all(Array.from({ length: LOOPS }, (_, index) => clipAt(index).thumbnail));

    const save = (changes: object, recommendations: string) =>
      call(path, {
        studyId,
        version: report.version,
        reportDataGenerated: { ...report.reportDataGenerated, recommendations },
        ...changes,
      });
    for (let step = 0; step < LOOPS && Date.now() < end; step++) {
      await meter.download(api, `/api/files/${clipAt(step).studyFileId}/frames`);
      await until(began + 3000 + ((step + 0.5) * (VISIT_MS - 3000)) / LOOPS);
      if (Date.now() >= end) return;
      if (step === 4) await call('/api/entity/MeasurementEntity', { studyId, name: 'lvidd', value: 4.8, unit: 'cm' });
      if (step % 2 === 1) report = await save({ isAutosave: true }, `Review in ${step} months.`);
    }
    const next = waiting.shift();
    if (!next) return;
    await save({ ...CONFIRM, basis: report.basis }, 'Review in a year.');
    [studyId, signed] = [next, signed + 1];
  }

  for (let began = start; began < end; began += VISIT_MS) {
    await until(began);
    await visit(began).catch(meter.failed);
  }
  await until(end);
  socket.close();
  return signed;
}
