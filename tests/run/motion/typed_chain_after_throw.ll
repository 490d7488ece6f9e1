; Opportunity, by peeling: p->a->b is read after a may-throw call in a loop, with no types given.
; link: -lstdc++
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@fmt0 = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
@_ZTIi = external constant ptr

define weak void @throw_if(i1 %c) memory(inaccessiblemem: readwrite) {
  br i1 %c, label %throw, label %ok
throw:
  %e = call ptr @__cxa_allocate_exception(i64 4)
  store i32 1, ptr %e
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
ok:
  ret void
}

@leaf = global i32 21
@mid = global ptr @leaf
@root = global ptr @mid

define weak i32 @f(ptr align 8 dereferenceable(8) %p, i32 %n, i32 %when) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %acc, %latch ]
  %stop = icmp eq i32 %i, %when
  call void @throw_if(i1 %stop)
  %q = load ptr, ptr %p, !dereferenceable !0, !align !0, !noundef !1
  %r = load ptr, ptr %q, !dereferenceable !2, !align !2, !noundef !1
  %x = load i32, ptr %r, align 4
  br label %latch
latch:
  %v = add i32 %x, 0
  %acc = add i32 %sum, %v
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %acc
}

define i32 @main() {
  %good = call i32 @f(ptr @root, i32 10, i32 -1)
  call i32 (ptr, ...) @printf(ptr @fmt0, i32 %good)
  ret i32 0
}

!0 = !{i64 8}
!1 = !{}
!2 = !{i64 4}
