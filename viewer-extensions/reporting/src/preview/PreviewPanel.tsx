import { ReportPreview } from '@chordae/ui/documents/ReportPreview.tsx';
import type { ReactElement } from 'react';

export function PreviewPanel({ studyId }: { studyId: string }): ReactElement {
  return <ReportPreview key={studyId} studyId={studyId} working />;
}
