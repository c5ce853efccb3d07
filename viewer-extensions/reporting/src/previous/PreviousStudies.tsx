import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { ReportStatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Box, Button, Group, Select, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useOpenStudy } from '../session/hooks.ts';
import { reportQuery } from '../session/queries.ts';

const dayOf = ({ studyDate, patient }: StudyRecord): string => formatDate(localDate(studyDate, patient.site.timeZone));

/** The patient's other studies, newest first. */
export function useOtherStudies(): StudyRecord[] {
  const { id, patientId } = useOpenStudy();
  const { data } = useQuery({
    queryKey: ['studies', 'ofPatient', patientId],
    queryFn: () => api.get<Page<StudyRecord>>('/api/entity/StudyEntity/study_list', { patientId, pageSize: 100 }),
  });
  return data?.data.filter((study) => study.id !== id) ?? [];
}

/** The latest earlier study, of the same type where there is one. */
export function lastBefore(study: StudyRecord, others: StudyRecord[]): StudyRecord | undefined {
  const earlier = others.filter(({ studyDate }) => studyDate < study.studyDate);
  return earlier.find(({ studyType }) => studyType === study.studyType) ?? earlier[0];
}

function OtherReport({ study }: { study: StudyRecord }): ReactElement {
  const { data: report, error, refetch } = useQuery(reportQuery(study.id));
  if (!report)
    return error ? <ErrorState title="Its report cannot be shown" error={error} onRetry={refetch} /> : <LoadingState />;
  return (
    <Box p={10} flex={1} mih={0} style={{ overflow: 'auto' }} tabIndex={0}>
      <Group gap="xs" mb={8}>
        <Text size="sm" fw={600} c="var(--caution)">
          Report of {dayOf(study)}
        </Text>
        <ReportStatusBadge status={report.reportStatus} />
      </Group>
      <Text size="xs" style={{ whiteSpace: 'pre-wrap' }}>
        {report.signed?.addenda.map(({ doctor, text }) => `ADDENDUM, ${doctor.name}\n${text}\n\n`)}
        {report.version > 0 ? report.reportData : 'This study has no saved report.'}
      </Text>
    </Box>
  );
}

interface Props {
  studies: StudyRecord[];
  chosenId: string | null;
  onChoose: (studyId: string | null) => void;
}

export function PreviousStudies({ studies, chosenId, onChoose }: Props): ReactElement {
  const last = lastBefore(useOpenStudy(), studies);
  const chosen = studies.find(({ id }) => id === chosenId);
  return (
    <>
      <Select
        m={10}
        mb={0}
        clearable
        clearButtonProps={{ 'aria-label': 'Stop comparing' }}
        aria-label="Select a study to compare"
        placeholder="Select a study to compare"
        value={chosenId}
        data={studies.map((study) => ({
          value: study.id,
          label: `${dayOf(study)} - ${STUDY_TYPES[study.studyType]} - ${study.patient.site.siteName}`,
        }))}
        onChange={onChoose}
      />
      {chosen ? (
        <OtherReport study={chosen} />
      ) : (
        <EmptyState title="No study chosen" icon={<IconHistory size={28} stroke={1.4} />}>
          Its loops play beside today’s, and its report shows here.
          {last && (
            <Button display="block" mx="auto" mt="sm" variant="light" title="Alt+P" onClick={() => onChoose(last.id)}>
              Compare with the {STUDY_TYPES[last.studyType]} of {dayOf(last)}
            </Button>
          )}
        </EmptyState>
      )}
    </>
  );
}
