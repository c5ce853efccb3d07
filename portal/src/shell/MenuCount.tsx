import type { ReactNode } from 'react';
import classes from './MenuCount.module.css';

/** How many things wait behind a line of the menu. */
export function MenuCount({ count, what }: { count: number; what: string }): ReactNode {
  return (
    count > 0 && (
      <b className={classes.count} aria-label={`${count} ${what}`}>
        {count > 99 ? '99+' : count}
      </b>
    )
  );
}
