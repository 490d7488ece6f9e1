; Opportunity: an invariant load comes before a guard in the loop header.
; link: -lstdc++
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@fmt0 = private constant [7 x i8] c"deopt\0A\00"
@fmt1 = private constant [4 x i8] c"%d\0A\00"
@fmt2 = private constant [10 x i8] c"returned\0A\00"
@fmt3 = private constant [8 x i8] c"caught\0A\00"

declare i32 @printf(ptr, ...)
declare void @exit(i32) noreturn nounwind
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
declare void @llvm.experimental.guard(i1, ...)

; A failed guard, once lowered, calls this.
define void @__llvm_deoptimize() {
  call i32 (ptr, ...) @printf(ptr @fmt0)
  call void @exit(i32 0)
  unreachable
}

@cell = global i32 21

define weak i32 @f(ptr %p, i32 %n, i32 %when) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %acc, %latch ]
  %stop = icmp eq i32 %i, %when
  %v = load i32, ptr %p
  %go = xor i1 %stop, true
  call void (i1, ...) @llvm.experimental.guard(i1 %go) [ "deopt"() ]
  br label %latch
latch:
  %acc = add i32 %sum, %v
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %acc
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  %good = call i32 @f(ptr @cell, i32 10, i32 -1)
  call i32 (ptr, ...) @printf(ptr @fmt1, i32 %good)
  invoke i32 @f(ptr @cell, i32 10, i32 3) to label %ok unwind label %pad
ok:
  call i32 (ptr, ...) @printf(ptr @fmt2)
  ret i32 0
pad:
  %lp = landingpad { ptr, i32 } catch ptr null
  %ex1 = extractvalue { ptr, i32 } %lp, 0
  call ptr @__cxa_begin_catch(ptr %ex1)
  call void @__cxa_end_catch()
  call i32 (ptr, ...) @printf(ptr @fmt3)
  ret i32 0
}
