import { Migration } from '@mikro-orm/migrations';

export class Migration0002 extends Migration {
  override up(): void {
    this.addSql(
      `alter table \`users\` add \`mustChangePassword\` tinyint(1) not null, add \`secondFactorDue\` datetime(3) null;`,
    );
  }
}
