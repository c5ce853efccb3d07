import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { inRoot } from '../paths.ts';

describe('the image', () => {
  it('installs every Debian package that the product needs but the database server, since it cannot at start', () => {
    const needed = readFileSync(inRoot('scripts/system-packages'), 'utf8').match(/^\S+(?= +product )/gm)!;
    const words = readFileSync(inRoot('docker/Dockerfile'), 'utf8').split(/\s+/);
    expect(needed.filter((name) => !words.includes(name))).to.eql(['mariadb-server-core']);
  });
});
