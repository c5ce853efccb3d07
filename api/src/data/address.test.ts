import { expect } from 'chai';
import { databaseAddress, socketUrl } from './address.ts';

describe("the database's address", () => {
  it('has its password decoded, the usual port, and TLS that checks the name when asked', () => {
    expect(databaseAddress('mysql://clinic:p%40ss%2F@[::1]/echo?tls=1')).to.eql({
      host: '::1',
      port: 3306,
      user: 'clinic',
      password: 'p@ss/',
      database: 'echo',
      ssl: { verifyIdentity: true },
    });
  });

  it('carries any path of a socket', () => {
    expect(databaseAddress(socketUrl('/a b/c&d+é#/s')).socketPath).to.equal('/a b/c&d+é#/s');
  });
});
