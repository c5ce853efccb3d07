/** Only letters and digits count, since devices drop accents and write spaces as underscores. */
export function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFKD')
      .toUpperCase()
      .replaceAll(/[\p{M}'’]/gu, '')
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** As whole words: `HR-10` is in `hr_10.edf`, and not in `HR-101`. */
export function mentions(text: string, name: string): boolean {
  const sought = wordsOf(name);
  return sought.length > 0 && ` ${wordsOf(text).join(' ')} `.includes(` ${sought.join(' ')} `);
}
