import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import type { SignInOptions } from '@chordae/domain/access/records.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import { adoptUser } from '@chordae/ui/accounts/current-user.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { useQuery } from '@tanstack/react-query';

export interface Credentials {
  username: string;
  password: string;
  newPassword?: string;
}

export async function signIn(credentials: Credentials): Promise<void> {
  try {
    adoptUser(await api.post<CurrentUser>('/api/authorization/login', credentials));
  } catch (error) {
    // The password was right. The lock screen asks for the code.
    if (!(error instanceof ApiError && error.code === 'SECOND_FACTOR_NEEDED')) throw error;
  }
  announceSignInChange();
}

export function useSignInOptions(): SignInOptions | undefined {
  return useQuery({ queryKey: ['signInOptions'], queryFn: () => api.get<SignInOptions>('/api/authorization/options') })
    .data;
}

export const SSO_PAGE = '/login/sso';
export const EMAIL_PATTERN = /^\s*[^\s@]+@[^\s@]+\.[^\s@]+\s*$/;
export const EMAIL_RULES = {
  required: 'Email address is required',
  pattern: { value: EMAIL_PATTERN, message: 'Email format invalid' },
};
