export function formatSize(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(2)} GB` : `${Math.max(bytes / 1e6, bytes && 0.1).toFixed(1)} MB`;
}

export function overLimit(limit: number, what = 'file'): string {
  return `The ${what} is larger than the limit of ${limit < 1e6 ? `${limit / 1e3} kB` : `${limit / 1e6} MB`}.`;
}
