volatile int sink;

__attribute__((noinline)) void leaf(int value) {
  sink = value;
}

static inline __attribute__((always_inline)) void inner(int value) {
  leaf(value + 1);
  sink = 1;
}

static inline __attribute__((always_inline)) void outer(int value) {
  inner(value * 2);
  sink = 2;
}

int main(int count, char **words) {
  outer(count);
  return 0;
}

// clang: -g -fPIE
// levels: -O2
// run: llvm-dwarfdump-22 --verify input.o && build input.ll -o program && gdb -batch -nx -x commands.gdb program
// gdb: break inlined.c:4
// gdb: run
// gdb: backtrace
// sees: leaf (value=<optimized out>) at
// sees: in inner (
// sees: inlined.c:8
// sees: outer (
// sees: inlined.c:13
// sees: main (
// sees: inlined.c:18
//
// This is how `perf` finds the line of a sample.
// run: addr2line -f -s -e program "$(objdump -d program --disassemble=leaf | awk '/\tret/ { print $1 }')"
// sees: leaf
// sees: inlined.c:5
