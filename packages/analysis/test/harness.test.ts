import { findVariant, loadProgram } from '@roundscope/workbench';
import { expect, test } from 'vitest';
import { Harness, knownInput, measure, verify } from '../src/index.ts';

const program = await loadProgram(findVariant('lea-128/atmega128/fast'));

test('a routine that computes something else is wrong, with the input and both outputs', () => {
  const { entries, core, cipher } = program;
  const { correct, failures } = verify({ ...program, entries: { ...entries, decrypt: entries.encrypt } });
  const { key, block } = knownInput(cipher);
  expect(correct).toBe(false);
  expect(failures).toEqual([
    {
      kind: 'wrong',
      routine: 'decrypt',
      input: { key, block },
      expected: core.decrypt(key, block),
      actual: core.encrypt(key, block),
    },
  ]);
});

test('a key schedule that overruns its buffer is a fault', () => {
  const [failure] = verify({ ...program, roundKeyBytes: 380 }).failures;
  expect(failure).toMatchObject({ kind: 'fault', routine: 'keySchedule', fault: { kind: 'stray-write' } });
});

test('a key schedule that claims the standard layout is held to it', () => {
  const [failure] = verify({ ...program, keys: 'standard', roundKeyBytes: 576 }).failures;
  expect(failure).toMatchObject({ kind: 'wrong', routine: 'keySchedule' });
});

test('a missing routine measures as null and is refused by name', () => {
  const partial = { ...program, entries: { ...program.entries, decrypt: undefined } };
  const { cycles, bytes } = measure(partial);
  expect([cycles.decrypt, bytes.decrypt, bytes.total]).toEqual([
    null,
    null,
    bytes.keySchedule + bytes.encrypt,
  ]);
  expect(() => new Harness(partial).run('decrypt', knownInput(program.cipher))).toThrow(
    'no decryption routine',
  );
});

test('buffers that do not fit the device are refused with both sizes', () => {
  expect(() => verify({ ...program, roundKeyBytes: 5000 })).toThrow(
    'need 5016 bytes of SRAM, and the ATmega128 has 4096',
  );
});
