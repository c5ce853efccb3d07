import { sheetOf, sideBySide, STANDARD_SCALE, threeByFour } from '@chordae/domain/ecg/paper.ts';
import type { RestingEcg } from '@chordae/domain/ecg/waveform.ts';
import { ActionIcon, Group, Modal, NativeSelect, Text, Tooltip } from '@mantine/core';
import { IconMaximize } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import { CaliperBar } from './CaliperBar.tsx';
import classes from './ecg.module.css';
import { MeasuredPaper } from './MeasuredPaper.tsx';
import { GainChoice, NumberChoice, SpeedChoice } from './NumberChoice.tsx';
import { Readings } from './Readings.tsx';
import { useCalipers } from './use-calipers.ts';

const PAGE_SECONDS = 10;
const STANDARD_WIDTH = 260;
/** At which the standard sheet, about twice as wide as it is high, fits between the bars above and below it. */
const FITTED_WIDTH = 'min(100%, (100vh - 250px) * 2)';
const [GRID, ROWS] = ['3×4 and rhythm', 'One lead a row'];

interface Labels {
  /** Says whose it is, when it fills the screen. */
  title: string;
  /** The date and time. */
  taken: string | null;
}

function TwelveLead({ ecg, title, taken }: { ecg: RestingEcg } & Labels): ReactElement {
  const calipers = useCalipers();
  const [isEnlarged, setEnlarged] = useState(false);
  const [look, setLook] = useState({ ...STANDARD_SCALE, group: 0, page: 0, layout: GRID, rhythmLead: 'II', zoom: 1 });
  const change = (changes: Partial<typeof look>): void => setLook({ ...look, ...changes });
  const group = ecg.groups[look.group]!;
  const pages = Math.ceil(group.seconds / PAGE_SECONDS - 0.01);

  const { sheet, hasGrid } = useMemo(() => {
    const { speed, gain } = look;
    const from = look.page * PAGE_SECONDS;
    const seconds = Math.min(group.seconds - from, PAGE_SECONDS);
    const beats = group.seconds <= PAGE_SECONDS / 4 && sideBySide(group.traces, seconds);
    if (beats)
      return { sheet: sheetOf(beats, 0, seconds * 4, { speed, gain }, 3 * Math.max(gain, 10)), hasGrid: false };
    // The end of a long strip may be too short to share among four columns.
    const grid = seconds >= 5 ? threeByFour(group.traces, from, seconds, look.rhythmLead) : null;
    const rows = (look.layout === GRID && grid) || group.traces.map((trace) => [trace]);
    const rowHeight = (rows.length > 4 ? 2 : 3) * Math.max(gain, 10);
    return { sheet: sheetOf(rows, from, seconds, { speed, gain }, rowHeight), hasGrid: grid !== null };
  }, [group, look]);

  function turnTo(changes: Partial<typeof look>): void {
    calipers.clear();
    change(changes);
  }

  const view = (
    <div className={classes.view}>
      <Group gap={6}>
        {ecg.groups.length > 1 && (
          <NumberChoice
            label="Waveform"
            choices={[...ecg.groups.keys()]}
            text={(index) => ecg.groups[index]!.label}
            value={look.group}
            onChange={(index) => turnTo({ group: index, page: 0 })}
          />
        )}
        {pages > 1 && (
          <NumberChoice
            label="Page"
            choices={[...Array(pages).keys()]}
            text={(page) => `From ${page * PAGE_SECONDS} s`}
            value={look.page}
            onChange={(page) => turnTo({ page })}
          />
        )}
        {hasGrid && (
          <NativeSelect
            aria-label="Layout"
            data={[GRID, ROWS]}
            value={look.layout}
            onChange={({ target }) => turnTo({ layout: target.value })}
          />
        )}
        {hasGrid && look.layout === GRID && (
          <NativeSelect
            aria-label="Rhythm lead"
            data={[...new Set(group.traces.map(({ label }) => label))].map((value) => ({
              value,
              label: `Rhythm ${value}`,
            }))}
            value={look.rhythmLead}
            onChange={({ target }) => change({ rhythmLead: target.value })}
          />
        )}
        <SpeedChoice choices={[25, 50]} value={look.speed} onChange={(speed) => change({ speed })} />
        <GainChoice value={look.gain} onChange={(gain) => change({ gain })} />
        <NumberChoice
          label="Zoom"
          choices={[1, 2, 4]}
          text={(zoom) => (zoom > 1 ? `Zoom ${zoom}×` : 'Fit')}
          value={look.zoom}
          onChange={(zoom) => change({ zoom })}
        />
        <Text size="xs" c="dimmed" ml="auto">
          {taken}
        </Text>
        {!isEnlarged && (
          <Tooltip label="Fill the screen">
            <ActionIcon aria-label="Fill the screen" onClick={() => setEnlarged(true)}>
              <IconMaximize size={17} stroke={1.6} />
            </ActionIcon>
          </Tooltip>
        )}
      </Group>
      <div className={classes.scroller}>
        <MeasuredPaper
          label="ECG"
          sheet={sheet}
          state={calipers}
          width={`calc(${(look.zoom * sheet.width) / STANDARD_WIDTH} * ${FITTED_WIDTH})`}
        />
      </div>
      <CaliperBar state={calipers} />
      {ecg.measurements.length + ecg.statements.length > 0 && (
        <div>
          <Text size="xs" c="dimmed">
            From the cart, unconfirmed{ecg.filter && ` (filter ${ecg.filter})`}
          </Text>
          <Readings
            label="The cart’s measurements"
            readings={ecg.measurements.map(({ label, value, unit }) => [label, `${value} ${unit}`])}
          />
          <Text size="xs">{ecg.statements.join(' · ')}</Text>
        </div>
      )}
    </div>
  );
  if (!isEnlarged) return view;
  return (
    <Modal
      opened
      fullScreen
      title={title}
      onClose={() => setEnlarged(false)}
      styles={{ body: { height: 'calc(100vh - 60px)' } }}
      data-work-pane
    >
      {view}
    </Modal>
  );
}

export function TwelveLeadView({ fileId, ...labels }: { fileId: string } & Labels): ReactElement {
  const { data, error, refetch } = useQuery({
    queryKey: ['waveform', fileId],
    queryFn: () => api.get<RestingEcg>(`/api/files/${fileId}/waveform`),
    staleTime: Infinity,
  });
  if (error) return <ErrorState title="This ECG cannot be shown" error={error} onRetry={refetch} />;
  return data ? <TwelveLead key={fileId} ecg={data} {...labels} /> : <LoadingState />;
}
