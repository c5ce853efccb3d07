import { formatCount } from '@chordae/domain/counts.ts';
import { formatDate } from '@chordae/domain/dates.ts';
import { GENDERS, keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Logbook as Book, LogbookEntry } from '@chordae/domain/insight/figures.ts';
import { withQuery } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { CsvButton } from '@chordae/ui/tables/CsvButton.tsx';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { DateRangeFilter } from '@chordae/ui/tables/DateRangeFilter.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import { ReportStatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { Anchor, Group, NativeSelect, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { useAnswer } from '../shell/administration.ts';
import { Tiles } from './Tiles.tsx';
import { useChoices } from './use-choices.ts';

const PATH = '/api/entity/StudyEntity/logbook';
const PAGE_SIZE = 20;

const COLUMNS: Column<LogbookEntry>[] = [
  {
    label: 'Date',
    width: 110,
    cell: ({ id, date }) => (
      <Anchor component={Link} to={studyPagePath(id)} inherit>
        {formatDate(date)}
      </Anchor>
    ),
  },
  { label: 'Site', cell: ({ siteName }) => siteName },
  { label: 'Study Type', cell: ({ studyType }) => STUDY_TYPES[studyType] },
  { label: 'Accession Number', cell: ({ accessionNumber }) => accessionNumber ?? '–' },
  { label: 'Age', width: 80, cell: ({ age }) => age ?? '–' },
  { label: 'Gender', width: 90, cell: ({ gender }) => GENDERS[gender] },
  { label: 'Sonographer', cell: ({ sonographer }) => sonographer ?? '–' },
  { label: 'Reporting Doctor', cell: ({ reportingDoctor }) => reportingDoctor ?? '–' },
  { label: 'Report Status', cell: ({ reportStatus }) => <ReportStatusBadge status={reportStatus} /> },
];

function Entries({ trainees }: { trainees: string[] }): ReactElement {
  const { name } = useSignedInUser();
  const [{ from, to, page, ...choices }, choose] = useChoices<'trainee' | 'from' | 'to' | 'page'>();
  const trainee = [choices.trainee, name].find((one) => one && trainees.includes(one)) ?? trainees[0];
  const paging = { pageNo: Number(page) || 1, pageSize: PAGE_SIZE };
  const book = useAnswer<Book>(PATH, { trainee, from, to, ...paging });
  return (
    <>
      <Group gap={8}>
        <NativeSelect
          aria-label="Trainee"
          data={trainees}
          value={trainee}
          onChange={({ currentTarget }) => choose({ trainee: currentTarget.value, page: '' })}
        />
        <DateRangeFilter
          label="Study Date"
          from={from ?? ''}
          to={to ?? ''}
          onChange={(end) => choose({ ...end, page: '' })}
        />
        <Text fz={12} c="dimmed" ml="auto">
          The export has no patient names, ids or birth dates.
        </Text>
        <CsvButton what="logbook" href={withQuery(`${PATH}.csv`, { trainee, from, to })} />
      </Group>
      <Loaded query={book}>
        {({ data, totalCount, volume }) => (
          <>
            <Tiles
              tiles={[
                { label: 'All studies', value: formatCount(totalCount) },
                ...keysOf(STUDY_TYPES).flatMap((type) =>
                  volume[type] ? { label: STUDY_TYPES[type], value: formatCount(volume[type]) } : [],
                ),
              ]}
            />
            <DataTable
              label="Logbook"
              columns={COLUMNS}
              items={data}
              state={totalCount === 0 && <EmptyState title="No studies on these dates" />}
              footer={
                <Paginator
                  {...paging}
                  totalCount={totalCount}
                  nouns={['study', 'studies']}
                  onPage={(pageNo) => choose({ page: `${pageNo}` })}
                />
              }
            />
          </>
        )}
      </Loaded>
    </>
  );
}

export function Logbook(): ReactElement {
  return (
    <Loaded query={useAnswer<string[]>(`${PATH}/trainees`)}>
      {(trainees) =>
        trainees.length > 0 ? (
          <Entries trainees={trainees} />
        ) : (
          <EmptyState title="No logbook yet">
            A study joins a trainee’s logbook when they are chosen as its Trainee, in the report’s clinical information.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
