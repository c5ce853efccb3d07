import { Suspense, type ReactElement } from 'react';
import { LoadingState } from '../feedback/States.tsx';
import { warmable } from '../warmable.tsx';
import { PictureViewer } from './PictureViewer.tsx';

export interface FileViewerProps {
  url: string;
  /** What it is, for a person: `referral`. */
  name: string;
  /** A picture of a long PDF's first page, to read while the rest opens. */
  firstPageUrl?: string;
}

/** pdf.js is large, so it is fetched when a page has time to spare or a document is first wanted. */
const PdfViewer = warmable<FileViewerProps>(async () => (await import('./PdfViewer.tsx')).default);

/** For idle time, so that the first document opens as fast as the next. A failure is left for that one to report. */
export function warmPdfViewer(): void {
  PdfViewer.warm().catch(() => {});
}

/** A PDF or a picture, with pages, zoom, rotation and search. It fills the height that it is given. */
export function FileViewer({ contentType, ...props }: FileViewerProps & { contentType: string | null }): ReactElement {
  if (contentType?.startsWith('image/')) return <PictureViewer key={props.url} {...props} />;
  return (
    <Suspense fallback={<LoadingState label={`Opening ${props.name}…`} />}>
      <PdfViewer key={props.url} {...props} />
    </Suspense>
  );
}
