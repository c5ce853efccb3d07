import { Migration } from '@mikro-orm/migrations';

export class Migration0003 extends Migration {
  override up(): void {
    this.addSql(`create table \`archives\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(255) not null,
      \`bucket\` varchar(63) collate utf8mb4_bin not null,
      \`region\` varchar(32) collate utf8mb4_bin null,
      \`endpoint\` varchar(255) collate utf8mb4_bin null,
      \`storageClass\` varchar(40) not null,
      \`restoreTier\` varchar(40) not null,
      \`accessKeyId\` varchar(1398) collate utf8mb4_bin null,
      \`secretAccessKey\` varchar(1398) collate utf8mb4_bin null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`create table \`measurement_services\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(64) not null,
      \`host\` varchar(255) null,
      \`port\` int null,
      \`aETitle\` varchar(16) null,
      \`frameUrl\` varchar(255) collate utf8mb4_bin null,
      \`signingKey\` varchar(1398) collate utf8mb4_bin null,
      \`codeMap\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(
      `alter table \`ahi_datastores\` add \`importBucket\` varchar(63) collate utf8mb4_bin null, add \`importRoleArn\` varchar(255) collate utf8mb4_bin null, add \`endpoint\` varchar(255) collate utf8mb4_bin null, add \`s3Endpoint\` varchar(255) collate utf8mb4_bin null, add \`accessKeyId\` varchar(1398) collate utf8mb4_bin null, add \`secretAccessKey\` varchar(1398) collate utf8mb4_bin null;`,
    );
    this.addSql(`alter table \`ahi_datastores\` add unique \`one_datastoreId\` (\`datastoreId\`);`);
    this.addSql(
      `alter table \`sites\` add \`moSiteHD\` varchar(255) null, add \`archiveId\` varchar(36) collate utf8mb4_bin null, add \`archiveAfterDays\` int null, add \`healthImaging\` tinyint(1) not null, add \`measurementServiceId\` varchar(36) collate utf8mb4_bin null, add \`us2ViewerEnabled\` tinyint(1) not null;`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_archiveId_foreign\` foreign key (\`archiveId\`) references \`archives\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_measurementServiceId_foreign\` foreign key (\`measurementServiceId\`) references \`measurement_services\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(`alter table \`sites\` add index \`sites_archiveId_index\` (\`archiveId\`);`);
    this.addSql(`alter table \`sites\` add index \`sites_measurementServiceId_index\` (\`measurementServiceId\`);`);
    this.addSql(`alter table \`studies\` drop index \`studies_searchKey_index\`;`);
    this.addSql(`alter table \`studies\` drop column \`searchKey\`;`);
    this.addSql(
      `alter table \`studies\` add \`storage\` varchar(40) not null, add \`archiveDate\` datetime(3) null, add \`restoredAt\` datetime(3) null, add \`storageProblem\` varchar(255) null, add \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`accessionNumber\`,\`sonographer\`,\`trainee\`,\`assignedDoctor\`,\`selectedReportTemplate\`,\`amendmentNeeded\`,\`storageProblem\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored;`,
    );
    this.addSql(`update \`studies\` set \`storage\` = 'AVAILABLE';`);
    this.addSql(`alter table \`studies\` add index \`studies_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`study_files\` drop index \`study_files_searchKey_index\`;`);
    this.addSql(`alter table \`study_files\` drop column \`searchKey\`;`);
    this.addSql(
      `alter table \`study_files\` add \`archiveId\` varchar(36) collate utf8mb4_bin null, add \`archiveHash\` varchar(64) collate utf8mb4_bin null, add \`jobid\` varchar(32) collate utf8mb4_bin null, add \`ahiDatastoreId\` varchar(36) collate utf8mb4_bin null, add \`ahiImageSetId\` varchar(32) collate utf8mb4_bin null, add \`measuredBy\` varchar(64) null, add \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`measuredBy\`,\`fileName\`,\`contentType\`,\`modality\`,\`seriesDescription\`,\`studyDescription\`,\`transferSyntax\`,\`stationName\`,\`problem\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored;`,
    );
    this.addSql(
      `alter table \`study_files\` add constraint \`study_files_archiveId_foreign\` foreign key (\`archiveId\`) references \`archives\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_files\` add constraint \`study_files_ahiDatastoreId_foreign\` foreign key (\`ahiDatastoreId\`) references \`ahi_datastores\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(`alter table \`study_files\` add index \`study_files_archiveId_index\` (\`archiveId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_ahiDatastoreId_index\` (\`ahiDatastoreId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_ahiImageSetId_index\` (\`ahiImageSetId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_jobid_index\` (\`jobid\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`study_file_headers\` add \`ahiFrameIds\` longtext null;`);
  }
}
