import { ENTITIES } from '@chordae/domain/entities/all.ts';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { seal } from '../../platform/secrets.ts';

/** Encrypts each `credential()` field on its way into the database. */
export const sealCredentials: WriteHook[] = ENTITIES.flatMap((entity) =>
  Object.entries(entity.fields)
    .filter(([, field]) => field.sealed)
    .map(([name, { unique }]) =>
      beforeWrite(entity, ({ changes, platform: { config } }) => {
        const value = changes[name];
        if (typeof value === 'string') changes[name] = seal(config, value, { findable: unique });
      }),
    ),
);
