import type { ReactElement, ReactNode } from 'react';
import { api } from '../client/api.ts';
import { ConfirmDialog } from '../forms/ConfirmDialog.tsx';

export const restoreImages = (studyId: string): Promise<unknown> =>
  api.post(`/api/entity/StudyEntity/RestoreImages/${studyId}`);

interface Props {
  onConfirm: () => unknown;
  onClose: () => void;
  /** What is about to be restored. */
  children: ReactNode;
}

export function RestoreDialog({ onConfirm, onClose, children }: Props): ReactElement {
  return (
    <ConfirmDialog
      title="Restore archived file?"
      message={<>{children} From cold storage this can take hours, and you need not wait here.</>}
      confirmLabel="Restore"
      {...{ onConfirm, onClose }}
    />
  );
}
