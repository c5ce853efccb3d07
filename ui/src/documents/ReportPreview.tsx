import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import type { Change } from '@chordae/domain/hub-events.ts';
import { useDebouncedCallback } from '@mantine/hooks';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { api, type Page } from '../client/api.ts';
import { DocumentView } from './DocumentView.tsx';
import { TemplateChoice } from './TemplateChoice.tsx';
import { hub } from '../client/hub.ts';
import { StatusBadge } from '../feedback/StatusBadge.tsx';
import { useStudy } from '../study/study.ts';

const SETTLE_MS = 250;
const documentKey = (studyId: string): string[] => ['study', studyId, Report.name, 'document'];

/** A draft also follows the measurements, the patient and the doctors. */
function useRefreshOnChange(studyId: string): void {
  const client = useQueryClient();
  const refresh = useDebouncedCallback(
    () => void client.invalidateQueries({ queryKey: documentKey(studyId) }),
    SETTLE_MS,
  );
  useEffect(() => {
    const onChanged = (change: Change): void => {
      if (change.studyId === studyId && change.entity !== Report.name) refresh();
    };
    hub().on('Changed', onChanged);
    return () => void hub().off('Changed', onChanged);
  }, [studyId, refresh]);
}

function useHasWordCopy(studyId: string, isSigned: boolean): boolean {
  const newestSigned = { studyId, reportStatus: 'CONFIRMED', orderBy: 'version', descending: true, pageSize: 1 };
  const { data } = useQuery({
    queryKey: ['study', studyId, Report.name, 'newest signed'],
    queryFn: () => api.get<Page<Row<typeof Report>>>(`/api/entity/${Report.name}`, newestSigned),
    enabled: isSigned,
  });
  return isSigned && Boolean(data?.data[0]?.signedDocument?.stationery?.docx);
}

interface Props {
  studyId: string;
  /** Shows an open amendment in place of the signed version that it will replace. */
  working?: boolean;
  firstFormat?: 'pdf' | 'txt';
}

export function ReportPreview({ studyId, working = false, firstFormat }: Props): ReactElement {
  const { data: study } = useStudy(studyId);
  const isSigned = Boolean(study?.reportingDoctorId) && !(working && study?.amending);
  useRefreshOnChange(studyId);
  return (
    <DocumentView
      path={`/api/entity/StudyEntity/${encodeURIComponent(studyId)}/report`}
      parameters={{ working }}
      queryKey={documentKey(studyId)}
      firstFormat={firstFormat}
      mayDownload={study?.actions.includes('update') ?? false}
      hasWordCopy={useHasWordCopy(studyId, isSigned)}
    >
      {study && (
        <StatusBadge tone={isSigned ? 'good' : 'caution'}>{isSigned ? 'As signed' : 'Not confirmed'}</StatusBadge>
      )}
      {study?.amendmentNeeded && (
        <StatusBadge tone="bad" title={study.amendmentNeeded}>
          Needs Amendment
        </StatusBadge>
      )}
      {study && !isSigned && <TemplateChoice study={study} />}
    </DocumentView>
  );
}
