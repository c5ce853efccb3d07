import { ecgChannels } from '@chordae/domain/ecg/edf-header.ts';
import { STANDARD_SCALE, xAt, type Scale } from '@chordae/domain/ecg/paper.ts';
import { clockAt, formatClock, type RecordingRecord } from '@chordae/domain/ecg/recording.ts';
import { MAX_STRIP_CHANNELS, SPEEDS, stripSheet } from '@chordae/domain/ecg/strip.ts';
import { Button, Group, MultiSelect } from '@mantine/core';
import { IconPaperclip } from '@tabler/icons-react';
import { clamp } from 'es-toolkit/math';
import { useMemo, useState, type KeyboardEvent, type ReactElement } from 'react';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import { AttachStrip } from './AttachStrip.tsx';
import { CaliperBar } from './CaliperBar.tsx';
import { DayTrend } from './DayTrend.tsx';
import classes from './ecg.module.css';
import { MeasuredPaper } from './MeasuredPaper.tsx';
import { MinutesPage, PAGE_SECONDS } from './MinutesPage.tsx';
import { GainChoice, NumberChoice, SpeedChoice } from './NumberChoice.tsx';
import { TimeControls } from './TimeControls.tsx';
import { useCalipers } from './use-calipers.ts';
import { useWindow } from './use-window.ts';

const TRACE_WIDTH = 250;

interface Props {
  studyId: string;
  recording: RecordingRecord;
  mayAttach: boolean;
}

/** A day, five minutes and a strip, one above the other and all about the same moment. */
export function RecordingView({ studyId, recording, mayAttach }: Props): ReactElement {
  const { clock, channels: all } = recording;
  const [at, setAt] = useState(5);
  const [scale, setScale] = useState(STANDARD_SCALE);
  const [channels, setChannels] = useState(() => ecgChannels(all).slice(0, MAX_STRIP_CHANNELS));
  const [pageChannel, setPageChannel] = useState(channels[0]!);
  const [isAttaching, setAttaching] = useState(false);
  const calipers = useCalipers();

  const seconds = TRACE_WIDTH / scale.speed;
  // On a bold line of the grid, so that whole seconds fall on one.
  const square = 5 / scale.speed;
  const from = Math.round(clamp(at - seconds / 2, 0, Math.max(recording.seconds - seconds, 0)) / square) * square;
  const { data, error, refetch, isPlaceholderData } = useWindow(recording.id, { from, seconds, channel: channels });
  const sheet = useMemo(
    () =>
      data && stripSheet(data.traces, data.from, data.seconds, { gain: scale.gain, speed: TRACE_WIDTH / data.seconds }),
    [data, scale.gain],
  );

  function move(to: number): void {
    // Readings must not stay on screen for beats that are far away.
    if (Math.abs(to - at) > seconds) calipers.clear();
    setAt(clamp(to, 0, recording.seconds - 0.001));
  }
  const rescale = (change: Partial<Scale>): void => setScale({ ...scale, ...change });

  function onKeyDown(event: KeyboardEvent): void {
    if ((event.target as Element).closest('input, select') || event.ctrlKey || event.metaKey || event.altKey) return;
    const by = { ArrowLeft: -seconds / 2, ArrowRight: seconds / 2, PageUp: -PAGE_SECONDS, PageDown: PAGE_SECONDS }[
      event.key
    ];
    const speed = SPEEDS[SPEEDS.indexOf(scale.speed) + ({ '+': 1, '=': 1, '-': -1 }[event.key] ?? NaN)];
    if (by) move(at + by);
    if (speed) rescale({ speed });
    if (by || speed) event.preventDefault();
  }

  function paper(): ReactElement {
    if (error) return <ErrorState title="The recording cannot be read" error={error} onRetry={refetch} />;
    if (!sheet) return <LoadingState />;
    const every = sheet.speed < 25 ? 2 : 1;
    const marks = Array.from(
      { length: Math.ceil(sheet.seconds / every) },
      (_, index) => Math.ceil(sheet.from - 1e-6) + index * every,
    );
    return (
      <MeasuredPaper label={`Strip from ${formatClock(clock, sheet.from)}`} sheet={sheet} state={calipers}>
        {marks.map((second) => (
          <text key={second} className={classes.time} x={xAt(sheet, second)} y={sheet.height - 1}>
            {clockAt(clock, second).time}
          </text>
        ))}
      </MeasuredPaper>
    );
  }

  return (
    <>
      <div
        className={classes.view}
        role="group"
        aria-label="Recording"
        aria-busy={isPlaceholderData}
        tabIndex={-1}
        onKeyDown={onKeyDown}
      >
        <Group gap={6}>
          <TimeControls recording={recording} at={at} step={seconds / 2} onMove={move} />
          {all.length > 1 && (
            <NumberChoice
              label="Channel of the five minutes"
              choices={[...all.keys()]}
              text={(index) => all[index]!.label}
              value={pageChannel}
              onChange={setPageChannel}
            />
          )}
          {all.length > MAX_STRIP_CHANNELS && (
            <MultiSelect
              aria-label="Channels of the strip"
              maxValues={MAX_STRIP_CHANNELS}
              data={all.map(({ label }, index) => ({ value: `${index}`, label }))}
              value={channels.map(String)}
              onChange={(chosen) => chosen.length > 0 && setChannels(chosen.map(Number))}
            />
          )}
          <SpeedChoice choices={SPEEDS} value={scale.speed} onChange={(speed) => rescale({ speed })} />
          <GainChoice value={scale.gain} onChange={(gain) => rescale({ gain })} />
          {mayAttach && (
            <Button
              ml="auto"
              variant="default"
              leftSection={<IconPaperclip size={15} />}
              onClick={() => setAttaching(true)}
            >
              Attach strip
            </Button>
          )}
        </Group>
        <DayTrend recording={recording} at={at} onMove={move} />
        <MinutesPage recording={recording} channel={pageChannel} shown={{ from, seconds }} onMove={move} />
        {paper()}
        <CaliperBar state={calipers} />
      </div>
      {isAttaching && (
        <AttachStrip
          {...{ studyId, recording, channels, scale }}
          at={from + seconds / 2}
          onClose={() => setAttaching(false)}
        />
      )}
    </>
  );
}
