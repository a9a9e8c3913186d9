import { type ParsedHex, parseHex, toHex } from '@roundscope/analysis';
import { InputError } from '@roundscope/machine';
import { useEffect, useId, useState } from 'react';
import { select, setUnreadable } from '../selection/store.ts';

interface Props {
  name: 'key' | 'block';
  label: string;
  value: Uint8Array;
}

function read(text: string, name: string, bytes: number): ParsedHex | InputError {
  try {
    return parseHex(text, { name, bytes });
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export function HexField({ name, label, value }: Props) {
  const id = useId();
  const hex = toHex(value);
  const [typed, setTyped] = useState<string | null>(null);
  const parsed = typed === null ? null : read(typed, name, value.length);
  const error = parsed instanceof InputError ? parsed.message : null;
  const readings = parsed instanceof InputError ? null : parsed;
  const [written, littleEndian] = [readings?.bytes, readings?.littleEndian].map(
    (bytes) => bytes && toHex(bytes),
  );

  // When the value changes from outside, text that now fits (a longer key, then its cipher) takes effect.
  const [seen, setSeen] = useState(hex);
  const [adopt, setAdopt] = useState<string | null>(null);
  if (seen !== hex) {
    setSeen(hex);
    if (written && seen.length !== hex.length) setAdopt(written);
    else if (hex !== written && hex !== littleEndian) setTyped(null);
  }
  useEffect(() => {
    if (adopt) select({ [name]: adopt });
    setAdopt(null);
  }, [name, adopt]);
  useEffect(() => setUnreadable(name, error !== null), [name, error]);

  const change = (text: string): void => {
    setTyped(text);
    const result = read(text, name, value.length);
    if (!(result instanceof InputError)) select({ [name]: toHex(result.bytes) });
  };
  const tidy = (): void => {
    if (!error && !littleEndian) setTyped(null);
  };

  return (
    <div className="field hex-field" style={{ flexGrow: value.length }}>
      <label htmlFor={id}>{label}</label>
      {/* Not an input, which would join pasted lines and so let a // comment swallow the rest. */}
      <textarea
        id={id}
        rows={1}
        value={typed ?? toHex(value, 4)}
        spellCheck={false}
        autoCapitalize="off"
        autoComplete="off"
        aria-invalid={error !== null}
        aria-describedby={`${id}-note`}
        onChange={(event) => change(event.target.value)}
        onBlur={tidy}
        onKeyDown={(event) => {
          if (event.key === 'Escape') setTyped(null);
          if (event.key !== 'Enter') return;
          event.preventDefault();
          tidy();
        }}
      />
      <p id={`${id}-note`} className={error ? 'field-note bad' : 'field-note'} aria-live="polite">
        {error && (
          <>
            {error}{' '}
            <button type="button" className="link" onClick={() => setTyped(null)}>
              Restore the last good {name}
            </button>
          </>
        )}
        {written && littleEndian && (
          <>
            {hex === written ? 'Read as bytes in the order written.' : 'Read as little-endian words.'}{' '}
            <button
              type="button"
              className="link"
              onClick={() => select({ [name]: hex === written ? littleEndian : written })}
            >
              {hex === written ? 'Read as little-endian words' : 'Read in the order written'}
            </button>
          </>
        )}
      </p>
    </div>
  );
}
