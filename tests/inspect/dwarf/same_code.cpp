// Debug information changes no byte of code, and a module without it gets no such section.
struct Counter {
  Counter(int start) : value(start) {}
  Counter(const Counter &other) : value(other.value) {}
  ~Counter();
  int value;
};

void risky(int *);

static int twice(Counter counter, long long wide) { return counter.value * 2 + wide / 3; }

int sum(int count) {
  int total = 0, values[count];
  for (int i = 0; i < count; ++i) {
    try {
      risky(values + i);
      total += twice(Counter(values[i]), total);
    } catch (int lost) {
      total -= lost;
    }
  }
  return total;
}

// clang: -g
// run: opt-22 --strip-debug -S input.ll -o bare.ll && build -c bare.ll -o bare.o
// run: diff <(objdump -dr bare.o | tail -n +3) <(objdump -dr input.o | tail -n +3)
// run: readelf -S input.o
// sees: .debug_info
// run: readelf -S bare.o
// lacks: .debug
