import { elementsOf, labelOf, optionOf, type SentenceSet } from '@chordae/domain/reports/template.ts';
import { ActionIcon, Group, NativeSelect, ScrollArea, Select, Stack, Text, Textarea } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useReport } from '../session/hooks.ts';

interface Props {
  sentences: SentenceSet;
  onChange: (sentences: SentenceSet) => void;
}

export function SentenceList({ sentences, onChange }: Props): ReactElement {
  const template = useReport(({ context }) => context.template);
  const elements = elementsOf(template);
  const { findings } = sentences;
  const set = (id: string, finding: SentenceSet['findings'][string]): void =>
    onChange({ ...sentences, findings: { ...findings, [id]: finding } });
  function remove(id: string): void {
    const { [id]: _removed, ...others } = findings;
    onChange({ ...sentences, findings: others });
  }
  return (
    <>
      <ScrollArea.Autosize mah="34vh" offsetScrollbars type="auto">
        <Stack gap={6}>
          {Object.entries(findings).map(([id, finding]) => {
            const label = labelOf(template, id);
            const options = Object.entries(elements.get(id)?.options ?? {});
            return (
              <Group key={id} gap={6} wrap="nowrap" align="flex-start">
                <Text size="xs" w={150} flex="none" pt={5}>
                  {label}
                </Text>
                {options.length > 0 && (
                  <NativeSelect
                    aria-label={`${label}: option`}
                    w={140}
                    flex="none"
                    data={[
                      { value: '', label: '—' },
                      ...options.map(([value, option]) => ({ value, label: option.label })),
                    ]}
                    value={finding.value ?? ''}
                    onChange={({ target }) => set(id, { value: target.value || null })}
                  />
                )}
                <Textarea
                  aria-label={`${label}: wording`}
                  autosize
                  flex={1}
                  value={finding.wording ?? optionOf(template, id, finding.value)?.sentence ?? ''}
                  onChange={({ target }) => set(id, { ...finding, wording: target.value })}
                />
                <ActionIcon aria-label={`Remove ${label}`} onClick={() => remove(id)}>
                  <IconX size={14} />
                </ActionIcon>
              </Group>
            );
          })}
        </Stack>
      </ScrollArea.Autosize>
      <Select
        aria-label="Add a finding"
        placeholder="Add a finding"
        searchable
        value={null}
        data={[...elements.keys()]
          .filter((id) => !(id in findings))
          .map((id) => ({ value: id, label: labelOf(template, id) }))}
        onChange={(id) => id && set(id, { value: Object.keys(elements.get(id)?.options ?? {})[0] ?? null })}
      />
      <Group grow align="flex-start" gap="xs">
        <Textarea
          label="Further conclusions, one a line"
          autosize
          value={sentences.conclusions?.join('\n') ?? ''}
          onChange={({ target }) => onChange({ ...sentences, conclusions: target.value.split('\n') })}
        />
        <Textarea
          label="Recommendations"
          autosize
          value={sentences.recommendations ?? ''}
          onChange={({ target }) => onChange({ ...sentences, recommendations: target.value })}
        />
      </Group>
    </>
  );
}
