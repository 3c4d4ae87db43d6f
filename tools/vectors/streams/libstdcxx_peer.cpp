// std::mt19937 for libstdcxx_peer.py, which holds each engine as a block of bytes.
#include <cstdint>
#include <new>
#include <random>
#include <sstream>

static_assert(_GLIBCXX_RELEASE >= 11, "older releases of libstdc++ draw other bounded integers");

extern "C" {

int engine_size() { return sizeof(std::mt19937); }

void from_seed(void* place, uint32_t seed) { new (place) std::mt19937(seed); }

void from_seed_seq(void* place, const uint32_t* values, int count) {
  std::seed_seq sequence(values, values + count);
  new (place) std::mt19937(sequence);
}

void from_text(void* place, const char* text) { std::istringstream(text) >> *new (place) std::mt19937; }

int to_text(const std::mt19937* engine, char* text, int capacity) {
  std::ostringstream out;
  out << *engine;
  return out.str().copy(text, capacity);
}

int64_t raw(std::mt19937* engine) { return (*engine)(); }

// With `int` where the bounds fit one, as Ecole draws its solver seeds.
int64_t uniform_int(std::mt19937* engine, int64_t min, int64_t max) {
  if (min >= INT32_MIN && max <= INT32_MAX) return std::uniform_int_distribution<int>(min, max)(*engine);
  return std::uniform_int_distribution<int64_t>(min, max)(*engine);
}
}
