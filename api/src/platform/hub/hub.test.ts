import { SignIn } from '@chordae/domain/entities/accounts.ts';
import { fromNow } from '@chordae/domain/time.ts';
import { expect } from 'chai';
import { announce } from './hub.ts';

function roomsDroppedBy(changed: string[] | undefined, locksAt = fromNow(60_000)) {
  const dropped = new Set<string>();
  const rooms = { in: (room: string) => ({ disconnectSockets: () => dropped.add(room) }) };
  announce({ ...rooms, local: rooms } as any, [{ entity: SignIn, row: { id: 'one', locksAt }, changed }]);
  return [...dropped];
}

describe('a change to a sign-in', () => {
  it('keeps its sockets when it only notes activity, even twice in one millisecond', () => {
    for (const changed of [['lastActive', 'locksAt'], ['watched'], ['locksAt', 'watched']])
      expect(roomsDroppedBy(changed)).to.deep.equal([]);
  });

  it('drops them when it locks, ends or changes what it proves', () => {
    expect(roomsDroppedBy(['locksAt'], fromNow(-1))).to.deep.equal(['signIn one']);
    expect(roomsDroppedBy(undefined)).to.deep.equal(['signIn one']);
    expect(roomsDroppedBy(['secondFactorDone', 'lastActive'])).to.deep.equal(['signIn one']);
  });
});
