import { formatDateTime } from '@chordae/domain/dates.ts';
import { isEcgWaveform } from '@chordae/domain/ecg/waveform.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { DocumentType } from '@chordae/domain/study-documents.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { FileViewer } from '@chordae/ui/documents/FileViewer.tsx';
import { TwelveLeadView } from '@chordae/ui/ecg/TwelveLeadView.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { useStudyDocuments } from '@chordae/ui/study/study-documents.ts';
import { NativeSelect } from '@mantine/core';
import { IconFileOff } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import classes from './Documents.module.css';

const LONG_PDF_BYTES = 2_000_000;

interface Props {
  study: StudyRecord;
  label: string;
  /** Within a sentence. */
  name: string;
  fileTypes: DocumentType[];
}

/** A study's documents of one kind, the newest shown first. */
export function Documents({ study, label, name, fileTypes }: Props): ReactElement {
  const { data, error, refetch } = useStudyDocuments(study.id);
  const files = data?.filter(({ fileType }) => fileTypes.some((each) => each === fileType));
  // A choice lasts until a newer file comes.
  const [chosen, choose] = useState<{ id: string; among: number }>();
  if (!files)
    return error ? <ErrorState title={`Issue loading ${name}`} error={error} onRetry={refetch} /> : <LoadingState />;
  const file = files.find(({ id }) => id === chosen?.id && files.length === chosen.among) ?? files[0];
  if (!file)
    return <EmptyState title={`No ${label} has been uploaded`} icon={<IconFileOff size={28} stroke={1.5} />} />;
  const { timeZone } = study.patient.site;
  const isReplaced = file.fileType === 'HOLTER_REPORT' && file !== files[0];
  return (
    <div className={classes.pane}>
      {(files.length > 1 || file.namesSomeoneElse) && (
        <div className={classes.strip}>
          {files.length > 1 && (
            <NativeSelect
              aria-label={`${label} file`}
              value={file.id}
              data={files.map(({ id, fileName, created }) => ({
                value: id,
                label: `${formatDateTime(created, timeZone)} · ${fileName}`,
              }))}
              onChange={({ target }) => choose({ id: target.value, among: files.length })}
            />
          )}
          {isReplaced && <StatusBadge tone="caution">Replaced by a later upload</StatusBadge>}
          {file.namesSomeoneElse && (
            <StatusBadge tone="bad">This patient’s surname and ID are not in its first pages</StatusBadge>
          )}
        </div>
      )}
      <div className={classes.body}>
        {isEcgWaveform(file.sopClassUid) ? (
          <TwelveLeadView
            fileId={file.id}
            title={`${formatPatientName(study.patient)} (${study.patient.patientId})`}
            taken={file.contentTime && formatDateTime(file.contentTime, timeZone)}
          />
        ) : (
          <FileViewer
            url={`/api/files/${file.id}`}
            name={name}
            firstPageUrl={(file.byteSize ?? 0) > LONG_PDF_BYTES ? `/api/files/${file.id}/firstPage` : undefined}
            contentType={file.contentType}
          />
        )}
      </div>
    </div>
  );
}
