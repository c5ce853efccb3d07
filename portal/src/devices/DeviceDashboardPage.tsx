import type { DeviceRecord } from '@chordae/domain/access/records.ts';
import { formatDate, instantAt } from '@chordae/domain/dates.ts';
import { DEVICE_COMMANDS, quietBefore } from '@chordae/domain/entities/devices.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { DateRangeFilter } from '@chordae/ui/tables/DateRangeFilter.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Button } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { formatMoment, OWN_TIME_ZONE } from '../shell/administration.ts';
import { PagedList } from '../shell/PagedList.tsx';
import { SiteFilter } from '../sites/columns.tsx';
import { DeviceMenu, DEVICES } from './DeviceMenu.tsx';

const REFRESH_MS = 10_000;
const ANY_DAY = { from: '', to: '' };

function statusOf({ tokenIssued, lastContact, filesRefused }: DeviceRecord): ReactElement {
  if (!tokenIssued) return <StatusBadge tone="neutral">No token</StatusBadge>;
  if (!lastContact) return <StatusBadge tone="caution">Not heard yet</StatusBadge>;
  if (lastContact < quietBefore()) return <StatusBadge tone="bad">Quiet</StatusBadge>;
  if (filesRefused)
    return (
      <StatusBadge tone="bad" title="Its logs have the cause">
        {filesRefused} refused
      </StatusBadge>
    );
  return <StatusBadge tone="good">Online</StatusBadge>;
}

const COLUMNS: Column<DeviceRecord>[] = [
  { label: 'Device', orderBy: 'deviceName', cell: (device) => device.deviceName },
  { label: 'Site', cell: (device) => device.site?.siteName },
  { label: 'MAC Address', orderBy: 'deviceMacAddress', width: 160, cell: (device) => device.deviceMacAddress },
  { label: 'Install Date', orderBy: 'installDate', width: 110, cell: (device) => formatDate(device.installDate) },
  {
    label: 'Last Contact',
    orderBy: 'lastContact',
    width: 140,
    cell: ({ lastContact }) => lastContact && formatMoment(lastContact),
  },
  { label: 'Status', width: 130, cell: statusOf },
  { label: 'Files Waiting', orderBy: 'filesWaiting', width: 110, cell: (device) => device.filesWaiting },
  { label: 'Version', orderBy: 'version', width: 100, cell: (device) => device.version },
  { label: 'Pending Command', width: 140, cell: ({ command }) => command && DEVICE_COMMANDS[command] },
  { label: 'Actions', unlabelled: true, width: 44, cell: (device) => <DeviceMenu device={device} /> },
];

export default function DeviceDashboardPage(): ReactElement {
  const [siteIds, setSiteIds] = useState<string[]>([]);
  const [installed, setInstalled] = useState(ANY_DAY);
  const [heard, setHeard] = useState(ANY_DAY);
  const lastHeardDay = heard.to || heard.from;
  const filters = {
    siteIds,
    installDateStart: installed.from || undefined,
    installDateEnd: installed.to || installed.from || undefined,
    lastContactStart: heard.from ? instantAt(heard.from, '00:00', OWN_TIME_ZONE) : undefined,
    lastContactEnd: lastHeardDay ? instantAt(lastHeardDay, '00:00', OWN_TIME_ZONE, 1) : undefined,
  };
  const isFiltered = Object.values(filters).some((value) => value?.length);
  function clear(): void {
    setSiteIds([]);
    setInstalled(ANY_DAY);
    setHeard(ANY_DAY);
  }
  const tools = (
    <>
      <SiteFilter chosen={siteIds} onChange={setSiteIds} />
      <DateRangeFilter
        label="Install Date"
        {...installed}
        onChange={(change) => setInstalled({ ...installed, ...change })}
      />
      <DateRangeFilter label="Last Contact Date" {...heard} onChange={(change) => setHeard({ ...heard, ...change })} />
      {isFiltered && (
        <Button variant="subtle" fw={400} onClick={clear}>
          Clear Filters
        </Button>
      )}
      <Button component={Link} to="/admin/DeviceEntity/create" ml="auto">
        New Device
      </Button>
    </>
  );
  return (
    <PagedList
      label="Devices"
      nouns={['device', 'devices']}
      path={`${DEVICES}/device_list`}
      filters={filters}
      columns={COLUMNS}
      tools={tools}
      whenEmpty={
        isFiltered
          ? 'None fits these filters.'
          : "A device is a gateway that uploads a clinic's images with its own token."
      }
      refetchInterval={REFRESH_MS}
    />
  );
}
