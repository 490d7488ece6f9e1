; Opportunity: a store before an invoke is overwritten on the normal edge and needed only on the unwind edge.
; link: -lstdc++
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@fmt0 = private constant [9 x i8] c"cleanup\0A\00"
@fmt1 = private constant [10 x i8] c"returned\0A\00"
@fmt2 = private constant [11 x i8] c"caught %d\0A\00"

declare i32 @printf(ptr, ...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
@_ZTIi = external constant ptr
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define weak void @throw_if(i1 %c) willreturn memory(inaccessiblemem: readwrite) {
  br i1 %c, label %throw, label %ok
throw:
  %e = call ptr @__cxa_allocate_exception(i64 4)
  store i32 1, ptr %e
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
ok:
  ret void
}

@cell = global i32 21

define weak void @f(ptr noalias %p, i1 %stop) personality ptr @__gxx_personality_v0 {
  store i32 40, ptr %p
  invoke void @throw_if(i1 %stop) to label %ok unwind label %pad
ok:
  store i32 50, ptr %p
  ret void
pad:
  %lp = landingpad { ptr, i32 } cleanup
  call i32 (ptr, ...) @printf(ptr @fmt0)
  resume { ptr, i32 } %lp
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  call void @f(ptr @cell, i1 false)
  call void @f(ptr @cell, i1 false)
  call void @f(ptr @cell, i1 false)
  invoke void @f(ptr @cell, i1 true) to label %ok unwind label %pad
ok:
  call i32 (ptr, ...) @printf(ptr @fmt1)
  ret i32 0
pad:
  %lp = landingpad { ptr, i32 } catch ptr null
  %ex1 = extractvalue { ptr, i32 } %lp, 0
  call ptr @__cxa_begin_catch(ptr %ex1)
  call void @__cxa_end_catch()
  %seen = load i32, ptr @cell
  call i32 (ptr, ...) @printf(ptr @fmt2, i32 %seen)
  ret i32 0
}
