import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { Card, Loaded } from '@chordae/ui/Card.tsx';
import { Anchor, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { formatMoment, useAnswer } from '../shell/administration.ts';
import { useConnectionTest } from './use-connection-test.tsx';

function destinationOf({ transport, host, port, tls, bucket, outFolder }: Row<typeof HL7Provider>): string {
  if (transport === 'MLLP') return `MLLP${tls ? ' over TLS' : ''} to ${host}:${port}`;
  return transport === 'S3' ? `s3://${bucket}/${outFolder}` : `the exchange folder’s ${outFolder}`;
}

export function ProviderCard({ providerId }: { providerId: string }): ReactElement {
  const path = `/api/entity/${HL7Provider.name}/${providerId}`;
  const query = useAnswer<Row<typeof HL7Provider>>(path);
  const test = useConnectionTest(`${path}/test`);
  return (
    <Card title="HL7 Provider" hint="Where this site’s signed reports go." action={test.button}>
      <Loaded query={query}>
        {(provider) => (
          <Text size="xs">
            <Anchor component={Link} to={`/admin/hl7providerentity/edit/${providerId}`} inherit>
              {provider.name}
            </Anchor>
            : {destinationOf(provider)}.
            {provider.unreachableSince && ` Unreachable since ${formatMoment(provider.unreachableSince)}.`}
          </Text>
        )}
      </Loaded>
      {test.verdict}
    </Card>
  );
}
