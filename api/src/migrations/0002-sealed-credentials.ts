import { Migration } from '@mikro-orm/migrations';

export class Migration0002 extends Migration {
  override up(): void {
    this.addSql(`alter table \`hl7_providers\` modify \`accessKeyId\` varchar(1398) collate utf8mb4_bin null;`);
    this.addSql(`alter table \`hl7_providers\` modify \`secretAccessKey\` varchar(1398) collate utf8mb4_bin null;`);
    this.addSql(`alter table \`sites\` modify \`accessKey\` varchar(720) collate utf8mb4_bin not null;`);
    this.addSql(`alter table \`second_factors\` modify \`sealedSecret\` varchar(1398) collate utf8mb4_bin not null;`);
  }
}
