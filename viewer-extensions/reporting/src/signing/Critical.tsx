import { asActor } from '@chordae/domain/access/current-user.ts';
import { reaches, reachOf } from '@chordae/domain/access/rules.ts';
import { formatDateTime } from '@chordae/domain/dates.ts';
import { CriticalFinding, WAYS_OF_TELLING } from '@chordae/domain/entities/critical-findings.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { CRITICAL_FINDINGS, type Finding } from '@chordae/ui/delivery/critical-findings.ts';
import { TellingDialog } from '@chordae/ui/delivery/TellingDialog.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Button, Group, Text, Textarea } from '@mantine/core';
import { IconPhoneCall } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy, useReport } from '../session/hooks.ts';
import { useShortcuts } from '../use-shortcuts.ts';

function MarkDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { id: studyId } = useOpenStudy();
  const first = useReport(({ content }) => content.conclusions[0]?.sentence ?? '');
  const form = useApiForm({ defaultValues: { finding: first.slice(0, 500) } });
  return (
    <FormDialog
      title="Mark a critical finding"
      submitLabel="Mark as critical"
      isBusy={form.isBusy}
      onClose={onClose}
      onSubmit={form.submit((values) => api.post(CRITICAL_FINDINGS, { studyId, ...values }).then(onClose))}
    >
      <Textarea
        data-autofocus
        label="Finding"
        description="It stays on top of the site’s list until someone records who was told."
        autosize
        maxLength={500}
        {...form.field('finding', required('Say what was found'))}
      />
    </FormDialog>
  );
}

export function CriticalButton(): ReactElement | null {
  const { siteId } = useOpenStudy();
  const user = useCurrentUser().data;
  const [isMarking, setMarking] = useState(false);
  const mayMark = user && reaches(reachOf(asActor(user), CriticalFinding.rights.create), { siteId });
  useShortcuts({ 'Alt+KeyK': () => mayMark && setMarking(true) });
  if (!mayMark) return null;
  return (
    <>
      <Button
        variant="subtle"
        color="gray"
        px={6}
        title="Mark a critical finding (Alt+K)"
        leftSection={<IconPhoneCall size={15} />}
        onClick={() => setMarking(true)}
      >
        Critical
      </Button>
      {isMarking && <MarkDialog onClose={() => setMarking(false)} />}
    </>
  );
}

export function CriticalFindings(): ReactElement {
  const { id: studyId, patient } = useOpenStudy();
  const [telling, setTelling] = useState<Finding>();
  const { data } = useQuery({
    queryKey: ['study', studyId, CriticalFinding.name],
    queryFn: () => api.get<Page<Finding>>(CRITICAL_FINDINGS, { studyId }),
  });
  const told = ({ toldWhom, toldHow, toldAt, recordedBy }: Finding): string =>
    toldAt && toldHow
      ? ` Told: ${toldWhom}, ${WAYS_OF_TELLING[toldHow].toLowerCase()}. Recorded by ${recordedBy}, ${formatDateTime(toldAt, patient.site.timeZone)}.`
      : '';
  return (
    <>
      {data?.data.map((finding) => (
        <Group key={finding.id} gap={8} wrap="nowrap" align="start">
          <StatusBadge tone={finding.toldAt ? 'neutral' : 'bad'}>Critical</StatusBadge>
          <Text size="xs" flex={1}>
            {finding.finding}
            <Text component="span" inherit c="dimmed">
              {told(finding)}
            </Text>
          </Text>
          {!finding.toldAt && finding.actions.includes('recordTold') && (
            <Button variant="default" size="compact-xs" onClick={() => setTelling(finding)}>
              Record who was told
            </Button>
          )}
        </Group>
      ))}
      {telling && (
        <TellingDialog
          finding={telling}
          patientName={formatPatientName(patient)}
          onClose={() => setTelling(undefined)}
        />
      )}
    </>
  );
}
