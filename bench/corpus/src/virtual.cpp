// Virtual calls in loops, for -fstrict-vtable-pointers. The loads of the vptr and of the slot are invariant.
#include "common.h"

struct Source {
  virtual ~Source() = default;
  virtual uint32_t next() = 0;
};
struct Sink {
  virtual ~Sink() = default;
  virtual void put(uint32_t value) = 0;
  uint32_t total = 0;
};

struct Counter : Source {
  uint32_t count = 0;
  uint32_t next() override { return ++count; }
};
struct Odds : Source {
  uint32_t last = 1;
  uint32_t next() override { return last += 2; }
};
struct Sum : Sink {
  void put(uint32_t value) override { total += value; }
};
struct Parity : Sink {
  void put(uint32_t value) override { total ^= value; }
};

// The first call may throw, so loading the second's target before the loop would be speculation.
[[gnu::noinline]] void pump(Source *source, Sink *sink, int count) {
  for (int i = 0; i < count; i++) sink->put(source->next());
}

// The class is known, although the object has escaped.
[[gnu::noinline]] uint32_t drain(Source *source, int count) {
  Sink *sink = new Sum;
  pump(source, sink, 1);
  for (int i = 0; i < count; i++) sink->put(source->next());
  uint32_t total = sink->total;
  delete sink;
  return total;
}

int main() {
  Source *sources[] = {new Counter, new Odds};
  Sink *sinks[] = {new Sum, new Parity};
  uint32_t drained = 0;
  for (int round = 0; round < 10000; round++) {
    pump(sources[rnd(2)], sinks[rnd(2)], 10000);
    drained += drain(sources[rnd(2)], 10000);
  }
  printf("%u %u %u\n", sinks[0]->total, sinks[1]->total, drained);
}
