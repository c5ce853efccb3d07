import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { StructuredReport } from '@chordae/domain/entities/measurements.ts';
import type { Change } from '@chordae/domain/hub-events.ts';
import type { EditorContext, WorkingReport } from '@chordae/domain/reports/working.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { hub } from '@chordae/ui/client/hub.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { useStudyDocuments } from '@chordae/ui/study/study-documents.ts';
import { useStudy } from '@chordae/ui/study/study.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { useDidUpdate, useWindowEvent } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useLayoutEffect, useState, type ReactElement, type ReactNode } from 'react';
import { useMeasurements } from '../measurements/editing/use-measurements.ts';
import { SessionContext } from './hooks.ts';
import { contextQuery, refreshStudy, reportQuery } from './queries.ts';
import { Session } from './session.ts';

interface Props {
  studyId: string;
  warnOnLeaving: boolean;
  children: ReactNode;
}

interface Loaded extends Props {
  user: CurrentUser;
  study: StudyRecord;
  report: WorkingReport;
  context: EditorContext;
}

function OpenSession({ studyId, warnOnLeaving, children, user, study, report, context }: Loaded): ReactElement {
  const [session] = useState(() => new Session(user, report, context));
  const { measurements } = useMeasurements(studyId);
  const { values, withheld } = measurements ?? context;
  const editor = measurements?.editor;
  useEffect(() => editor?.resume(session.typist), [editor, session]);
  useLayoutEffect(() => session.follow({ ...context, values, withheld }), [session, context, values, withheld]);
  useEffect(() => session.receive(report), [session, report]);
  const testDataId = useStudyDocuments(studyId).data?.find(({ fileType }) => fileType === 'HOLTER_REPORT')?.id;
  // These change the draft or the rights to it, and write nothing that the report's own queries listen for.
  useDidUpdate(
    () => void refreshStudy(studyId),
    [study.studyType, study.studyDate, study.amending, testDataId, report.signed?.addenda.length],
  );
  // A cart's report may bring wall scores and no reading.
  useEffect(() => {
    const onChanged = ({ entity, studyId: changed }: Change): void => {
      if (entity === StructuredReport.name && changed === studyId) void refreshStudy(studyId);
    };
    hub().on('Changed', onChanged);
    return () => void hub().off('Changed', onChanged);
  }, [studyId]);

  useWindowEvent('online', () => void session.autosave());
  useWindowEvent('pagehide', () => void session.autosave({ keepalive: true }));
  useWindowEvent('beforeunload', (event) => {
    const { unsaved, failure, conflict } = session.state();
    if (unsaved && (warnOnLeaving || failure || conflict)) event.preventDefault();
  });
  useEffect(
    () => () =>
      void session.autosave().then((saved) => {
        if (!saved)
          toastError('Not saved', 'Your text is kept in this browser, and comes back when you open the study.');
      }),
    [session],
  );
  return <SessionContext.Provider value={session}>{children}</SessionContext.Provider>;
}

export function SessionProvider(props: Props): ReactElement {
  const { studyId } = props;
  const queries = [
    useCurrentUser(),
    useStudy(studyId),
    useQuery(reportQuery(studyId)),
    useQuery(contextQuery(studyId)),
  ] as const;
  const [{ data: user }, { data: study }, { data: report }, { data: context }] = queries;
  if (user && study && report && context)
    return <OpenSession key={user.id} {...props} {...{ user, study, report, context }} />;
  const error = queries.find((query) => query.error)?.error;
  if (error)
    return (
      <ErrorState title="There was an error loading the study:" error={error} onRetry={() => refreshStudy(studyId)} />
    );
  return <LoadingState label="Loading the report…" />;
}
