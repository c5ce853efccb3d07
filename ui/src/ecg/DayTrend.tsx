import { clockAt, type RecordingRecord } from '@chordae/domain/ecg/recording.ts';
import { clamp } from 'es-toolkit/math';
import { useMemo, type PointerEvent, type ReactElement } from 'react';
import classes from './ecg.module.css';

export const DAY = 86_400;
/** Beats a minute, from the top of the chart to its foot. */
const [TOP, FOOT] = [200, 0];
const RULES = [50, 100, 150];
const TICK_SECONDS = [10, 60, 300, 1800, 3600, 7200];

interface Props {
  recording: RecordingRecord;
  at: number;
  onMove: (at: number) => void;
}

/** The lowest and highest rate of each minute, over the 24 hours that hold `at`. */
export function DayTrend({ recording, at, onMove }: Props): ReactElement {
  const { clock, survey, problem } = recording;
  const from = Math.floor(at / DAY) * DAY;
  const seconds = Math.min(recording.seconds - from, DAY);
  const rates = useMemo(() => {
    const minutes = survey?.minutes.slice(from / 60, (from + DAY) / 60) ?? [];
    return minutes
      .map((range, minute) => (range ? `M${minute * 60 + 30} ${TOP - range[0] + 1}V${TOP - range[1] - 1}` : ''))
      .join('');
  }, [survey, from]);

  const step = TICK_SECONDS.find((one) => seconds / one <= 12) ?? DAY;
  const first = step - ((Date.parse(`${clock}Z`) / 1000 + from) % step);
  const ticks = Array.from({ length: Math.ceil((seconds * 0.96 - first) / step) }, (_, index) => first + index * step);

  function follow({ currentTarget, clientX, pointerId, type }: PointerEvent): void {
    if (type === 'pointerdown') currentTarget.setPointerCapture(pointerId);
    const { left, width } = currentTarget.getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId)) onMove(from + clamp((clientX - left) / width, 0, 0.9999) * seconds);
  }

  return (
    <div className={`${classes.map} ${classes.trend}`}>
      <svg
        viewBox={`0 0 ${seconds} ${TOP - FOOT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Heart rate through the day"
        onPointerDown={follow}
        onPointerMove={follow}
      >
        <path
          className={classes.rule}
          d={[...RULES.map((rate) => `M0 ${TOP - rate}H${seconds}`), ...ticks.map((tick) => `M${tick} 0V${TOP}`)].join(
            '',
          )}
        />
        <path className={classes.rates} d={rates} />
        <path className={classes.events} d={survey?.events.map((event) => `M${event.at - from} 0v24`).join('')} />
        <path className={classes.cursor} d={`M${at - from} 0V${TOP}`} />
      </svg>
      {RULES.map((rate) => (
        <span key={rate} style={{ right: 0, top: `calc(${(100 * (TOP - rate)) / (TOP - FOOT)}% - 7px)` }}>
          {rate}
        </span>
      ))}
      {ticks.map((tick) => (
        <span key={tick} style={{ left: `${(100 * tick) / seconds}%`, bottom: 0 }}>
          {clockAt(clock, from + tick).time.slice(0, step < 60 ? 8 : 5)}
        </span>
      ))}
      <span role="status">
        {survey ? `Estimated rate in ${survey.channel}, bpm` : (problem ?? 'Counting beats for the trend…')}
      </span>
    </div>
  );
}
