// The throwing half and the driver of landingpad_shapes.ll.
extern "C" {
int printf(const char *, ...);
typedef int Attempt(int first, int second);
Attempt in_slots, past_outer_pads, out_of_order, unshared, through_catch_all, untested;

void throw_kind(int kind) {
  if (kind == 1) throw 'a';
  if (kind == 2) throw 7;
  if (kind == 3) throw 2.5;
}

void rethrow() { throw; }
void note(int place, int value) { printf(" %d:%d", place, value); }
}

int main() {
  Attempt *attempts[] = {in_slots, past_outer_pads, out_of_order, unshared, through_catch_all, untested};
  for (int number = 0; number < 6; ++number)
    for (int first = 1; first < 4; ++first)
      for (int second = 0; second < 4; ++second) {
        printf("%d %d %d ", number, first, second);
        try {
          printf(" gives %d\n", attempts[number](first, second));
        } catch (char) {
          printf(" throws char\n");
        } catch (int) {
          printf(" throws int\n");
        } catch (double) {
          printf(" throws double\n");
        }
      }
}
