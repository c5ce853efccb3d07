import { GRADES } from '@chordae/domain/measurements/adult-ranges.ts';
import { formatZScore } from '@chordae/domain/measurements/assess.ts';
import { CATALOGUE } from '@chordae/domain/measurements/catalogue.ts';
import { formatWithUnit } from '@chordae/domain/measurements/format.ts';
import { readerOf } from '@chordae/domain/reports/reader.ts';
import { elementsOf, optionOf } from '@chordae/domain/reports/template.ts';
import { ActionIcon, Popover, Stack, Table, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { useReport } from '../session/hooks.ts';

function Reasons({ id }: { id: string }): ReactElement {
  const { content, context } = useReport((state) => state);
  const { template, subject } = context;
  const reader = readerOf(content, context);
  const { measures = [], scheme = '' } = elementsOf(template).get(id) ?? {};
  const values = measures.flatMap((name) => reader.measured(name) ?? []);
  const { option, why } = reader.outcome(id);
  const schemes: Record<string, string> = template.rules.schemes;
  return (
    <Stack gap={6} fz="xs">
      <Text size="xs" fw={600}>
        The findings give: {optionOf(template, id, option)?.label ?? 'no grade'}
      </Text>
      {values.length > 0 && (
        <Table
          fz={12}
          verticalSpacing={2}
          horizontalSpacing={4}
          data={{
            head: ['Measurement', 'Value', 'Normal', 'Grade'],
            body: values.map(({ key, value, assessment: { range, grade, zScore } }) => [
              CATALOGUE[key].label,
              formatWithUnit(key, value, subject),
              range,
              zScore === undefined ? grade && GRADES[grade] : `Z ${formatZScore(zScore)}`,
            ]),
          }}
        />
      )}
      {why}
      <Text fz={12} c="dimmed">
        {schemes[scheme]}
      </Text>
    </Stack>
  );
}

/** The values and the guideline behind a sentence. */
export function Evidence({ id, label }: { id: string; label: string }): ReactElement {
  return (
    <Popover position="bottom-end" width={390} shadow="md" trapFocus returnFocus transitionProps={{ duration: 0 }}>
      <Popover.Target>
        <ActionIcon size={24} aria-label={`Evidence for ${label}`} title="Values and guideline">
          <IconInfoCircle size={15} stroke={1.6} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p={10} data-work-pane>
        <Reasons id={id} />
      </Popover.Dropdown>
    </Popover>
  );
}
