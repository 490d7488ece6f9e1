namespace zoo {
struct Animal {
  virtual int legs() const { return 0; }
  int age = 3;
  static const int oldest = 99;
};
template <class T, int N> struct Herd : virtual Animal {
  int legs() const override;
  T members[N];
};
template <class T, int N> int Herd<T, N>::legs() const { return 4 * N; }
}

struct Name {
  Name(int id) : id(id) {}
  Name(const Name &other) : id(other.id + 1) {}
  ~Name() {}
  int id;
};

void fail(Name name, const zoo::Animal &animal) {
  throw animal.legs() + name.id;
}

int main() {
  zoo::Herd<short, 2> herd;
  herd.members[0] = 5, herd.members[1] = 6;
  try {
    fail(Name(10), herd);
  } catch (int caught) {
    return caught - 18;
  }
}

// clang: -g -O0 -fPIE
// levels: -O0
// run: llvm-dwarfdump-22 --verify input.o && build input.ll -o program && gdb -batch -nx -x commands.gdb program
// gdb: break zoo::Herd<short, 2>::legs
// gdb: run
// gdb: print *this
// sees: age = 3, static oldest = 99}
// sees: members = {5, 6}}
// gdb: catch throw
// gdb: continue
// gdb: backtrace
// sees: __cxa_throw
// sees: in fail (name=..., animal=...) at
// sees: classes.cpp:22
// sees: in main () at
// sees: classes.cpp:29
// gdb: frame function fail
// gdb: print name
// sees: = {id = 10}
// gdb: break 31
// gdb: continue
// gdb: print caught
// sees: = 18
