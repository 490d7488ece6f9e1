; command: build -c -O0

;--- assembly_with_instructions
define void @f() {
  call void asm sideeffect "cpuid", ""() ; error: inline assembly that is not empty
  ret void
}

;--- module_assembly
module asm "nop" ; error: `module asm` is not supported

;--- data_in_module_assembly
module asm ".section .llvmbc,\22e\22"
module asm ".ascii \22\22; .text; .ascii \22\22" ; error: `module asm` is not supported

;--- profiling_hook
define void @f() "instrument-function-entry-inlined"="mcount" { ; error: `instrument-function-entry-inlined` functions
  ret void
}

;--- kernel_code
define void @f() "target-features"="+cx8,-sse,-sse2" { ; error: `-sse2` functions are not supported
  ret void
}

;--- convention
declare ghccc void @g()
define void @f() {
  call ghccc void @g() ; error: `ghccc` is not supported
  ret void
}

;--- huge_frame
declare void @g(ptr)
define void @f() { ; error: smaller than 1 GiB
  %a = alloca [5000000000 x i8]
  call void @g(ptr %a)
  ret void
}

;--- huge_variable
@a = constant [5000000000 x i8] zeroinitializer ; error: smaller than 2 GiB

;--- distance_between_imports
@a = external global i8
@b = external global i8
@c = global i64 sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @b to i64)) ; error: cannot hold the distance
