// One sign-in serves every tab, frame and popout, so each must hear when it ends, changes hands or is locked.
const CHANGE = 'chordae-sign-in';
const HOLD = 'chordae-sign-in-hold';

function announce(name: string): void {
  const channel = new BroadcastChannel(name);
  channel.postMessage(null);
  channel.close();
}

/** Also fires in the page that announced it. Answers how to stop listening. */
function listen(name: string, listener: () => void): () => void {
  const channel = new BroadcastChannel(name);
  channel.addEventListener('message', listener);
  return () => channel.close();
}

export const announceSignInChange = (): void => announce(CHANGE);
export const onSignInChange = (listener: () => void): (() => void) => listen(CHANGE, listener);

/** The server wants a password or a code before it answers anything more. */
export const announceHold = (): void => announce(HOLD);
export const onHold = (listener: () => void): (() => void) => listen(HOLD, listener);

export function nextSignInChange(): Promise<void> {
  return new Promise((resolve) => {
    const stop = onSignInChange(() => {
      stop();
      resolve();
    });
  });
}
