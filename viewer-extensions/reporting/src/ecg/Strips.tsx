import { describeStrip, printedSheet } from '@chordae/domain/ecg/strip.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { EcgStrip } from '@chordae/domain/entities/recorders.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Paper } from '@chordae/ui/ecg/Paper.tsx';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Caption } from '../editor/Caption.tsx';
import classes from '../editor/Editor.module.css';
import { useOpenStudy } from '../session/hooks.ts';
import { studyPath } from '../session/queries.ts';

const withSheets = ({
  data,
}: Page<Row<typeof EcgStrip>>): (Row<typeof EcgStrip> & { sheet: ReturnType<typeof printedSheet> })[] =>
  data.map((row) => ({ ...row, sheet: printedSheet(row.strip) }));

export function Strips(): ReactElement | null {
  const { id: studyId, ecgId } = useOpenStudy();
  const { data } = useQuery({
    queryKey: ['study', studyId, EcgStrip.name],
    queryFn: () => api.get<Page<Row<typeof EcgStrip>>>('/api/entity/EcgStripEntity', { studyId, orderBy: 'id' }),
    select: withSheets,
    enabled: ecgId !== null,
  });
  if (!ecgId || !data?.length) return null;
  return (
    <section aria-label="ECG strips">
      <h3 className={classes.heading}>ECG strips</h3>
      {data.map(({ id, caption, strip, sheet }, index) => (
        <div key={id}>
          <Paper sheet={sheet} aria-label={`Strip ${index + 1}`} />
          <Caption
            kind="strip"
            number={index + 1}
            path={`${studyPath(studyId)}/ecgStrips/${id}`}
            caption={caption}
            maxLength={EcgStrip.fields.caption.maxLength}
          >
            <Text size="11px" c="dimmed">
              {describeStrip(strip)}
            </Text>
          </Caption>
        </div>
      ))}
    </section>
  );
}
