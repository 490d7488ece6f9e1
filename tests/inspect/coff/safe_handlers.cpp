// On i686, Windows calls only the handlers that the image lists. Wine calls any.
extern "C" int puts(const char *);
void (*volatile work)() = [] {};

int structured() {
  __try { work(); } __except (1) { return 1; }
  return 0;
}

int main() {
  try { work(); } catch (int) { return 1; }
  puts("linked");
  return structured();
}

// targets: i686-windows
// run: llvm-readobj-22 --symbols input.o | tr -s ' \n' ' '
// sees: Name: @feat.00 Value: 1
// sees: Name: .sxdata
// sees: Length: 8
// run: build input.ll -o program.exe --linker lld-link-22 -- $("$SCRIPTS/windows/link" i686 --libs)
// run: llvm-readobj-22 --coff-load-config program.exe
// Two are the start-up code's.
// sees: SEHandlerCount: 4
// run: "$SCRIPTS/windows/run" program.exe
// sees: linked
