import type { ReactElement, ReactNode } from 'react';
import classes from './Insight.module.css';

export interface Tile {
  label: string;
  value: string;
  note?: ReactNode;
}

export function Tiles({ tiles }: { tiles: Tile[] }): ReactElement {
  return (
    <dl className={classes.tiles}>
      {tiles.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <b>{value}</b>
            {note}
          </dd>
        </div>
      ))}
    </dl>
  );
}
