import { UPLOAD_OUTCOMES, type UploadLine, type UploadOutcome } from '@chordae/domain/uploads.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { StatusBadge, type Tone } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor, Group, Stack } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';

const PAGE_SIZE = 100;
/** In the order of the lines: what needs attention comes first. */
const TONES: [UploadOutcome, Tone][] = [
  ['REFUSED', 'bad'],
  ['HELD', 'caution'],
  ['SKIPPED', 'neutral'],
  ['DUPLICATE', 'neutral'],
  ['FILED', 'good'],
];

const COLUMNS: Column<UploadLine & { id: string; tone: Tone }>[] = [
  { label: 'File', width: '32%', cell: ({ name }) => name },
  {
    label: 'Result',
    width: 104,
    cell: ({ outcome, tone }) => <StatusBadge tone={tone}>{UPLOAD_OUTCOMES[outcome]}</StatusBadge>,
  },
  { label: 'Detail', cell: ({ message }) => message },
  {
    label: 'Link',
    unlabelled: true,
    width: 96,
    cell: ({ studyId, outcome }) =>
      (studyId ?? outcome === 'HELD') && (
        <Anchor component={Link} size="xs" to={studyId ? studyPagePath(studyId) : '/reconciliation'}>
          {studyId ? 'View study' : 'Review'}
        </Anchor>
      ),
  },
];

export function ResultLines({ lines, height }: { lines: UploadLine[]; height: string }): ReactElement {
  const [pageNo, setPageNo] = useState(1);
  const groups = TONES.map(([outcome, tone]) => ({
    outcome,
    tone,
    own: lines.filter((line) => line.outcome === outcome),
  }));
  const sorted = groups.flatMap(({ own, tone }) =>
    own.map((line, index) => ({ ...line, tone, id: `${line.outcome} ${index}` })),
  );
  return (
    <Stack gap={6} mah={height}>
      <Group gap={6} role="status" aria-label="Totals">
        {groups.map(
          ({ outcome, tone, own }) =>
            own.length > 0 && (
              <StatusBadge key={outcome} tone={tone}>
                {own.length} {UPLOAD_OUTCOMES[outcome].toLowerCase()}
              </StatusBadge>
            ),
        )}
      </Group>
      <DataTable
        label="Files"
        columns={COLUMNS}
        items={sorted.slice((pageNo - 1) * PAGE_SIZE, pageNo * PAGE_SIZE)}
        footer={
          lines.length > PAGE_SIZE && (
            <Paginator
              pageNo={pageNo}
              pageSize={PAGE_SIZE}
              totalCount={lines.length}
              nouns={['file', 'files']}
              onPage={setPageNo}
            />
          )
        }
      />
    </Stack>
  );
}
