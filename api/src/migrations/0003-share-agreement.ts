import { Migration } from '@mikro-orm/migrations';

export class Migration0003 extends Migration {
  override up(): void {
    this.addSql(`alter table \`share_links\` add \`agreementAccepted\` tinyint(1) not null;`);
  }
}
