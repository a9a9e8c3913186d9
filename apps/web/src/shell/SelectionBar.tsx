import { toHex } from '@roundscope/analysis';
import { ciphers, type Operation } from '@roundscope/cipher-core';
import { devices, findVariant, type Variant, variants } from '@roundscope/workbench';
import { useState } from 'react';
import { useDrafts } from '../drafts/store.ts';
import { Select } from '../figures/Select.tsx';
import { cipherOf, closestVariant, inputOf } from '../selection/selection.ts';
import { openDraft, select, useSelection } from '../selection/store.ts';
import { useCipherDraft } from '../simulation/useCode.ts';
import { HexField } from './HexField.tsx';

export const OPERATION_NAMES: [Operation, string][] = [
  ['encrypt', 'Encrypt'],
  ['decrypt', 'Decrypt'],
  ['keySchedule', 'Key schedule'],
];

const deviceOptions = (among: readonly Variant[]) =>
  devices
    .filter(({ id }) => among.some(({ device }) => device === id))
    .map(({ id, name }) => [id, name] as const);

const randomHex = (bytes: number): string => toHex(crypto.getRandomValues(new Uint8Array(bytes)));

/** A snippet has no cipher, so only the device is left to choose. */
export function DeviceBar() {
  const variant = useSelection(({ selection }) => selection.variant);
  const choose = (id: string): void => {
    const onDevice = variants.filter(({ device }) => device === id);
    const next = onDevice.find(({ cipher }) => cipher === variant.cipher) ?? onDevice[0];
    select({ variant: next, snippet: 'first' });
  };
  return (
    <div className="selection-bar device-bar">
      <Select label="Device" value={variant.device} options={deviceOptions(variants)} onChange={choose} />
    </div>
  );
}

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
  const onDevice = siblings.filter(({ device }) => device === variant.device);
  const draft = useCipherDraft();
  const drafts = useDrafts((state) => state.drafts);
  const ownDrafts = Object.values(drafts).filter(
    ({ content }) => content.kind === 'cipher' && onDevice.some(({ id }) => id === content.variant),
  );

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
        options={deviceOptions(siblings)}
        onChange={(device) => select({ variant: closestVariant(variant, { device }) })}
      />
      <Select
        label="Variant"
        title={variant.summary}
        value={draft?.id ?? variant.id}
        options={[
          ...onDevice.map(({ id, style }) => [id, style] as const),
          ...ownDrafts.map(({ id, name }) => [id, `Draft: ${name}`] as const),
        ]}
        onChange={(id) =>
          drafts[id] ? openDraft(drafts[id]) : select({ variant: findVariant(id), draft: null })
        }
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
