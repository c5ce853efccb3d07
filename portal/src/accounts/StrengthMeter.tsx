import { Group, Progress, Text } from '@mantine/core';
import { ZxcvbnFactory } from '@zxcvbn-ts/core';
import { adjacencyGraphs, dictionary } from '@zxcvbn-ts/language-common';
import { useDeferredValue, useMemo, type ReactElement } from 'react';

// The time that a guess takes grows steeply with its length, and a longer password is no weaker.
const judge = new ZxcvbnFactory({ dictionary, graphs: adjacencyGraphs, maxLength: 40 });

const GRADES = [
  { word: 'Very weak', color: 'var(--bad)' },
  { word: 'Weak', color: 'var(--bad)' },
  { word: 'Fair', color: 'var(--caution)' },
  { word: 'Good', color: 'var(--good)' },
  { word: 'Strong', color: 'var(--good)' },
] as const;

/** Advice only. Its word lists are large, so it is loaded at the first keystroke. */
export default function StrengthMeter({ password }: { password: string }): ReactElement {
  const typed = useDeferredValue(password);
  const score = useMemo(() => judge.check(typed).score, [typed]);
  const { word, color } = GRADES[score];
  return (
    <Group gap={8} wrap="nowrap">
      <Progress aria-hidden flex={1} size={4} color={color} value={20 * (score + 1)} />
      <Text role="status" size="xs" c="dimmed" w={72} ta="right" truncate>
        {word}
      </Text>
    </Group>
  );
}
