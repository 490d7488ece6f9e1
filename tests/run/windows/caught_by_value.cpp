// The runtime finds a caught object at a fixed distance, even when it is aligned beyond the stack.
extern "C" int printf(const char *, ...);

struct alignas(16) Wide {
  Wide(double weight) : self(this), weight(weight) {}
  Wide(const Wide &other) : self(this), weight(other.weight) {}
  const Wide *self;
  double weight;
};

__attribute__((noinline)) void raise(int kind) {
  if (kind == 0) throw 7;
  if (kind == 1) throw 1LL << 40;
  throw Wide(2.5);
}

__attribute__((noinline)) int misalignment(const void *pointer, unsigned align) {
  const void *volatile hidden = pointer;
  return (unsigned long long)hidden % align;
}

int main() {
  for (int kind = 0; kind < 3; ++kind) {
    try {
      raise(kind);
    } catch (int number) {
      printf("%d\n", number);
    } catch (long long number) {
      printf("%lld %d\n", number, misalignment(&number, 8));
    } catch (Wide wide) {
      printf("%g %d %d\n", wide.weight, wide.self == &wide, misalignment(&wide, 16));
    }
  }
}
