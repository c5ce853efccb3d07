import { describeStrip, printedSheet } from '@chordae/domain/ecg/strip.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { EcgStrip } from '@chordae/domain/entities/recorders.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Paper } from '@chordae/ui/ecg/Paper.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { ActionIcon, Group, Text, TextInput } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import classes from '../editor/Editor.module.css';
import { useOpenStudy, useReport } from '../session/hooks.ts';
import { studyPath } from '../session/queries.ts';

const withSheets = ({
  data,
}: Page<Row<typeof EcgStrip>>): (Row<typeof EcgStrip> & { sheet: ReturnType<typeof printedSheet> })[] =>
  data.map((row) => ({ ...row, sheet: printedSheet(row.strip) }));
const failed = (error: unknown): void => toastError('The strip was not changed', error);

export function Strips(): ReactElement | null {
  const { id: studyId, ecgId } = useOpenStudy();
  const editable = useReport((state) => state.editable);
  const { data } = useQuery({
    queryKey: ['study', studyId, EcgStrip.name],
    queryFn: () => api.get<Page<Row<typeof EcgStrip>>>('/api/entity/EcgStripEntity', { studyId, orderBy: 'id' }),
    select: withSheets,
    enabled: ecgId !== null,
  });
  const pathOf = (id: string): string => `${studyPath(studyId)}/ecgStrips/${id}`;
  if (!ecgId || !data?.length) return null;
  return (
    <section aria-label="ECG strips">
      <h3 className={classes.heading}>ECG strips</h3>
      {data.map(({ id, caption, strip, sheet }, index) => (
        <div key={id}>
          <Paper sheet={sheet} aria-label={`Strip ${index + 1}`} />
          <Group gap={6} wrap="nowrap">
            <TextInput
              key={caption}
              variant="unstyled"
              flex={1}
              aria-label={`Caption of strip ${index + 1}`}
              placeholder={editable ? 'Caption' : undefined}
              maxLength={EcgStrip.fields.caption.maxLength}
              readOnly={!editable}
              defaultValue={caption ?? ''}
              onBlur={({ target: { value } }) =>
                value !== (caption ?? '') && api.put(pathOf(id), { caption: value }).catch(failed)
              }
            />
            <Text size="11px" c="dimmed">
              {describeStrip(strip)}
            </Text>
            {editable && (
              <ActionIcon
                size={24}
                aria-label={`Remove strip ${index + 1}`}
                onClick={() => api.delete(pathOf(id)).catch(failed)}
              >
                <IconX size={14} stroke={1.6} />
              </ActionIcon>
            )}
          </Group>
        </div>
      ))}
    </section>
  );
}
