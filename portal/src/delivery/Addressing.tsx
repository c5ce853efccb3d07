import { formatName } from '@chordae/domain/names.ts';
import { asDoctor, type FoundProvider } from '@chordae/domain/referrers.ts';
import { MAX_COPIES } from '@chordae/domain/reports/content.ts';
import { Card } from '@chordae/ui/Card.tsx';
import { ProviderLookup } from '@chordae/ui/delivery/ProviderLookup.tsx';
import { Button, Group, Input, Pill, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';

interface Addresses {
  to: FoundProvider | null;
  cc: FoundProvider[];
}

interface Props extends Addresses {
  siteId: string;
  isToMissing: boolean;
  onChange: (addresses: Addresses) => void;
}

const describe = (provider: FoundProvider): string =>
  [formatName(asDoctor(provider)), provider.practice, provider.providerId || 'no provider number']
    .filter(Boolean)
    .join(', ');

export function Addressing({ siteId, to, cc, isToMissing, onChange }: Props): ReactElement {
  const [finding, find] = useState<'to' | 'cc'>();
  const remove = (provider: FoundProvider): void =>
    onChange({ to: to === provider ? null : to, cc: cc.filter((each) => each !== provider) });
  function select(provider: FoundProvider): void {
    if (finding === 'cc') return onChange({ to, cc: [...cc, provider].slice(0, MAX_COPIES) });
    onChange({ to: provider, cc });
    find(undefined);
  }
  return (
    <Card title="Addressing Details" hint="Each recipient gets a message of their own.">
      <Group gap={6} align="start" wrap="nowrap">
        <Input.Label htmlFor="to" w={28} pt={5}>
          To
        </Input.Label>
        <TextInput id="to" flex={1} readOnly value={to ? describe(to) : ''} error={isToMissing && 'Find a recipient'} />
        <Button variant="subtle" color="gray" w={76} px={0} disabled={!to} onClick={() => onChange({ to: null, cc })}>
          Clear
        </Button>
        <Button variant="default" w={60} px={0} onClick={() => find('to')}>
          Find
        </Button>
      </Group>
      <Group gap={6} align="start" wrap="nowrap" role="group" aria-label="Cc">
        <Input.Label labelElement="div" w={28} pt={5}>
          Cc
        </Input.Label>
        <Pill.Group gap={4} flex={1} pt={4} miw={0}>
          {cc.map((provider, index) => (
            <Pill
              key={index}
              withRemoveButton
              removeButtonProps={{ 'aria-label': `Remove ${describe(provider)}`, 'aria-hidden': false, tabIndex: 0 }}
              onRemove={() => remove(provider)}
            >
              {describe(provider)}
            </Pill>
          ))}
          {cc.length === 0 && (
            <Text size="xs" c="dimmed">
              No copies
            </Text>
          )}
        </Pill.Group>
        <Button
          variant="subtle"
          color="gray"
          w={76}
          px={0}
          disabled={cc.length === 0}
          onClick={() => onChange({ to, cc: [] })}
        >
          Clear all
        </Button>
        <Button variant="default" w={60} px={0} disabled={cc.length >= MAX_COPIES} onClick={() => find('cc')}>
          Add
        </Button>
      </Group>
      {finding && (
        <ProviderLookup
          siteId={siteId}
          chosen={finding === 'cc' ? cc : to ? [to] : []}
          onSelect={select}
          onRemove={remove}
          onClose={() => find(undefined)}
        />
      )}
    </Card>
  );
}
