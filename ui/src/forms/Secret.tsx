import { Button, Code, CopyButton, Group } from '@mantine/core';
import type { ReactElement } from 'react';

/** Not shown on plain HTTP, where a page has no clipboard. */
export function Copy({ value, label = 'Copy' }: { value: string; label?: string }): ReactElement | null {
  if (!isSecureContext) return null;
  return (
    <CopyButton value={value}>
      {({ copied, copy }) => (
        <Button variant="default" miw={76} flex="none" onClick={copy}>
          {copied ? 'Copied' : label}
        </Button>
      )}
    </CopyButton>
  );
}

/** A key or code to pass on. One click selects all of it. */
export function Secret({ label, value }: { label: string; value: string }): ReactElement {
  return (
    <Group gap={8} wrap="nowrap" align="start">
      <Code
        block
        flex={1}
        aria-label={label}
        py={6}
        style={{ userSelect: 'all', whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
      >
        {value}
      </Code>
      <Copy value={value} />
    </Group>
  );
}
