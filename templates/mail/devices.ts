export function deviceIsQuiet(
  deviceName: string,
  siteName: string,
  minutes: number,
): { subject: string; text: string } {
  return {
    subject: `${deviceName} at ${siteName} has gone quiet`,
    text: `${deviceName} has not reported in for ${minutes} minutes, so new studies from ${siteName} may not be arriving. Check its power and its network. It keeps what it has received until it can send it.`,
  };
}
