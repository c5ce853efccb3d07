import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { DeadlockException, IsolationLevel } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/mariadb';
import { setTimeout as pause } from 'node:timers/promises';
import { Tables, type StoredRow } from './tables.ts';

export interface Write {
  entity: Entity;
  row: StoredRow;
  /** Of an update: the fields that it changed. */
  changed?: string[];
}

export interface Transaction {
  tables: Tables;
  writes: Write[];
}

const DEADLOCK_ATTEMPTS = 10;

/** Runs the work in a transaction, again if it lost a deadlock, and answers what it wrote. */
export async function transact<Result>(
  em: EntityManager,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<{ result: Result; writes: Write[] }> {
  for (let attempt = 1; ; attempt++) {
    const writes: Write[] = [];
    const session = em.fork();
    // After taking a row lock, a workflow must read what the lock's last holder committed.
    await session.begin({ isolationLevel: IsolationLevel.READ_COMMITTED });
    try {
      const result = await work({ tables: new Tables(session), writes });
      await session.commit();
      return { result, writes };
    } catch (error) {
      // A lost connection has rolled back already, and the first error is the one to report.
      await session.rollback().catch(() => {});
      if (!(error instanceof DeadlockException) || attempt === DEADLOCK_ATTEMPTS) throw error;
      // The lighter transaction always loses, so it lets the others through first.
      await pause(Math.random() * 10 * attempt);
    }
  }
}
