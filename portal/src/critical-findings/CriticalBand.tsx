import { formatDateTime } from '@chordae/domain/dates.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { api, explain, type Page } from '@chordae/ui/client/api.ts';
import { CRITICAL_FINDINGS, type Finding } from '@chordae/ui/delivery/critical-findings.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { Anchor, Button, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import classes from './CriticalBand.module.css';

const TellingDialog = lazy(async () => ({
  default: (await import('@chordae/ui/delivery/TellingDialog.tsx')).TellingDialog,
}));

function Line({ finding }: { finding: Finding }): ReactElement {
  const patient = useStudy(finding.studyId).data?.patient;
  const [isTelling, setTelling] = useState(false);
  const patientName = patient ? formatPatientName(patient) : 'Open the study';
  return (
    <Group gap={10} wrap="nowrap" h={30}>
      <StatusBadge tone="bad">Critical</StatusBadge>
      <Anchor component={Link} to={studyPagePath(finding.studyId)} size="xs" fw={600} flex="none">
        {patientName}
      </Anchor>
      <Text size="xs" truncate title={finding.finding} flex={1}>
        {finding.finding}
      </Text>
      <Text fz={12} c="dimmed" flex="none">
        {patient &&
          `${patient.site.siteName} · ${finding.markedBy}, ${formatDateTime(finding.created, patient.site.timeZone)}`}
      </Text>
      {finding.actions.includes('recordTold') && (
        <Button variant="default" size="compact-xs" flex="none" onClick={() => setTelling(true)}>
          Record who was told
        </Button>
      )}
      <Suspense>
        {isTelling && <TellingDialog finding={finding} patientName={patientName} onClose={() => setTelling(false)} />}
      </Suspense>
    </Group>
  );
}

/** Stands above the lists whatever their filters, until each finding has been passed on. */
export function CriticalBand(): ReactElement | null {
  const { data, error } = useQuery({
    queryKey: ['studies', 'critical'],
    queryFn: () => api.get<Page<Finding>>(`${CRITICAL_FINDINGS}/untold`),
  });
  if (!error && !data?.totalCount) return null;
  const more = data ? data.totalCount - data.data.length : 0;
  return (
    <section className={classes.band} aria-label="Critical findings">
      {error && <Text size="xs">Critical findings could not be checked. {explain(error)}</Text>}
      {data?.data.map((finding) => (
        <Line key={finding.id} finding={finding} />
      ))}
      {more > 0 && <Text size="xs">And {more} more.</Text>}
    </section>
  );
}
