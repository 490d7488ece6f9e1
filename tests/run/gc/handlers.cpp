// Collections in a try body, in catch handlers and in cleanups, which on Windows are funclets.
typedef int __attribute__((address_space(1))) *Reference;
extern "C" Reference gc_alloc(int, int);
extern "C" void gc_collect(), print_int(int);
#define APART __attribute__((noinline))

// Two integers: `value`, and the one after it.
APART static Reference box(int value) {
  Reference object = gc_alloc(0, 2);
  object[0] = value, object[1] = value + 1;
  return object;
}

struct Guard {
  Reference held;
  APART ~Guard() { gc_collect(), print_int(*held); }
};

// Its frame is left by the exception, but is still on the stack while the cleanups of its callers run.
APART static void raise(int depth) {
  Reference mine = box(depth);
  Guard guard{box(10 + depth)};
  if (depth == 0) throw 7;
  raise(depth - 1);
  print_int(*mine);
}

APART static void catches(bool first) {
  Reference a = box(20), b = box(30), changing = a;
  Reference inner = first ? a + 1 : b + 1;
  try {
    Guard guard{box(40)};
    changing = box(50) + 1;
    raise(1);
    changing = b;
  } catch (int thrown) {
    Reference made = box(thrown);
    gc_collect();
    print_int(*inner), print_int(*changing);
    changing = made + 1;
  }
  gc_collect();
  print_int(*a + *b), print_int(*changing);
}

APART static void nests() {
  Reference outer = box(60);
  try {
    try {
      raise(0);
    } catch (...) {
      Reference in_handler = box(70);
      Guard guard{box(80)};
      try {
        raise(0);
      } catch (int) {
        gc_collect();
        print_int(*in_handler);
      }
      gc_collect();
      print_int(in_handler[1]);
      throw;
    }
  } catch (int thrown) {
    print_int(*box(thrown));
  }
  print_int(*outer);
}

struct alignas(64) Aligned {
  int padding;
  Reference held;
};

APART static void fill(Aligned *aligned, char *bytes) { aligned->held = box(bytes[0] = 90); }

// The frame is realigned and has no fixed size, so it needs a base pointer.
APART static void odd_frame(int size) {
  Reference plain = box(100);
  Aligned aligned;
  char *bytes = (char *)__builtin_alloca(size);
  fill(&aligned, bytes);
  try {
    Guard guard{box(110)};
    raise(0);
  } catch (int) {
    gc_collect();
    print_int(*aligned.held);
  }
  gc_collect();
  print_int(aligned.held[1] + *plain + bytes[0]);
}

extern "C" void program() {
  static volatile int size = 100;
  Reference kept = box(1);
  catches(size > 0);
  nests();
  odd_frame(size);
  print_int(*kept);
}
