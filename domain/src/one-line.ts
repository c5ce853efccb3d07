const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}]+/gu;

export const NOT_ONE_LINE = 'This field cannot hold a line break, a tab or another control character';

export const isOneLine = (text: string): boolean => text.search(CONTROLS) < 0;

/** Each run of line breaks, tabs and other control characters becomes a space. */
export const oneLine = (text: string): string => text.replaceAll(CONTROLS, ' ').trim();
