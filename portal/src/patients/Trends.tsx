import { CATALOGUE, ENTRIES, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { findValue } from '@chordae/domain/measurements/derive.ts';
import { withUnit } from '@chordae/domain/measurements/format.ts';
import type { TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { Card, Loaded } from '@chordae/ui/Card.tsx';
import { usePatientTrend } from '@chordae/ui/study/patient-trend.ts';
import { TrendChart } from '@chordae/ui/charts/TrendChart.tsx';
import { Button, SimpleGrid, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';

/** What follow-up is most often for, ahead of the rest of the catalogue. */
const FIRST: MeasurementKey[] = ['efBiplane', 'lvidd', 'lvids', 'avVmax', 'avaVti', 'trVmax', 'lvMass', 'eOverA'];
const KEYS = [...new Set([...FIRST, ...ENTRIES.map(({ key }) => key as MeasurementKey)])];

function Charts({ trend }: { trend: TrendPoint[] }): ReactElement {
  const [showsAll, showAll] = useState(false);
  const repeated = KEYS.filter((key) => trend.filter(({ values }) => findValue(values, key, null)).length > 1);
  if (repeated.length === 0) {
    return (
      <Text size="xs" c="dimmed">
        A measurement is charted here once two studies have it.
      </Text>
    );
  }
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }} spacing="md">
        {(showsAll ? repeated : repeated.slice(0, FIRST.length)).map((key) => (
          <div key={key}>
            <Text size="xs" fw={600}>
              {CATALOGUE[key].label}{' '}
              <Text component="span" inherit fw={400} c="dimmed">
                {withUnit('', CATALOGUE[key].unit)}
              </Text>
            </Text>
            <TrendChart name={key} trend={trend} />
          </div>
        ))}
      </SimpleGrid>
      {repeated.length > FIRST.length && (
        <Button variant="subtle" mr="auto" onClick={() => showAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${repeated.length} measurements`}
        </Button>
      )}
    </>
  );
}

export function Trends({ patientId }: { patientId: string }): ReactElement {
  return (
    <Card title="Trends" hint="At rest. The shaded band is the normal range.">
      <Loaded query={usePatientTrend(patientId)}>{(trend) => <Charts trend={trend} />}</Loaded>
    </Card>
  );
}
