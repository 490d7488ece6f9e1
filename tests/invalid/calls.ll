; Calls, attributes, intrinsics and inline assembly.
declare void @take(i32)
declare void @any(...)
declare void @llvm.trap()

;--- argument_count
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void (i32) @take() ; error: number of arguments
  ret void
}

;--- argument_type
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void (i32) @take(i64 %l) ; error: argument 1
  ret void
}

;--- token_argument
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void (...) @any(token none) ; error: only an intrinsic
  ret void
}

;--- attribute_for_pointers
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @take(i32 nonnull %i) ; error: `nonnull` does not apply to `i32`
  ret void
}

;--- attribute_for_integers
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void (...) @any(ptr zeroext %p) ; error: `zeroext` does not apply to `ptr`
  ret void
}

;--- exclusive_attributes
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @take(i32 signext zeroext %i) ; error: exclude each other
  ret void
}

;--- range_type
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @take(i32 range(i8 0, 4) %i) ; error: `range` does not apply
  ret void
}

;--- two_bundles
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @take(i32 %i) [ "deopt"(), "deopt"() ] ; error: only one
  ret void
}

;--- funclet_bundle_without_pad
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @take(i32 %i) [ "funclet"(token none) ] ; error: one funclet pad
  ret void
}

;--- musttail_not_last
define void @f(i32 %i) {
  musttail call void @take(i32 %i) ; error: followed by a `ret`
  call void @take(i32 %i)
  ret void
}

;--- musttail_parameters
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  musttail call void @take(i32 %i) ; error: caller's parameter types
  ret void
}

;--- musttail_convention
define void @f(i32 %i) {
  musttail call fastcc void @take(i32 %i) ; error: calling convention
  ret void
}

;--- musttail_passing
define void @f(i32 inreg %i) {
  musttail call void @take(i32 %i) ; error: as its caller receives it
  ret void
}

;--- address_of_intrinsic
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  store ptr @llvm.trap, ptr %p ; error: can only be called
  ret void
}

;--- intrinsic_types
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call i32 @llvm.smax.i32(i32 %i, i64 %l) ; error: cannot have the type `i32 (i32, i64)`
  ret void
}

;--- intrinsic_arity
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call i32 @llvm.ctpop.i32() ; error: cannot have the type
  ret void
}

;--- intrinsic_pair
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 %i, i32 %i) ; error: cannot have the type
  ret void
}

;--- bswap_of_byte
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call i8 @llvm.bswap.i8(i8 0) ; error: cannot have the type
  ret void
}

;--- saturating_lanes
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call <4 x i32> @llvm.fptosi.sat.v4i32.f32(float %x) ; error: cannot have the type
  ret void
}

;--- vector_length
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @llvm.memset.p0.v4i32(ptr %p, i8 0, <4 x i32> %v, i1 false) ; error: cannot have the type
  ret void
}

;--- variable_immediate
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  %c = trunc i32 %i to i1
  call i32 @llvm.ctlz.i32(i32 %i, i1 true)
  call i32 @llvm.ctlz.i32(i32 %i, i1 %c) ; error: must be a constant
  ret void
}

;--- subvector_range
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 4) ; error: within the whole
  ret void
}

;--- va_start_without_varargs
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void @llvm.va_start.p0(ptr %p) ; error: variadic
  ret void
}

;--- thread_local_address
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call ptr @llvm.threadlocal.address.p0(ptr %p) ; error: thread-local
  ret void
}

;--- guard_without_state
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void (i1, ...) @llvm.experimental.guard(i1 true) ; error: deopt
  ret void
}

;--- assembly_outputs
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void asm "", "=r"() ; error: 1 outputs cannot give `void`
  ret void
}

;--- assembly_inputs
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void asm "", "r,r"(i32 %i) ; error: need 2 arguments
  ret void
}

;--- assembly_tie
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call i32 asm "", "=r,1"(i32 %i) ; error: tied to an output
  ret void
}

;--- assembly_memory
define void @f(i32 %i, i64 %l, float %x, ptr %p, <4 x i32> %v) {
  call void asm "", "*m"(ptr %p) ; error: elementtype
  ret void
}
