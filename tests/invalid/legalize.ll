; command: build -c

;--- unknown_intrinsic
define <16 x i8> @f(<16 x i8> %a) {
  %r = call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %a, <16 x i8> %a) ; error: `llvm.x86.ssse3.pshuf.b.128` is not supported
  ret <16 x i8> %r
}

;--- mistyped_intrinsic
define i32 @f(i64 %a) {
  %r = call i32 @llvm.x86.sse2.pmovmskb.128(i64 %a) ; error: this use of the intrinsic
  ret i32 %r
}

;--- narrow_pointer
define i8 @f(ptr %p) {
  %narrow = load ptr addrspace(270), ptr %p ; error: not as wide as a register
  %r = load i8, ptr addrspace(270) %narrow
  ret i8 %r
}

;--- vector_in_avx_register
declare void @g(<8 x i32>)
define void @f() "target-features"="+avx" {
  call void @g(<8 x i32> zeroinitializer) ; error: more than 128 bits with the feature `avx`
  ret void
}

;--- va_arg_of_structure
define i32 @f(ptr %list) {
  %pair = va_arg ptr %list, { i32, i32 } ; error: `va_arg` of an aggregate
  %r = extractvalue { i32, i32 } %pair, 0
  ret i32 %r
}

;--- assembly_reads_register
define void @f() {
  call i64 asm sideeffect "", "={rsp}"() ; error: reads a named register
  ret void
}
