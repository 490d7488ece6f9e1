// Windows needs each of these, and Wine runs a program without them.
struct Guard { ~Guard(); };
void work(char *);
[[noreturn]] void stop();

inline void guarded() {
  Guard guard;
  try {
    char large[10000];
    work(large);
  } catch (int) {
    stop();
  }
}
void (*keep)() = guarded;

// targets: x86_64-windows
// run: llvm-readobj-22 --unwind input.o
// The body and the handler both name the personality, for the search and for the unwinding.
// sees: StartAddress: ?guarded@@YAXXZ
// sees: ExceptionHandler (0x1)
// sees: TerminateHandler (0x2)
// sees: FrameRegister: RBP
// sees: SET_FPREG reg=RBP
// sees: ALLOC_LARGE
// sees: PUSH_NONVOL reg=RBP
// sees: Handler: __CxxFrameHandler3
// sees: StartAddress: ?guarded@@YAXXZ +0x
// sees: Handler: __CxxFrameHandler3
//
// The tables go when the linker drops the function.
// run: llvm-readobj-22 --symbols input.o | grep -E 'Name:|Selection|AssocSection' | grep -A2 'Name: .[px]data' | tr -s ' \n' ' '
// sees: Name: .xdata Selection: Associative (0x5) AssocSection: .text
// sees: Name: .pdata Selection: Associative (0x5) AssocSection: .text
//
// A large frame is probed, the runtime's word in it starts at -2, and a return address is inside its funclet.
// run: llvm-objdump-22 -dr --no-show-raw-insn --no-leading-addr input.o | tr -s ' \t\n' ' '
// sees: subq $0x1000, %r11
// sees: testl %eax, (%rsp,%r11)
// sees: movq $-0x2,
// sees: ?stop@@YAXXZ int3
