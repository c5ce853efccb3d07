export const USERS = '/api/entity/UserEntity';
export const ACCOUNT_LIST = `${USERS}/user_accounts_list`;
export const ACCOUNT_REQUEST_LIST = `${USERS}/account_request_list`;
export const ACCESS = '/api/entity/UserSiteAccessEntity';
export const ACCESS_LIST = `${ACCESS}/userSiteAccessList`;
export const REQUESTS = '/api/entity/UserSiteRequestEntity';
export const REQUEST_LIST = `${REQUESTS}/userSiteRequest_list`;
export const SITES = '/api/entity/SiteEntity';
export const SITE_LIST = `${SITES}/AddSites`;
export const SITE_GROUPS = '/api/entity/SiteGroupEntity';
export const SITE_GROUP_LIST = `${SITE_GROUPS}/AddSiteGroup`;

export const editAccessPage = (userIds: string[]): string => `/userdashboard/editsiteaccess/${userIds.join(',')}`;
export const editUserPage = (userId: string): string => `/admin/userentity/edit/${userId}`;
