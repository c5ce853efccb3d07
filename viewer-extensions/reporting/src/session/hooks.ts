import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { useStudy } from '@chordae/ui/study/study.ts';
import { createContext, useContext, useState, useSyncExternalStore } from 'react';
import { keptText } from './kept-text.ts';
import type { Session, SessionState } from './session.ts';

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** One part of the session's state. The component is drawn again only when that part changes. */
export function useReport<Part>(select: (state: SessionState) => Part): Part {
  const session = useSession();
  return useSyncExternalStore(session.subscribe, () => select(session.state()));
}

/** For the parts inside the pane, which waits for the study. */
export function useOpenStudy(): StudyRecord {
  return useStudy(useSession().studyId).data as StudyRecord;
}

/** Text for a dialog, which is still there after a closed tab or an expired sign-in. */
export function useKeptText(name: string): [string, (text: string) => void] {
  const { typist, studyId } = useSession();
  const kept = keptText<string>(typist, studyId, name);
  const [text, setText] = useState(() => kept.read() ?? '');
  return [
    text,
    (typed) => {
      kept.write(typed || undefined);
      setText(typed);
    },
  ];
}
