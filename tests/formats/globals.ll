; Every property of a global, and every kind of type and constant.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm ".globl marker"
module asm "marker: # \22quoted\22"

%outer = type { %"inner type", [2 x %0], ptr addrspace(1) }
%"inner type" = type <{ i8, i32 }>
%0 = type { <4 x float>, {} }
%hidden = type opaque

$group = comdat any
$"other group" = comdat largest
$exact = comdat exactmatch
$same = comdat samesize
$unique = comdat nodeduplicate

@0 = private unnamed_addr constant [6 x i8] c"a\22\\\0A\FF\00", align 1
@"with space" = internal local_unnamed_addr global ptr @0, section "data.one", partition "part", align 16
@"\01raw" = external dllimport global %hidden
@optional = extern_weak global i32
@group = linkonce_odr hidden global i32 -2147483648, comdat, !note !0
@member = weak_odr protected global i64 9223372036854775807, comdat($"other group")
@exact = linkonce global i1 true, comdat
@same = weak dso_local global i128 -170141183460469231731687303715884105728, comdat
@unique = dllexport global i200 803469022129495137770981046170581301261101496891396417650687, comdat
@tentative = common global [3 x i16] zeroinitializer
@borrowed = available_externally constant i24 -1
@general = thread_local global i8 u0xFF
@local = thread_local(localdynamic) global i32 s0x7
@initial = external thread_local(initialexec) global i8
@executable = thread_local(localexec) global i8 undef
@spaced = addrspace(1) externally_initialized global i8 poison
@tooling = global i8 0, code_model "large", no_sanitize_address, no_sanitize_hwaddress, sanitize_address_dyninit #0
@nested = global %outer { %"inner type" <{ i8 1, i32 2 }>, [2 x %0] [%0 zeroinitializer, %0 { <4 x float> splat (float 1.5), {} {} }], ptr addrspace(1) @spaced }
@numbers = global { half, bfloat, float, double, x86_fp80, fp128 } { half 0xH3C00, bfloat 0xR3F80, float 0x3FB99999A0000000, double -1.25e-300, x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000921FB54442D1 }
@special = global [6 x float] [float -0.0, float 0x7FF0000000000000, float 0x7FF4000000000000, float 0xFFF8000020000000, float 0x36A0000000000000, float 1.0e+2]
@halves = global <2 x half> <half 0.5, half 0xH7E01>
@lanes = global <3 x i16> <i16 1, i16 poison, i16 -3>
@words = global [2 x i64] [i64 -9223372036854775808, i64 134217728]
@field = global ptr getelementptr inbounds nuw (%outer, ptr @nested, i64 0, i32 1, i64 1)
@table = global ptr getelementptr nusw inrange(-8, 16) (i8, ptr @nested, i64 8)
@several = global <2 x ptr> getelementptr (i8, ptr @nested, <2 x i64> <i64 1, i64 2>)
@distance = global i32 trunc (i64 sub nsw (i64 ptrtoint (ptr dso_local_equivalent @resolver to i64), i64 ptrtoint (ptr @distance to i64)) to i32)
@mixed = global ptr inttoptr (i64 xor (i64 add nuw (i64 ptrtoaddr (ptr @mixed to i64), i64 1), i64 2) to ptr)
@cast = global ptr addrspacecast (ptr addrspace(1) @spaced to ptr)
@bits = global double bitcast (i64 ptrtoint (ptr no_cfi @resolver to i64) to double)
@labels = global [2 x ptr] [ptr blockaddress(@jumps, %named), ptr blockaddress(@jumps, %2)]
@llvm.used = appending global [1 x ptr] [ptr @group], section "llvm.metadata"

@second = weak hidden unnamed_addr alias i8, getelementptr (i8, ptr @nested, i64 1)
@threaded = thread_local(initialexec) alias i8, ptr @general
@chosen = dso_local ifunc void (i32, ...), ptr @resolver

define internal ptr @resolver() unnamed_addr #1 section "text.two" comdat($group) align 32 gc "shadow-stack" prefix i32 7 prologue i8 -112 !note !1 {
  ret ptr @1
}

define private void @1() {
  store ptr blockaddress(@jumps, %foreign), ptr @field
  call void @declared(i32 1)
  ret void
}

define void @jumps(ptr %0) {
  indirectbr ptr %0, [label %named, label %2, label %foreign, label %own]
named:
  ret void
2:
  store ptr blockaddress(@jumps, %own), ptr %0
  ret void
foreign:
  ret void
own:
  ret void
}

declare !note !0 extern_weak void @declared(i32) local_unnamed_addr

attributes #0 = { "bss-section"="zeros" }
attributes #1 = { nounwind alignstack=16 }

!list = !{!0, !1}
!odd\20name = !{}

!0 = !{i32 1, !"text\00", null, ptr @group, !{!{}}, double 1.0}
!1 = distinct !{!1, !0}
