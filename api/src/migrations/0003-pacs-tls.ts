import { Migration } from '@mikro-orm/migrations';

export class Migration0003 extends Migration {
  override up(): void {
    this.addSql(
      `alter table \`sites\` add \`scpTls\` tinyint(1) not null, add \`scpTrustedCertificate\` mediumtext null;`,
    );
  }
}
