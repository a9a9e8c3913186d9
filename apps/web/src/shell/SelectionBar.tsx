import { toHex } from '@roundscope/analysis';
import { ciphers, type Operation } from '@roundscope/cipher-core';
import { devices, findVariant, variants } from '@roundscope/workbench';
import { useState } from 'react';
import { Select } from '../figures/Select.tsx';
import { cipherOf, closestVariant, inputOf } from '../selection/selection.ts';
import { select, useSelection } from '../selection/store.ts';
import { HexField } from './HexField.tsx';

const OPERATION_NAMES: [Operation, string][] = [
  ['encrypt', 'Encrypt'],
  ['decrypt', 'Decrypt'],
  ['keySchedule', 'Key schedule'],
];

const randomHex = (bytes: number): string => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

export function SelectionBar() {
  // Counted so that the fields drop unreadable text even when their value stays the same.
  const [fills, setFills] = useState(0);
  const fill = (key: string | null, block: string | null): void => {
    select({ key, block });
    setFills(fills + 1);
  };
  const selection = useSelection((state) => state.selection);
  const { variant, operation } = selection;
  const input = inputOf(selection);
  const siblings = variants.filter(({ cipher }) => cipher === variant.cipher);

  return (
    <div className="selection-bar">
      <Select
        label="Cipher"
        value={variant.cipher}
        options={ciphers.map(({ id, name }) => [id, name])}
        onChange={(cipher) => select({ variant: closestVariant(variant, { cipher }) })}
      />
      <Select
        label="Device"
        value={variant.device}
        options={devices
          .filter(({ id }) => siblings.some(({ device }) => device === id))
          .map(({ id, name }) => [id, name])}
        onChange={(device) => select({ variant: closestVariant(variant, { device }) })}
      />
      <Select
        label="Variant"
        title={variant.summary}
        value={variant.id}
        options={siblings
          .filter(({ device }) => device === variant.device)
          .map(({ id, style }) => [id, style])}
        onChange={(id) => select({ variant: findVariant(id) })}
      />
      <Select
        label="Direction"
        value={operation}
        options={OPERATION_NAMES}
        onChange={(operation) => select({ operation })}
      />
      <HexField key={`key ${fills}`} name="key" label="Key" value={input.key} />
      <HexField key={`block ${fills}`} name="block" label="Block" value={input.block} />
      <div className="input-actions">
        <button
          type="button"
          title="Use a random key and block"
          onClick={() => fill(randomHex(variant.keyBytes), randomHex(variant.blockBytes))}
        >
          Random
        </button>
        <button
          type="button"
          title={`Use the example from ${cipherOf(selection).vector.source}`}
          onClick={() => fill(null, null)}
        >
          Example
        </button>
      </div>
    </div>
  );
}
