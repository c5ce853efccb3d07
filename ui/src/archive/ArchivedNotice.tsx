import { formatDate, localDate } from '@chordae/domain/dates.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { Group, Loader, Text } from '@mantine/core';
import { IconArchive } from '@tabler/icons-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { EmptyState } from '../feedback/States.tsx';
import { toastSuccess } from '../feedback/toast.ts';
import { RestoreButton } from './RestoreButton.tsx';

export function useRestoredToast(storage: StudyRecord['storage'] | undefined): void {
  const wasAway = useRef(false);
  useEffect(() => {
    if (wasAway.current && storage === 'AVAILABLE') toastSuccess('Image has been restored');
    wasAway.current = storage !== undefined && storage !== 'AVAILABLE';
  }, [storage]);
}

/** Of a study that is not available. It fills its pane, or is a bar over the images that are here. */
export function ArchivedNotice({ study, asBar }: { study: StudyRecord; asBar?: boolean }): ReactElement {
  const { id, storage, archiveDate, storageProblem, patient } = study;
  const isRestoring = storage === 'RESTORING';
  const title = `${asBar ? 'Some' : 'The'} images are ${isRestoring ? 'being restored' : 'archived'}`;
  const since = archiveDate ? `Archived on ${formatDate(localDate(archiveDate, patient.site.timeZone))}.` : '';
  const detail = (
    <Text size="xs" role="status" flex={1} c={storageProblem ? 'var(--bad)' : 'dimmed'}>
      {storageProblem ??
        (isRestoring
          ? 'They appear as they come back, which from cold storage can take hours.'
          : `${since} The report and measurements are here.`)}
    </Text>
  );
  const size = asBar ? 16 : 28;
  const icon = isRestoring ? <Loader size={size} /> : <IconArchive size={size} stroke={1.5} />;
  const button = <RestoreButton studyId={id} status={storage} />;
  if (!asBar) {
    return (
      <EmptyState title={title} icon={icon}>
        {detail}
        <Group justify="center" mt="sm">
          {button}
        </Group>
      </EmptyState>
    );
  }
  return (
    <Group gap={8} px={10} py={6} wrap="nowrap" bg="var(--surface)" style={{ borderBottom: '1px solid var(--line)' }}>
      {icon}
      <Text size="xs" fw={600} flex="none">
        {title}
      </Text>
      {detail}
      {button}
    </Group>
  );
}
