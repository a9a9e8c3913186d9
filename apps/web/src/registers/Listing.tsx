import { type Holding, holdingLabel } from '@roundscope/analysis';
import { formatAddress, instructionAt } from '@roundscope/machine';
import { clamp, formatCount } from '../figures/format.ts';
import { Panel } from '../figures/Panel.tsx';
import { rove } from '../figures/roving.ts';
import { Scrubber } from '../figures/Scrubber.tsx';
import type { MappedRun } from '../simulation/useRun.ts';

const ROWS = 15;
const PLAY_MS = 120;

/** The instructions around a time, in the order that they ran, each with the value that it leaves. */
export function Listing({ run, time, onTime }: { run: MappedRun; time: number; onTime(time: number): void }) {
  const { map, flow } = run;
  const { recording } = map;
  const count = Math.min(ROWS, recording.steps);
  const first = clamp(time - 1 - (ROWS >> 1), 0, recording.steps - count);

  // A load also moves its pointer, which says less about it than the byte that it loads.
  const made = new Map<number, Holding>();
  for (const holding of map.holdings) {
    if (holding.from > first + count) break;
    if (holding.from > first && (holding.kind !== 'pointer' || !made.has(holding.from)))
      made.set(holding.from, holding);
  }

  return (
    <Panel title="Instructions" className="listing" note="with what each leaves">
      <Scrubber
        unit="instruction"
        value={time}
        min={0}
        max={recording.steps}
        text={`cycle ${formatCount(recording.cycle[time])} of ${formatCount(recording.cycle[recording.steps])}`}
        playMs={PLAY_MS}
        onChange={onTime}
      />
      <ol onKeyDown={rove}>
        {Array.from({ length: count }, (_, row) => {
          const step = first + row;
          const { address, mnemonic, operands, help } = instructionAt(recording, step);
          const holding = made.get(step + 1);
          const current = step === time - 1;
          return (
            <li key={step}>
              <button
                type="button"
                title={`${formatAddress(address)}: ${help}`}
                data-rove
                tabIndex={current || (time === 0 && row === 0) ? 0 : -1}
                aria-current={current}
                onClick={() => onTime(step + 1)}
              >
                <span className="cycle">{formatCount(recording.cycle[step + 1])}</span>
                <span>
                  <b>{mnemonic}</b> {operands.join(', ')}
                </span>
                <span className="leaves">{holding && holdingLabel(map, flow, holding, step + 1)}</span>
              </button>
            </li>
          );
        })}
      </ol>
    </Panel>
  );
}
