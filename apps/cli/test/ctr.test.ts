import { createCipheriv } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { roundscope } from './roundscope.ts';
import { scratchFolder } from './scratch-folder.ts';

const LIGHT = 'aes-128/atmega328p/face-light';
const KEY = '2b7e151628aed2a6abf7158809cf4f3c';
const COUNTER = 'f0f1f2f3f4f5f6f7f8f9fafbfffffffe';
const INPUT = ['--key', KEY, '--block', COUNTER];

const bytes = (hex: string) => Buffer.from(hex, 'hex');

describe('run --ctr', () => {
  const message = 'a5'.repeat(37);
  const ciphertext = createCipheriv('aes-128-ctr', bytes(KEY), bytes(COUNTER))
    .update(bytes(message))
    .toString('hex');

  it('encrypts across a carry into the nonce, and says where tables were built', async () => {
    const { output, matches, blocks } = JSON.parse(
      (await roundscope(['run', LIGHT, ...INPUT, '--ctr', message, '--json'])).out,
    );
    expect({ output, matches }).toEqual({ output: ciphertext, matches: true });
    expect(blocks).toMatchObject([
      { counter: COUNTER, rebuilt: true },
      { counter: 'f0f1f2f3f4f5f6f7f8f9fafbffffffff', rebuilt: false },
      { counter: 'f0f1f2f3f4f5f6f7f8f9fafc00000000', rebuilt: true },
    ]);
  });

  it('decrypts the same way', async () => {
    const { out } = await roundscope(['run', LIGHT, ...INPUT, '--decrypt', '--ctr', ciphertext]);
    expect(out).toMatch(new RegExp(`^output +${message}$`, 'm'));
    expect(out).toMatch(/^f0f1f2f3f4f5f6f7f8f9fafc00000000 .* face_light_table$/m);
  });

  it.each([
    [['--ctr', 'abc'], 'odd number of digits'],
    [['--ctr', 'hello'], 'The message has "h"'],
    [['--decrypt'], 'pass the ciphertext to --ctr'],
  ])('refuses %j', async (args, cause) => {
    const err = expect.stringContaining(cause);
    expect(await roundscope(['run', LIGHT, ...args])).toEqual({ status: 2, out: '', err });
  });
});

it('lists the mode', async () => {
  expect((await roundscope(['list'])).out).toMatch(new RegExp(`^${LIGHT} +assembly +own +ctr `, 'm'));
});

describe('an export with prepared tables', () => {
  async function exported(...args: string[]) {
    const { out, err } = await roundscope(['export', LIGHT, '--out', scratchFolder(), '--json', ...args]);
    const [source, header] = JSON.parse(out).files;
    return { err, source, header: readFileSync(header, 'utf8').replaceAll('\n * ', ' ') };
  }

  it('says when they must be rebuilt, and keeps the key out of the header', async () => {
    const { err, header } = await exported(...INPUT);
    expect(err).toBe('');
    expect(header).toContain('first 12 bytes are no longer f0f1f2f3f4f5f6f7f8f9fafb:');
    expect(header).not.toMatch(new RegExp(`WARNING|${KEY}`));
  });

  it.each([
    [[], /WARNING: .* KEY 0001.* AND COUNTER BLOCK 0011/],
    [['--key', KEY], /WARNING: .* EXAMPLE COUNTER BLOCK 0011/],
  ])('warns of the example with %j', async (args, warning) => {
    const { err, header } = await exported(...args);
    expect(err).toMatch(warning);
    expect(header).toMatch(warning);
  });

  it('can be checked as a file, on other keys', async () => {
    const { source } = await exported(...INPUT);
    const { status, err } = await roundscope([
      'check',
      source,
      '--cipher',
      'aes-128',
      '--device',
      'atmega328p',
    ]);
    expect({ status, err }).toEqual({ status: 0, err: '' });
  });
});
