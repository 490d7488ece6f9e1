; Every instruction that is not about exceptions, with every flag.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @integers(i32 %a, i32 %"b c", i64 %0) {
  %2 = add nuw nsw i32 %a, %"b c"
  %3 = sub nsw i32 %2, -1
  %4 = mul nuw i32 %3, 100000000
  %5 = udiv exact i32 %4, 2147483647
  %6 = sdiv i32 %5, %a
  %7 = urem i32 %6, 3
  %8 = srem i32 %7, 3
  %9 = shl nsw nuw i32 %8, 1
  %10 = lshr exact i32 %9, 1
  %11 = ashr i32 %10, 1
  %12 = and i32 %11, 1
  %13 = or disjoint i32 %12, 2
  %a.b-c$ = xor i32 %13, undef
  %"7" = trunc nuw nsw i64 %0 to i16
  %wide = zext nneg i16 %"7" to i128
  %odd = sext i16 %"7" to i17
  %less = icmp samesign ult i32 %a, 5
  %more = icmp sge i128 %wide, 18446744073709551616
  %fixed = freeze i1 %less
  %chosen = select i1 %fixed, i32 %a.b-c$, i32 poison, !unpredictable !0
  ret i32 %chosen
}

define double @floats(float %a, double %b, ptr %p) {
  %sum = fadd fast float %a, 1.0
  %difference = fsub nnan ninf float %sum, %a
  %product = fmul nsz arcp float %difference, %a
  %quotient = fdiv contract afn float %product, %a, !fpmath !1
  %rest = frem reassoc float %quotient, %a
  %negated = fneg nnan float %rest
  %long = fpext ninf float %negated to double
  %short = fptrunc nsz double %b to half
  %unsigned = fptoui double %long to i32
  %signed = fptosi half %short to i8
  %back = uitofp nneg i32 %unsigned to double
  %again = sitofp i8 %signed to x86_fp80
  %bits = bitcast double %back to <2 x i32>
  %address = ptrtoint ptr %p to i64
  %only = ptrtoaddr ptr %p to i64
  %pointer = inttoptr i64 %address to ptr
  %far = addrspacecast ptr %pointer to ptr addrspace(272)
  %order = fcmp nnan ule double %b, %long
  %never = fcmp false double %b, %long
  %least = select nsz i1 %order, double %b, double %long
  ret double %least
}

define void @memory(ptr %p, i64 %n, ptr addrspace(256) %segment) {
  %plain = alloca i32
  %many = alloca { i8, i64 }, i64 %n, align 64
  %spaced = alloca i8, align 1, addrspace(0), !note !0
  %error = alloca swifterror ptr, align 8
  %a = load i64, ptr %p
  %b = load volatile i32, ptr addrspace(256) %segment, align 4294967296, !range !2, !noundef !0
  %c = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store i32 %b, ptr %plain, !tbaa !3
  store i32 %b, ptr %plain, align 4, !tbaa !3, !nontemporal !7
  store atomic ptr %p, ptr %p syncscope("agent") release, align 8
  store volatile <4 x i8> zeroinitializer, ptr %p, align 16
  fence seq_cst
  fence syncscope("singlethread") acq_rel
  %d = cmpxchg weak volatile ptr %p, i32 0, i32 %c acq_rel monotonic, align 8
  %e = cmpxchg ptr %p, ptr null, ptr %p seq_cst seq_cst
  %f = atomicrmw volatile nand ptr %p, i8 1 monotonic
  %g = atomicrmw fmaximum ptr %p, float 1.0 acquire, align 4
  %h = atomicrmw usub_sat ptr %p, i64 %a release, align 8
  %i = getelementptr inbounds nuw { i8, [4 x i16] }, ptr %many, i32 0, i32 1, i64 %n
  %j = getelementptr nusw i32, ptr %i, <2 x i64> <i64 1, i64 2>
  %k = getelementptr i8, ptr %p, !note !0
  %l = va_arg ptr %p, double
  ret void
}

define { i32, [2 x float] } @members(<4 x float> %v, i8 %lane) {
  %one = extractelement <4 x float> %v, i8 %lane
  %changed = insertelement <4 x float> %v, float %one, i64 3
  %mixed = shufflevector <4 x float> %v, <4 x float> %changed, <3 x i32> <i32 7, i32 poison, i32 0>
  %first = shufflevector <4 x float> %v, <4 x float> poison, <8 x i32> zeroinitializer
  %mask = fcmp olt <4 x float> %v, %changed
  %whole = insertvalue { i32, [2 x float] } { i32 1, [2 x float] undef }, float %one, 1, 0
  %part = extractvalue { i32, [2 x float] } %whole, 1, !note !0
  ret { i32, [2 x float] } %whole
}

define float @flow(i32 %n, i1 %c) {
  br label %"the loop"
load:
  %early = fadd float %late, 1.0
  br i1 %c, label %"the loop", label %exit, !prof !6
"the loop":
  %carried = phi nnan float [ %early, %load ], [ 0.0, %0 ], !note !0
  %late = fmul float %carried, 2.0
  switch i32 %n, label %load [
    i32 1, label %exit
    i32 -1, label %1
    i32 300000000, label %exit
  ], !llvm.loop !8
1:
  unreachable
exit:
  %result = phi float [ %late, %"the loop" ], [ %early, %load ], [ %late, %"the loop" ]
  ret float %result
}

!0 = !{}
!1 = !{float 2.5}
!2 = !{i32 0, i32 10}
!3 = !{!4, !4, i64 0}
!4 = !{!"int", !5, i64 0}
!5 = !{!"root"}
!6 = !{!"branch_weights", i32 1, i32 2000}
!7 = !{i32 1}
!8 = distinct !{!8}
