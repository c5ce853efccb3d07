const list = (heading: string, lines: string[]): string =>
  lines.length > 0 ? `${heading}\n${lines.map((line) => `- ${line}`).join('\n')}\n\n` : '';

export function statusAlert(
  { begun, lasting, ended }: Record<'begun' | 'lasting' | 'ended', string[]>,
  link: string,
): { subject: string; text: string } {
  const [first, ...others] = [...begun, ...lasting];
  const more = others.length > 0 ? ` (and ${others.length} more)` : '';
  return {
    subject: first ? `Chordae needs attention: ${first}${more}` : 'Chordae is well again',
    text: `${list('New:', begun)}${list('Still so:', lasting)}${list('No longer so:', ended)}The status page has more:\n${link}`,
  };
}

export const DATABASE_LOST = 'The database cannot be used.';

export function databaseLost(processName: string): { subject: string; text: string } {
  return {
    subject: `Chordae needs attention: ${DATABASE_LOST}`,
    text: `The process at ${processName} cannot use the database, which may be down or have a full disk. Nobody can report until that is put right. The server's log has the cause.`,
  };
}

export function testAlert(link: string): { subject: string; text: string } {
  return { subject: 'A test of the alerts from Chordae', text: `Alerts will reach you as this one did.\n\n${link}` };
}
