// The launcher reads this before any npm package is installed.
import { statfs } from 'node:fs/promises';

export const DISK_RESERVE_MB = 500;

export async function diskSpace(folder: string): Promise<{ freeBytes: number; totalBytes: number }> {
  const { bavail, blocks, bsize } = await statfs(folder);
  return { freeBytes: bavail * bsize, totalBytes: blocks * bsize };
}
