import type { SiteRecord } from '@chordae/domain/access/records.ts';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { PagedList } from '../shell/PagedList.tsx';
import { SITE_LIST } from '../accounts/users/paths.ts';
import { SiteGroupFilter } from './columns.tsx';

type Props = Pick<ComponentProps<typeof PagedList<SiteRecord>>, 'columns' | 'tools' | 'bulkActions'>;

export function SiteTable({ tools, ...list }: Props): ReactElement {
  const [siteGroup, setSiteGroup] = useState<string[]>([]);
  return (
    <PagedList
      {...list}
      label="Sites"
      nouns={['site', 'sites']}
      path={SITE_LIST}
      orderBy="siteName"
      filters={{ siteGroup }}
      tools={
        <>
          <SiteGroupFilter chosen={siteGroup} onChange={setSiteGroup} />
          {tools}
        </>
      }
      whenEmpty="A super admin creates sites."
    />
  );
}
