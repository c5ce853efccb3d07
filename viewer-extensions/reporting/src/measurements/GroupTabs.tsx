import { CATALOGUE, GROUPS, type Group } from '@chordae/domain/measurements/catalogue.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import { Tabs } from '@mantine/core';
import type { ReactElement } from 'react';
import classes from './Measurements.module.css';
import type { Measurements } from './editing/use-measurements.ts';

export type Tab = Group | 'All' | 'Not used';

const SHORT_NAMES: Partial<Record<Group, string>> = {
  'Left Ventricle M-Mode': 'LV M-Mode',
  'Left Ventricle 2D': 'LV 2D',
  'Left Ventricle Volumes / Strain': 'LV Volumes',
  'Right Ventricle': 'RV',
  'Aortic Valve': 'AV',
  'Mitral Valve': 'MV',
  'Pulmonary Veins': 'Pulm. Veins',
  'Tricuspid Valve': 'TV',
  'Pulmonary Valve': 'PV',
};

export function GroupTabs({ measurements, stage }: { measurements: Measurements; stage: Stage }): ReactElement {
  const { values, unused } = measurements;
  const shown = values.filter((value) => value.stage === stage || CATALOGUE[value.key].bodySize);
  const filled = new Set(shown.map(({ key }) => CATALOGUE[key].group));
  const needsAttention = unused.some(({ kind }) => kind !== 'UNMAPPED');
  return (
    <Tabs.List className={classes.tabs} aria-label="Measurement groups">
      <Tabs.Tab value="All">All</Tabs.Tab>
      {GROUPS.map((group) => (
        <Tabs.Tab
          key={group}
          value={group}
          aria-label={SHORT_NAMES[group] && `${SHORT_NAMES[group]}: ${group}`}
          title={group}
          data-empty={!filled.has(group) || undefined}
        >
          {SHORT_NAMES[group] ?? group}
        </Tabs.Tab>
      ))}
      {unused.length > 0 && (
        <Tabs.Tab
          value="Not used"
          title="What the cart sent that is not in the table"
          data-tone={needsAttention ? 'caution' : undefined}
        >
          Not used ({unused.length})
        </Tabs.Tab>
      )}
    </Tabs.List>
  );
}
