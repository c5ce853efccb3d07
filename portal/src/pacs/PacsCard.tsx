import { keysOf } from '@chordae/domain/entities/choices.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { PACS_CONTENTS } from '@chordae/domain/entities/pacs.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import type { Page } from '@chordae/ui/client/api.ts';
import { Card, CardTable } from '@chordae/ui/Card.tsx';
import { DeliveryBadge } from '@chordae/ui/delivery/DeliveryBadge.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { Button, Text } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { useAnswer } from '../shell/administration.ts';
import { useConnectionTest } from '../sites/use-connection-test.tsx';
import { DialogHost, useOpenDialog } from '../worklist/ActionsMenu.tsx';
import { describeStudy } from '../worklist/describe-study.ts';
import { TRANSFERS, type TransferRecord } from './PacsHistory.tsx';
import { PacsSettingsDialog } from './PacsSettingsDialog.tsx';
import SendToPacs from './SendToPacs.tsx';

const REFRESH_MS = 5000;
const SHOWN = 8;

function UnsentRow({ transfer: { studyId, content, status } }: { transfer: TransferRecord }): ReactElement {
  const open = useOpenDialog();
  const { data: study } = useStudy(studyId);
  return (
    <tr>
      <td>{study && describeStudy(study)}</td>
      <td>{PACS_CONTENTS[content]}</td>
      <td>
        <DeliveryBadge status={status} />
      </td>
      <td style={{ textAlign: 'right' }}>
        <Button
          size="compact-xs"
          variant="default"
          disabled={!study}
          onClick={() => study && open(SendToPacs, { study })}
        >
          History
        </Button>
      </td>
    </tr>
  );
}

function Unsent({ site }: { site: Presented<typeof Site> }): ReactNode {
  const content = keysOf(PACS_CONTENTS).filter((each) => each !== 'MEASUREMENTS' || site.scpTakesMeasurements);
  const filter = { siteId: site.id, content, current: true, status: ['RETRYING', 'FAILED'], pageSize: SHOWN };
  const { data: page } = useAnswer<Page<TransferRecord>>(TRANSFERS, filter, REFRESH_MS);
  if (!page?.totalCount) return null;
  return (
    <>
      <CardTable headings={['Not Yet in the PACS', 'Content', 'Status', '']}>
        {page.data.map((transfer) => (
          <UnsentRow key={transfer.id} transfer={transfer} />
        ))}
      </CardTable>
      {page.totalCount > SHOWN && (
        <Text size="xs" c="dimmed">
          These are the newest of {page.totalCount}.
        </Text>
      )}
    </>
  );
}

export function PacsCard({ path, site }: { path: string; site: Presented<typeof Site> }): ReactNode {
  const { superAdmin } = useSignedInUser();
  const [isEditing, setEditing] = useState(false);
  const test = useConnectionTest(`${path}/testPacs`);
  const { scpIpAddress, scpIpPort, scpAETitle, tickerAETitle, aETitle } = site;
  if (!scpIpAddress && !superAdmin) return null;
  function edit(): void {
    test.forget();
    setEditing(true);
  }
  const action = (
    <>
      {scpIpAddress && site.actions.includes('update') && test.button}
      {superAdmin && (
        <Button variant="default" onClick={edit}>
          {scpIpAddress ? 'Edit' : 'Set Up'}
        </Button>
      )}
    </>
  );
  return (
    <Card title="PACS" hint="Where signed reports are filed, and earlier studies are fetched from." action={action}>
      {scpIpAddress && (
        <Text size="xs">
          {scpAETitle} at {scpIpAddress}:{scpIpPort}
          {site.scpTls && ' over TLS'}, which knows us as {tickerAETitle ?? aETitle}.
        </Text>
      )}
      {test.verdict}
      <DialogHost>{scpIpAddress && <Unsent site={site} />}</DialogHost>
      {isEditing && <PacsSettingsDialog path={path} site={site} onClose={() => setEditing(false)} />}
    </Card>
  );
}
