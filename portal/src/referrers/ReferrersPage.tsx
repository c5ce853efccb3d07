import { Referrer } from '@chordae/domain/entities/doctors.ts';
import { formatName } from '@chordae/domain/names.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import { Button, Group, NativeSelect } from '@mantine/core';
import { IconFileImport, IconPencil, IconPlus, IconTrash } from '@tabler/icons-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { refreshAnswers, siteOptions } from '../shell/administration.ts';
import { PagedList } from '../shell/PagedList.tsx';
import { sitesWhereMay } from '../shell/roles.ts';
import { ImportDialog } from './ImportDialog.tsx';
import { ReferrerDialog, REFERRERS, type ReferrerRecord } from './ReferrerDialog.tsx';

const COLUMNS: Column<ReferrerRecord>[] = [
  { label: 'Name', orderBy: 'lastName', cell: formatName },
  { label: 'Provider Number', orderBy: 'providerNumber', width: 150, cell: (each) => each.providerNumber },
  { label: 'Practice', orderBy: 'practice', cell: (each) => each.practice },
  { label: 'City', orderBy: 'city', cell: (each) => each.city },
  { label: 'Postcode', orderBy: 'postcode', width: 100, cell: (each) => each.postcode },
  { label: 'Phone', width: 150, cell: (each) => each.phone },
];

export default function ReferrersPage(): ReactElement {
  const user = useSignedInUser();
  const [siteId, setSiteId] = useState(user.sites[0]?.id);
  const [dialog, show] = useState<ReactNode>();
  const [ask, question] = useConfirm();
  if (!siteId) return <EmptyState title="You have no site yet" />;
  const shared = { siteId, onClose: () => show(undefined) };

  const menu = (referrer: ReferrerRecord): ReactElement => (
    <RowMenu
      actions={[
        referrer.actions.includes('update') && {
          label: 'Edit',
          icon: IconPencil,
          onClick: () => show(<ReferrerDialog {...shared} referrer={referrer} />),
        },
        referrer.actions.includes('delete') && {
          label: 'Delete',
          icon: IconTrash,
          destructive: true,
          onClick: () =>
            ask({
              title: `Delete ${formatName(referrer)}`,
              message: 'Studies and reports that name this doctor keep the name.',
              confirmLabel: 'Delete',
              destructive: true,
              onConfirm: () => api.delete(`${REFERRERS}/${referrer.id}`).then(refreshAnswers),
            }),
        },
      ]}
    />
  );
  const tools = (
    <>
      {user.sites.length > 1 && (
        <NativeSelect
          aria-label="Site"
          maw={240}
          data={siteOptions(user.sites)}
          value={siteId}
          onChange={({ target }) => setSiteId(target.value)}
        />
      )}
      {sitesWhereMay(user, Referrer.rights.create).some(({ id }) => id === siteId) && (
        <Group gap={8} ml="auto">
          <Button
            variant="default"
            leftSection={<IconFileImport size={15} />}
            onClick={() => show(<ImportDialog {...shared} />)}
          >
            Import CSV
          </Button>
          <Button leftSection={<IconPlus size={15} />} onClick={() => show(<ReferrerDialog {...shared} />)}>
            New Referrer
          </Button>
        </Group>
      )}
    </>
  );
  return (
    <>
      <PagedList
        label="Referrers"
        nouns={['referrer', 'referrers']}
        path={REFERRERS}
        filters={{ siteId }}
        orderBy="lastName"
        columns={[...COLUMNS, { label: 'Actions', unlabelled: true, width: 44, cell: menu }]}
        tools={tools}
        whenEmpty="Add the doctors who send you patients, or import them from your practice software."
      />
      {dialog}
      {question}
    </>
  );
}
