import { expect, it } from 'vitest';
import { decodeSource } from '../src/index.ts';

const TEXT = 'nop ; 한글\nret';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

it.each([
  ['UTF-8 with a mark and CRLF', Buffer.from(`\ufeff${TEXT.replace('\n', '\r\n')}`), TEXT],
  ['UTF-16LE with a mark', utf16(`\ufeff${TEXT}`), TEXT],
  ['UTF-16BE with a mark', utf16(`\ufeff${TEXT}`).swap16(), TEXT],
  ['UTF-16LE', utf16(TEXT), TEXT],
  ['UTF-16BE', utf16(TEXT).swap16(), TEXT],
  ['EUC-KR', Buffer.from('nop ; \xc7\xd1\xb1\xdb\nret', 'latin1'), TEXT],
  ['Latin-1', Buffer.from('nop ; clé, Größe\nret', 'latin1'), 'nop ; clé, Größe\nret'],
  ['CR line ends and a final Ctrl-Z', Buffer.from('nop\rret\x1a'), 'nop\nret'],
  ['an empty file', Buffer.of(), ''],
])('reads %s', (_, bytes, text) => {
  expect(decodeSource('a.S', bytes)).toEqual({ name: 'a.S', text });
});

it.each([
  [Buffer.from('\x7fELF\x01\x01\x01'), 'a.S is an ELF file, not assembly source.'],
  [Buffer.from([0x0c, 0x94, 0x02, 0x01, 0xff, 0x08, 0x95]), 'a.S is a binary file, not assembly source.'],
  [Buffer.alloc(64), 'a.S is a binary file, not assembly source.'],
  [Buffer.alloc(5 << 20, 'a'), 'a.S is larger than the limit of 2 MB of source.'],
])('refuses file %# by name', (bytes, message) => {
  expect(() => decodeSource('a.S', bytes)).toThrow(message);
});
