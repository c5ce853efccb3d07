import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { ApiToken } from '@chordae/domain/entities/api-tokens.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Card, CardTable, Loaded } from '@chordae/ui/Card.tsx';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Button } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { formatMoment, reported, useAnswer } from '../shell/administration.ts';
import { NewTokenDialog } from './NewTokenDialog.tsx';

type Token = Row<typeof ApiToken>;

const TOKENS = `/api/entity/${ApiToken.name}`;

function expiry({ expires }: Token, timeZone: string): ReactNode {
  if (!expires) return 'Never';
  if (Date.parse(expires) < Date.now()) return <StatusBadge tone="bad">Expired</StatusBadge>;
  return formatDate(localDate(expires, timeZone));
}

export function TokensCard({ path, site }: { path: string; site: Row<typeof Site> }): ReactElement {
  const query = useAnswer<Page<Token>>(TOKENS, { siteId: site.id });
  const [isCreating, setCreating] = useState(false);
  const [ask, dialog] = useConfirm();
  const revoke = ({ id, name }: Token): void =>
    ask({
      title: `Revoke the token for ${name}?`,
      message: 'It stops working at once.',
      confirmLabel: 'Revoke',
      destructive: true,
      onConfirm: () => reported(api.post(`${TOKENS}/${id}/revoke`), 'Token revoked', 'Update Failed'),
    });
  const table = (tokens: Token[]): ReactNode =>
    tokens.length > 0 && (
      <CardTable headings={['Name', 'May', 'Last Used', 'Expires', '']}>
        {tokens.map((token) => (
          <tr key={token.id}>
            <td style={{ overflowWrap: 'anywhere' }} title={`Made by ${token.createdBy}`}>
              {token.name}
            </td>
            <td>{token.mayUpload ? 'Read, upload' : 'Read'}</td>
            <td>{token.lastUsed ? formatMoment(token.lastUsed, site.timeZone) : 'Not yet'}</td>
            <td>{expiry(token, site.timeZone)}</td>
            <td style={{ textAlign: 'right' }}>
              <Button size="compact-xs" variant="default" onClick={() => revoke(token)}>
                Revoke
              </Button>
            </td>
          </tr>
        ))}
      </CardTable>
    );
  return (
    <Card
      title="API Tokens"
      hint="For another program to read this site’s images by DICOMweb, and its signed reports by FHIR."
      action={
        <Button variant="default" onClick={() => setCreating(true)}>
          New Token
        </Button>
      }
    >
      <Loaded query={query}>{({ data }) => table(data.filter(({ revoked }) => !revoked))}</Loaded>
      {isCreating && <NewTokenDialog path={path} onClose={() => setCreating(false)} />}
      {dialog}
    </Card>
  );
}
