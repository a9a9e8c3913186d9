import { ROUTINE_NAME } from '@roundscope/analysis';
import type { Cipher, Operation } from '@roundscope/cipher-core';
import { devices, findDevice, type Variant, variants } from '@roundscope/workbench';
import { memo } from 'react';
import { Bar, BarChart, type BarShapeProps, LabelList, XAxis, YAxis } from 'recharts';
import { classes, formatCount } from '../figures/format.ts';
import { Panel } from '../figures/Panel.tsx';
import { useWidth } from '../figures/useWidth.ts';
import { select } from '../selection/store.ts';
import { useMeasurements } from '../simulation/useMeasurements.ts';

interface Row {
  variant: Variant;
  name: string;
  cycles: number | null;
  bytes: number | null;
}

const ROW_HEIGHT = 16;
const INK = { fill: 'var(--ink)' };
const AXIS_HEIGHT = 18;
const NAMES_WIDTH = 146;
/** Below this, the two charts stand one above the other. */
const SIDE_BY_SIDE = 520;

interface BarsProps {
  rows: Row[];
  metric: 'cycles' | 'bytes';
  unit: string;
  width: number;
  named: boolean;
  current: string;
}

function Bars({ rows, metric, unit, width, named, current }: BarsProps) {
  const bar = ({ x, y, width, height, index }: BarShapeProps) => (
    <rect
      className={classes('bar', rows[index]?.variant.id === current && 'current')}
      {...{ x, y, width, height }}
    />
  );
  return (
    <BarChart
      layout="vertical"
      data={rows}
      width={width}
      height={rows.length * ROW_HEIGHT + AXIS_HEIGHT}
      margin={{ top: 0, right: 52, bottom: 0, left: named ? 0 : 8 }}
      barSize={10}
      accessibilityLayer={false}
    >
      <XAxis
        type="number"
        domain={[0, 'dataMax']}
        orientation="top"
        height={AXIS_HEIGHT}
        axisLine={false}
        tick={false}
        label={{ value: unit, position: 'insideLeft', offset: 0, style: { fill: 'var(--muted)' } }}
      />
      <YAxis
        type="category"
        dataKey="name"
        hide={!named}
        width={NAMES_WIDTH}
        interval={0}
        tick={{ style: INK }}
        tickLine={false}
        axisLine={false}
      />
      <Bar
        dataKey={metric}
        shape={bar}
        isAnimationActive={false}
        onClick={(_, index) => select({ variant: rows[index].variant, draft: null })}
      >
        <LabelList
          dataKey={metric}
          position="right"
          style={INK}
          formatter={(count) => formatCount(Number(count))}
        />
      </Bar>
    </BarChart>
  );
}

interface Props {
  cipher: Cipher;
  operation: Operation;
  current: string;
}

export default memo(function VariantChart({ cipher, operation, current }: Props) {
  const [ref, width] = useWidth();
  const siblings = devices.flatMap(({ id }) =>
    variants.filter(
      (variant) => variant.device === id && variant.cipher === cipher.id && variant.symbols[operation],
    ),
  );
  const measured = useMeasurements(siblings.map(({ id }) => id));
  const rows = siblings.map((variant): Row => {
    const measurement = measured[variant.id]?.measurement;
    return {
      variant,
      // No-break spaces, or the axis would wrap the name.
      name: `${findDevice(variant.device).name}\u00a0${variant.style}`,
      cycles: measurement?.cycles[operation] ?? null,
      bytes: measurement?.bytes[operation] ?? null,
    };
  });
  const error = siblings.map(({ id }) => measured[id]?.error).find(Boolean);
  const done = rows.filter(({ cycles }) => cycles !== null).length;
  const progress =
    done < rows.length
      ? `measuring ${done + 1} of ${rows.length}…`
      : `${ROUTINE_NAME[operation]}, measured in this browser`;

  const beside = width >= SIDE_BY_SIDE;
  const first = beside ? Math.floor((width + NAMES_WIDTH) / 2) : width;
  const csv = () => [
    ['variant', 'cycles', 'bytes'],
    ...rows.map((row) => [row.variant.id, row.cycles, row.bytes]),
  ];
  return (
    <Panel
      title={`${cipher.name} variants`}
      className="variants"
      note={error ?? progress}
      exports={{ name: `${cipher.id}-${operation}-variants`, svg: true, csv }}
    >
      <div
        ref={ref}
        className="figure variant-chart"
        role="img"
        aria-label={rows
          .map(({ name, cycles, bytes }) => `${name}: ${cycles} cycles, ${bytes} bytes.`)
          .join(' ')}
      >
        {width > 0 && (
          <>
            <Bars rows={rows} metric="cycles" unit="cycles" width={first} named current={current} />
            <Bars
              rows={rows}
              metric="bytes"
              unit={'bytes\u00a0of\u00a0flash'}
              width={beside ? width - first : width}
              named={!beside}
              current={current}
            />
          </>
        )}
      </div>
    </Panel>
  );
});
