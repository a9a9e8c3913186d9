/*
 * Botan as a filter, through its C interface. Usage: botan CIPHER KEY_BYTES < records > answers
 * The records and answers are those of cipher-library.ts.
 */
#include <botan/ffi.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_BYTES = 64 };

static void check(int status) {
  if (status >= 0) return;
  fprintf(stderr, "Botan: %s\n", botan_error_description(status));
  exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
  if (argc != 3) return EXIT_FAILURE;
  botan_block_cipher_t cipher;
  check(botan_block_cipher_init(&cipher, argv[1]));
  const size_t block_bytes = botan_block_cipher_block_size(cipher), key_bytes = strtoul(argv[2], NULL, 10);
  if (block_bytes > MOST_BYTES || key_bytes > MOST_BYTES) return EXIT_FAILURE;

  uint8_t key[MOST_BYTES], block[MOST_BYTES], output[MOST_BYTES];
  while (fread(key, key_bytes, 1, stdin) == 1 && fread(block, block_bytes, 1, stdin) == 1) {
    check(botan_block_cipher_set_key(cipher, key, key_bytes));
    check(botan_block_cipher_encrypt_blocks(cipher, block, output, 1));
    fwrite(output, block_bytes, 1, stdout);
    check(botan_block_cipher_decrypt_blocks(cipher, block, output, 1));
    fwrite(output, block_bytes, 1, stdout);
  }
  check(botan_block_cipher_destroy(cipher));
}
