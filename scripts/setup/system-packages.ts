import { existsSync, readFileSync } from 'node:fs';
import { Failure } from '../failure.ts';
import { inRoot } from '../paths.ts';
import { findProgram, isRoot, run } from '../programs.ts';

export type Purpose = 'product' | 'tests' | 'gateway';

export function missingPackages(list: string, purpose: Purpose): string[] {
  return list
    .split('\n')
    .filter((line) => line.trim() && !line.startsWith('#'))
    .flatMap((line) => {
      const [name = '', neededBy, evidence = ''] = line.trim().split(/\s+/);
      const isNeeded = purpose === 'gateway' ? name === 'orthanc' : neededBy === 'product' || purpose === 'tests';
      const isPresent = evidence.startsWith('/') ? existsSync(evidence) : findProgram(evidence);
      return isNeeded && !isPresent ? [name] : [];
    });
}

export function installScript(packages: string[], hasSystemd: boolean): string {
  const steps = [
    'apt-get update -qq',
    `DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-install-recommends ${packages.join(' ')}`,
  ];
  // Debian starts an Orthanc of its own on our DICOM port. One that was there before us is not ours to stop.
  if (packages.includes('orthanc') && hasSystemd) steps.push('systemctl disable --now orthanc');
  return steps.join(' && ');
}

export async function installSystemPackages(purpose: Purpose): Promise<void> {
  const packages = missingPackages(readFileSync(inRoot('scripts/system-packages'), 'utf8'), purpose).filter(
    (name) => name !== 'mariadb-server-core' || !process.env.DATABASE_URL,
  );
  if (packages.length === 0) return;
  const names = packages.join(', ');
  if (!findProgram('apt-get')) throw new Failure(`Install this system's equivalent of the Debian packages ${names}.`);

  const script = installScript(packages, existsSync('/run/systemd/system'));
  const advice = `Chordae needs the system packages ${names}. Have an administrator run:\n  ${script}`;
  if (!isRoot && !findProgram('sudo')) throw new Failure(advice);
  console.log(`Installing system packages with ${isRoot ? '' : 'sudo '}apt-get: ${names}…`);
  const exitCode = await run(isRoot ? ['sh', '-c', script] : ['sudo', 'sh', '-c', script]);
  if (exitCode !== 0) throw new Failure(advice);
}
