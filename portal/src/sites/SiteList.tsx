import type { SiteRecord } from '@chordae/domain/access/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, Checkbox, NativeSelect, Text } from '@mantine/core';
import { IconEye, IconPencil } from '@tabler/icons-react';
import { lazy, Suspense, useState, type ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { optionsOf, refreshAnswers } from '../shell/administration.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import type { Chosen } from '../shell/chosen-rows.ts';
import { GRANT_DEFAULTS, GrantFlags } from '../site-access/GrantFlags.tsx';
import { SITES } from '../accounts/users/paths.ts';
import { SITE_COLUMNS, useSiteGroups } from './columns.tsx';
import { SiteTable } from './SiteTable.tsx';

const NewSiteModal = lazy(async () => ({ default: (await import('../admin/NewSiteModal.tsx')).NewSiteModal }));

function AddToGroupDialog({ chosen, onClose }: { chosen: Chosen; onClose: () => void }): ReactElement {
  const groups = useSiteGroups();
  const { superAdmin } = useSignedInUser();
  const form = useApiForm({ defaultValues: { SiteGroup: '', UpdateCardiacAccess: true, ...GRANT_DEFAULTS } });
  async function add(values: { SiteGroup: string }): Promise<void> {
    if (!values.SiteGroup) {
      form.setError('SiteGroup', { message: 'Please select a group before confirming.' });
      return toastError('SiteGroup not selected', '');
    }
    await api.post(`${SITES}/AddSitesToSiteGroup`, { ...values, SiteIds: await chosen.ids() });
    toastSuccess('Successfully added to SiteGroup');
    chosen.clear();
    onClose();
    await refreshAnswers();
  }
  return (
    <FormDialog
      title="Add To SiteGroup"
      isBusy={form.isBusy}
      onSubmit={form.submit(add, 'Could not add to SiteGroup')}
      onClose={onClose}
    >
      <NativeSelect
        label="Site Group"
        data-autofocus
        data={optionsOf({ '': 'Choose…', ...groups })}
        {...form.field('SiteGroup')}
      />
      {superAdmin ? (
        <Anchor component={Link} to="/admin/SiteGroupEntity/create" size="xs">
          Create a site group
        </Anchor>
      ) : (
        <Text size="xs" c="dimmed">
          You can choose the groups that a site of yours is in.
        </Text>
      )}
      <Checkbox
        label="Update cardiac scientist access"
        description="The group's cardiac scientists get access to these sites, with:"
        {...form.field('UpdateCardiacAccess')}
      />
      <GrantFlags form={form} indented disabled={!form.watch('UpdateCardiacAccess')} />
    </FormDialog>
  );
}

export function SiteList(): ReactElement {
  const navigate = useNavigate();
  const { superAdmin } = useSignedInUser();
  const [grouping, setGrouping] = useState<Chosen>();
  const [isCreating, setCreating] = useState(false);
  const columns: Column<SiteRecord>[] = [
    ...SITE_COLUMNS,
    { label: 'AE Title', orderBy: 'aETitle', width: 150, cell: (site) => site.aETitle },
    { label: 'Site Contact', orderBy: 'primaryContactName', cell: (site) => site.primaryContactName },
    { label: 'Contact Number', width: 140, cell: (site) => site.primaryContactNumber },
    {
      label: 'HL7',
      orderBy: 'hl7MessagingEnabled',
      width: 80,
      cell: ({ hl7MessagingEnabled: isOn }) => (
        <StatusBadge tone={isOn ? 'good' : 'neutral'}>{isOn ? 'On' : 'Off'}</StatusBadge>
      ),
    },
    {
      label: 'Actions',
      unlabelled: true,
      width: 44,
      cell: ({ id }) => (
        <RowMenu
          actions={[
            { label: 'View Site', icon: IconEye, onClick: () => void navigate(`/site/${id}`) },
            superAdmin && {
              label: 'Edit Site',
              icon: IconPencil,
              onClick: () => void navigate(`/admin/siteentity/edit/${id}`),
            },
          ]}
        />
      ),
    },
  ];
  return (
    <>
      <SiteTable
        columns={columns}
        tools={
          superAdmin ? (
            <Button ml="auto" onClick={() => setCreating(true)}>
              New Site
            </Button>
          ) : (
            <Text size="xs" c="dimmed" ml="auto">
              A site’s page says how to connect its carts. A super admin adds new sites.
            </Text>
          )
        }
        bulkActions={(chosen) => <Button onClick={() => setGrouping(chosen)}>Add To SiteGroup</Button>}
      />
      {isCreating && (
        <Suspense>
          <NewSiteModal onCreated={(id) => navigate(`/site/${id}`)} onClose={() => setCreating(false)} />
        </Suspense>
      )}
      {grouping && <AddToGroupDialog chosen={grouping} onClose={() => setGrouping(undefined)} />}
    </>
  );
}
