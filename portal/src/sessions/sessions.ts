import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { StoredFile } from '@chordae/domain/entities/model/field.ts';
import type { Session } from '@chordae/domain/entities/sessions.ts';
import { withQuery } from '@chordae/ui/client/api.ts';

export type SessionRecord = Presented<typeof Session>;

export const SESSIONS = '/api/entity/SessionEntity';
export const FAILED = 'Error :(';

export const siteNameOf = ({ sites }: CurrentUser, { siteId }: SessionRecord): string =>
  sites.find(({ id }) => id === siteId)?.siteName ?? 'Office';

export const worklistsPath = ({ id }: SessionRecord): string => `${SESSIONS}/${id}/imageWorklist`;
export const worklistPath = (session: SessionRecord, { hash }: StoredFile): string =>
  withQuery(worklistsPath(session), { hash });
