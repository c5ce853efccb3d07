import type { SignInState } from '@chordae/domain/access/records.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import { announceHold, announceSignInChange, onHold, onSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { onActivity } from './activity.ts';

const TICK_MS = 500;
const REPORT_EVERY_MS = 15_000;
const RETRY_MS = 5000;
const ANSWER_MS = 10_000;

export async function lockNow(): Promise<void> {
  await api.post('/api/authorization/lock');
  announceHold();
}

/**
 * Reports the user's activity, and follows the server's word on the lock. Each window does so for itself, and asks
 * again when its own deadline passes, so work in any window keeps all of them open. Answers how to stop.
 */
export function watchSignIn(isSignedIn: boolean, onState: (state: SignInState | null) => void): () => void {
  const stopping = new AbortController();
  let state: SignInState | null = null;
  let [locksAt, askAt, reportAt] = [Infinity, Infinity, 0];
  // One at a time, so that an old answer never follows a newer one.
  let asking = Promise.resolve<SignInState | void>(undefined);
  // Opening a page is activity too.
  let wasActive = isSignedIn;

  function adopt(next: SignInState | null): void {
    const hasEnded = state !== null && (!next || (state.hold !== null && !next.hold));
    state = next;
    if (!stopping.signal.aborted) onState(next);
    // The hold is over, or the sign-in itself. The calls that wait listen for this.
    if (hasEnded) announceSignInChange();
  }

  function ask(reportsActivity: boolean): Promise<SignInState | void> {
    askAt = Infinity;
    asking = asking.then(() => read(reportsActivity));
    return asking;
  }

  /** Answers the server's word, if it gave one. */
  async function read(reportsActivity: boolean): Promise<SignInState | void> {
    const init = { signal: AbortSignal.timeout(ANSWER_MS) };
    try {
      const next = await (reportsActivity
        ? api.post<SignInState>('/api/authorization/activity', {}, init)
        : api.get<SignInState>('/api/authorization/state', {}, init));
      locksAt = Date.now() + next.locksInMs;
      askAt = next.hold ? Date.now() + REPORT_EVERY_MS : locksAt;
      reportAt = Math.min(reportAt, Date.now() + next.locksInMs / 4);
      adopt(next);
      return next;
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) {
        askAt = Infinity;
        adopt(null);
        return;
      }
      wasActive ||= reportsActivity;
      askAt = Date.now() + RETRY_MS;
      // With no server to ask, the screen is covered all the same.
      if (state && Date.now() >= locksAt) adopt({ ...state, hold: 'LOCKED' });
    }
  }

  // By the clock, since a timer stands still while a laptop sleeps.
  function tick(): void {
    if (isSignedIn && wasActive && !state?.hold && Date.now() >= reportAt) {
      [wasActive, reportAt] = [false, Date.now() + REPORT_EVERY_MS];
      void ask(true);
    } else if (Date.now() >= askAt) void ask(false);
  }

  const timer = setInterval(tick, TICK_MS);
  onActivity(() => (wasActive = true), stopping.signal);
  const stops = [
    onSignInChange(() => void (state && ask(false))),
    // A hold may be over by the time that we hear of it, with a call still waiting.
    onHold(() => void ask(false).then((next) => next && !next.hold && announceSignInChange())),
  ];
  tick();
  return () => {
    stopping.abort();
    clearInterval(timer);
    for (const stop of stops) stop();
  };
}
