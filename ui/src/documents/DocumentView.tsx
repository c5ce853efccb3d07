import { ActionIcon, Group, Loader, SegmentedControl, Tooltip } from '@mantine/core';
import {
  IconDownload,
  IconExternalLink,
  IconFileTypeDocx,
  IconZoomIn,
  IconZoomOut,
  type Icon,
} from '@tabler/icons-react';
import { useQuery, type QueryKey } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { request, withQuery, type Parameters } from '../client/api.ts';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import classes from './documents.module.css';
import { loadPdfReader, PdfPages } from './PdfPages.tsx';

const FORMATS = [
  { value: 'pdf', label: 'PDF' },
  { value: 'txt', label: 'Text' },
];

const TEXT_FAILED = 'Unable to load report txt data for the selected template.';

interface Props {
  /** The address without its extension. */
  path: string;
  parameters?: Parameters;
  queryKey: QueryKey;
  hasWordCopy?: boolean;
  firstFormat?: 'pdf' | 'txt';
  mayDownload?: boolean;
  /** Shown in the toolbar. */
  children?: ReactNode;
}

async function fetchDocument(address: string, format: string, signal: AbortSignal): Promise<Blob | string> {
  if (format === 'txt') return (await request(address, { signal })).text();
  const [response] = await Promise.all([request(address, { signal }), loadPdfReader()]);
  return response.blob();
}

function LinkIcon(props: { label: string; icon: Icon; href: string; isDownload?: boolean }): ReactElement {
  const opening = props.isDownload ? { download: true } : { target: '_blank' };
  return (
    <Tooltip label={props.label}>
      <ActionIcon component="a" href={props.href} aria-label={props.label} {...opening}>
        <props.icon size={17} />
      </ActionIcon>
    </Tooltip>
  );
}

/** A report as its PDF or its text, exactly as the server makes it. It fills the height that it is given. */
export function DocumentView({
  path,
  parameters,
  queryKey,
  hasWordCopy,
  firstFormat = 'pdf',
  mayDownload = true,
  children,
}: Props): ReactElement {
  const [format, setFormat] = useState<string>(firstFormat);
  const [isZoomed, setZoomed] = useState(false);
  const address = (extension: string, more?: Parameters): string =>
    withQuery(`${path}.${extension}`, { ...parameters, ...more });
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: [...queryKey, address(format)],
    queryFn: ({ signal }) => fetchDocument(address(format), format, signal),
    // An earlier wording must never flash up as if it were the report.
    gcTime: 0,
    staleTime: 0,
  });
  const zoomLabel = isZoomed ? 'Fit to width' : 'Zoom in';

  return (
    <div className={classes.view}>
      <Group gap={6} className={classes.toolbar}>
        <SegmentedControl aria-label="Format" data={FORMATS} value={format} onChange={setFormat} />
        {children}
        <Group gap={2} ml="auto" wrap="nowrap">
          {isFetching && data !== undefined && <Loader size={14} mr={6} aria-label="Updating" />}
          {format === 'pdf' && (
            <Tooltip label={zoomLabel}>
              <ActionIcon aria-label={zoomLabel} onClick={() => setZoomed(!isZoomed)}>
                {isZoomed ? <IconZoomOut size={17} /> : <IconZoomIn size={17} />}
              </ActionIcon>
            </Tooltip>
          )}
          <LinkIcon label="Open in a new tab, to print" icon={IconExternalLink} href={address(format)} />
          {hasWordCopy && mayDownload && (
            <LinkIcon
              label="Download for Word"
              icon={IconFileTypeDocx}
              href={address('docx', { download: true })}
              isDownload
            />
          )}
          {mayDownload && (
            <LinkIcon label="Download" icon={IconDownload} href={address(format, { download: true })} isDownload />
          )}
        </Group>
      </Group>
      <div className={classes.desk} tabIndex={0} role="document" aria-label="Report preview">
        {error ? (
          <ErrorState
            title={format === 'txt' ? TEXT_FAILED : 'Issue loading report.'}
            error={error}
            onRetry={refetch}
          />
        ) : data === undefined ? (
          <LoadingState label="Preparing the report…" />
        ) : typeof data === 'string' ? (
          <pre className={classes.text}>{data}</pre>
        ) : (
          <PdfPages pdf={data} isZoomed={isZoomed} />
        )}
      </div>
    </div>
  );
}
