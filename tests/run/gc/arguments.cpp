// Collections while an argument list is half built. On i686 Windows the arguments are built in place.
// clang: -std=c++17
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
#ifdef __i386__
#define CALLEE_POPS __attribute__((stdcall))
#else
#define CALLEE_POPS
#endif

// The order of construction differs between targets, so only the sum of what is destroyed is printed.
static int destroyed, countdown;

struct Holder {
  Reference held;
  APART Holder(int value) {
    Reference object = box(value);
    if (--countdown == 0) throw 1;
    held = object;
    gc_collect();
  }
  Holder(const Holder &) = delete;
  APART ~Holder() { gc_collect(), destroyed += *held; }
};

// It is passed as bytes on the stack, or on Win64 by the address of a copy.
struct Triple {
  Reference first;
  int number;
  Reference second;
};

extern "C" APART int CALLEE_POPS take(Holder a, Reference plain, Holder b) {
  gc_collect();
  return *a.held + *plain + *b.held;
}

extern "C" APART int CALLEE_POPS take_copy(Triple triple) {
  gc_collect();
  return *triple.first + triple.number + *triple.second;
}

APART static int nested() { return take(5, box(take(5, box(100), 5)), 5); }

APART static void interrupted(int step) {
  Reference kept = box(step);
  destroyed = 0, countdown = step;
  try {
    take(5, box(take(5, kept, 5)), 5);
  } catch (int) {
    gc_collect();
  }
  print_int(destroyed + *kept);
}

// The area is on the handler's own stack, and the cleanup that finds it runs on yet another.
APART static void in_handler() {
  destroyed = 0, countdown = 1;
  try {
    Holder never(0);
  } catch (int) {
    print_int(take(3, box(10), 3));
    countdown = 2;
    try {
      take(3, box(10), 3);
    } catch (int) {
      print_int(destroyed);
    }
  }
}

extern "C" void program() {
  Reference kept = box(1000);
  print_int(nested());
  for (int step = 1; step <= 5; step++) interrupted(step);
  in_handler();
  print_int(take_copy({box(1), 2, box(3)}) + *kept);
}
