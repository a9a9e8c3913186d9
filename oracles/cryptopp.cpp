// Crypto++ as a filter. Usage: cryptopp KEY_BYTES < records > answers
// A record is a key and then a block. Its answer is the block encrypted and then the same block decrypted.
// Build it with `-include cryptopp/HEADER -DCIPHER=CLASS`.
#include <cryptopp/modes.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

// ECB_Mode, because a bare ProcessBlock gives wrong results for SPECK-128 and SIMON-128.
using Ecb = CryptoPP::ECB_Mode<CryptoPP::CIPHER>;
constexpr size_t BLOCK_BYTES = CryptoPP::CIPHER::BLOCKSIZE;

template <class Direction> static void answer(const CryptoPP::byte *record, size_t key_bytes) {
  CryptoPP::byte output[BLOCK_BYTES];
  Direction(record, key_bytes).ProcessData(output, record + key_bytes, BLOCK_BYTES);
  std::fwrite(output, BLOCK_BYTES, 1, stdout);
}

int main(int argc, char **argv) {
  if (argc != 2) return EXIT_FAILURE;
  const size_t key_bytes = std::strtoul(argv[1], nullptr, 10);
  std::vector<CryptoPP::byte> record(key_bytes + BLOCK_BYTES);
  while (std::fread(record.data(), record.size(), 1, stdin) == 1) {
    answer<Ecb::Encryption>(record.data(), key_bytes);
    answer<Ecb::Decryption>(record.data(), key_bytes);
  }
}
