import { MAX_CONCLUSIONS } from '@chordae/domain/reports/content.ts';
import { addConclusion, removeConclusion, typeConclusion } from '@chordae/domain/reports/edits.ts';
import { closestCenter, DndContext, KeyboardSensor, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import {
  arrayMove,
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { ActionIcon, Button } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useMemo, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import { useShortcuts } from '../use-shortcuts.ts';
import type { Change } from '../session/session.ts';
import classes from './Editor.module.css';
import { SentenceBox } from './SentenceBox.tsx';

const KEYBOARD = { coordinateGetter: sortableKeyboardCoordinates };
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function moving(from: number, to: number): Change {
  return (content) =>
    content.conclusions[to] ? { ...content, conclusions: arrayMove(content.conclusions, from, to) } : content;
}

function Line({ id, index, isNew }: { id: string; index: number; isNew: boolean }): ReactElement {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const sentence = useReport(({ content }) => content.conclusions.find((each) => each.id === id)?.sentence ?? '');
  const { attributes, listeners, setNodeRef, transform, transition, isDragging } = useSortable({ id });
  const label = `Conclusion ${index + 1}`;

  function onKeyDown(event: KeyboardEvent): void {
    const step = event.altKey && STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    edit(moving(index, index + step));
  }

  return (
    <div
      ref={setNodeRef}
      className={classes.line}
      data-dragging={isDragging || undefined}
      style={{ transform: CSS.Translate.toString(transform), transition }}
      onKeyDown={onKeyDown}
    >
      <button
        type="button"
        className={classes.grip}
        {...attributes}
        {...listeners}
        disabled={!editable}
        aria-label={`Move ${label}`}
        title="Drag, or press Alt+↑ or Alt+↓"
      >
        {index + 1}.
      </button>
      <SentenceBox
        label={label}
        text={sentence}
        autoFocus={isNew}
        placeholder="Type a conclusion"
        onType={(typed) => edit((content) => typeConclusion(content, id, typed))}
      />
      {editable && (
        <ActionIcon
          size={24}
          aria-label={`Remove ${label}`}
          onClick={() => edit((content) => removeConclusion(content, id))}
        >
          <IconX size={14} stroke={1.6} />
        </ActionIcon>
      )}
    </div>
  );
}

export function Conclusions(): ReactElement {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  // As one string, so that typing in a conclusion does not draw the list again.
  const order = useReport(({ content }) => JSON.stringify(content.conclusions.map(({ id }) => id)));
  const ids = useMemo(() => JSON.parse(order) as string[], [order]);
  const problems = useReport(({ checks }) =>
    checks.warnings.flatMap(({ field, message }) => (field === 'conclusions' ? message : [])).join(' '),
  );
  const [newId, setNewId] = useState<string>();
  const sensors = useSensors(useSensor(PointerSensor), useSensor(KeyboardSensor, KEYBOARD));

  function add(): void {
    const id = randomId('own-');
    edit((content) => addConclusion(content, { id, sentence: '' }));
    setNewId(id);
  }
  const isFull = ids.length >= MAX_CONCLUSIONS;
  useShortcuts({ 'Alt+KeyC': () => editable && !isFull && add() });

  return (
    <section aria-label="Conclusions">
      <h3 className={classes.heading}>
        Conclusions
        {editable && (
          <Button
            variant="subtle"
            size="compact-xs"
            aria-label="Add conclusion"
            leftSection={<IconPlus size={13} />}
            title="Alt+C"
            disabled={isFull}
            onClick={add}
          >
            Add
          </Button>
        )}
      </h3>
      <DndContext
        sensors={sensors}
        collisionDetection={closestCenter}
        onDragEnd={({ active, over }) =>
          over && edit(moving(ids.indexOf(String(active.id)), ids.indexOf(String(over.id))))
        }
      >
        <SortableContext items={ids} strategy={verticalListSortingStrategy} disabled={!editable}>
          {ids.map((id, index) => (
            <Line key={id} id={id} index={index} isNew={id === newId} />
          ))}
        </SortableContext>
      </DndContext>
      {ids.length === 0 && <div className={classes.note}>None yet.</div>}
      {problems && (
        <div className={classes.note} data-caution>
          {problems}
        </div>
      )}
    </section>
  );
}
