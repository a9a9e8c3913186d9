import { runBlock, toHex } from '@roundscope/analysis';
import type { Command } from 'commander';
import { CODE_ARGUMENT, resolveCode } from '../code.ts';
import { CheckFailed } from '../failure.ts';
import type { Host } from '../host.ts';
import { type InputOptions, readInput } from '../input.ts';
import { formatFields, JSON_OPTION, type JsonOption, print } from '../output.ts';

interface RunOptions extends InputOptions, JsonOption {
  decrypt?: boolean;
}

async function run(host: Host, code: string, options: RunOptions): Promise<void> {
  const { name, program } = await resolveCode(code);
  const direction = options.decrypt ? 'decrypt' : 'encrypt';
  const input = readInput(host, options, program.cipher, direction);
  const { output, reference, matches, cycles } = runBlock(program, { direction, ...input });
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
  program
    .command('run')
    .description('put one block through the firmware and the C reference')
    .argument(...CODE_ARGUMENT)
    .option('--key <hex>', "in memory order (default: the cipher's own vector)")
    .option('--block <hex>', "in memory order (default: the cipher's own vector)")
    .option('--decrypt', 'decrypt the block')
    .option(...JSON_OPTION)
    .action((code: string, options: RunOptions) => run(host, code, options));
}
