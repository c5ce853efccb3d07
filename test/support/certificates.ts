import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

/** Self-signed, for 127.0.0.1, in PEM. */
export function newCertificate(name = 'test'): { key: string; cert: string } {
  const subject = ['-subj', `/CN=${name}`, '-addext', 'subjectAltName=IP:127.0.0.1'];
  const key = ['-newkey', 'rsa:2048', '-nodes', '-keyout', '-'];
  const pem = execFileSync('openssl', ['req', '-x509', ...key, ...subject], { encoding: 'utf8', stdio: 'pipe' });
  const split = pem.indexOf('-----BEGIN CERT');
  return { key: pem.slice(0, split), cert: pem.slice(split) };
}

export function certificateFiles(folder: string, name: string): { key: string; cert: string } {
  const [pems, paths] = [newCertificate(name), { key: `${folder}/${name}.key`, cert: `${folder}/${name}.crt` }];
  for (const part of ['key', 'cert'] as const) writeFileSync(paths[part], pems[part]);
  return paths;
}
