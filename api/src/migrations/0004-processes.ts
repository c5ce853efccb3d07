import { Migration } from '@mikro-orm/migrations';

export class Migration0004 extends Migration {
  override up(): void {
    this.addSql(`create table \`processes\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(255) not null,
      \`role\` varchar(16) null,
      \`version\` varchar(64) not null,
      \`started\` datetime(3) not null,
      \`lastHeard\` datetime(3) not null,
      \`partsDown\` longtext not null,
      \`freeBytes\` double not null,
      \`totalBytes\` double not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`processes\` add unique \`one_name\` (\`name\`);`);
  }
}
