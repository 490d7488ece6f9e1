struct point { int x, y; };
enum colour { red, green = -2 };
typedef struct shape {
  const char *name;
  struct point corners[2];
  enum colour colour;
  unsigned sides : 5, filled : 1;
  union { double area; long long bits; };
  struct shape *next;
} shape;

int total = 3;
_Thread_local int own = 9;

static int measure(shape s, int scale, int count) {
  static int calls = 40;
  _Alignas(64) int aligned = 64;
  int squares[count];
  for (int i = 0; i < count; ++i) squares[i] = i * i;
  {
    int total = s.corners[1].x * scale;
    calls += total + aligned + own;
  }
  return calls + squares[1];
}

int main(void) {
  shape square = {"square", {{0, 0}, {4, 5}}, green, 4, 1, {2.5}, 0};
  square.next = &square;
  total = measure(square, 7, 3);
  return 0;
}

// clang: -g -O0 -fPIE
// levels: -O0
// run: llvm-dwarfdump-22 --verify input.o && build input.ll -o program && gdb -batch -nx -x commands.gdb program
// gdb: break main
// gdb: run
// sees: Breakpoint 1, main () at
// sees: variables.c:28
// gdb: next
// gdb: next
// sees: total = measure(square, 7, 3);
// gdb: print square
// sees: "square", corners = {{x = 0, y = 0}, {x = 4, y = 5}}, colour = green, sides = 4, filled = 1, {area = 2.5,
// gdb: print square.next->next->corners[1]
// sees: = {x = 4, y = 5}
// gdb: step
// sees: measure (s=..., scale=7, count=3) at
// sees: variables.c:17
// gdb: break 22
// gdb: continue
// gdb: print {total, calls, aligned, own, s.sides + 0}
// sees: = {28, 40, 64, 9, 4}
// gdb: print squares
// sees: = {0, 1, 4}
// gdb: next
// gdb: print total
// sees: = 3
// gdb: finish
// sees: Value returned is $6 = 142
