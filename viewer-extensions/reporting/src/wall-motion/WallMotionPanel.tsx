import { observationsOf } from '@chordae/domain/reports/content.ts';
import { elementsOf } from '@chordae/domain/reports/template.ts';
import {
  allSegments,
  printedIndex,
  WALL_SCORE_KEYS,
  WALL_SCORES,
  type WallScore,
} from '@chordae/domain/reports/wall-motion.ts';
import { Button, Group, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import type { SessionState } from '../session/session.ts';
import { Plot } from './Plot.tsx';
import classes from './WallMotion.module.css';

function plottedSentences({ content, context }: SessionState): string {
  const observations = observationsOf(content);
  const plotted = [...elementsOf(context.template)].filter(([, { scheme }]) => scheme === 'wallMotion');
  const resting = (id: string): number => Number(id.startsWith('lv.'));
  return plotted
    .toSorted(([a], [b]) => resting(b) - resting(a))
    .flatMap(([id]) => observations.get(id)?.sentence ?? [])
    .join(' ');
}

export function WallMotionPanel(): ReactElement {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const stages = useReport(({ context }) => context.template.stages);
  const plots = useReport(({ content }) => content.rwmaPlotData);
  const cartScores = useReport(({ context }) => context.cartScores);
  const sentences = useReport(plottedSentences);
  const [brush, setBrush] = useState<WallScore>('2');
  const scoresAt = (stage: string | undefined): WallScore[] => plots[stage ?? ''] ?? allSegments('-');

  return (
    <>
      <div className={classes.palette} role="group" aria-label="Score given by a click">
        {WALL_SCORE_KEYS.map((score) => (
          <button
            key={score}
            type="button"
            disabled={!editable}
            aria-pressed={score === brush}
            onClick={() => setBrush(score)}
          >
            <span style={{ background: WALL_SCORES[score].fill, color: WALL_SCORES[score].ink }}>{score}</span>
            {WALL_SCORES[score].label}
          </button>
        ))}
      </div>
      <div className={classes.scroller}>
        <div className={classes.stages}>
          {stages.map((stage, index) => {
            const scores = scoresAt(stage);
            const fromCart = cartScores[stage];
            const isCarts = fromCart?.join() === scores.join();
            const change = (next: WallScore[]): void =>
              edit((content) => ({ ...content, rwmaPlotData: { ...content.rwmaPlotData, [stage]: next } }));
            const action = (label: string, title: string, next: WallScore[]): ReactElement => (
              <Button
                variant="default"
                size="compact-xs"
                fw={400}
                title={title}
                aria-label={`${stage}: ${label}`}
                onClick={() => change(next)}
              >
                {label}
              </Button>
            );
            return (
              <section key={stage} aria-label={stage}>
                <Text size="xs" fw={600}>
                  {stage} · score index {printedIndex(scores) ?? '—'}
                  {isCarts && ' · from the cart'}
                </Text>
                <Plot stage={stage} scores={scores} brush={editable ? brush : undefined} onChange={change} />
                {editable && (
                  <Group gap={4} justify="center" mt={4}>
                    {action(
                      'Fill normal',
                      'Score the unset segments as normal',
                      scores.map((score) => (score === '-' ? '1' : score)),
                    )}
                    {index > 0 && action('Copy', `Copy ${stages[index - 1]}`, scoresAt(stages[index - 1]))}
                    {fromCart && !isCarts && action('Cart', 'Use the cart’s scores', fromCart)}
                    {action('Clear', 'Clear', allSegments('-'))}
                  </Group>
                )}
              </section>
            );
          })}
        </div>
        <Text size="xs" data-testid="wall-motion-sentence">
          {sentences}
        </Text>
        {editable && (
          <Text fz={12} c="dimmed" mt={6}>
            Choose a score and click segments, or move with the arrow keys and type 1 to 7, x or -.
          </Text>
        )}
      </div>
    </>
  );
}
