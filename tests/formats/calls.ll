; Calls, attributes, bundles, inline assembly and intrinsics.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i64, i64 }

declare noundef nonnull align 16 dereferenceable_or_null(8) noalias ptr @allocate(i64 allocalign, i64, ptr allocptr) #0
declare range(i8 -1, 2) signext i8 @values(i1 zeroext, i128 range(i128 0, 18446744073709551616), float nofpclass(nan ninf), i32 inreg, i1 range(i1 0, -1))
declare void @pointers(ptr dead_on_unwind writable sret(%pair) align 8, ptr byval([3 x i8]) alignstack(8), ptr readonly captures(none), ptr writeonly initializes((0, 4), (8, 12)) captures(address_is_null, ret: address, provenance), ptr nest readnone captures(ret: read_provenance), ptr byref(i8) nofree dead_on_return "key"="value") #1
declare i32 @variadic(ptr, ...) memory(read, argmem: readwrite, errnomem: none) uwtable(sync) "flag"
declare x86_regcallcc void @convention() cold vscale_range(1,4) memory(none)
declare cc 512 void @numbered() #2
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare <4 x float> @llvm.masked.load.v4f32.p0(ptr, <4 x i1>, <4 x float>)
declare { double, i32 } @llvm.frexp.f64.i32(double)
declare void @llvm.experimental.guard(i1, ...)
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare i64 @llvm.read_register.i64(metadata)
declare i1 @llvm.is.constant.sl_i8a2i16s({ i8, [2 x i16] })

define fastcc double @calls(ptr %p, ptr addrspace(1) %far, <4 x i1> %mask) noinline optnone align 2 {
  ret double 0.0
}

define void @sites(ptr %p, ptr addrspace(1) %far, <4 x i1> %mask) {
  %1 = tail call noundef align 16 ptr @allocate(i64 noundef 8, i64 noundef 16, ptr noundef null) builtin #3
  %2 = notail call i8 @values(i1 zeroext true, i128 5, float 1.0, i32 inreg 0, i1 false)
  call void @pointers(ptr sret(%pair) %p, ptr byval([3 x i8]) %1, ptr noundef %p, ptr noundef %1, ptr nest null, ptr byref(i8) @variadic)
  call i32 (ptr, ...) @variadic(ptr %p, i8 signext %2, double 1.0) [ "deopt"(i32 1, ptr %p), "empty"() ]
  call x86_regcallcc void @convention()
  call cc512 void @numbered()
  %4 = call fast fastcc double %p(ptr %p)
  call addrspace(1) void %far()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 4 %1, i64 16, i1 false), !noalias !0
  %5 = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %3, i32 1)
  %6 = call <4 x float> @llvm.masked.load.v4f32.p0(ptr align 4 %p, <4 x i1> %mask, <4 x float> poison)
  %7 = call { double, i32 } @llvm.frexp.f64.i32(double %4)
  call void (i1, ...) @llvm.experimental.guard(i1 true, i32 %3) [ "deopt"() ]
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %8 = call i64 @llvm.read_register.i64(metadata !{!"rsp"})
  %9 = call i1 @llvm.is.constant.sl_i8a2i16s({ i8, [2 x i16] } zeroinitializer)
  %10 = call i32 asm sideeffect alignstack inteldialect "mov $0, $1", "=r,r,*m,~{memory}"(i32 1, ptr elementtype(i32) %p)
  callbr void asm "", "!i,!i"() to label %next [label %other, label %next]
next:
  ret void
other:
  ret void
}

define i32 @forwards(ptr %format, ...) {
  %result = musttail call i32 (ptr, ...) @variadic(ptr %format, ...)
  ret i32 %result
}

attributes #0 = { nounwind allockind("alloc,uninitialized,aligned") allocsize(0,1) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" }
attributes #1 = { mustprogress willreturn uwtable "z"="last" "a\22"="first" }
attributes #2 = { noreturn sspstrong }
attributes #3 = { allocsize(1) }

!0 = !{!1}
!1 = distinct !{!1, !2, !"scope"}
!2 = distinct !{!2, !"domain"}
