function nameOf({ headers }: Response): string {
  const disposition = headers.get('Content-Disposition') ?? '';
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : (/filename="?([^";]+)/.exec(disposition)?.[1] ?? '');
}

/** The browser saves it as it comes, however large. Without a name, the server's stands. */
export function saveFrom(href: string, fileName = ''): void {
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
}

/** Saves an answer that a plain link cannot ask for, such as that of a POST. */
export async function download(response: Response, fileName: string = nameOf(response)): Promise<void> {
  const href = URL.createObjectURL(await response.blob());
  saveFrom(href, fileName);
  URL.revokeObjectURL(href);
}
