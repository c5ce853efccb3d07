import { READY_TO_READ } from '@chordae/domain/holter/status.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api, type Page, type Parameters } from '../client/api.ts';

// Session storage is the tab's own, and its viewer frame and popout see it too.
const KEY = 'chordae-reading-queue';

/** The worklist notes its filters and order here, which makes it the current list. */
export function rememberList(parameters: Parameters): void {
  sessionStorage.setItem(KEY, JSON.stringify(parameters));
}

/** The next study of the current list that this user could sign, wrapping round at its end. */
export async function nextUnreportedStudy(studyId: string): Promise<StudyRecord | undefined> {
  const list: Parameters = JSON.parse(sessionStorage.getItem(KEY) ?? '{}');
  const listed = [list.reportStatus ?? []].flat();
  const reportStatus = READY_TO_READ.filter((status) => listed.length === 0 || listed.includes(status));
  if (reportStatus.length === 0) return undefined;
  const { data } = await api.get<Page<StudyRecord>>('/api/entity/StudyEntity/study_list', {
    ...list,
    reportStatus,
    pageNo: 1,
    pageSize: 50,
  });
  const place = data.findIndex((study) => study.id === studyId);
  return [...data.slice(place + 1), ...data.slice(0, Math.max(place, 0))].find((study) =>
    study.actions.includes('sign'),
  );
}
