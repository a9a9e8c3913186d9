import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { measure, type Program } from '@roundscope/analysis';
import { findVariant, loadProgram, variants } from '@roundscope/workbench';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ROOT } from '../../../scripts/bootstrap.mjs';
import { roundscope } from './roundscope.ts';
import { scratchFolder } from './scratch-folder.ts';

const FAST = 'lea-128/atmega128/fast';
const PLAINTEXT = '101112131415161718191a1b1c1d1e1f';
const CIPHERTEXT = '9fc84e3528c6c6185532c7a704648bfd';

const fast = await loadProgram(findVariant(FAST));

async function json(...args: string[]) {
  const { status, out, err } = await roundscope([...args, '--json']);
  expect({ status, err }).toEqual({ status: 0, err: '' });
  return JSON.parse(out);
}

/** The commands get the same cached program, so this is how they come to meet broken code. */
function rewireFast(changes: Program['entries']): void {
  const { entries } = fast;
  fast.entries = { ...entries, ...changes };
  onTestFinished(() => {
    fast.entries = entries;
  });
}

describe('list', () => {
  it('has a row for each variant', async () => {
    const { out } = await roundscope(['list']);
    for (const { id } of variants) expect(out).toContain(`\n${id} `);
    const sizes = { blockBytes: 16, keyBytes: 16, roundKeyBytes: 384, randomBytes: 0 };
    const identity = { id: FAST, cipher: 'lea-128', device: 'atmega128', style: 'fast', keys: 'own' };
    expect(await json('list')).toContainEqual(expect.objectContaining({ ...identity, ...sizes }));
  });
});

describe('run', () => {
  it("starts on the cipher's own vector, both ways", async () => {
    const cycles = measure(fast).cycles.encrypt;
    expect(await json('run', FAST)).toMatchObject({ output: CIPHERTEXT, reference: CIPHERTEXT, cycles });
    expect(await json('run', FAST, '--decrypt')).toMatchObject({ block: CIPHERTEXT, output: PLAINTEXT });
  });

  it('takes hex as people paste it', async () => {
    const key = ['--key', '07AB6305 B025D83F 79ADDAA6 3AC8AD00'];
    const block = ['--block', 'f2:8a:e3:25:6a:ad:23:b4:15:e0:28:06:3b:61:0c:60'];
    const { out } = await roundscope(['run', FAST, ...key, ...block]);
    expect(out).toMatch(/^output +64d908fcb7ebfef90fd670106de7c7c5$/m);
  });

  it('offers the other reading of wide words', async () => {
    const { status, err } = await roundscope([
      'run',
      FAST,
      '--block',
      '0x13121110 0x17161514 0x1b1a1918 0x1f1e1d1c',
    ]);
    expect(status).toBe(0);
    expect(err).toContain(`--block ${PLAINTEXT}`);
  });

  it('exits 1 on a wrong answer, and still shows it', async () => {
    rewireFast({ encrypt: fast.entries.decrypt });
    const { status, out } = await roundscope(['run', FAST, '--json']);
    expect(status).toBe(1);
    expect(JSON.parse(out)).toMatchObject({ matches: false, reference: CIPHERTEXT });
  });

  it('exits 1 on a fault, naming the place', async () => {
    rewireFast({ encrypt: 0xf000 });
    expect(await roundscope(['run', FAST])).toEqual({
      status: 1,
      out: '',
      err: expect.stringMatching(/^roundscope: The code stopped at 0xf000\. .*\n$/),
    });
  });
});

describe('bench', () => {
  it('gives the same figures as a table, JSON and CSV', async () => {
    const { cycles, bytes, ram } = measure(fast);
    expect((await json('bench', FAST))[0]).toMatchObject({ id: FAST, cycles, bytes, ram });

    const [, , row] = (await roundscope(['bench', FAST])).out.split('\n');
    expect(row.split(/ +/).slice(0, 4)).toEqual(
      [FAST, cycles.keySchedule, cycles.encrypt, cycles.decrypt].map(String),
    );

    const [names, cells] = (await roundscope(['bench', FAST, '--csv'])).out
      .split('\n')
      .map((line) => line.split(','));
    expect(cells[names.indexOf('bytes.total')]).toBe(String(bytes.total));
    expect(cells[names.indexOf('cycles.decryptKeySetup')]).toBe('');
  });

  it('gives null for a missing routine', async () => {
    rewireFast({ decrypt: undefined });
    expect((await json('bench', FAST))[0]).toMatchObject({
      cycles: { decrypt: null },
      bytes: { decrypt: null },
    });
  });

  it('gives no figures for wrong code', async () => {
    rewireFast({ decrypt: fast.entries.encrypt });
    const err = expect.stringContaining(`${FAST}: decryption failed.`);
    expect(await roundscope(['bench', FAST])).toEqual({ status: 1, out: '', err });
  });
});

describe('export', () => {
  it('makes the folder, and can be run twice', async () => {
    const out = join(scratchFolder(), 'new', 'folder');
    const first = await json('export', FAST, '--out', out);
    expect(await json('export', FAST, '--out', out)).toEqual(first);
    expect(readdirSync(out)).toEqual(['lea-128-atmega128-fast.S', 'lea-128-atmega128-fast.h']);
  });

  it('writes nothing if a file was edited, unless forced', async () => {
    const out = scratchFolder();
    const [source, header] = (await json('export', FAST, '--out', out)).files;
    rmSync(source);
    writeFileSync(header, 'mine');
    const err = expect.stringContaining(`${header} exists and differs`);
    expect(await roundscope(['export', FAST, '--out', out])).toEqual({ status: 2, out: '', err });
    expect(readdirSync(out).map((name) => readFileSync(join(out, name), 'utf8'))).toEqual(['mine']);
    await json('export', FAST, '--out', out, '--force');
    expect(readFileSync(header, 'utf8')).toContain('lea128_encrypt');
  });

  it('says so when a key changes nothing', async () => {
    const result = await roundscope(['export', FAST, '--out', scratchFolder(), '--key', PLAINTEXT]);
    expect(result).toMatchObject({ status: 0, err: expect.stringContaining('no key-dependent tables') });
  });
});

describe('bad input', () => {
  it.each([
    [['lsit'], "unknown command 'lsit' (Did you mean list?)"],
    [['list', '--jsno'], "unknown option '--jsno'"],
    [['--verbose'], "unknown option '--verbose'"],
    [['list', 'extra'], 'too many arguments'],
    [['run'], "missing required argument 'code'"],
    [['run', 'lea-128/atmega128/fats'], `The nearest are ${FAST}`],
    [['run', 'two\nlines'], 'There is no variant'],
    [['run', FAST, '--key', '0011'], 'The key has 2 bytes; 16 are wanted.'],
    [['run', FAST, '--key', ''], 'The key has 0 bytes'],
    [['run', FAST, '--block', 'xyz'], 'not a hex digit'],
    [['bench', 'rot13'], 'starts with "rot13"'],
    [['bench', '--csv', '--json'], 'cannot be used with'],
    [['export', FAST], "required option '--out <dir>'"],
    [['export', FAST, '--out', join(ROOT, 'package.json')], 'it is a file, not a folder'],
    [['serve', '--port', '65536'], 'from 0 to 65535'],
    [['--port', 'http'], 'from 0 to 65535'],
  ])('%j gets one line and status 2', async (args, message) => {
    const result = await roundscope(args);
    expect(result).toEqual({ status: 2, out: '', err: expect.stringMatching(/^roundscope: .*\n$/) });
    expect(result.err).toContain(message);
  });
});

describe('the command itself', () => {
  it('has help', async () => {
    expect(await roundscope(['--help'])).toEqual({
      status: 0,
      out: expect.stringContaining('Commands:'),
      err: '',
    });
  });

  it('runs from npm with no build, taking paths from where it was typed', () => {
    const cwd = scratchFolder();
    const args = ['--prefix', ROOT, 'run', '-s', 'cli', '--', 'export', FAST, '--out', 'here', '--json'];
    const { status, stdout } = spawnSync('npm', args, {
      cwd,
      encoding: 'utf8',
      shell: process.platform === 'win32',
    });
    expect(status).toBe(0);
    expect(JSON.parse(stdout).files).toEqual(
      readdirSync(join(cwd, 'here')).map((name) => join('here', name)),
    );
  });
});
