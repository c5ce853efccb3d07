import { expect } from 'chai';
import { withoutRows } from './mariadb.ts';

describe("MariaDB's log", () => {
  it('keeps what went wrong, and no statement or value', () => {
    const lines = [
      '2026-03-02 11:15:00 21 [ERROR] [FATAL] InnoDB: Error (Out of disk space) in rollback.',
      '260302 11:15:00 [ERROR] mariadbd got signal 6 ;',
      "Query (0x7f30c0): insert into `patients` (`name`) values ('Sam Sample')",
      ' 3: len 10; hex 53616d2053616d706c65; asc Sam Sample;;',
      '2026-03-02 11:15:01 7 [ERROR] InnoDB: tuple TUPLE (info_bits=0, 2 fields): {[10]Sam Sample}',
    ];
    expect(lines.map(withoutRows)).to.eql([
      '2026-03-02 11:15:00 21 [ERROR] [FATAL] InnoDB: Error',
      '260302 11:15:00 [ERROR] mariadbd got signal 6 ;',
      undefined,
      undefined,
      '2026-03-02 11:15:01 7 [ERROR] InnoDB: tuple TUPLE',
    ]);
  });
});
