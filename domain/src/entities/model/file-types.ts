/** Why a file is not of the accepted types, which are written as for a file input's `accept`. */
export function typeProblem(
  { name, type }: { name: string; type: string },
  accept: readonly string[],
): string | undefined {
  const fits = (wanted: string): boolean =>
    wanted.startsWith('.') ? name.toLowerCase().endsWith(wanted) : [type, type.replace(/\/.*/, '/*')].includes(wanted);
  if (accept.some(fits)) return undefined;
  return `Content type ${type || 'application/octet-stream'} is not valid for ${accept.join(', ')}`;
}
