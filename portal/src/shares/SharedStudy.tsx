import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { LinkState, SharedStudy as Heading } from '@chordae/domain/shares.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { DocumentView } from '@chordae/ui/documents/DocumentView.tsx';
import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import { clipsQuery } from '@chordae/viewer-echo/reading/clips.ts';
import { Tabs, Text, Title } from '@mantine/core';
import { useDocumentTitle, useMediaQuery } from '@mantine/hooks';
import { IconFileText, IconPlayerPlay } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import classes from './Shared.module.css';
import { SharedImages } from './SharedImages.tsx';

const RESTORE_CHECK_MS = 10_000;

function Panes({ studyId, state }: { studyId: string; state: Heading['report'] }): ReactElement {
  const clips = useQuery({
    ...clipsQuery(studyId),
    // A visitor has no hub to say that images are back from the archive.
    refetchInterval: ({ state: { data } }) => data?.some((clip) => clip.archived) && RESTORE_CHECK_MS,
  });
  const isWide = useMediaQuery('(width >= 1100px)', false, { getInitialValueInEffect: false });
  const [tab, setTab] = useState<string | null>(state === 'UNSIGNED' ? 'images' : 'report');
  const report =
    state === 'SIGNED' ? (
      <DocumentView path={`/api/entity/StudyEntity/${studyId}/signed-report`} queryKey={['shared', studyId]} />
    ) : (
      <EmptyState title={state === 'WITHHELD' ? 'The report is being corrected' : 'No signed report yet'}>
        This link will show the report once a doctor has signed it.
      </EmptyState>
    );
  const images = <Loaded query={clips}>{(loaded) => <SharedImages studyId={studyId} clips={loaded} />}</Loaded>;

  if (clips.data?.length === 0) return <main className={classes.pane}>{report}</main>;
  if (isWide) {
    return (
      <main className={classes.sideBySide}>
        {report}
        {images}
      </main>
    );
  }
  return (
    <Tabs
      component="main"
      inverted
      value={tab}
      onChange={setTab}
      className={classes.tabs}
      styles={{ tab: { justifyContent: 'center' }, tabLabel: { flex: 'none' } }}
    >
      <Tabs.Panel value="report" className={classes.pane}>
        {report}
      </Tabs.Panel>
      {/* A hidden loop would go on using the phone's battery. */}
      <Tabs.Panel value="images" className={classes.pane}>
        {tab === 'images' && images}
      </Tabs.Panel>
      <Tabs.List grow>
        <Tabs.Tab value="report" h={50} leftSection={<IconFileText size={18} />}>
          Report
        </Tabs.Tab>
        <Tabs.Tab value="images" h={50} leftSection={<IconPlayerPlay size={18} />}>
          Images{clips.data && ` (${clips.data.length})`}
        </Tabs.Tab>
      </Tabs.List>
    </Tabs>
  );
}

export default function SharedStudy({ link: { studyId, expiryDate } }: { link: LinkState }): ReactElement {
  // The title stays in the browser's history, so it names nobody.
  useDocumentTitle('Shared study · Chordae');
  const heading = useQuery({
    queryKey: ['shared', studyId],
    queryFn: () => api.get<Heading>(`/api/entity/StudyEntity/${studyId}/shared`),
  });
  return (
    <div className={classes.page}>
      <Loaded query={heading}>
        {({ patientName, patientId, dob, studyType, studyDate, siteName, timeZone, report }) => (
          <>
            <header className={classes.header}>
              <div>
                <Title order={1} size="h3">
                  {patientName}
                </Title>
                <Text size="xs">
                  {patientId} · D.O.B {dob ? formatDate(dob) : 'unknown'} · {STUDY_TYPES[studyType]}{' '}
                  {formatDate(localDate(studyDate, timeZone))}
                </Text>
              </div>
              <Text fz={12} c="dimmed">
                Shared by {siteName} until {formatDate(localDate(expiryDate, timeZone))}
              </Text>
            </header>
            <Panes studyId={studyId} state={report} />
          </>
        )}
      </Loaded>
    </div>
  );
}
