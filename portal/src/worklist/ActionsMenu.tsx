import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import type { Icon } from '@tabler/icons-react';
import {
  createContext,
  Suspense,
  useContext,
  useState,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';

export interface Closable {
  onClose: () => void;
}

/** A line of a row's menu, and the dialog that it opens. */
export interface Action<Subject> {
  label: string | ((subject: Subject) => string);
  icon: Icon;
  destructive?: true;
  isFor?: (subject: Subject, user: CurrentUser) => boolean;
  dialog: ComponentType<Subject & Closable>;
}

type Open = <Subject extends object>(dialog: ComponentType<Subject & Closable>, subject: Subject) => void;
const OpenDialog = createContext<Open>(() => {});
const DialogsClosed = createContext(0);

/** Goes up once the lists show what a dialog did. */
export const useDialogsClosed = (): number => useContext(DialogsClosed);
export const useOpenDialog = (): Open => useContext(OpenDialog);

/** Keeps a row's dialog outside the table, so that it stays open when its row leaves the list. */
export function DialogHost({ children }: { children: ReactNode }): ReactElement {
  const [shown, show] = useState<ReactNode>();
  const [closed, setClosed] = useState(0);
  async function close(dialog: ReactNode): Promise<void> {
    // One whose work outlasted it must not close the next.
    show((current) => (current === dialog ? undefined : current));
    void queryClient.invalidateQueries({ queryKey: ['trend'] });
    await queryClient.invalidateQueries({ queryKey: ['studies'] });
    setClosed((count) => count + 1);
  }
  const open: Open = (Dialog, subject) => {
    const dialog: ReactNode = <Dialog {...subject} onClose={() => void close(dialog)} />;
    show(dialog);
  };
  return (
    <OpenDialog.Provider value={open}>
      <DialogsClosed.Provider value={closed}>{children}</DialogsClosed.Provider>
      <Suspense>{shown}</Suspense>
    </OpenDialog.Provider>
  );
}

interface Props<Subject> {
  label?: string;
  actions: Action<Subject>[];
  subject: Subject;
}

export function ActionsMenu<Subject extends object>(props: Props<Subject>): ReactElement {
  const { label: menuLabel = 'Actions', actions, subject } = props;
  const user = useSignedInUser();
  const open = useOpenDialog();
  const offered = actions
    .filter(({ isFor }) => isFor?.(subject, user) ?? true)
    .map(({ label, icon, destructive, dialog }) => ({
      label: typeof label === 'string' ? label : label(subject),
      icon,
      destructive,
      onClick: () => open(dialog, subject),
    }));
  return <RowMenu label={menuLabel} actions={offered} />;
}
