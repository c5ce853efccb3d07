import { DicomMapping } from '@chordae/domain/entities/measurements.ts';
import { CATALOGUE, ENTRIES, type CatalogueEntry } from '@chordae/domain/measurements/catalogue.ts';
import { withUnit } from '@chordae/domain/measurements/format.ts';
import type { UnusedItem } from '@chordae/domain/measurements/sr/mapping.ts';
import { convert } from '@chordae/domain/measurements/units.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { newReading } from './editing/edit.ts';
import classes from './Measurements.module.css';
import { MeasurementSelect } from './MeasurementSelect.tsx';
import { takeInCartValues } from './editing/sheet-cache.ts';
import type { Measurements } from './editing/use-measurements.ts';

function MappingForm({ studyId, item }: { studyId: string; item: UnusedItem }): ReactElement {
  const [target, setTarget] = useState<CatalogueEntry>();
  const map = useMutation({
    async mutationFn({ key, label }: CatalogueEntry) {
      const { path, parentPath } = item;
      const words = { name: item.label, parentContainer: item.context.slice(0, 512) || 'None' };
      await api.post(`/api/entity/${DicomMapping.name}`, { path, parentPath, ...words, tickerName: key });
      toastSuccess('Mapping saved', `From now on ${item.label} is read as ${label}.`);
      await takeInCartValues(studyId);
    },
    onError: (error) => toastError('The mapping was not saved', error),
  });
  return (
    <Group gap={8} wrap="nowrap" mt={4}>
      <MeasurementSelect
        flex={1}
        aria-label={`Measurement for ${item.label}`}
        placeholder="Map to a measurement"
        entries={ENTRIES.filter(({ unit }) => convert(1, item.unit, unit) !== undefined)}
        value={target?.key ?? null}
        onChange={setTarget}
      />
      <Button variant="default" disabled={!target} loading={map.isPending} onClick={() => target && map.mutate(target)}>
        Map
      </Button>
    </Group>
  );
}

/** What the cart sent that is not among the readings, each with the reason. */
export function UnusedItems({ measurements }: { measurements: Measurements }): ReactElement {
  const { studyId, editor, unused, readOnly } = measurements;
  const isSuperAdmin = useCurrentUser().data?.superAdmin;
  return (
    <ul className={classes.unused} aria-label="Items that were not used">
      {unused.map((item, index) => {
        const { kind, key, value, stage, label } = item;
        const canUse = kind === 'HELD_BACK' && readOnly === null && key && !CATALOGUE[key].computed && value !== null;
        return (
          <li key={`${index} ${item.path} ${item.parentPath}`}>
            <Group justify="space-between" wrap="nowrap" align="baseline">
              <span>{label}</span>
              <span className={classes.value}>
                {value !== null && withUnit(String(Number(value.toPrecision(4))), item.unit === '1' ? '' : item.unit)}
              </span>
            </Group>
            <div className={classes.quiet}>{[stage, item.context, item.path].filter(Boolean).join(' · ')}</div>
            <Group justify="space-between" wrap="nowrap">
              <span className={classes.quiet} data-tone={kind === 'UNMAPPED' ? undefined : 'caution'}>
                {item.reason}
              </span>
              {canUse && (
                <Button
                  variant="default"
                  size="compact-xs"
                  flex="none"
                  onClick={() => void editor.save(newReading({ name: key, stage }, value, true))}
                >
                  Use this value
                </Button>
              )}
            </Group>
            {isSuperAdmin && kind === 'UNMAPPED' && <MappingForm {...{ studyId, item }} />}
          </li>
        );
      })}
    </ul>
  );
}
