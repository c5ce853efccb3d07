import type { PersonName } from './reports/document.ts';

type Named = Partial<PersonName> & { name?: string | null };

/** `Dr Jane Citizen`. */
export function formatName({ prefix, firstName, middleName, lastName, suffix, name }: Named): string {
  if (!firstName && !lastName) return name ?? '';
  return [prefix, firstName, middleName, lastName, suffix].filter(Boolean).join(' ');
}

/** `CITIZEN, Jane`: how lists and headers show a patient, so that the family name cannot be mistaken. */
export function formatPatientName({ firstName, middleName, lastName, name }: Named): string {
  if (!lastName) return name ?? firstName ?? '';
  // A name that came in ideographs too has them in brackets.
  const [written = ''] = / \([^()\p{Script=Latin}\d]+\)$/u.exec(name ?? '') ?? [];
  return (
    [lastName.toUpperCase(), [firstName, middleName].filter(Boolean).join(' ')].filter(Boolean).join(', ') + written
  );
}

export function userName(user: Record<'name' | 'firstname' | 'lastname', string | null> & { email: string }): string {
  return user.name ?? ([user.firstname, user.lastname].filter(Boolean).join(' ') || user.email);
}
