import { byteHex, type CsvCell } from '@roundscope/analysis';
import { type Stage, type Value, wordOf } from '@roundscope/cipher-core';
import { memo } from 'react';
import { classes, colourClass, formatCount, writtenOrder } from '../figures/format.ts';
import { Panel } from '../figures/Panel.tsx';
import { rove } from '../figures/roving.ts';
import { useKeepInView } from '../figures/useKeepInView.ts';
import { moveTo } from '../selection/store.ts';
import type { Run } from '../simulation/useRun.ts';
import { byteClass, isPicked, type Probe } from './probe.ts';

const HEADING_HEIGHT = 24;

function Word({ value, probe, className }: { value?: Value; probe: Probe; className: string }) {
  return (
    <td className={className}>
      {value &&
        writtenOrder(value.bytes).map((byte) => (
          <button
            key={byte}
            type="button"
            className={byteClass(probe, value, byte)}
            data-rove
            tabIndex={-1}
            aria-pressed={isPicked(probe, value, byte)}
            onClick={() => probe.pick({ value: value.id, byte })}
          >
            {byteHex(probe.bytes[value.offset + byte])}
          </button>
        ))}
    </td>
  );
}

interface RowProps {
  run: Run;
  index: number;
  keyColumns: readonly Value[];
  current: boolean;
  probe: Probe;
}

const Row = memo(({ run, index, keyColumns, current, probe }: RowProps) => {
  const { label, title, state, keys } = run.flow.stages[index];
  const cycle = run.map?.stages[index].cycle;
  return (
    <tr aria-current={current}>
      <th scope="row">
        <button
          type="button"
          title={title}
          data-rove
          tabIndex={current ? 0 : -1}
          onClick={() => moveTo({ stage: Math.max(1, index) })}
        >
          {label}
        </button>
      </th>
      {state.map((value) => (
        <Word key={value.id} value={value} probe={probe} className={`word ${colourClass(value.colour)}`} />
      ))}
      <td
        className="cycle"
        title={cycle === null ? 'The firmware never holds all of this state.' : undefined}
      >
        {cycle === null ? 'not held' : formatCount(cycle ?? null)}
      </td>
      {keyColumns.map(({ id }, column) => (
        <Word key={id} value={keys[column]} probe={probe} className="word plain" />
      ))}
    </tr>
  );
});

function tableRows({ flow, map }: Run, { bytes }: Probe, keyColumns: readonly Value[]): CsvCell[][] {
  // With 0x, or a spreadsheet would read 12e45678 as a number.
  const hex = (value?: Value) =>
    value
      ? `0x${wordOf(bytes, value)
          .toString(16)
          .padStart(2 * value.bytes, '0')}`
      : null;
  const names = (values: readonly Value[]) => values.map(({ name }) => name);
  return [
    ['round', ...names(flow.stages[0].state), 'at cycle', ...names(keyColumns)],
    ...flow.stages.map(({ label, state, keys }, index) => [
      label,
      ...state.map(hex),
      map?.stages[index].cycle ?? null,
      ...keyColumns.map((_, column) => hex(keys[column])),
    ]),
  ];
}

/** The columns take their names from a middle stage, since the first and last may be whitening. */
function keyColumnsOf(stages: readonly Stage[]): readonly Value[] {
  const most = Math.max(...stages.map(({ keys }) => keys.length));
  const full = stages.filter(({ keys }) => keys.length === most);
  return full[full.length >> 1].keys;
}

interface Props {
  run: Run;
  stage: number;
  probe: Probe;
  note: string;
  fileName: string;
}

export function StateTable({ run, stage, probe, note, fileName }: Props) {
  const { stages } = run.flow;
  const keyColumns = keyColumnsOf(stages);
  const box = useKeepInView(stage, HEADING_HEIGHT);
  return (
    <Panel
      title="State and round keys"
      className="states"
      note={note}
      exports={{ name: `${fileName}-rounds`, csv: () => tableRows(run, probe, keyColumns) }}
    >
      <div ref={box} className="scroller">
        <table className="state-table" onKeyDown={rove}>
          <thead>
            <tr>
              <th scope="col">round</th>
              {stages[0].state.map(({ id, name, colour }) => (
                <th key={id} scope="col" className={classes('word', colourClass(colour))}>
                  {name}
                </th>
              ))}
              <th scope="col" className="cycle" title="When the firmware has all of this state in place">
                at cycle
              </th>
              {keyColumns.map(({ id, name }) => (
                <th key={id} scope="col" className="word plain">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {stages.map(({ title }, index) => (
              <Row
                key={title}
                run={run}
                index={index}
                keyColumns={keyColumns}
                current={index === stage}
                probe={probe}
              />
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
