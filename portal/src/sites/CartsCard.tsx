import type { SiteSender } from '@chordae/domain/entities/devices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import type { Page } from '@chordae/ui/client/api.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatMoment, useAnswer } from '../shell/administration.ts';
import { Card, CardTable, Loaded } from '@chordae/ui/Card.tsx';

const REFRESH_MS = 5000;

function Setting({ label, value }: { label: string; value: string | number }): ReactElement {
  return (
    <div role="group" aria-label={label}>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text size="lg" fw={600} ff="monospace" style={{ userSelect: 'all' }}>
        {value}
      </Text>
    </div>
  );
}

export function CartsCard({ path, site }: { path: string; site: Row<typeof Site> }): ReactElement {
  const settings = useAnswer<{ addresses: string[]; port: number; aETitle: string; tls: string }>(
    `${path}/cartSettings`,
  );
  const newestFirst = { siteId: site.id, orderBy: 'lastHeard', descending: true, pageSize: 50 };
  const senders = useAnswer<Page<Row<typeof SiteSender>>>('/api/entity/SiteSenderEntity', newestFirst, REFRESH_MS);
  return (
    <Card
      title="Carts"
      hint="On the cart, add a DICOM storage destination with these settings, then send a study. The same settings give the worklist, to the carts that the site lists."
    >
      <Loaded query={settings}>
        {({ addresses: [address = '', ...others], port, aETitle, tls }) => (
          <>
            <Group gap={40}>
              <Setting label="Address" value={address} />
              <Setting label="Port" value={port} />
              <Setting label="AE Title" value={aETitle} />
              <Setting label="TLS" value={tls} />
            </Group>
            {others.length > 0 && (
              <Text size="xs" c="dimmed">
                On its other networks this server is {others.join(', ')}.
              </Text>
            )}
          </>
        )}
      </Loaded>
      <Loaded query={senders}>
        {({ data }) =>
          data.length === 0 ? (
            <Text size="xs" c="dimmed">
              No cart has sent to this site yet. It will appear here with its first image.
            </Text>
          ) : (
            <CardTable headings={['Sender', 'From', 'Last Heard', '']}>
              {data.map(({ id, callingAETitle, callingAddress, lastHeard, accepted }) => (
                <tr key={id}>
                  <td>{callingAETitle}</td>
                  <td>{callingAddress}</td>
                  <td>{formatMoment(lastHeard, site.timeZone)}</td>
                  <td>
                    <StatusBadge tone={accepted ? 'good' : 'bad'}>
                      {accepted ? 'Accepted' : 'Not listed: images held'}
                    </StatusBadge>
                  </td>
                </tr>
              ))}
            </CardTable>
          )
        }
      </Loaded>
    </Card>
  );
}
