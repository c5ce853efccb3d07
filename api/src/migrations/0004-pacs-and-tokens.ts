import { Migration } from '@mikro-orm/migrations';

export class Migration0004 extends Migration {
  override up(): void {
    this.addSql(`create table \`comparison_requests\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`patientId\` varchar(36) collate utf8mb4_bin not null,
      \`studyInstanceUid\` varchar(64) collate utf8mb4_bin not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(
      `alter table \`comparison_requests\` add index \`comparison_requests_patientId_index\` (\`patientId\`);`,
    );
    this.addSql(
      `alter table \`comparison_requests\` add index \`comparison_requests_studyInstanceUid_index\` (\`studyInstanceUid\`);`,
    );
    this.addSql(`create table \`api_tokens\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`name\` varchar(80) not null,
      \`mayUpload\` tinyint(1) not null,
      \`tokenHash\` varchar(64) collate utf8mb4_bin not null,
      \`createdBy\` varchar(255) null,
      \`expires\` datetime(3) null,
      \`revoked\` datetime(3) null,
      \`lastUsed\` datetime(3) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`api_tokens\` add index \`api_tokens_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`api_tokens\` add unique \`one_tokenHash\` (\`tokenHash\`);`);
    this.addSql(`create table \`pacs_transfers\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`content\` varchar(40) not null,
      \`reportId\` varchar(36) collate utf8mb4_bin null,
      \`sopInstanceUid\` varchar(64) collate utf8mb4_bin null,
      \`requestedBy\` varchar(255) null,
      \`current\` tinyint(1) not null,
      \`status\` varchar(40) not null,
      \`attempts\` int not null,
      \`done\` int not null,
      \`total\` int not null,
      \`history\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`pacs_transfers\` add index \`pacs_transfers_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`pacs_transfers\` add index \`pacs_transfers_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`pacs_transfers\` add index \`pacs_transfers_reportId_index\` (\`reportId\`);`);
    this.addSql(
      `alter table \`pacs_transfers\` add index \`pacs_transfers_sopInstanceUid_index\` (\`sopInstanceUid\`);`,
    );
    this.addSql(
      `alter table \`pacs_transfers\` add index \`pacs_transfers_siteId_current_status_index\` (\`siteId\`, \`current\`, \`status\`);`,
    );
    this.addSql(
      `alter table \`sites\` add \`scpIpAddress\` varchar(255) null, add \`scpIpPort\` int null, add \`scpAETitle\` varchar(16) null, add \`tickerAETitle\` varchar(16) null, add \`scpTakesMeasurements\` tinyint(1) not null;`,
    );
    this.addSql(
      `alter table \`devices\` add \`filesWaiting\` int null, add \`filesRefused\` int null, add \`warnedQuiet\` tinyint(1) not null;`,
    );
    this.addSql(
      `alter table \`studies\` drop index \`studies_siteId_firstSignedAt_created_studyType_deletedAt_index\`;`,
    );
    this.addSql(`alter table \`studies\` drop index \`studies_siteId_studyDate_studyType_deletedAt_index\`;`);
    this.addSql(`alter table \`studies\` add \`comparisonOnly\` tinyint(1) not null;`);
    this.addSql(
      `alter table \`studies\` add index \`studies_siteId_studyDate_studyType_deletedAt_compar_8269f_index\` (\`siteId\`, \`studyDate\`, \`studyType\`, \`deletedAt\`, \`comparisonOnly\`);`,
    );
    this.addSql(
      `alter table \`studies\` add index \`studies_siteId_firstSignedAt_created_studyType_dele_fca97_index\` (\`siteId\`, \`firstSignedAt\`, \`created\`, \`studyType\`, \`deletedAt\`, \`comparisonOnly\`);`,
    );
    this.addSql(
      `alter table \`comparison_requests\` add constraint \`comparison_requests_patientId_foreign\` foreign key (\`patientId\`) references \`patients\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`api_tokens\` add constraint \`api_tokens_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`pacs_transfers\` add constraint \`pacs_transfers_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`pacs_transfers\` add constraint \`pacs_transfers_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`pacs_transfers\` add constraint \`pacs_transfers_reportId_foreign\` foreign key (\`reportId\`) references \`reports\` (\`id\`) on update restrict on delete restrict;`,
    );
  }
}
