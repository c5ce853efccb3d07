export function plural(noun: string): string {
  return noun.endsWith('s') ? `${noun}es` : `${noun.replace(/(?<![aeiou])y$/, 'ie')}s`;
}

export const formatCount = (count: number): string => count.toLocaleString('en');

/** `1 study`, `1,200 studies`. */
export const counted = (count: number, thing: string): string =>
  `${formatCount(count)} ${count === 1 ? thing : plural(thing)}`;
