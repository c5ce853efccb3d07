import { asActor } from '@chordae/domain/access/current-user.ts';
import { reaches, reachOf } from '@chordae/domain/access/rules.ts';
import { RECORDER_STATES } from '@chordae/domain/recorders/recorders.ts';
import { Asset } from '@chordae/domain/entities/assets.ts';
import { PROCEDURE_STATUSES } from '@chordae/domain/entities/choices.ts';
import { AWAITING_DATA } from '@chordae/ui/ecg/ProcedureBadge.tsx';
import { Button, Group, NativeSelect, SegmentedControl } from '@mantine/core';
import { IconPlus, IconUpload } from '@tabler/icons-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { optionsOf, siteOptions } from '../shell/administration.ts';
import { DashboardTabs } from '../shell/DashboardTabs.tsx';
import { PagedList } from '../shell/PagedList.tsx';
import { handoutColumns, recorderColumns } from './columns.tsx';
import { NewRecorderDialog, UploadDialog } from './SiteDialogs.tsx';

/** A recorder falls overdue with no change for the hub to tell of. */
const REFRESH_MS = 60_000;
const { DEVICE_ON_PATIENT, ...LATER_STATUSES } = PROCEDURE_STATUSES;

export default function RecordersPage(): ReactElement {
  const user = useSignedInUser();
  const [address, setAddress] = useSearchParams();
  const [dialog, show] = useState<ReactNode>();
  const { tab, siteId, state, procedureStatus } = Object.fromEntries(address);
  const change = (name: string, value: string): void =>
    setAddress(
      Object.entries({ tab, siteId, state, procedureStatus, [name]: value }).filter(
        (entry): entry is [string, string] => Boolean(entry[1]),
      ),
      { replace: true },
    );
  const writable = user.sites.filter(({ id }) => reaches(reachOf(asActor(user), Asset.rights.create), { siteId: id }));
  const forDialog = {
    sites: writable.toSorted((a, b) => Number(b.id === siteId) - Number(a.id === siteId)),
    onClose: () => show(null),
  };

  const tools = (filter: ReactNode): ReactElement => (
    <>
      {user.sites.length > 1 && (
        <NativeSelect
          aria-label="Site"
          maw={240}
          data={[{ value: '', label: 'All sites' }, ...siteOptions(user.sites)]}
          value={siteId ?? ''}
          onChange={({ target }) => change('siteId', target.value)}
        />
      )}
      {filter}
      {writable.length > 0 && (
        <Group gap={8} ml="auto">
          <Button
            variant="default"
            leftSection={<IconPlus size={15} />}
            onClick={() => show(<NewRecorderDialog {...forDialog} />)}
          >
            New Recorder
          </Button>
          <Button leftSection={<IconUpload size={15} />} onClick={() => show(<UploadDialog {...forDialog} />)}>
            Upload Recordings
          </Button>
        </Group>
      )}
    </>
  );
  const recorders = (
    <PagedList
      label="Recorders"
      nouns={['recorder', 'recorders']}
      path="/api/entity/AssetEntity/recorder_list"
      keptUnder="studies"
      refetchInterval={REFRESH_MS}
      filters={{ siteId, state }}
      columns={recorderColumns(user.sites, writable, show)}
      whenEmpty={
        state ? `None is ${state.toLowerCase()}.` : 'Add each Holter, pressure or event recorder by its serial number.'
      }
      tools={tools(
        <SegmentedControl
          aria-label="State"
          data={optionsOf({ '': 'All', ...RECORDER_STATES })}
          value={state ?? ''}
          onChange={(value) => change('state', value)}
        />,
      )}
    />
  );
  const handouts = (
    <PagedList
      label="Hand-outs"
      nouns={['hand-out', 'hand-outs']}
      path="/api/entity/HandoutEntity/handout_list"
      keptUnder="studies"
      filters={{ siteId, procedureStatus }}
      columns={handoutColumns(user.sites, show)}
      whenEmpty={
        procedureStatus
          ? 'None has this status.'
          : 'Each recorder that is handed out is followed here until its study is analysed.'
      }
      tools={tools(
        <NativeSelect
          aria-label="Status"
          data={optionsOf({ '': 'Any status', DEVICE_ON_PATIENT, NONE: AWAITING_DATA, ...LATER_STATUSES })}
          value={procedureStatus ?? ''}
          onChange={({ target }) => change('procedureStatus', target.value)}
        />,
      )}
    />
  );
  return (
    <>
      <DashboardTabs
        chosen={tab}
        onChoose={(key) => change('tab', key)}
        tabs={[
          { key: 'recorders', label: 'Recorders', content: recorders },
          { key: 'handouts', label: 'Hand-outs', content: handouts },
        ]}
      />
      {dialog}
    </>
  );
}
