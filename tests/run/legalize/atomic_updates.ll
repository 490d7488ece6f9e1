; Every form of atomicrmw, and atomic accesses of floating point, of two words, and at odd addresses.
; targets: x86_64 i686
; link: -latomic

@cell = global [32 x i8] zeroinitializer, align 16
@format = private constant [11 x i8] c"%llx %llx\0A\00"
declare i32 @printf(ptr, ...)

; Prints a result, and a digest of the cell.
define void @show(i64 %result) noinline {
  %words = load <4 x i64>, ptr @cell, align 16
  %digest = call i64 @llvm.vector.reduce.xor(<4 x i64> %words)
  call i32 (ptr, ...) @printf(ptr @format, i64 %result, i64 %digest)
  ret void
}

define void @integers(ptr %cell) noinline {
  %xchg = atomicrmw xchg ptr %cell, i64 8152436061464415727 seq_cst
  call void @show(i64 %xchg)
  %add = atomicrmw add ptr %cell, i8 77 seq_cst
  %add.wide = zext i8 %add to i64
  call void @show(i64 %add.wide)
  %sub = atomicrmw sub ptr %cell, i32 300 seq_cst
  %sub.wide = zext i32 %sub to i64
  call void @show(i64 %sub.wide)
  %and = atomicrmw and ptr %cell, i16 -9 seq_cst
  %and.wide = zext i16 %and to i64
  call void @show(i64 %and.wide)
  %nand = atomicrmw nand ptr %cell, i64 4080 seq_cst
  call void @show(i64 %nand)
  %or = atomicrmw or ptr %cell, i8 52 seq_cst
  %or.wide = zext i8 %or to i64
  call void @show(i64 %or.wide)
  %xor = atomicrmw xor ptr %cell, i32 -256 seq_cst
  %xor.wide = zext i32 %xor to i64
  call void @show(i64 %xor.wide)
  %max = atomicrmw max ptr %cell, i16 5 seq_cst
  %max.wide = zext i16 %max to i64
  call void @show(i64 %max.wide)
  %min = atomicrmw min ptr %cell, i64 -3 seq_cst
  call void @show(i64 %min)
  %umax = atomicrmw umax ptr %cell, i8 99 seq_cst
  %umax.wide = zext i8 %umax to i64
  call void @show(i64 %umax.wide)
  %umin = atomicrmw umin ptr %cell, i32 88 seq_cst
  %umin.wide = zext i32 %umin to i64
  call void @show(i64 %umin.wide)
  %uinc_wrap = atomicrmw uinc_wrap ptr %cell, i16 200 seq_cst
  %uinc_wrap.wide = zext i16 %uinc_wrap to i64
  call void @show(i64 %uinc_wrap.wide)
  %udec_wrap = atomicrmw udec_wrap ptr %cell, i64 50 seq_cst
  call void @show(i64 %udec_wrap)
  %usub_cond = atomicrmw usub_cond ptr %cell, i8 7 seq_cst
  %usub_cond.wide = zext i8 %usub_cond to i64
  call void @show(i64 %usub_cond.wide)
  %usub_sat = atomicrmw usub_sat ptr %cell, i32 1000 seq_cst
  %usub_sat.wide = zext i32 %usub_sat to i64
  call void @show(i64 %usub_sat.wide)
  ; This must stay in the frame, though the loops before it have split the entry.
  %late = alloca i64
  store volatile i64 5, ptr %late
  %five = load volatile i64, ptr %late
  call void @show(i64 %five)
  ret void
}

define void @floats(ptr %cell) noinline {
  store atomic double 1.5, ptr %cell seq_cst, align 8
  atomicrmw fadd ptr %cell, double 2.25 monotonic
  call void @show(i64 0)
  atomicrmw fsub ptr %cell, double 10.0 monotonic
  call void @show(i64 0)
  atomicrmw fmax ptr %cell, double 3.0 monotonic
  call void @show(i64 0)
  atomicrmw fmin ptr %cell, double 0.5 monotonic
  call void @show(i64 0)
  atomicrmw fmaximum ptr %cell, double 8.0 monotonic
  call void @show(i64 0)
  atomicrmw fminimum ptr %cell, double -4.0 monotonic
  call void @show(i64 0)
  atomicrmw xchg ptr %cell, double 6.0 monotonic
  call void @show(i64 0)
  store atomic float 2.5, ptr %cell release, align 4
  %single = load atomic float, ptr %cell acquire, align 4
  %number = fptosi float %single to i64
  call void @show(i64 %number)
  ret void
}

define void @pair(ptr %cell) noinline "target-features"="+cx16" {
  store atomic i128 -2, ptr %cell seq_cst, align 16
  atomicrmw add ptr %cell, i128 7 seq_cst, align 16
  %missed = cmpxchg ptr %cell, i128 4, i128 1 seq_cst seq_cst, align 16
  %seen = extractvalue { i128, i1 } %missed, 0
  %hit = cmpxchg ptr %cell, i128 %seen, i128 -77 seq_cst seq_cst, align 16
  %first = extractvalue { i128, i1 } %missed, 1
  %second = extractvalue { i128, i1 } %hit, 1
  %loaded = load atomic i128, ptr %cell seq_cst, align 16
  %kept = icmp eq i128 %loaded, -77
  %a = select i1 %first, i64 256, i64 0
  %b = select i1 %second, i64 16, i64 0
  %c = zext i1 %kept to i64
  %ab = or i64 %a, %b
  %abc = or i64 %ab, %c
  call void @show(i64 %abc)
  ret void
}

define void @eight(ptr %cell) noinline {
  store atomic i64 -2, ptr %cell seq_cst, align 8
  atomicrmw add ptr %cell, i64 7 seq_cst, align 8
  %missed = cmpxchg ptr %cell, i64 4, i64 1 seq_cst seq_cst, align 8
  %seen = extractvalue { i64, i1 } %missed, 0
  %hit = cmpxchg ptr %cell, i64 %seen, i64 -77 seq_cst seq_cst, align 8
  %first = extractvalue { i64, i1 } %missed, 1
  %second = extractvalue { i64, i1 } %hit, 1
  %loaded = load atomic i64, ptr %cell seq_cst, align 8
  %kept = icmp eq i64 %loaded, -77
  %a = select i1 %first, i64 256, i64 0
  %b = select i1 %second, i64 16, i64 0
  %c = zext i1 %kept to i64
  %ab = or i64 %a, %b
  %abc = or i64 %ab, %c
  call void @show(i64 %abc)
  ret void
}

define void @misaligned(ptr %cell) noinline {
  store atomic i32 -2, ptr %cell seq_cst, align 1
  atomicrmw add ptr %cell, i32 7 seq_cst, align 1
  %missed = cmpxchg ptr %cell, i32 4, i32 1 seq_cst seq_cst, align 1
  %seen = extractvalue { i32, i1 } %missed, 0
  %hit = cmpxchg ptr %cell, i32 %seen, i32 -77 seq_cst seq_cst, align 1
  %first = extractvalue { i32, i1 } %missed, 1
  %second = extractvalue { i32, i1 } %hit, 1
  %loaded = load atomic i32, ptr %cell seq_cst, align 1
  %kept = icmp eq i32 %loaded, -77
  %a = select i1 %first, i64 256, i64 0
  %b = select i1 %second, i64 16, i64 0
  %c = zext i1 %kept to i64
  %ab = or i64 %a, %b
  %abc = or i64 %ab, %c
  call void @show(i64 %abc)
  ret void
}

define i32 @main() {
  call void @integers(ptr @cell)
  call void @floats(ptr @cell)
  call void @pair(ptr @cell)
  call void @eight(ptr @cell)
  call void @misaligned(ptr getelementptr (i8, ptr @cell, i32 7))
  ret i32 0
}
