type Message = { subject: string; text: string };

function whatFollows(link: string, hasFailed: boolean): string {
  const state = hasFailed
    ? 'It will not be sent again until someone resends it.'
    : 'The receiver is not answering. Chordae keeps trying.';
  return `${state}\n\nThe cause is shown here:\n${link}`;
}

export const reportNotDelivered = (siteName: string, link: string, hasFailed: boolean): Message => ({
  subject: `A report from ${siteName} has not been delivered`,
  text: `A signed report has not reached its recipient. ${whatFollows(link, hasFailed)}`,
});

export const withdrawalNotDelivered = (siteName: string, link: string, hasFailed: boolean): Message => ({
  subject: `A withdrawal from ${siteName} has not been delivered`,
  text: `A report was withdrawn, and its recipient may still have it on file. ${whatFollows(link, hasFailed)}`,
});

export const notInPacs = (siteName: string, link: string, hasFailed: boolean): Message => ({
  subject: `A study from ${siteName} has not reached the PACS`,
  text: `A report, its measurements or its images have not reached the PACS. ${whatFollows(link, hasFailed)}`,
});
