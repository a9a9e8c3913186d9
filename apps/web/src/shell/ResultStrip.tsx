import { type Measurement, toHex } from '@roundscope/analysis';
import type { Operation } from '@roundscope/cipher-core';
import { findVariant } from '@roundscope/workbench';
import { formatCount, formatRange } from '../figures/format.ts';
import { cipherOf } from '../selection/selection.ts';
import type { RunRequest } from '../simulation/jobs.ts';
import { useCode } from '../simulation/useCode.ts';
import { useJob } from '../simulation/useJob.ts';
import { useMeasurements } from '../simulation/useMeasurements.ts';
import { useRunRequest } from '../simulation/useRun.ts';
import { CipherCard } from './CipherCard.tsx';

function Costs({ measurement, operation }: { measurement: Measurement; operation: Operation }) {
  const { cycles, fewestCycles, bytes, ram } = measurement;
  const [most, fewest] = [cycles[operation], fewestCycles[operation]];
  if (most === null || fewest === null) return <p className="costs">This code has no such routine.</p>;
  return (
    <dl className="costs">
      <div title="From the routine’s first instruction through its return">
        <dt>cycles</dt>
        <dd>{formatRange(fewest, most)}</dd>
      </div>
      <div title={`Code and tables that this routine reaches. All routines together: ${bytes.total} bytes.`}>
        <dt>bytes of flash</dt>
        <dd>{formatCount(bytes[operation])}</dd>
      </div>
      <div title={`Block ${ram.block}, keys ${ram.keys}, static data ${ram.static}, peak stack ${ram.stack}`}>
        <dt>bytes of RAM</dt>
        <dd>{formatCount(ram.total)}</dd>
      </div>
    </dl>
  );
}

type CostsProps = Pick<RunRequest, 'variant' | 'operation'>;

function VariantCosts({ variant, operation }: CostsProps) {
  const measurement = useMeasurements([variant])[variant]?.measurement;
  return measurement && <Costs measurement={measurement} operation={operation} />;
}

function DraftCosts({ operation }: CostsProps) {
  const measurement = useJob('check', useCode()).done?.result.verdict.measurement;
  return measurement && <Costs measurement={measurement} operation={operation} />;
}

export function ResultStrip({ stale }: { stale: boolean }) {
  const request = useRunRequest();
  const { done, error } = useJob('run', request);
  const Measured = request.files ? DraftCosts : VariantCosts;

  return (
    <section className="result-strip" aria-label="Result">
      <CipherCard cipher={cipherOf({ variant: findVariant(request.variant) })} />
      {error && (
        <p className="bad failure" title={error}>
          {error}
        </p>
      )}
      {done && !error && (
        <>
          <dl className={stale ? 'outputs stale' : 'outputs'}>
            <div>
              <dt>{done.request.operation === 'keySchedule' ? 'Encrypting with it' : 'Firmware'}</dt>
              <dd data-testid="firmware-output">{toHex(done.result.output, 4)}</dd>
            </div>
            <div>
              <dt>C reference</dt>
              <dd data-testid="reference-output">{toHex(done.result.reference, 4)}</dd>
            </div>
          </dl>
          <p role="status" className={stale ? 'warning' : done.result.matches ? 'good' : 'bad'}>
            {stale
              ? 'Stale: from the last good input'
              : done.result.matches
                ? '✓ They match'
                : '✗ They differ'}
          </p>
        </>
      )}
      <Measured variant={request.variant} operation={request.operation} />
    </section>
  );
}
