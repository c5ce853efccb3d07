import { useEffect, useRef } from 'react';

/** Keys are named by their place, `Alt+KeyN` or `Mod+Enter`, since Alt changes the letter on a Mac. */
export function useShortcuts(shortcuts: Record<string, () => unknown>): void {
  const latest = useRef(shortcuts);
  useEffect(() => {
    latest.current = shortcuts;
  });
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const held = [(event.ctrlKey || event.metaKey) && 'Mod', event.altKey && 'Alt', event.shiftKey && 'Shift'];
      const act = latest.current[[...held.filter(Boolean), event.code.replace('NumpadEnter', 'Enter')].join('+')];
      if (!act) return;
      event.preventDefault();
      if (!event.repeat && !document.querySelector('[aria-modal="true"]')) act();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}
