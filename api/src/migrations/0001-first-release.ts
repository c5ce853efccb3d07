import { Migration } from '@mikro-orm/migrations';

export class Migration0001 extends Migration {
  override up(): void {
    this.addSql(`create table \`ahi_datastores\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(255) not null,
      \`datastoreId\` varchar(255) collate utf8mb4_bin not null,
      \`arn\` varchar(255) collate utf8mb4_bin not null,
      \`importBucket\` varchar(63) collate utf8mb4_bin null,
      \`importRoleArn\` varchar(255) collate utf8mb4_bin null,
      \`endpoint\` varchar(255) collate utf8mb4_bin null,
      \`s3Endpoint\` varchar(255) collate utf8mb4_bin null,
      \`accessKeyId\` varchar(1398) collate utf8mb4_bin null,
      \`secretAccessKey\` varchar(1398) collate utf8mb4_bin null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`ahi_datastores\` add unique \`one_datastoreId\` (\`datastoreId\`);`);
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
    this.addSql(`create table \`audits\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`eventType\` varchar(40) not null,
      \`eventDetail\` mediumtext not null,
      \`actorName\` varchar(300) null,
      \`userId\` varchar(36) collate utf8mb4_bin null,
      \`siteId\` varchar(36) collate utf8mb4_bin null,
      \`patientId\` varchar(36) collate utf8mb4_bin null,
      \`studyId\` varchar(36) collate utf8mb4_bin null,
      \`entityName\` varchar(64) null,
      \`recordId\` varchar(36) collate utf8mb4_bin null,
      \`sequence\` int null,
      \`hash\` varchar(64) collate utf8mb4_bin null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`eventDetail\`,\`actorName\`,\`entityName\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`audits\` add index \`audits_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_patientId_created_index\` (\`patientId\`, \`created\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_userId_created_index\` (\`userId\`, \`created\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_recordId_index\` (\`recordId\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_created_index\` (\`created\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_actorName_index\` (\`actorName\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_eventType_index\` (\`eventType\`);`);
    this.addSql(`alter table \`audits\` add index \`audits_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`audits\` add unique \`one_sequence\` (\`sequence\`);`);
    this.addSql(`create table \`dicom_mappings\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`path\` varchar(255) collate utf8mb4_bin not null,
      \`parentPath\` varchar(512) collate utf8mb4_bin not null,
      \`name\` varchar(255) not null,
      \`parentContainer\` varchar(512) not null,
      \`tickerName\` varchar(40) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`create table \`hl7_providers\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(255) not null,
      \`transport\` varchar(40) not null,
      \`host\` varchar(255) null,
      \`port\` int null,
      \`tls\` tinyint(1) not null,
      \`trustedCertificate\` mediumtext null,
      \`outFolder\` varchar(255) collate utf8mb4_bin not null,
      \`ackFolder\` varchar(255) collate utf8mb4_bin not null,
      \`ackWithinHours\` double not null,
      \`bucket\` varchar(63) collate utf8mb4_bin null,
      \`region\` varchar(32) collate utf8mb4_bin null,
      \`endpoint\` varchar(255) collate utf8mb4_bin null,
      \`accessKeyId\` varchar(1398) collate utf8mb4_bin null,
      \`secretAccessKey\` varchar(1398) collate utf8mb4_bin null,
      \`receivingApplication\` varchar(255) null,
      \`receivingFacility\` varchar(255) null,
      \`atomicMeasurements\` tinyint(1) not null,
      \`unreachableSince\` datetime(3) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`create table \`jobs\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`kind\` varchar(64) collate utf8mb4_bin not null,
      \`payload\` longtext not null,
      \`orderKey\` varchar(255) collate utf8mb4_bin null,
      \`lane\` varchar(64) collate utf8mb4_bin null,
      \`status\` varchar(40) not null,
      \`runAt\` datetime(3) not null,
      \`running\` tinyint(1) not null,
      \`attempts\` int not null,
      \`lastError\` varchar(1000) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`jobs\` add index \`jobs_status_runAt_index\` (\`status\`, \`runAt\`);`);
    this.addSql(`alter table \`jobs\` add index \`jobs_orderKey_id_index\` (\`orderKey\`, \`id\`);`);
    this.addSql(`create table \`mails\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`recipient\` varchar(255) not null,
      \`subject\` varchar(255) not null,
      \`sealedText\` mediumtext null,
      \`status\` varchar(40) not null,
      \`problem\` varchar(1000) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`mails\` add index \`mails_created_index\` (\`created\`);`);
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
    this.addSql(`create table \`services\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`eventType\` varchar(40) not null,
      \`studyType\` varchar(40) not null,
      \`paediatric\` tinyint(1) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`create table \`settings\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(64) collate utf8mb4_bin not null,
      \`value\` mediumtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`settings\` add unique \`one_name\` (\`name\`);`);
    this.addSql(`create table \`site_groups\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`name\` varchar(255) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`site_groups\` add unique \`one_name\` (\`name\`);`);
    this.addSql(`create table \`sites\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteName\` varchar(255) not null,
      \`siteKey\` varchar(255) not null,
      \`accessKey\` varchar(720) collate utf8mb4_bin not null,
      \`aETitle\` varchar(16) not null,
      \`callingAETitles\` longtext not null,
      \`callingAddresses\` longtext not null,
      \`timeZone\` varchar(64) not null,
      \`turnaroundHours\` int not null,
      \`streetAddress\` varchar(255) null,
      \`primaryContactName\` varchar(255) null,
      \`primaryContactEmail\` varchar(255) null,
      \`primaryContactNumber\` varchar(255) null,
      \`additionalNotes\` mediumtext null,
      \`reportHeader\` mediumtext null,
      \`reportLogo\` varchar(64) collate utf8mb4_bin null,
      \`reportFilenameFormat\` varchar(120) null,
      \`reportECGFilenameFormat\` varchar(120) null,
      \`advancedReportBuilder\` tinyint(1) not null,
      \`translationFile\` longtext not null,
      \`rwmaPlotLabels\` longtext not null,
      \`hl7MessagingEnabled\` tinyint(1) not null,
      \`hL7ProviderId\` varchar(36) collate utf8mb4_bin null,
      \`moAPIURL\` varchar(255) null,
      \`moSiteHD\` varchar(255) null,
      \`archiveId\` varchar(36) collate utf8mb4_bin null,
      \`archiveAfterDays\` int null,
      \`ahiDatastoreId\` varchar(36) collate utf8mb4_bin null,
      \`healthImaging\` tinyint(1) not null,
      \`measurementServiceId\` varchar(36) collate utf8mb4_bin null,
      \`us2ViewerEnabled\` tinyint(1) not null,
      \`scpIpAddress\` varchar(255) null,
      \`scpIpPort\` int null,
      \`scpAETitle\` varchar(16) null,
      \`tickerAETitle\` varchar(16) null,
      \`scpTakesMeasurements\` tinyint(1) not null,
      \`messageCount\` int not null,
      \`siteGroupId\` varchar(36) collate utf8mb4_bin null,
      \`requireSecondFactor\` tinyint(1) not null,
      \`idleLockMinutes\` int null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`sites\` add index \`sites_hL7ProviderId_index\` (\`hL7ProviderId\`);`);
    this.addSql(`alter table \`sites\` add index \`sites_archiveId_index\` (\`archiveId\`);`);
    this.addSql(`alter table \`sites\` add index \`sites_ahiDatastoreId_index\` (\`ahiDatastoreId\`);`);
    this.addSql(`alter table \`sites\` add index \`sites_measurementServiceId_index\` (\`measurementServiceId\`);`);
    this.addSql(`alter table \`sites\` add index \`sites_siteGroupId_index\` (\`siteGroupId\`);`);
    this.addSql(`alter table \`sites\` add unique \`one_siteName\` (\`siteName\`);`);
    this.addSql(`alter table \`sites\` add unique \`one_siteKey\` (\`siteKey\`);`);
    this.addSql(`alter table \`sites\` add unique \`one_accessKey\` (\`accessKey\`);`);
    this.addSql(`alter table \`sites\` add unique \`one_aETitle\` (\`aETitle\`);`);
    this.addSql(`create table \`report_templates\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`templateName\` varchar(80) not null,
      \`htmlTemplate\` longtext null,
      \`pdfTemplate\` longtext null,
      \`txtTemplate\` longtext null,
      \`hL7DocxTemplate\` longtext null,
      \`defaultFor\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`report_templates\` add index \`report_templates_siteId_index\` (\`siteId\`);`);
    this.addSql(
      `alter table \`report_templates\` add unique \`one_templateName_siteId\` (\`templateName\`, \`siteId\`);`,
    );
    this.addSql(`create table \`referrers\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`prefix\` varchar(255) null,
      \`firstName\` varchar(255) null,
      \`lastName\` varchar(255) not null,
      \`suffix\` varchar(255) null,
      \`providerNumber\` varchar(32) null,
      \`practice\` varchar(255) null,
      \`streetAddress\` varchar(255) null,
      \`city\` varchar(255) null,
      \`postcode\` varchar(32) null,
      \`phone\` varchar(255) null,
      \`latitude\` double null,
      \`longitude\` double null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`referrers\` add index \`referrers_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`referrers\` add index \`referrers_siteId_lastName_index\` (\`siteId\`, \`lastName\`);`);
    this.addSql(`create table \`patients\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`patientId\` varchar(64) collate utf8mb4_bin not null,
      \`name\` varchar(255) not null,
      \`prefix\` varchar(255) null,
      \`firstName\` varchar(255) null,
      \`middleName\` varchar(255) null,
      \`lastName\` varchar(255) null,
      \`suffix\` varchar(255) null,
      \`dob\` date null,
      \`gender\` varchar(40) not null,
      \`deletedAt\` datetime(3) null,
      \`mergedIntoId\` varchar(36) collate utf8mb4_bin null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`patientId\`,\`name\`,\`prefix\`,\`firstName\`,\`middleName\`,\`lastName\`,\`suffix\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`patients\` add index \`patients_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_modified_index\` (\`modified\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_deletedAt_index\` (\`deletedAt\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_siteId_deletedAt_index\` (\`siteId\`, \`deletedAt\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_name_index\` (\`name\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_patientId_index\` (\`patientId\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_dob_index\` (\`dob\`);`);
    this.addSql(`alter table \`patients\` add index \`patients_gender_index\` (\`gender\`);`);
    this.addSql(`alter table \`patients\` add unique \`one_siteId_patientId\` (\`siteId\`, \`patientId\`);`);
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
    this.addSql(`create table \`hl7_senders\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`sendingApplication\` varchar(180) not null,
      \`sendingFacility\` varchar(180) not null,
      \`addresses\` longtext not null,
      \`patientIdAuthority\` varchar(255) null,
      \`procedureCodes\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`hl7_senders\` add index \`hl7_senders_siteId_index\` (\`siteId\`);`);
    this.addSql(
      `alter table \`hl7_senders\` add unique \`one_sendingApplication_sendingFacility\` (\`sendingApplication\`, \`sendingFacility\`);`,
    );
    this.addSql(`create table \`inbound_messages\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`senderId\` varchar(36) collate utf8mb4_bin not null,
      \`controlId\` varchar(199) collate utf8mb4_bin not null,
      \`messageType\` varchar(16) not null,
      \`contentHash\` varchar(64) collate utf8mb4_bin not null,
      \`accepted\` tinyint(1) not null,
      \`problem\` varchar(1000) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`inbound_messages\` add index \`inbound_messages_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`inbound_messages\` add index \`inbound_messages_senderId_index\` (\`senderId\`);`);
    this.addSql(
      `alter table \`inbound_messages\` add index \`inbound_messages_siteId_accepted_index\` (\`siteId\`, \`accepted\`);`,
    );
    this.addSql(
      `alter table \`inbound_messages\` add unique \`one_senderId_controlId\` (\`senderId\`, \`controlId\`);`,
    );
    this.addSql(`create table \`devices\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`deviceName\` varchar(255) not null,
      \`deviceMacAddress\` varchar(64) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin null,
      \`installDate\` date not null,
      \`lastContact\` datetime(3) null,
      \`version\` varchar(64) null,
      \`recentLogs\` mediumtext null,
      \`filesWaiting\` int null,
      \`filesRefused\` int null,
      \`warnedQuiet\` tinyint(1) not null,
      \`command\` varchar(40) null,
      \`tokenHash\` varchar(64) collate utf8mb4_bin null,
      \`tokenIssued\` datetime(3) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`devices\` add index \`devices_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`devices\` add unique \`one_deviceMacAddress\` (\`deviceMacAddress\`);`);
    this.addSql(`alter table \`devices\` add unique \`one_tokenHash\` (\`tokenHash\`);`);
    this.addSql(`create table \`assets\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`assetIdentity\` varchar(255) not null,
      \`cardiologsFolder\` varchar(255) null,
      \`siteId\` varchar(36) collate utf8mb4_bin null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`assets\` add index \`assets_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`assets\` add unique \`one_assetIdentity_siteId\` (\`assetIdentity\`, \`siteId\`);`);
    this.addSql(`create table \`arrivals\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin null,
      \`reason\` varchar(40) not null,
      \`detail\` varchar(255) null,
      \`storeKey\` varchar(255) collate utf8mb4_bin not null,
      \`holdKey\` varchar(64) collate utf8mb4_bin not null,
      \`calledAETitle\` varchar(64) null,
      \`callingAETitle\` varchar(64) null,
      \`callingAddress\` varchar(255) null,
      \`sentPatientId\` varchar(64) collate utf8mb4_bin null,
      \`patientName\` varchar(255) null,
      \`dob\` date null,
      \`modality\` varchar(16) null,
      \`studyInstanceUid\` varchar(64) collate utf8mb4_bin null,
      \`sopInstanceUid\` varchar(64) collate utf8mb4_bin null,
      \`sentName\` longtext null,
      \`gender\` varchar(40) not null,
      \`studyDay\` date null,
      \`caseKey\` varchar(64) collate utf8mb4_bin not null,
      \`dismissal\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`arrivals\` add index \`arrivals_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`arrivals\` add index \`arrivals_reason_index\` (\`reason\`);`);
    this.addSql(`alter table \`arrivals\` add index \`arrivals_storeKey_index\` (\`storeKey\`);`);
    this.addSql(`alter table \`arrivals\` add index \`arrivals_caseKey_index\` (\`caseKey\`);`);
    this.addSql(`alter table \`arrivals\` add unique \`one_holdKey\` (\`holdKey\`);`);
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
    this.addSql(`create table \`site_senders\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`callingAETitle\` varchar(64) not null,
      \`callingAddress\` varchar(64) not null,
      \`lastHeard\` datetime(3) not null,
      \`accepted\` tinyint(1) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`site_senders\` add index \`site_senders_siteId_index\` (\`siteId\`);`);
    this.addSql(
      `alter table \`site_senders\` add unique \`one_siteId_callingAETitle_callingAddress\` (\`siteId\`, \`callingAETitle\`, \`callingAddress\`);`,
    );
    this.addSql(`create table \`site_services\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`sitesId\` varchar(36) collate utf8mb4_bin not null,
      \`siteServicesId\` varchar(36) collate utf8mb4_bin not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`site_services\` add index \`site_services_sitesId_index\` (\`sitesId\`);`);
    this.addSql(`alter table \`site_services\` add index \`site_services_siteServicesId_index\` (\`siteServicesId\`);`);
    this.addSql(
      `alter table \`site_services\` add unique \`one_sitesId_siteServicesId\` (\`sitesId\`, \`siteServicesId\`);`,
    );
    this.addSql(`create table \`tasks\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`kind\` varchar(64) collate utf8mb4_bin not null,
      \`status\` varchar(40) not null,
      \`done\` int not null,
      \`total\` int not null,
      \`result\` longtext null,
      \`problem\` varchar(1000) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`tasks\` add index \`tasks_created_index\` (\`created\`);`);
    this.addSql(`create table \`unmatched_files\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`reason\` varchar(40) not null,
      \`detail\` varchar(255) null,
      \`assetId\` varchar(36) collate utf8mb4_bin null,
      \`fileName\` varchar(255) not null,
      \`contentType\` varchar(64) not null,
      \`byteSize\` double not null,
      \`pageCount\` int null,
      \`facts\` longtext null,
      \`storeKey\` varchar(64) collate utf8mb4_bin not null,
      \`dismissal\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`unmatched_files\` add index \`unmatched_files_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`unmatched_files\` add index \`unmatched_files_assetId_index\` (\`assetId\`);`);
    this.addSql(`alter table \`unmatched_files\` add unique \`one_storeKey_siteId\` (\`storeKey\`, \`siteId\`);`);
    this.addSql(`create table \`users\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`email\` varchar(255) not null,
      \`password\` varchar(255) null,
      \`name\` varchar(255) null,
      \`prefix\` varchar(255) null,
      \`firstname\` varchar(255) null,
      \`middleName\` varchar(255) null,
      \`lastname\` varchar(255) null,
      \`suffix\` varchar(255) null,
      \`initials\` varchar(255) null,
      \`specialty\` varchar(255) null,
      \`address\` varchar(255) null,
      \`asarNumber\` varchar(255) null,
      \`providerNumber\` varchar(255) null,
      \`eSignature\` varchar(64) collate utf8mb4_bin null,
      \`userType\` varchar(40) null,
      \`status\` varchar(40) not null,
      \`emailConfirmed\` tinyint(1) not null,
      \`trainee\` tinyint(1) not null,
      \`supervisor\` tinyint(1) not null,
      \`excludeFromBulkAccess\` tinyint(1) not null,
      \`groups\` longtext not null,
      \`secondFactorEnabled\` tinyint(1) not null,
      \`oidcIdentity\` varchar(64) collate utf8mb4_bin null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`email\`,\`name\`,\`prefix\`,\`firstname\`,\`middleName\`,\`lastname\`,\`suffix\`,\`initials\`,\`specialty\`,\`address\`,\`asarNumber\`,\`providerNumber\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`users\` add index \`users_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`users\` add index \`users_name_index\` (\`name\`);`);
    this.addSql(`alter table \`users\` add index \`users_userType_index\` (\`userType\`);`);
    this.addSql(`alter table \`users\` add index \`users_status_index\` (\`status\`);`);
    this.addSql(`alter table \`users\` add index \`users_emailConfirmed_index\` (\`emailConfirmed\`);`);
    this.addSql(`alter table \`users\` add index \`users_secondFactorEnabled_index\` (\`secondFactorEnabled\`);`);
    this.addSql(`alter table \`users\` add unique \`one_email\` (\`email\`);`);
    this.addSql(`alter table \`users\` add unique \`one_oidcIdentity\` (\`oidcIdentity\`);`);
    this.addSql(`create table \`studies\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`patientId\` varchar(36) collate utf8mb4_bin not null,
      \`studyType\` varchar(40) not null,
      \`studyDate\` datetime(3) not null,
      \`studyInstanceUID\` varchar(64) collate utf8mb4_bin null,
      \`accessionNumber\` varchar(64) null,
      \`clinicalDetails\` mediumtext null,
      \`sonographer\` varchar(255) null,
      \`trainee\` varchar(255) null,
      \`assignedDoctor\` varchar(255) null,
      \`assignedDoctorId\` varchar(36) collate utf8mb4_bin null,
      \`urgent\` tinyint(1) not null,
      \`comparisonOnly\` tinyint(1) not null,
      \`selectedReportTemplate\` varchar(255) not null,
      \`measurementStructure\` longtext not null,
      \`ecgId\` varchar(36) collate utf8mb4_bin null,
      \`procedureStatus\` varchar(40) null,
      \`studyFilesCount\` int not null,
      \`imageCount\` int not null,
      \`ecgExist\` tinyint(1) not null,
      \`stressEcgExist\` tinyint(1) not null,
      \`referralExist\` tinyint(1) not null,
      \`echoReferralExist\` tinyint(1) not null,
      \`diaryExist\` tinyint(1) not null,
      \`testDataExist\` tinyint(1) not null,
      \`reportStatus\` varchar(40) not null,
      \`reportingDoctorId\` varchar(36) collate utf8mb4_bin null,
      \`firstSignedAt\` datetime(3) null,
      \`amending\` tinyint(1) not null,
      \`amendmentNeeded\` varchar(255) null,
      \`deliveryStatus\` varchar(40) null,
      \`distributed\` tinyint(1) not null,
      \`storage\` varchar(40) not null,
      \`archiveDate\` datetime(3) null,
      \`restoredAt\` datetime(3) null,
      \`storageProblem\` varchar(255) null,
      \`deletedAt\` datetime(3) null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`accessionNumber\`,\`sonographer\`,\`trainee\`,\`assignedDoctor\`,\`selectedReportTemplate\`,\`amendmentNeeded\`,\`storageProblem\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`studies\` add index \`studies_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_patientId_index\` (\`patientId\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_reportingDoctorId_index\` (\`reportingDoctorId\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_studyDate_index\` (\`studyDate\`);`);
    this.addSql(
      `alter table \`studies\` add index \`studies_siteId_studyDate_studyType_deletedAt_compar_8269f_index\` (\`siteId\`, \`studyDate\`, \`studyType\`, \`deletedAt\`, \`comparisonOnly\`);`,
    );
    this.addSql(
      `alter table \`studies\` add index \`studies_siteId_firstSignedAt_created_studyType_dele_fca97_index\` (\`siteId\`, \`firstSignedAt\`, \`created\`, \`studyType\`, \`deletedAt\`, \`comparisonOnly\`);`,
    );
    this.addSql(
      `alter table \`studies\` add index \`studies_trainee_studyDate_siteId_studyType_deletedAt_index\` (\`trainee\`, \`studyDate\`, \`siteId\`, \`studyType\`, \`deletedAt\`);`,
    );
    this.addSql(`alter table \`studies\` add index \`studies_modified_index\` (\`modified\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_deletedAt_index\` (\`deletedAt\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_siteId_deletedAt_index\` (\`siteId\`, \`deletedAt\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_studyType_index\` (\`studyType\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_accessionNumber_index\` (\`accessionNumber\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_reportStatus_index\` (\`reportStatus\`);`);
    this.addSql(`alter table \`studies\` add index \`studies_urgent_index\` (\`urgent\`);`);
    this.addSql(`create table \`study_uids\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`uid\` varchar(64) collate utf8mb4_bin not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`study_uids\` add index \`study_uids_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`study_uids\` add index \`study_uids_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`study_uids\` add unique \`one_uid_siteId\` (\`uid\`, \`siteId\`);`);
    this.addSql(`create table \`study_files\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`fileType\` varchar(40) not null,
      \`status\` varchar(40) not null,
      \`store\` varchar(40) not null,
      \`storeKey\` varchar(255) collate utf8mb4_bin not null,
      \`archiveId\` varchar(36) collate utf8mb4_bin null,
      \`archiveHash\` varchar(64) collate utf8mb4_bin null,
      \`jobid\` varchar(32) collate utf8mb4_bin null,
      \`ahiDatastoreId\` varchar(36) collate utf8mb4_bin null,
      \`ahiImageSetId\` varchar(32) collate utf8mb4_bin null,
      \`measuredBy\` varchar(64) null,
      \`fileName\` varchar(255) null,
      \`contentType\` varchar(64) null,
      \`byteSize\` double null,
      \`pageCount\` int null,
      \`namesSomeoneElse\` tinyint(1) not null,
      \`fingerprint\` varchar(64) collate utf8mb4_bin null,
      \`studyInstanceUid\` varchar(64) collate utf8mb4_bin null,
      \`seriesInstanceUid\` varchar(64) collate utf8mb4_bin null,
      \`sopInstanceUid\` varchar(64) collate utf8mb4_bin null,
      \`sopClassUid\` varchar(64) collate utf8mb4_bin null,
      \`modality\` varchar(16) null,
      \`seriesNumber\` int null,
      \`seriesDescription\` varchar(255) null,
      \`studyDescription\` varchar(255) null,
      \`instanceId\` int null,
      \`transferSyntax\` varchar(64) null,
      \`contentTime\` datetime(3) null,
      \`stationName\` varchar(255) null,
      \`suggestedStudyType\` varchar(40) null,
      \`heightCm\` double null,
      \`weightKg\` double null,
      \`heartRate\` double null,
      \`image\` longtext null,
      \`stressLabel\` longtext null,
      \`problem\` varchar(255) null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`measuredBy\`,\`fileName\`,\`contentType\`,\`modality\`,\`seriesDescription\`,\`studyDescription\`,\`transferSyntax\`,\`stationName\`,\`problem\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`study_files\` add index \`study_files_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_archiveId_index\` (\`archiveId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_ahiDatastoreId_index\` (\`ahiDatastoreId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_studyInstanceUid_index\` (\`studyInstanceUid\`);`);
    this.addSql(
      `alter table \`study_files\` add index \`study_files_seriesInstanceUid_index\` (\`seriesInstanceUid\`);`,
    );
    this.addSql(`alter table \`study_files\` add index \`study_files_storeKey_index\` (\`storeKey\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_ahiImageSetId_index\` (\`ahiImageSetId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_jobid_index\` (\`jobid\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_fileType_index\` (\`fileType\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_modality_index\` (\`modality\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_instanceId_index\` (\`instanceId\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_status_index\` (\`status\`);`);
    this.addSql(`alter table \`study_files\` add index \`study_files_store_index\` (\`store\`);`);
    this.addSql(
      `alter table \`study_files\` add unique \`one_sopInstanceUid_siteId\` (\`sopInstanceUid\`, \`siteId\`);`,
    );
    this.addSql(`create table \`study_file_headers\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`studyFileId\` varchar(36) collate utf8mb4_bin not null,
      \`attributes\` longtext not null,
      \`ahiFrameIds\` longtext null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(
      `alter table \`study_file_headers\` add index \`study_file_headers_studyFileId_index\` (\`studyFileId\`);`,
    );
    this.addSql(`alter table \`study_file_headers\` add unique \`one_studyFileId\` (\`studyFileId\`);`);
    this.addSql(`create table \`recordings\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`studyFileId\` varchar(36) collate utf8mb4_bin not null,
      \`facts\` longtext not null,
      \`survey\` longtext null,
      \`folder\` varchar(255) collate utf8mb4_bin null,
      \`answeredAt\` datetime(3) null,
      \`problem\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`recordings\` add index \`recordings_studyFileId_index\` (\`studyFileId\`);`);
    this.addSql(`alter table \`recordings\` add index \`recordings_folder_index\` (\`folder\`);`);
    this.addSql(`alter table \`recordings\` add unique \`one_studyFileId\` (\`studyFileId\`);`);
    this.addSql(`create table \`structured_reports\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`studyFileId\` varchar(36) collate utf8mb4_bin not null,
      \`contentTime\` datetime(3) not null,
      \`originalData\` longtext not null,
      \`problem\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`structured_reports\` add index \`structured_reports_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`structured_reports\` add index \`structured_reports_studyId_index\` (\`studyId\`);`);
    this.addSql(
      `alter table \`structured_reports\` add index \`structured_reports_studyFileId_index\` (\`studyFileId\`);`,
    );
    this.addSql(`alter table \`structured_reports\` add unique \`one_studyFileId\` (\`studyFileId\`);`);
    this.addSql(`create table \`share_links\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`emailAddress\` varchar(255) not null,
      \`expiryDate\` datetime(3) not null,
      \`agreementAccepted\` tinyint(1) not null,
      \`revoked\` tinyint(1) not null,
      \`passcode\` varchar(255) null,
      \`hasPasscode\` tinyint(1) not null,
      \`sharedBy\` varchar(255) null,
      \`countVisited\` int not null,
      \`lastVisited\` datetime(3) null,
      \`termsAccepted\` datetime(3) null,
      \`expirynotificationsent\` tinyint(1) not null,
      \`keyHash\` varchar(64) collate utf8mb4_bin null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`share_links\` add index \`share_links_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`share_links\` add index \`share_links_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`share_links\` add unique \`one_keyHash\` (\`keyHash\`);`);
    this.addSql(`create table \`orders\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`patientId\` varchar(36) collate utf8mb4_bin not null,
      \`senderId\` varchar(36) collate utf8mb4_bin not null,
      \`placerNumber\` varchar(64) collate utf8mb4_bin not null,
      \`placerAuthority\` longtext not null,
      \`accessionNumber\` varchar(16) not null,
      \`studyInstanceUid\` varchar(64) collate utf8mb4_bin not null,
      \`description\` varchar(255) null,
      \`studyType\` varchar(40) null,
      \`modality\` varchar(16) not null,
      \`scheduledAt\` datetime(3) not null,
      \`urgent\` tinyint(1) not null,
      \`clinicalDetails\` mediumtext null,
      \`referrer\` longtext null,
      \`status\` varchar(40) not null,
      \`studyId\` varchar(36) collate utf8mb4_bin null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`orders\` add index \`orders_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`orders\` add index \`orders_patientId_index\` (\`patientId\`);`);
    this.addSql(`alter table \`orders\` add index \`orders_senderId_index\` (\`senderId\`);`);
    this.addSql(`alter table \`orders\` add index \`orders_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`orders\` add index \`orders_status_scheduledAt_index\` (\`status\`, \`scheduledAt\`);`);
    this.addSql(`alter table \`orders\` add index \`orders_studyInstanceUid_index\` (\`studyInstanceUid\`);`);
    this.addSql(`alter table \`orders\` add unique \`one_senderId_placerNumber\` (\`senderId\`, \`placerNumber\`);`);
    this.addSql(`create table \`measurement_snapshots\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`readings\` longtext not null,
      \`measurementStructure\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(
      `alter table \`measurement_snapshots\` add index \`measurement_snapshots_studyId_index\` (\`studyId\`);`,
    );
    this.addSql(`alter table \`measurement_snapshots\` add unique \`one_studyId\` (\`studyId\`);`);
    this.addSql(`create table \`measurements\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`name\` varchar(64) collate utf8mb4_bin not null,
      \`value\` double not null,
      \`unit\` varchar(16) not null,
      \`stage\` varchar(64) null,
      \`source\` varchar(40) not null,
      \`isPrimary\` tinyint(1) not null,
      \`cartSelected\` tinyint(1) not null,
      \`studyFileId\` varchar(36) collate utf8mb4_bin null,
      \`frame\` int null,
      \`drawing\` longtext null,
      \`discs\` longtext null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`name\`,\`unit\`,\`stage\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`measurements\` add index \`measurements_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_studyFileId_index\` (\`studyFileId\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_name_index\` (\`name\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_value_index\` (\`value\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_unit_index\` (\`unit\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_stage_index\` (\`stage\`);`);
    this.addSql(`alter table \`measurements\` add index \`measurements_source_index\` (\`source\`);`);
    this.addSql(`create table \`key_images\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`studyFileId\` varchar(36) collate utf8mb4_bin not null,
      \`frame\` int not null,
      \`caption\` varchar(120) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`key_images\` add index \`key_images_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`key_images\` add index \`key_images_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`key_images\` add index \`key_images_studyFileId_index\` (\`studyFileId\`);`);
    this.addSql(`alter table \`key_images\` add unique \`one_studyFileId_frame\` (\`studyFileId\`, \`frame\`);`);
    this.addSql(`create table \`inbox_messages\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`controlId\` varchar(20) collate utf8mb4_bin not null,
      \`patient\` varchar(500) null,
      \`recipient\` varchar(500) null,
      \`title\` varchar(255) null,
      \`resultStatus\` varchar(1) null,
      \`segments\` mediumtext not null,
      \`pdfBase64\` mediumtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`inbox_messages\` add index \`inbox_messages_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`inbox_messages\` add index \`inbox_messages_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`inbox_messages\` add unique \`one_controlId\` (\`controlId\`);`);
    this.addSql(`create table \`handouts\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`assetId\` varchar(36) collate utf8mb4_bin not null,
      \`handedOutAt\` datetime(3) not null,
      \`dueAt\` datetime(3) not null,
      \`returnedAt\` datetime(3) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`handouts\` add index \`handouts_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`handouts\` add index \`handouts_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`handouts\` add index \`handouts_assetId_index\` (\`assetId\`);`);
    this.addSql(`alter table \`handouts\` add index \`handouts_returnedAt_index\` (\`returnedAt\`);`);
    this.addSql(`create table \`ecg_strips\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`studyFileId\` varchar(36) collate utf8mb4_bin not null,
      \`caption\` varchar(200) null,
      \`strip\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`ecg_strips\` add index \`ecg_strips_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`ecg_strips\` add index \`ecg_strips_studyId_index\` (\`studyId\`);`);
    this.addSql(`create table \`doctors\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`doctorType\` varchar(40) not null,
      \`prefix\` varchar(255) null,
      \`firstName\` varchar(255) null,
      \`lastName\` varchar(255) not null,
      \`suffix\` varchar(255) null,
      \`providerNumber\` varchar(32) null,
      \`referrerId\` varchar(36) collate utf8mb4_bin null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`prefix\`,\`firstName\`,\`lastName\`,\`suffix\`,\`providerNumber\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`doctors\` add index \`doctors_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`doctors\` add index \`doctors_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`doctors\` add index \`doctors_referrerId_index\` (\`referrerId\`);`);
    this.addSql(`alter table \`doctors\` add index \`doctors_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`doctors\` add index \`doctors_doctorType_index\` (\`doctorType\`);`);
    this.addSql(`alter table \`doctors\` add index \`doctors_firstName_index\` (\`firstName\`);`);
    this.addSql(`alter table \`doctors\` add index \`doctors_lastName_index\` (\`lastName\`);`);
    this.addSql(`create table \`critical_findings\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`finding\` varchar(500) not null,
      \`markedBy\` varchar(255) null,
      \`toldWhom\` varchar(255) null,
      \`toldHow\` varchar(40) null,
      \`toldAt\` datetime(3) null,
      \`recordedBy\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`critical_findings\` add index \`critical_findings_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`critical_findings\` add index \`critical_findings_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`critical_findings\` add index \`critical_findings_toldAt_index\` (\`toldAt\`);`);
    this.addSql(`create table \`sign_ins\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`tokenHash\` varchar(64) collate utf8mb4_bin not null,
      \`expires\` datetime(3) not null,
      \`locksAt\` datetime(3) not null,
      \`lastActive\` datetime(3) not null,
      \`watched\` tinyint(1) not null,
      \`secondFactorDone\` tinyint(1) not null,
      \`address\` varchar(255) null,
      \`userAgent\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`sign_ins\` add index \`sign_ins_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`sign_ins\` add unique \`one_tokenHash\` (\`tokenHash\`);`);
    this.addSql(`create table \`sessions\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`siteId\` varchar(36) collate utf8mb4_bin null,
      \`sessionType\` varchar(40) not null,
      \`sessionDate\` date not null,
      \`sessionPeriod\` varchar(40) not null,
      \`open\` tinyint(1) not null,
      \`allComplete\` tinyint(1) not null,
      \`reportsComplete\` tinyint(1) not null,
      \`startTime\` varchar(5) null,
      \`endTime\` varchar(5) null,
      \`sessionStarted\` datetime(3) null,
      \`sessionEnded\` datetime(3) null,
      \`supervisorId\` varchar(36) collate utf8mb4_bin null,
      \`countEchos\` int not null,
      \`countIpEchos\` int not null,
      \`countStressEchos\` int not null,
      \`countIpStressEchos\` int not null,
      \`countExerciseStress\` int not null,
      \`countIpExerciseStress\` int not null,
      \`countOpPaediatricEcho\` int not null,
      \`countIpPaediatricEcho\` int not null,
      \`countOpDobutamineStressEcho\` int not null,
      \`countIpDobutamineStressEcho\` int not null,
      \`countOp12LeadECG\` int not null,
      \`countIp12LeadECG\` int not null,
      \`notes\` mediumtext null,
      \`imageWorklist\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`sessions\` add index \`sessions_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`sessions\` add index \`sessions_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`sessions\` add index \`sessions_supervisorId_index\` (\`supervisorId\`);`);
    this.addSql(`create table \`sentence_templates\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin null,
      \`userId\` varchar(36) collate utf8mb4_bin null,
      \`name\` varchar(80) not null,
      \`studyType\` varchar(40) not null,
      \`sentences\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`sentence_templates\` add index \`sentence_templates_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`sentence_templates\` add index \`sentence_templates_userId_index\` (\`userId\`);`);
    this.addSql(`create table \`second_factors\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`sealedSecret\` varchar(1398) collate utf8mb4_bin not null,
      \`lastStep\` int not null,
      \`recoveryHashes\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`second_factors\` add index \`second_factors_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`second_factors\` add unique \`one_userId\` (\`userId\`);`);
    this.addSql(`create table \`reports\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`version\` int not null,
      \`reportStatus\` varchar(40) not null,
      \`isAutosave\` tinyint(1) not null,
      \`authorName\` varchar(255) null,
      \`reportDataGenerated\` longtext not null,
      \`reportData\` mediumtext null,
      \`reportingDoctor\` varchar(36) collate utf8mb4_bin null,
      \`signedDocument\` longtext null,
      \`acknowledgedWarnings\` longtext null,
      \`searchKey\` varbinary(3000) generated always as (left(weight_string(concat_ws(' ',\`authorName\`) collate utf8mb4_unicode_ci,0,0,1),3000)) stored,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`reports\` add index \`reports_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_reportingDoctor_index\` (\`reportingDoctor\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_searchKey_index\` (\`searchKey\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_version_index\` (\`version\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_reportStatus_index\` (\`reportStatus\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_isAutosave_index\` (\`isAutosave\`);`);
    this.addSql(`alter table \`reports\` add index \`reports_authorName_index\` (\`authorName\`);`);
    this.addSql(`alter table \`reports\` add unique \`one_studyId_version\` (\`studyId\`, \`version\`);`);
    this.addSql(`create table \`rendered_reports\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`reportId\` varchar(36) collate utf8mb4_bin not null,
      \`pdfHash\` varchar(64) collate utf8mb4_bin not null,
      \`textHash\` varchar(64) collate utf8mb4_bin not null,
      \`messagePdfHash\` varchar(64) collate utf8mb4_bin null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`rendered_reports\` add index \`rendered_reports_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`rendered_reports\` add index \`rendered_reports_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`rendered_reports\` add index \`rendered_reports_reportId_index\` (\`reportId\`);`);
    this.addSql(`alter table \`rendered_reports\` add unique \`one_reportId\` (\`reportId\`);`);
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
    this.addSql(`create table \`deliveries\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`reportId\` varchar(36) collate utf8mb4_bin not null,
      \`hL7ProviderId\` varchar(36) collate utf8mb4_bin not null,
      \`recipient\` longtext not null,
      \`controlId\` varchar(20) collate utf8mb4_bin not null,
      \`current\` tinyint(1) not null,
      \`correction\` tinyint(1) not null,
      \`withdrawalReason\` varchar(500) null,
      \`details\` longtext not null,
      \`issuedAt\` datetime(3) not null,
      \`status\` varchar(40) not null,
      \`attempts\` int not null,
      \`problem\` varchar(1000) null,
      \`acknowledged\` datetime(3) null,
      \`history\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`deliveries\` add index \`deliveries_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`deliveries\` add index \`deliveries_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`deliveries\` add index \`deliveries_reportId_index\` (\`reportId\`);`);
    this.addSql(`alter table \`deliveries\` add index \`deliveries_hL7ProviderId_index\` (\`hL7ProviderId\`);`);
    this.addSql(
      `alter table \`deliveries\` add index \`deliveries_hL7ProviderId_acknowledged_index\` (\`hL7ProviderId\`, \`acknowledged\`);`,
    );
    this.addSql(
      `alter table \`deliveries\` add index \`deliveries_hL7ProviderId_status_index\` (\`hL7ProviderId\`, \`status\`);`,
    );
    this.addSql(`alter table \`deliveries\` add unique \`one_controlId\` (\`controlId\`);`);
    this.addSql(`create table \`preferences\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`name\` varchar(64) collate utf8mb4_bin not null,
      \`value\` varchar(2000) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`preferences\` add index \`preferences_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`preferences\` add unique \`one_userId_name\` (\`userId\`, \`name\`);`);
    this.addSql(`create table \`measurement_changes\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`name\` varchar(64) collate utf8mb4_bin not null,
      \`stage\` varchar(64) null,
      \`kind\` varchar(40) not null,
      \`before\` double null,
      \`after\` double null,
      \`source\` varchar(40) null,
      \`aggregation\` varchar(40) null,
      \`userId\` varchar(36) collate utf8mb4_bin null,
      \`userName\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`measurement_changes\` add index \`measurement_changes_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`measurement_changes\` add index \`measurement_changes_studyId_index\` (\`studyId\`);`);
    this.addSql(`alter table \`measurement_changes\` add index \`measurement_changes_userId_index\` (\`userId\`);`);
    this.addSql(`create table \`holter_reports\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`studyId\` varchar(36) collate utf8mb4_bin not null,
      \`event\` varchar(40) not null,
      \`reportStatus\` varchar(40) not null,
      \`correspondence\` mediumtext null,
      \`authorName\` varchar(255) null,
      \`authorType\` varchar(40) null,
      \`reportDataGenerated\` longtext null,
      \`reportData\` mediumtext null,
      \`analysed\` tinyint(1) not null,
      \`reportingDoctor\` varchar(36) collate utf8mb4_bin null,
      \`fileName\` varchar(255) null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`holter_reports\` add index \`holter_reports_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`holter_reports\` add index \`holter_reports_studyId_index\` (\`studyId\`);`);
    this.addSql(
      `alter table \`holter_reports\` add index \`holter_reports_reportingDoctor_index\` (\`reportingDoctor\`);`,
    );
    this.addSql(`create table \`filter_configurations\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`studyType\` longtext not null,
      \`reportStatus\` longtext not null,
      \`urgency\` varchar(40) null,
      \`siteId\` longtext not null,
      \`assignedDoctor\` longtext not null,
      \`sonographer\` longtext not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`filter_configurations\` add index \`filter_configurations_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`filter_configurations\` add unique \`one_userId\` (\`userId\`);`);
    this.addSql(`create table \`account_tokens\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`tokenHash\` varchar(64) collate utf8mb4_bin not null,
      \`purpose\` varchar(40) not null,
      \`expires\` datetime(3) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`account_tokens\` add index \`account_tokens_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`account_tokens\` add unique \`one_tokenHash\` (\`tokenHash\`);`);
    this.addSql(`create table \`user_services\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`usersId\` varchar(36) collate utf8mb4_bin not null,
      \`userServicesId\` varchar(36) collate utf8mb4_bin not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`user_services\` add index \`user_services_usersId_index\` (\`usersId\`);`);
    this.addSql(`alter table \`user_services\` add index \`user_services_userServicesId_index\` (\`userServicesId\`);`);
    this.addSql(
      `alter table \`user_services\` add unique \`one_usersId_userServicesId\` (\`usersId\`, \`userServicesId\`);`,
    );
    this.addSql(`create table \`user_site_accesses\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userId\` varchar(36) collate utf8mb4_bin not null,
      \`siteId\` varchar(36) collate utf8mb4_bin not null,
      \`accessLevel\` varchar(40) not null,
      \`providerNumber\` varchar(255) null,
      \`hl7MessagingEnabled\` tinyint(1) not null,
      \`featureSessions\` tinyint(1) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(`alter table \`user_site_accesses\` add index \`user_site_accesses_userId_index\` (\`userId\`);`);
    this.addSql(`alter table \`user_site_accesses\` add index \`user_site_accesses_siteId_index\` (\`siteId\`);`);
    this.addSql(`alter table \`user_site_accesses\` add unique \`one_userId_siteId\` (\`userId\`, \`siteId\`);`);
    this.addSql(`create table \`user_site_requests\` (
      \`id\` varchar(36) collate utf8mb4_bin not null,
      \`created\` datetime(3) not null,
      \`modified\` datetime(3) not null,
      \`userRequestingSiteId\` varchar(36) collate utf8mb4_bin not null,
      \`siteRequestedId\` varchar(36) collate utf8mb4_bin not null,
      \`accessLevel\` varchar(40) not null,
      primary key (\`id\`)) default character set utf8mb4 collate utf8mb4_unicode_ci engine = InnoDB;`);
    this.addSql(
      `alter table \`user_site_requests\` add index \`user_site_requests_userRequestingSiteId_index\` (\`userRequestingSiteId\`);`,
    );
    this.addSql(
      `alter table \`user_site_requests\` add index \`user_site_requests_siteRequestedId_index\` (\`siteRequestedId\`);`,
    );
    this.addSql(
      `alter table \`user_site_requests\` add unique \`one_userRequestingSiteId_siteRequestedId\` (\`userRequestingSiteId\`, \`siteRequestedId\`);`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_hL7ProviderId_foreign\` foreign key (\`hL7ProviderId\`) references \`hl7_providers\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_archiveId_foreign\` foreign key (\`archiveId\`) references \`archives\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_ahiDatastoreId_foreign\` foreign key (\`ahiDatastoreId\`) references \`ahi_datastores\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_measurementServiceId_foreign\` foreign key (\`measurementServiceId\`) references \`measurement_services\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sites\` add constraint \`sites_siteGroupId_foreign\` foreign key (\`siteGroupId\`) references \`site_groups\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`report_templates\` add constraint \`report_templates_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`referrers\` add constraint \`referrers_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`patients\` add constraint \`patients_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`comparison_requests\` add constraint \`comparison_requests_patientId_foreign\` foreign key (\`patientId\`) references \`patients\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`hl7_senders\` add constraint \`hl7_senders_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`inbound_messages\` add constraint \`inbound_messages_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`inbound_messages\` add constraint \`inbound_messages_senderId_foreign\` foreign key (\`senderId\`) references \`hl7_senders\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`devices\` add constraint \`devices_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`assets\` add constraint \`assets_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`arrivals\` add constraint \`arrivals_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`api_tokens\` add constraint \`api_tokens_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`site_senders\` add constraint \`site_senders_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`site_services\` add constraint \`site_services_sitesId_foreign\` foreign key (\`sitesId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`site_services\` add constraint \`site_services_siteServicesId_foreign\` foreign key (\`siteServicesId\`) references \`services\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`unmatched_files\` add constraint \`unmatched_files_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`unmatched_files\` add constraint \`unmatched_files_assetId_foreign\` foreign key (\`assetId\`) references \`assets\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`studies\` add constraint \`studies_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`studies\` add constraint \`studies_patientId_foreign\` foreign key (\`patientId\`) references \`patients\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`studies\` add constraint \`studies_reportingDoctorId_foreign\` foreign key (\`reportingDoctorId\`) references \`users\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_uids\` add constraint \`study_uids_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_uids\` add constraint \`study_uids_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_files\` add constraint \`study_files_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_files\` add constraint \`study_files_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_files\` add constraint \`study_files_archiveId_foreign\` foreign key (\`archiveId\`) references \`archives\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_files\` add constraint \`study_files_ahiDatastoreId_foreign\` foreign key (\`ahiDatastoreId\`) references \`ahi_datastores\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`study_file_headers\` add constraint \`study_file_headers_studyFileId_foreign\` foreign key (\`studyFileId\`) references \`study_files\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`recordings\` add constraint \`recordings_studyFileId_foreign\` foreign key (\`studyFileId\`) references \`study_files\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`structured_reports\` add constraint \`structured_reports_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`structured_reports\` add constraint \`structured_reports_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`structured_reports\` add constraint \`structured_reports_studyFileId_foreign\` foreign key (\`studyFileId\`) references \`study_files\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`share_links\` add constraint \`share_links_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`share_links\` add constraint \`share_links_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`orders\` add constraint \`orders_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`orders\` add constraint \`orders_patientId_foreign\` foreign key (\`patientId\`) references \`patients\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`orders\` add constraint \`orders_senderId_foreign\` foreign key (\`senderId\`) references \`hl7_senders\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`orders\` add constraint \`orders_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`measurement_snapshots\` add constraint \`measurement_snapshots_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`measurements\` add constraint \`measurements_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`measurements\` add constraint \`measurements_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`measurements\` add constraint \`measurements_studyFileId_foreign\` foreign key (\`studyFileId\`) references \`study_files\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`key_images\` add constraint \`key_images_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`key_images\` add constraint \`key_images_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`key_images\` add constraint \`key_images_studyFileId_foreign\` foreign key (\`studyFileId\`) references \`study_files\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`inbox_messages\` add constraint \`inbox_messages_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`inbox_messages\` add constraint \`inbox_messages_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`handouts\` add constraint \`handouts_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`handouts\` add constraint \`handouts_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`handouts\` add constraint \`handouts_assetId_foreign\` foreign key (\`assetId\`) references \`assets\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`ecg_strips\` add constraint \`ecg_strips_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`ecg_strips\` add constraint \`ecg_strips_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`doctors\` add constraint \`doctors_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`doctors\` add constraint \`doctors_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`doctors\` add constraint \`doctors_referrerId_foreign\` foreign key (\`referrerId\`) references \`referrers\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`critical_findings\` add constraint \`critical_findings_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`critical_findings\` add constraint \`critical_findings_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sign_ins\` add constraint \`sign_ins_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`sessions\` add constraint \`sessions_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sessions\` add constraint \`sessions_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sessions\` add constraint \`sessions_supervisorId_foreign\` foreign key (\`supervisorId\`) references \`users\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`sentence_templates\` add constraint \`sentence_templates_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`sentence_templates\` add constraint \`sentence_templates_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`second_factors\` add constraint \`second_factors_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`reports\` add constraint \`reports_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`reports\` add constraint \`reports_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`reports\` add constraint \`reports_reportingDoctor_foreign\` foreign key (\`reportingDoctor\`) references \`users\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`rendered_reports\` add constraint \`rendered_reports_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`rendered_reports\` add constraint \`rendered_reports_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`rendered_reports\` add constraint \`rendered_reports_reportId_foreign\` foreign key (\`reportId\`) references \`reports\` (\`id\`) on update restrict on delete restrict;`,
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
    this.addSql(
      `alter table \`deliveries\` add constraint \`deliveries_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`deliveries\` add constraint \`deliveries_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`deliveries\` add constraint \`deliveries_reportId_foreign\` foreign key (\`reportId\`) references \`reports\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`deliveries\` add constraint \`deliveries_hL7ProviderId_foreign\` foreign key (\`hL7ProviderId\`) references \`hl7_providers\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`preferences\` add constraint \`preferences_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`measurement_changes\` add constraint \`measurement_changes_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`measurement_changes\` add constraint \`measurement_changes_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`measurement_changes\` add constraint \`measurement_changes_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`holter_reports\` add constraint \`holter_reports_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`holter_reports\` add constraint \`holter_reports_studyId_foreign\` foreign key (\`studyId\`) references \`studies\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`holter_reports\` add constraint \`holter_reports_reportingDoctor_foreign\` foreign key (\`reportingDoctor\`) references \`users\` (\`id\`) on update restrict on delete restrict;`,
    );
    this.addSql(
      `alter table \`filter_configurations\` add constraint \`filter_configurations_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`account_tokens\` add constraint \`account_tokens_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`user_services\` add constraint \`user_services_usersId_foreign\` foreign key (\`usersId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`user_services\` add constraint \`user_services_userServicesId_foreign\` foreign key (\`userServicesId\`) references \`services\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`user_site_accesses\` add constraint \`user_site_accesses_userId_foreign\` foreign key (\`userId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`user_site_accesses\` add constraint \`user_site_accesses_siteId_foreign\` foreign key (\`siteId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`user_site_requests\` add constraint \`user_site_requests_userRequestingSiteId_foreign\` foreign key (\`userRequestingSiteId\`) references \`users\` (\`id\`) on update restrict on delete cascade;`,
    );
    this.addSql(
      `alter table \`user_site_requests\` add constraint \`user_site_requests_siteRequestedId_foreign\` foreign key (\`siteRequestedId\`) references \`sites\` (\`id\`) on update restrict on delete cascade;`,
    );
  }
}
