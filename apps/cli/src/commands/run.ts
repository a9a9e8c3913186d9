import { type BlockRequest, type BlockResult, runBlock, siteAt, toHex } from '@roundscope/analysis';
import { Fault } from '@roundscope/machine';
import type { Command } from 'commander';
import { type Code, type CodeOptions, resolveCode, takeCode } from '../code.ts';
import { CheckFailed } from '../failure.ts';
import type { Host } from '../host.ts';
import { type InputOptions, readInput } from '../input.ts';
import { formatFields, JSON_OPTION, type JsonOption, print } from '../output.ts';

interface RunOptions extends CodeOptions, InputOptions, JsonOption {
  decrypt?: boolean;
}

/** A fault is given its source line, where there is one. */
async function runLocated({ program, origins }: Code, request: BlockRequest): Promise<BlockResult> {
  try {
    return runBlock(program, request);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    const site = siteAt(await origins(), fault.address);
    throw site ? new CheckFailed(`The code stopped at ${site.file}:${site.line}. ${fault.message}`) : fault;
  }
}

async function run(host: Host, code: string[], options: RunOptions): Promise<void> {
  const resolved = await resolveCode(host, code, options);
  const { name, program } = resolved;
  const direction = options.decrypt ? 'decrypt' : 'encrypt';
  const input = readInput(host, options, program.cipher, direction);
  const request = { direction, ...input, cycleLimit: options.cycleLimit } as const;
  const { output, reference, matches, cycles } = await runLocated(resolved, request);
  const result = {
    code: name,
    direction,
    key: toHex(input.key),
    block: toHex(input.block),
    output: toHex(output),
    reference: toHex(reference),
    matches,
    cycles,
  };
  print(host, options, result, formatFields({ ...result, matches: matches ? 'yes' : 'NO' }));
  if (!matches) throw new CheckFailed('The output differs from the C reference.');
}

export function addRun(program: Command, host: Host): void {
  takeCode(program.command('run'))
    .description('put one block through the firmware and the C reference')
    .option('--key <hex>', "in memory order (default: the cipher's own vector)")
    .option('--block <hex>', "in memory order (default: the cipher's own vector)")
    .option('--decrypt', 'decrypt the block')
    .option(...JSON_OPTION)
    .action((code: string[], options: RunOptions) => run(host, code, options));
}
