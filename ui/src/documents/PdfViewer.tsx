import { Group, Text, TextInput } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconChevronDown, IconChevronLeft, IconChevronRight, IconChevronUp, IconSearch } from '@tabler/icons-react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import type { FileViewerProps } from './FileViewer.tsx';
import classes from './FileViewer.module.css';
import { openDesk, type Desk, type DeskState } from './pdf-desk.ts';
import { Tool, ViewerTools } from './ViewerTools.tsx';

const CLOSED: DeskState = { page: 1, pageCount: 0, scale: 1, drawn: false };

function Pages({ page, pageCount, goTo }: DeskState & Pick<Desk, 'goTo'>): ReactElement {
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (Number(typed)) goTo(Number(typed));
    setTyped(undefined);
  }
  return (
    <Group gap={2} wrap="nowrap">
      <Tool label="Previous page" icon={IconChevronUp} disabled={page <= 1} onClick={() => goTo(page - 1)} />
      <Tool label="Next page" icon={IconChevronDown} disabled={page >= pageCount} onClick={() => goTo(page + 1)} />
      <TextInput
        aria-label="Page"
        w={46}
        inputMode="numeric"
        styles={{ input: { textAlign: 'right', paddingInline: 6 } }}
        value={typed ?? page}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTyped(target.value.replaceAll(/\D/g, ''))}
        onKeyDown={({ key }) => key === 'Enter' && commit()}
        onBlur={commit}
      />
      <Text size="xs" c="dimmed" px={4} miw={48} style={{ whiteSpace: 'nowrap' }}>
        of {pageCount || '…'}
      </Text>
    </Group>
  );
}

function Search({ search, find }: Pick<DeskState, 'search'> & Pick<Desk, 'find'>): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  useHotkeys([['mod+F', () => box.current?.select()]], []);
  const outcome = search?.total
    ? `${search.current} of ${search.total}`
    : search?.pending === false
      ? 'Not found'
      : 'Searching…';
  return (
    <Group gap={2} wrap="nowrap" ml="auto" role="search">
      <Text size="xs" c="dimmed" px={4} role="status" style={{ whiteSpace: 'nowrap' }}>
        {query && outcome}
      </Text>
      <TextInput
        ref={box}
        aria-label="Search the document"
        placeholder="Search"
        title="Ctrl+F"
        w={150}
        leftSection={<IconSearch size={14} />}
        value={query}
        onChange={({ target: { value } }) => {
          setQuery(value);
          find(value);
        }}
        onKeyDown={({ key, shiftKey, ctrlKey }) =>
          key === 'Enter' && !ctrlKey && find(query, shiftKey ? 'previous' : 'next')
        }
      />
      <Tool
        label="Previous match"
        icon={IconChevronLeft}
        disabled={!search?.total}
        onClick={() => find(query, 'previous')}
      />
      <Tool label="Next match" icon={IconChevronRight} disabled={!search?.total} onClick={() => find(query, 'next')} />
    </Group>
  );
}

export default function PdfViewer({ url, name, firstPageUrl }: FileViewerProps): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const desk = useRef<Desk>();
  const [state, setState] = useState(CLOSED);
  const [attempt, setAttempt] = useState(0);
  // The picture goes first, so that it does not wait behind the file.
  const [picture, setPicture] = useState(firstPageUrl ? 'awaited' : 'none');
  const mayOpen = picture !== 'awaited';
  useEffect(() => {
    if (!mayOpen) return undefined;
    const opened = openDesk(scroller.current as HTMLDivElement, url, (changes) =>
      setState((was) => ({ ...was, ...changes })),
    );
    desk.current = opened;
    return opened.close;
  }, [url, attempt, mayOpen]);
  function retry(): void {
    setState(CLOSED);
    setAttempt(attempt + 1);
  }

  return (
    <div className={classes.viewer}>
      <fieldset className={classes.toolbar} disabled={!state.drawn}>
        <Pages {...state} goTo={(page) => desk.current?.goTo(page)} />
        <ViewerTools
          url={url}
          scale={state.scale}
          onZoom={(to) => desk.current?.zoom(to)}
          onRotate={() => desk.current?.rotate()}
        />
        <Search search={state.search} find={(query, step) => desk.current?.find(query, step)} />
      </fieldset>
      <div className={classes.desk}>
        <div
          ref={scroller}
          className={classes.scroller}
          tabIndex={0}
          role="document"
          aria-label={name}
          aria-busy={!state.drawn}
        >
          <div className="pdfViewer" />
        </div>
        {(state.error !== undefined || !state.drawn) && (
          <div className={classes.cover}>
            {state.error === undefined ? (
              <>
                {picture !== 'shown' && <LoadingState label={`Opening ${name}…`} />}
                {picture !== 'none' && (
                  <img
                    className={classes.firstPage}
                    src={firstPageUrl}
                    alt={`Page 1 of the ${name}`}
                    hidden={picture !== 'shown'}
                    onLoad={() => setPicture('shown')}
                    onError={() => setPicture('none')}
                  />
                )}
              </>
            ) : (
              <ErrorState title={`Issue loading ${name}`} error={state.error} onRetry={retry} />
            )}
          </div>
        )}
      </div>
    </div>
  );
}
