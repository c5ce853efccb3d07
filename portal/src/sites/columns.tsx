import type { SiteGroupRecord, SiteRecord } from '@chordae/domain/access/records.ts';
import type { Page } from '@chordae/ui/client/api.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { useAnswer } from '../shell/administration.ts';
import { SITE_GROUP_LIST } from '../accounts/users/paths.ts';
import { FilterMenu } from '../worklist/FilterMenu.tsx';

export const SITE_COLUMNS: Column<SiteRecord>[] = [
  {
    label: 'Site',
    orderBy: 'siteName',
    width: '22%',
    cell: ({ id, siteName }) => (
      <Anchor component={Link} to={`/site/${id}`} inherit fw={500} title={siteName}>
        {siteName}
      </Anchor>
    ),
  },
  { label: 'Street Address', orderBy: 'streetAddress', width: '20%', cell: (site) => site.streetAddress },
  { label: 'Site Group', orderBy: 'siteGroup', cell: (site) => site.siteGroup?.name },
];

/** The names of the groups that the user knows, by id. */
export function useSiteGroups(): Record<string, string> {
  const groups =
    useAnswer<Page<SiteGroupRecord>>(SITE_GROUP_LIST, { orderBy: 'name', pageSize: 1000 }).data?.data ?? [];
  return Object.fromEntries(groups.map(({ id, name }) => [id, name]));
}

interface FilterProps {
  chosen: string[];
  onChange: (ids: string[]) => void;
}

export function SiteGroupFilter(props: FilterProps): ReactElement | null {
  const groups = useSiteGroups();
  return Object.keys(groups).length > 0 ? <FilterMenu label="Site Group" choices={groups} {...props} /> : null;
}

export function SiteFilter(props: FilterProps): ReactElement | null {
  const { sites } = useSignedInUser();
  const choices = Object.fromEntries(sites.map(({ id, siteName }) => [id, siteName]));
  return sites.length > 1 ? <FilterMenu label="Site" choices={choices} {...props} /> : null;
}
