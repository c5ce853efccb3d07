import type { FileRules, StoredFile } from '@chordae/domain/entities/model/field.ts';
import { typeProblem } from '@chordae/domain/entities/model/file-types.ts';
import { LARGEST_UPLOAD_BYTES } from '@chordae/domain/entities/templates.ts';
import { overLimit } from '@chordae/domain/sizes.ts';
import { withQuery } from '@chordae/ui/client/api.ts';
import { ActionIcon, Anchor, Button, FileButton, Group, Input, Text } from '@mantine/core';
import { IconFile, IconTrash } from '@tabler/icons-react';
import { useEffect, useMemo, useRef, useState, type DragEvent, type ReactElement } from 'react';
import classes from '../Admin.module.css';
import type { FileChanges } from './draft.ts';

interface Props {
  label: string;
  rules: FileRules;
  /** Where the field's files are read, and its stored value. */
  path: string;
  stored: unknown;
  error?: string;
  /** Without them the field is only shown. */
  changes?: FileChanges;
  onChange?: (changes: FileChanges) => void;
}

interface Shown {
  name: string;
  href?: string;
  isPicture: boolean;
  onRemove?: () => void;
}

function Attached({ name, href, isPicture, onRemove }: Shown): ReactElement {
  return (
    <>
      {isPicture && href && <img src={href} alt={name} />}
      <Group gap={6} wrap="nowrap">
        <IconFile size={15} style={{ flex: 'none' }} />
        <Anchor
          href={href}
          target="_blank"
          size="xs"
          truncate
          mr="auto"
          c={href ? undefined : 'inherit'}
          underline={href ? 'hover' : 'never'}
        >
          {name}
        </Anchor>
        {onRemove && (
          <ActionIcon size="sm" aria-label={`Delete ${name}`} onClick={onRemove}>
            <IconTrash size={15} />
          </ActionIcon>
        )}
      </Group>
    </>
  );
}

const BITMAP = /^image\/(png|jpeg|gif|webp|bmp)$/;

/** Only a bitmap gets an address, since anything else opened from one could run as a page of ours. */
function Pending({ file, onRemove }: { file: File; onRemove: () => void }): ReactElement {
  const href = useMemo(() => (BITMAP.test(file.type) ? URL.createObjectURL(file) : undefined), [file]);
  useEffect(() => () => URL.revokeObjectURL(href ?? ''), [href]);
  return <Attached name={file.name} href={href} isPicture onRemove={onRemove} />;
}

/** Some fields keep less than a whole description: a picture's only its hash, and a site's wording its content. */
function filesIn(stored: unknown, fileName: string): StoredFile[] {
  if (Array.isArray(stored)) return stored;
  if (typeof stored === 'string') return [{ fileName, hash: stored, contentType: 'image/png' }];
  return Object.keys(stored ?? {}).length > 0 ? [{ fileName, hash: '', contentType: '', ...(stored as object) }] : [];
}

function problemOf(file: File, { accept }: FileRules): string | undefined {
  if (file.size === 0) return 'The file is empty';
  return file.size > LARGEST_UPLOAD_BYTES ? overLimit(LARGEST_UPLOAD_BYTES) : typeProblem(file, accept);
}

export function FileField({ label, rules, path, stored, error, changes, onChange }: Props): ReactElement {
  const [refusals, setRefusals] = useState<string[]>([]);
  const [isOver, setOver] = useState(false);
  const forget = useRef<() => void>(null);
  const { add, remove } = changes ?? { add: [], remove: [] };
  const kept = filesIn(stored, label).filter(({ hash }) => !remove.includes(hash) && (rules.many || add.length === 0));

  function take(offered: File[]): void {
    const problems = offered.map((file, index) =>
      index > 0 && !rules.many ? 'This field takes one file' : problemOf(file, rules),
    );
    setRefusals(offered.flatMap(({ name }, index) => (problems[index] ? [`${name}: ${problems[index]}`] : [])));
    const fit = offered.filter((_, index) => !problems[index]);
    if (fit.length > 0) onChange?.({ remove, add: rules.many ? [...add, ...fit] : fit });
    forget.current?.();
  }
  function drag(event: DragEvent): void {
    event.preventDefault();
    setOver(event.type === 'dragover');
    if (event.type === 'drop') take([...event.dataTransfer.files]);
  }

  const problems = [...refusals, ...(error ? [error] : [])].join('\n');
  return (
    <Input.Wrapper
      label={label}
      size="xs"
      error={problems}
      errorProps={{ mt: 5, style: { whiteSpace: 'pre-line' } }}
      role="group"
      aria-label={label}
    >
      <div
        className={classes.drop}
        data-over={isOver || undefined}
        {...(onChange && { onDragOver: drag, onDragLeave: drag, onDrop: drag })}
      >
        {kept.map(({ fileName, hash, contentType }) => (
          <Attached
            key={hash}
            name={fileName}
            href={withQuery(path, { hash })}
            isPicture={contentType.startsWith('image/')}
            onRemove={onChange && (() => onChange({ add, remove: [...remove, hash] }))}
          />
        ))}
        {add.map((file) => (
          <Pending
            key={`${file.name} ${file.lastModified}`}
            file={file}
            onRemove={() => onChange?.({ remove, add: add.filter((other) => other !== file) })}
          />
        ))}
        <Group gap={8} justify="space-between">
          <Text size="xs" c="dimmed">
            {kept.length + add.length === 0
              ? 'No File Attached'
              : onChange && `Drop a file to ${rules.many ? 'add' : 'replace'} it`}
          </Text>
          {onChange && (
            <FileButton
              multiple={rules.many}
              resetRef={forget}
              accept={rules.accept.join(',')}
              onChange={(chosen: File | File[] | null) => take([chosen ?? []].flat())}
            >
              {(props) => (
                <Button variant="default" size="compact-xs" fz={12} {...props}>
                  Choose a file
                </Button>
              )}
            </FileButton>
          )}
        </Group>
      </div>
    </Input.Wrapper>
  );
}
