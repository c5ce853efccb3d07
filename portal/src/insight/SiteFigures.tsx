import { todayIn } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { SiteInsight } from '@chordae/domain/insight/figures.ts';
import { lastPeriods } from '@chordae/domain/insight/periods.ts';
import { withQuery } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { DateRangeFilter } from '@chordae/ui/tables/DateRangeFilter.tsx';
import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import { Group, NativeSelect, SegmentedControl } from '@mantine/core';
import type { ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { optionsOf, siteOptions, useAnswer } from '../shell/administration.ts';
import { SiteCharts } from './SiteCharts.tsx';
import { useChoices } from './use-choices.ts';

const RANGES = [
  { value: 'day', count: 30, label: '30 days' },
  { value: 'week', count: 12, label: '12 weeks' },
  { value: 'month', count: 12, label: '12 months' },
] as const;

function Figures({
  siteId,
  parameters,
}: {
  siteId: string;
  parameters: Record<string, string | undefined>;
}): ReactElement {
  const path = `/api/entity/SiteEntity/${siteId}/insight`;
  return (
    <Loaded query={useAnswer<SiteInsight>(path, parameters)}>
      {(insight) => <SiteCharts insight={insight} csvOf={(name) => withQuery(`${path}/${name}.csv`, parameters)} />}
    </Loaded>
  );
}

export function SiteFigures(): ReactElement {
  const { sites } = useSignedInUser();
  const [{ siteId, range, from = '', to = '', studyType }, choose] = useChoices<
    'siteId' | 'range' | 'from' | 'to' | 'studyType'
  >();
  const site = sites.find(({ id }) => id === siteId) ?? sites[0];
  if (!site) return <EmptyState title="No site">Figures are shown for the sites that you have access to.</EmptyState>;
  const { value, count } = RANGES.find((one) => one.value === range) ?? RANGES[1];
  const isCustom = Boolean(from || to);
  const span = isCustom
    ? { from: from || undefined, to: to || undefined }
    : lastPeriods(todayIn(site.timeZone), count, value);
  return (
    <>
      <Group gap={8}>
        <NativeSelect
          aria-label="Site"
          maw={240}
          data={siteOptions(sites)}
          value={site.id}
          onChange={({ currentTarget }) => choose({ siteId: currentTarget.value })}
        />
        <NativeSelect
          aria-label="Study Type"
          data={optionsOf({ '': 'All study types', ...STUDY_TYPES })}
          value={studyType ?? ''}
          onChange={({ currentTarget }) => choose({ studyType: currentTarget.value })}
        />
        <SegmentedControl
          aria-label="Period"
          data={[...RANGES]}
          value={isCustom ? '' : value}
          onChange={(chosen) => choose({ range: chosen, from: '', to: '' })}
        />
        <DateRangeFilter label="Other dates" from={from} to={to} onChange={choose} />
      </Group>
      <Figures siteId={site.id} parameters={{ ...span, studyType }} />
    </>
  );
}
