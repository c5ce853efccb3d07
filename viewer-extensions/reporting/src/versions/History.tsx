import { formatDateTime } from '@chordae/domain/dates.ts';
import { ECHO_REPORT_STATUSES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import type { ReportVersion } from '@chordae/domain/reports/working.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { ActionIcon, Button, Group, Modal, NativeSelect, NavLink, Stack, Text, Tooltip } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHistory } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { reportPath } from '../session/queries.ts';
import { Difference } from './Difference.tsx';
import classes from './Versions.module.css';

const kindOf = ({ version, isAutosave, reportStatus }: ReportVersion): string =>
  `Version ${version}, ${isAutosave ? 'autosaved' : ECHO_REPORT_STATUSES[reportStatus].toLowerCase()}`;

/** It becomes the next version, so nothing that came after it is lost. */
function UseVersion({ id, onUsed }: { id: string; onUsed: () => void }): ReactElement {
  const { edit } = useSession();
  const take = useMutation({
    mutationFn: () => api.get<Row<typeof Report>>(`/api/entity/${Report.name}/${id}`),
    onError: (error) => toastError('The version could not be loaded', error),
    onSuccess({ reportDataGenerated }) {
      edit(() => reportDataGenerated);
      onUsed();
    },
  });
  return (
    <Button variant="default" size="compact-xs" flex="none" loading={take.isPending} onClick={() => take.mutate()}>
      Edit from this version
    </Button>
  );
}

function Versions({ versions, onUsed }: { versions: ReportVersion[]; onUsed: () => void }): ReactElement {
  const { timeZone } = useOpenStudy().patient.site;
  const superAdmin = useCurrentUser().data?.superAdmin;
  const mayReplace = useReport(({ editable, unsaved }) => editable && !unsaved);
  // A run of one person's autosaves is one sitting, shown by the version that ended it.
  const sittings = versions.filter(
    ({ isAutosave, authorName }, index) => !isAutosave || authorName !== versions[index - 1]?.authorName,
  );
  const [chosenId, choose] = useState<string>();
  const chosen = versions.find(({ id }) => id === chosenId) ?? (versions[0] as ReportVersion);
  const earlier = (sittings.includes(chosen) ? sittings : versions).find(({ version }) => version < chosen.version);
  return (
    <div className={classes.history}>
      <nav aria-label="Versions">
        {superAdmin && (
          <NativeSelect
            label="Report Version"
            mb={6}
            data={versions.map((each) => ({ value: each.id, label: kindOf(each) }))}
            value={chosen.id}
            onChange={({ target }) => choose(target.value)}
          />
        )}
        {sittings.map((each) => (
          <NavLink
            key={each.id}
            component="button"
            py={4}
            label={kindOf(each)}
            description={`${formatDateTime(each.created, timeZone)} ${each.authorName}`}
            active={each === chosen}
            onClick={() => choose(each.id)}
          />
        ))}
      </nav>
      <Stack gap={6}>
        <Group justify="space-between" wrap="nowrap" mih={22}>
          <Text size="xs" c="dimmed">
            {earlier ? `Changes since version ${earlier.version} are marked.` : 'The first saved version.'}
            {chosen.amendmentReason && ` Reason for the amendment: ${chosen.amendmentReason}`}
          </Text>
          {mayReplace && chosen !== versions[0] && <UseVersion id={chosen.id} onUsed={onUsed} />}
        </Group>
        <Difference label={kindOf(chosen)} before={(earlier ?? chosen).text} after={chosen.text} />
      </Stack>
    </div>
  );
}

function History({ onUsed }: { onUsed: () => void }): ReactElement {
  const { studyId } = useSession();
  const { data, error, refetch } = useQuery({
    queryKey: ['study', studyId, Report.name, 'versions'],
    queryFn: () => api.get<{ data: ReportVersion[] }>(`${reportPath(studyId)}/versions`),
  });
  if (!data) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  if (data.data.length === 0)
    return <EmptyState title="Nothing has been saved yet">Every save adds a version here.</EmptyState>;
  return <Versions versions={data.data} onUsed={onUsed} />;
}

export function HistoryButton(): ReactElement {
  const session = useSession();
  const [opened, { open, close }] = useDisclosure(false, { onOpen: () => void session.autosave() });
  return (
    <>
      <Tooltip label="Versions">
        <ActionIcon aria-label="Versions" onClick={open}>
          <IconHistory size={17} stroke={1.6} />
        </ActionIcon>
      </Tooltip>
      <Modal opened={opened} onClose={close} title="Versions of this report" size={960} data-work-pane>
        <History onUsed={close} />
      </Modal>
    </>
  );
}
