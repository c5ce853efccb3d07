import { IconUpload } from '@tabler/icons-react';
import { fromEvent } from 'file-selector';
import { useState, type DragEvent, type ReactElement, type ReactNode } from 'react';
import classes from './DropZone.module.css';

interface Props {
  /** Names the file input. */
  label: string;
  /** Narrows the chooser only. Dropped files all reach `onFiles`, so that each refusal can name its cause. */
  accept?: string;
  multiple?: boolean;
  disabled?: boolean;
  onFiles: (files: File[]) => void;
  children?: ReactNode;
}

/** Takes files that are dropped on it, or chosen after a click or a key. */
export function DropZone({ label, accept, multiple, disabled, onFiles, children }: Props): ReactElement {
  const [isOver, setOver] = useState(false);
  function take(files: FileList | File[] | null): void {
    if (files?.length && !disabled) onFiles([...files]);
  }
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover' && !disabled);
    // A folder is taken as the files in it, each with its `relativePath`.
    if (event.type === 'drop') void fromEvent(event.nativeEvent).then((files) => take(files as File[]));
  }
  return (
    <label className={classes.zone} data-over={isOver || undefined} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <input
        type="file"
        aria-label={label}
        accept={accept}
        multiple={multiple}
        disabled={disabled}
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // A refused file is corrected and chosen again.
          currentTarget.value = '';
        }}
      />
      <IconUpload size={16} stroke={1.6} />
      <span>{children ?? `Drop ${multiple ? 'files' : 'a file'} here, or click to choose`}</span>
    </label>
  );
}
