import { notifications } from '@mantine/notifications';
import { explain } from '../client/api.ts';

/** Good news goes by itself, even from under a resting pointer, which would hold any other toast open. */
const UNHELD = { root: { pointerEvents: 'none' }, closeButton: { pointerEvents: 'auto' } } as const;

export function toastSuccess(title: string, message = '', autoClose?: number): void {
  notifications.show({ title, message, color: 'teal', withBorder: true, autoClose, styles: UNHELD });
}

export function toastWarning(title: string): void {
  notifications.show({ title, message: '', color: 'yellow', withBorder: true });
}

export function toastBackground(title: string, message: string): void {
  notifications.show({ title, message, withBorder: true, autoClose: 9000 });
}

/** The cause is an error, or the words themselves. */
export function toastError(title: string, cause: unknown): void {
  notifications.show({
    title,
    message: typeof cause === 'string' ? cause : explain(cause),
    color: 'red',
    withBorder: true,
  });
}
